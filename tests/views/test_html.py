"""What a page holds, before any script runs."""

import re
from dataclasses import replace
from html import escape, unescape

import pytest

from drsalign.drs import Clause, Document, Span
from drsalign.drs.signature import releases, signature
from drsalign.extraction import nouns
from drsalign.formats.sbn import parse_sbn
from drsalign.scoring import evaluate
from drsalign.views.html import comparison_page, fragment, page
from drsalign.views.html.glossary import Glossary
from drsalign.views.sentences import clauses_by_sentence


def words_of(html):
    return " ".join(unescape(re.sub(r"<(style|script)>.*?</\1>|<[^>]*>", "", html, flags=re.DOTALL)).split())


def test_users_text_is_escaped_and_nothing_is_fetched(hostile, sample):
    evaluation = evaluate(hostile, replace(sample[0], text=hostile.text, id=hostile.id), keep_matches=True)
    compared = comparison_page(replace(evaluation, names=("<img>", "<u>")))
    for html in "".join(page([hostile], hostile.text)), hostile._repr_html_(), "".join(compared):
        assert not re.search("<img|<u>", html) and escape(hostile.text, False) in html
        assert html.count("</script>") == 1 and html.count("-->") == html.count("<!--") <= 1
        assert not re.search(r"https?:|@import|url\(", html)


def test_every_predicate_of_every_release_is_explained():
    names = {name for release in releases() for name in signature(release).predicates if "OfOf" not in name}
    names.update(nouns.ROLES)
    assert [name for name in names if not Glossary().meaning(name)] == []


def test_every_clause_is_in_the_sentence_of_its_words(story):
    found = clauses_by_sentence(story, story.structure())
    assert sorted(str(clause) for own in found.values() for clause in own) == sorted(map(str, story.clauses))
    assert [clause.predicate for clause in found[2] if not clause.is_ref] == [
        "CONTINUATION", "NEGATION", "owl", "sing", "Agent"
    ]  # fmt: skip


def test_a_sentence_keeps_the_scope_that_an_earlier_one_opened(write):
    document = write("Ada lied. Owls sing.", "b1 lie v.05 e1 | lied; b1 ATTRIBUTION b2 | lied; b2 owl n.01 x1 | Owls")
    assert [str(clause) for clause in clauses_by_sentence(document, document.structure())[1]] == [
        "b1 ATTRIBUTION b2",
        'b2 owl "n.01" x1',
    ]
    assert "This box holds more" in fragment(document)


@pytest.mark.parametrize(
    ("documents", "advice"),
    [
        ([], "Make some with drsalign parse"),
        ([Document("Owls sing.")], "has no DRS. If its text has words, drsalign parse"),
        ([Document("", (Clause("b1", "REF", ("x1",)),))], "Give the texts with --text RAW"),
        ([Document("Owls sing.", (Clause("b1", "REF", ("x1",)),))], "Run drsalign align"),
        ([Document("Owls.", (Clause("b1", "REF", ("x1",), spans=(Span(40, 44),)),))], "Run drsalign align"),
    ],
)
def test_an_empty_or_unaligned_input_says_what_to_do(documents, advice):
    assert advice in words_of("".join(page(documents)))


def test_an_unaligned_system_has_no_misaligned_rows(sample):
    bare = replace(sample[2], clauses=tuple(clause.aligned() for clause in sample[2].clauses))
    html = "".join(comparison_page(evaluate(bare, sample[2], keep_matches=True)))
    assert "drsalign align adds them" in words_of(html) and 'data-filter="misaligned"' not in html


def test_an_sbn_heading_has_the_score_of_its_rows():
    evaluation = evaluate(*parse_sbn(["owl.n.01 hoot.v.01 Theme -1", "hoot.v.01 Agent +1 owl.n.01"]), keep_matches=True)
    html = "".join(comparison_page(evaluation))
    assert "plain Smatch 83.3 5 triples match, of the system's 6 and gold's 6" in words_of(html)
    assert html.count('class="row ') == 1


def test_a_deep_cycle_of_boxes_is_drawn():
    clauses = tuple(Clause(f"b{n}", "NEGATION", (f"b{(n + 1) % 2000}",)) for n in range(2000))
    assert fragment(Document("", clauses)).count('class="box"') == 2000
