"""The pages as a reader meets them, with a real mouse and real keys."""

from dataclasses import replace

import pytest
from selenium.webdriver import Keys

from drsalign.scoring import evaluate
from drsalign.views.html import comparison_page, page

WIDE, PHONE, ZOOMED = (1280, 720), (390, 800), (1280, 720, 2)


@pytest.fixture(scope="module")
def pages(tmp_path_factory, sample, story, article, hostile, mistaken, write):
    hebrew = write(
        "דוד met שרה לוי in town.",
        """b1 REF x1 | דוד; b1 male n.02 x1 | דוד; b1 Name x1 "דוד" | דוד
        b1 REF x2 | שרה לוי; b1 female n.02 x2 | שרה לוי; b1 Name x2 "שרה~לוי" | שרה לוי; b1 EQU "דוד" "שרה" | met
        b1 REF e1 | met; b1 meet v.01 e1 | met; b1 Agent e1 x1 | met; b1 Co-Agent e1 x2 | met""",
    )
    contents = {
        "story": page([story, hebrew, hostile], hostile.text),
        "article": page([article, story]),
        "many": page([*sample, *sample, replace(story, id="tale")]),
        "errors": comparison_page(evaluate(mistaken, sample, keep_matches=True)),
    }
    folder = tmp_path_factory.mktemp("pages")
    for name, pieces in contents.items():
        (folder / f"{name}.html").write_text("".join(pieces), encoding="utf-8")
    return {name: folder / f"{name}.html" for name in contents}


def test_facts_show_what_is_denied_reported_and_conditional(browser, pages):
    browser.open(pages["story"])
    assert browser.texts("#d1 .fact > div")[0] == "Ingrid buy windmill"
    assert browser.texts("#d1 .fact.reported > div") == ["reported: Ingrid Anton snore"]
    assert browser.texts("#d1 .fact.denied > div") == ["denied Owls sing"]
    assert browser.texts("#d1 .fact.conditional b") == ["freeze", "skate"]
    assert browser.texts("#d1 .prose .entity.person") == ["Ingrid", "Anton", "Kofi"]
    assert browser.texts("#d1 .prose .entity.place") == ["Oslo"]


def test_pointing_lights_words_mentions_and_facts_and_shows_a_gloss(browser, pages):
    browser.open(pages["story"])
    browser.point(browser.find(".prose [data-at]", "She"))
    assert browser.texts(".prose .kin") == ["Ingrid", "She"]
    browser.point(browser.find(".prose [data-at]", "snored"))
    assert browser.texts(".fact.lit b") == ["say", "snore"]
    browser.point(browser.find(".fact bdi", "windmill"))
    assert browser.texts(".prose .lit") == ["windmill"]
    assert browser.texts(".card p")[0] == "windmill.n.01 a mill that is powered by the wind"
    browser.point(browser.find("h1"))
    assert browser.texts(".lit, .kin, .card") == []


def test_a_sentence_opens_into_boxes_that_explain_themselves(browser, pages):
    browser.open(pages["story"])
    assert browser.texts(".box") == []
    browser.find("[aria-label='DRS of sentence 3']").click()
    assert browser.texts(".box .sign") == ["¬"]
    assert browser.texts(".box .box p > span") == ["owl.n.01(x4)", "sing.v.02(e4)", "Agent(e4, x4)"]
    browser.point(browser.find(".box p:last-child var", "x4"))
    assert (browser.texts(".prose .lit"), browser.texts("var.kin")) == (["Owls"], ["x4"] * 3)
    browser.find("[aria-label='DRS of sentence 1']").click()
    browser.point(browser.find(".box p", "≺"))
    assert browser.texts(".card p")[0].startswith("TPR is earlier than")


def test_text_stays_text_and_right_to_left_words_keep_their_order(browser, pages, hostile):
    browser.open(pages["story"])
    browser.run("for (const details of document.querySelectorAll('details')) details.open = true")
    browser.find("#d3 .prose [data-at]").click()
    assert browser.texts("#d3 .prose, #d3 h2 bdi, #d3 .note, h1") == [hostile.text] * 4
    assert not browser.run("return window.attacked || document.images.length")
    assert not browser.run("return performance.getEntriesByType('resource').length")

    def left(selector, text):
        return browser.find(selector, text).rect["x"]

    assert left("#d2 .prose span", "דוד") < left("#d2 .prose span", "met") < left("#d2 .prose span", "שרה")
    assert left("#d2 .fact bdi", "דוד") < left("#d2 .fact bdi", "שרה")
    first, second = browser.find("#d2 .box p", "=").find_elements("css selector", "span bdi")
    assert first.rect["x"] < second.rect["x"]


