"""Documents to show, and the system's Chromium and Firefox to show them in. `.ci/programs` installs those on Debian."""

import os
from dataclasses import replace

import pytest
from selenium.webdriver import ActionChains

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.experiments.browsers import BROWSERS, Browser, missing_programs

ATTACK = '--></script><!--<img src=x onerror="window.attacked=1"> &amp; $5 and $6'


class Reader(Browser):
    """A browser with the few verbs of someone who uses a page."""

    def open(self, path, place=""):
        self.driver.get("about:blank")
        self.driver.get(path.as_uri() + place)
        self.run("window.errors = []; addEventListener('error', (event) => errors.push(event.message))")

    def find(self, selector, text=""):
        script = "return [...document.querySelectorAll(arguments[0])].find((e) => e.textContent.includes(arguments[1]))"
        element = self.run(script, selector, text)
        assert element, f"no {selector} has {text!r}"
        return element

    def texts(self, selector):
        """Of those that are on show."""
        shown = "[...document.querySelectorAll(arguments[0])].filter((e) => e.checkVisibility())"
        return self.run(f"return {shown}.map((e) => e.textContent.trim())", selector)

    def point(self, element):
        ActionChains(self.driver, duration=0).move_to_element(element).perform()

    def press(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def settle(self):
        """Wait for what follows a scroll, which takes two frames."""
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def sees(self, element):
        """Whether the start of an element is in the window, with nothing over it."""
        script = """
            const { left, top, width, height } = arguments[0].getClientRects()[0];
            const [x, y] = [left + Math.min(width / 2, 8), top + Math.min(height / 2, 8)];
            const card = document.querySelector(".card")?.getBoundingClientRect();
            const isUnderCard = card && card.left < x && x < card.right && card.top < y && y < card.bottom;
            return !isUnderCard && arguments[0].contains(document.elementFromPoint(x, y));
        """
        return self.run(script, element)

    @property
    def focus(self):
        return self.driver.switch_to.active_element


@pytest.fixture(scope="session", params=BROWSERS)
def running_browser(request):
    if missing := missing_programs(request.param):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"needs {' and '.join(missing)} on PATH: run .ci/programs")
    with Reader(request.param) as browser:
        yield browser


@pytest.fixture
def browser(running_browser):
    running_browser.resize(1280, 720)
    yield running_browser
    assert not running_browser.run("return window.errors")


def written(text, lines):
    """A document from clauses such as `b1 owl n.01 x1 | owl`. After each bar come the words, at their first place."""
    clauses = []
    for line in lines.strip().replace(";", "\n").splitlines():
        clause, *words = (part.strip() for part in line.split("|"))
        box, predicate, *rest = clause.split()
        sense = rest.pop(0) if rest[0][1:2] == "." else None
        arguments = tuple(Constant(term.strip('"')) if term[0] == '"' else term for term in rest)
        spans = tuple(Span(text.index(word), text.index(word) + len(word)) for word in words)
        clauses.append(Clause(box, predicate, arguments, sense, spans))
    return Document(text, tuple(clauses))


@pytest.fixture(scope="session")
def write():
    return written


@pytest.fixture(scope="session")
def story():
    return written(
        "Ingrid bought a windmill. She said that Anton snored. Owls never sing. If Oslo freezes, Kofi skates.",
        """
        b1 REF x1 | Ingrid | She; b1 female n.02 x1 | Ingrid | She; b1 Name x1 "ingrid" | Ingrid
        b1 PRESUPPOSITION b2 | Ingrid
        b2 REF e1 | bought; b2 buy v.01 e1 | bought; b2 Agent e1 x1 | bought; b2 Theme e1 x2 | bought
        b2 REF t1 | bought; b2 time n.08 t1 | bought; b2 TPR t1 "now" | bought; b2 Time e1 t1 | bought
        b2 REF x2 | windmill; b2 windmill n.01 x2 | windmill
        b2 CONTINUATION b3
        b3 REF e2 | said; b3 say v.01 e2 | said; b3 Agent e2 x1 | said; b3 Topic e2 p1 | said
        b3 REF p1 | that; b3 PRP p1 b4 | that
        b4 REF x3 | Anton; b4 male n.02 x3 | Anton; b4 Name x3 "anton" | Anton
        b4 REF e3 | snored; b4 snore v.01 e3 | snored; b4 Agent e3 x3 | snored
        b3 CONTINUATION b5; b5 NEGATION b6 | never
        b6 REF x4 | Owls; b6 owl n.01 x4 | Owls; b6 REF e4 | sing; b6 sing v.02 e4 | sing; b6 Agent e4 x4 | sing
        b5 CONTINUATION b7; b7 CONDITION b8 | If; b8 CONSEQUENCE b9 | If
        b8 REF x5 | Oslo; b8 city n.01 x5 | Oslo; b8 Name x5 "oslo" | Oslo
        b8 REF e5 | freezes; b8 freeze v.02 e5 | freezes; b8 Patient e5 x5 | freezes
        b9 REF x6 | Kofi; b9 male n.02 x6 | Kofi; b9 Name x6 "kofi" | Kofi
        b9 REF e6 | skates; b9 skate v.01 e6 | skates; b9 Agent e6 x6 | skates
        """,
    )


@pytest.fixture(scope="session")
def article(sample):
    """The sample's fifty sentences as one text, several screens long."""
    text, clauses = "", []
    for number, document in enumerate(sample):
        for clause in document.clauses:
            renamed = clause.renamed({name: f"{name}0{number}" for name in clause.variables})
            clauses.append(renamed.aligned(*(span.shifted(len(text)) for span in clause.spans)))
        text += document.text + "\n\n"
    return Document(text, tuple(clauses))


@pytest.fixture(scope="session")
def hostile():
    """Markup in every place that a file can fill."""
    spans = (Span(0, len(ATTACK)),)
    clauses = [
        Clause("<b>", "REF", ("<i>",)),
        Clause("<b>", "Name", ("<i>", Constant(ATTACK))),
        Clause("<b>", ATTACK.replace(" ", "/"), ("<u>",), "v.01"),
        Clause("<b>", "Agent", ("<u>", "<i>")),
        Clause("<b>", ATTACK.replace(" ", "/"), ("<u>", "<i>")),
    ]
    return Document(ATTACK, tuple(clause.aligned(*spans) for clause in clauses), id=ATTACK, notes=(ATTACK,))


@pytest.fixture(scope="session")
def mistaken(sample):
    """The sample, but `Anton sneezed.` has a wrong role and sense, and a misaligned name. Two more err in roles."""

    def changed(document, changes):
        clauses = (replace(clause, **changes.get(clause.predicate, {})) for clause in document.clauses)
        return replace(document, clauses=tuple(clauses))

    role = {"Agent": {"predicate": "Theme"}}
    worst = role | {"sneeze": {"sense": "v.02"}, "Name": {"spans": (Span(6, 13),), "tokens": ()}}
    return [changed(sample[0], role), changed(sample[1], role), changed(sample[2], worst), *sample[3:]]