@pytest.mark.parametrize("size", [WIDE, PHONE, ZOOMED])
def test_words_are_brought_into_view(browser, pages, size):
    browser.resize(*size)
    browser.open(pages["article"])
    facts = browser.driver.find_elements("css selector", "#d1 .fact b")
    for verb in facts[-1], facts[len(facts) // 2]:
        browser.run("arguments[0].scrollIntoView({block: 'end'}); scrollBy(0, 30)", verb)
        browser.settle()
        browser.run("document.querySelector('.prose').scrollTop = 0")
        browser.point(verb)
        assert browser.sees(browser.find(".prose .lit")) and browser.sees(verb)


def test_the_text_follows_the_facts_and_a_word_leads_to_its_own(browser, pages):
    browser.open(pages["article"])
    browser.run("document.querySelectorAll('#d1 section')[40].scrollIntoView({block: 'center'})")
    browser.settle()
    assert browser.sees(browser.find(".prose sup[data-number='41'] + span"))
    browser.run("document.querySelector('.prose').scrollTop = 0")
    word = browser.find(".prose [data-at]", "sneezed")
    browser.point(word)
    assert browser.texts(".card .fact b") == ["sneeze"]
    word.click()
    browser.settle()
    assert browser.sees(browser.find("article .fact.lit")) and browser.sees(word)


# Records each element that has the focus after a key, and is off screen or under another.
WATCH_FOCUS = """
window.unseen = [];
window.visited = new Set();
window.look = () => {
  const element = document.activeElement;
  const { left, top, width, height } = element.getClientRects()[0];
  const over = document.elementFromPoint(left + Math.min(width / 2, 8), top + Math.min(height / 2, 8));
  visited.add(element);
  if (!element.contains(over)) unseen.push(`${element.outerHTML.slice(0, 60)} at ${top}, under ${over?.className}`);
};
addEventListener("keyup", look);
"""


@pytest.mark.parametrize("size", [WIDE, PHONE, ZOOMED])
def test_the_focus_is_never_hidden(browser, pages, size):
    browser.resize(*size)
    browser.open(pages["article"])
    browser.run(WATCH_FOCUS)
    browser.press("j", Keys.TAB * 4, Keys.ENTER, Keys.TAB, Keys.DOWN * 4, Keys.TAB * 22, Keys.UP * 10)
    browser.press("j", Keys.TAB * 2, Keys.RIGHT * 3, Keys.ENTER, "k", Keys.TAB * 2, Keys.RIGHT * 4, Keys.DOWN * 10)
    assert "\n".join(browser.run("return unseen")) == ""
    assert browser.run("return visited.size") > 45


def test_the_keyboard_reaches_words_and_a_resting_mouse_does_not_take_the_light(browser, pages):
    browser.open(pages["article"])
    browser.point(browser.driver.find_elements("css selector", ".fact")[4])
    browser.press("j", Keys.TAB * 2, Keys.RIGHT)
    assert browser.texts(".prose .lit") == [browser.focus.text]
    browser.press(Keys.ENTER, Keys.DOWN * 25)
    browser.settle()
    assert browser.run("return scrollY") > 300
    assert browser.texts(".fact.lit") == [browser.focus.get_property("textContent")]
    browser.press(Keys.ESCAPE)
    assert browser.texts(".lit") == []


def test_links_and_keys_cross_pages(browser, pages):
    browser.open(pages["many"], "#d100")
    assert browser.sees(browser.find("#d100 h2")) and len(browser.texts("article")) == 50
    browser.press("j")
    assert browser.texts("h2") == ["Document 101 tale"]
    browser.press("kk")
    assert browser.focus.get_attribute("id") == "d99"
    browser.find("#d99 h2 a").click()
    assert browser.driver.current_url.endswith("#d99")
    browser.find("#earlier").click()
    assert browser.texts("#pager span") == ["Page 1 of 3"]


def test_a_search_finds_words_concepts_and_marks(browser, pages):
    browser.open(pages["many"])

    def search(words):
        browser.press("/")
        browser.focus.clear()
        browser.find("#search").send_keys(words, Keys.ENTER)
        return browser.texts("#status")[0]

    assert search("owls NEVER") == "1 document that has “owls NEVER”"
    assert (browser.texts(".found"), browser.texts(".fact b")) == (["Owls", "never"], ["sing"])
    assert search("windmill.n.01") != search("windmill.n.02")
    search("snore.v.01")
    assert browser.texts("#d101 .fact b") == ["say", "snore"]
    search("conditional")
    assert browser.texts("#d101 .fact b") == ["freeze", "skate"]
    assert search("(zebra").startswith("0 documents")


def test_each_count_is_a_filter_of_just_so_many_rows(browser, pages):
    browser.open(pages["errors"])
    assert browser.texts("h2 .score")[0] == "F1 75.0" and len(browser.texts("article")) == 3
    assert browser.texts(".confusions button")[0] == "Theme for Agent 3"
    browser.find("[data-filter='sense-verbs']").click()
    assert browser.texts(".row code") == ['b2 sneeze "v.02" e1', 'b2 sneeze "v.01" e1']
    assert (browser.texts(".row mark"), browser.texts(".erring")) == (['"v.02"', '"v.01"'], ["sneezed"])
    browser.find("button", "Show 2 other errors").click()
    assert browser.texts(".row .kind") == ["Misaligned off by one", "Wrong role", "Wrong sense"]
    counts = browser.run("""
        return [...document.querySelectorAll(".panels button:enabled")].map((button) => {
          if (button.ariaPressed !== "true") button.click();
          return [button.querySelector("b").textContent, `${document.querySelectorAll(".row:not([hidden])").length}`];
        });
    """)
    assert len(counts) > 10 and all(said == shown for said, shown in counts)


def test_perfect_documents_are_folded_away_and_can_be_reached(browser, pages):
    browser.open(pages["errors"])
    browser.find("button", "Perfect documents 47").click()
    assert len(browser.texts("article")) == 47
    browser.open(pages["errors"], "#d30")
    assert browser.sees(browser.find("#d30 h2"))


BROKEN_WORDS = """
for (const details of document.querySelectorAll("details")) details.open = true;
const broken = [];
const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
const range = new Range();
while (walker.nextNode())
  for (const word of walker.currentNode.data.matchAll(/\\p{L}+/gu)) {
    range.setStart(walker.currentNode, word.index);
    range.setEnd(walker.currentNode, word.index + word[0].length);
    const boxes = [...range.getClientRects()].filter((box) => box.width);
    if (new Set(boxes.map((box) => box.top)).size > 1 || boxes.some((box) => box.right > innerWidth))
      broken.push(word[0]);
  }
return [broken, document.documentElement.scrollWidth - document.documentElement.clientWidth];
"""


@pytest.mark.parametrize("size", [PHONE, ZOOMED])
@pytest.mark.parametrize("name", ["story", "errors"])
def test_a_small_window_breaks_no_word_and_does_not_scroll_sideways(browser, pages, name, size):
    browser.resize(*size)
    browser.open(pages[name])
    browser.run("document.querySelector('#d3:has(.note)')?.remove()")  # Its variables are longer than any line.
    assert browser.run(BROKEN_WORDS) == [[], 0]


# WCAG's ratio for each piece of text, over all the backgrounds behind it.
CONTRASTS = """
for (const details of document.querySelectorAll("details")) details.open = true;
const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const luminance = (colours) => {
  for (const colour of colours) {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
  }
  const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
};
const poor = [];
for (const element of document.querySelectorAll("body *")) {
  if (!element.checkVisibility() || ![...element.childNodes].some((node) => node.data?.trim())) continue;
  const layers = [];
  for (let e = element; e; e = e.parentElement) layers.unshift(getComputedStyle(e).backgroundColor);
  const [back, front] = [luminance(layers), luminance([getComputedStyle(element).color])];
  if (Math.max(back / front, front / back) < 4.5) poor.push(element.outerHTML);
}
return [luminance([getComputedStyle(document.body).backgroundColor]) < 0.5, poor];
"""


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_all_text_has_contrast_in_both_schemes(browser, pages, scheme):
    browser.prefer(scheme)
    for name, selector in ("story", ".fact.denied"), ("errors", ".row"):
        browser.open(pages[name])
        browser.run("arguments[0].focus()", browser.find(selector))
        assert browser.texts(".prose .lit")
        assert browser.run(CONTRASTS) == [scheme == "dark", []]
