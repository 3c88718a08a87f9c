import re
import subprocess
import sys
from dataclasses import replace

import pytest

from drsalign.drs import Document, Span
from drsalign.errors import InputError
from drsalign.experiments.newspaper import Sentence, read_sentences, report, score
from drsalign.formats.clauses import format_clauses, parse_clauses
from drsalign.scoring.counts import Counts


def tally(found, missed, wrong):
    return Counts(found, found + wrong, found + missed)


def at(text, words):
    return Span(*re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text).span())


def drs(text, clauses):
    """A one-box DRS from `clause @words; ...`, with a REF for each referent."""
    lines = [f"b1 REF {name}" for name in sorted(set(re.findall(r"\b[xetps]\d\b", clauses)))]
    for clause in clauses.split(";"):
        body, _, words = clause.strip().partition(" @")
        lines.append(f"b1 {body}" + (" % _ [{}...{}]".format(*at(text, words)) if words else ""))
    [document] = parse_clauses(lines)
    return replace(document, text=text, clauses=tuple(replace(clause, tokens=()) for clause in document.clauses))


def scored(text, verb, participants, clauses, names=()):
    mentions = tuple(tuple(at(text, words) for words in each.split("|")) for each in participants)
    sentence = Sentence(text, tuple(at(text, name) for name in names), {at(text, verb): mentions})
    return score([drs(text, clauses)], [sentence])[0]


TEXT = "Dr. Ann Lee, a vet, said she fed cats and dogs near Bath."
NODES = """female "n.02" x1 @Ann Lee; doctor "n.01" x2 @Dr.; Title x1 x2; person "n.01" x3; vet "n.01" x4 @vet;
Role x3 x4; female "n.02" x5 @she; feed "v.01" e1 @fed; say "v.01" e2 @said; cat "n.01" x6 @cats; dog "n.01" x7 @dogs;
entity "n.01" x8 @and; Sub x8 x6; Sub x8 x7; city "n.01" x9 @Bath; time "n.08" t1; proposition "n.01" p1; """


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        ("Agent e1 x1; Recipient e1 x8; Location e1 x9", tally(3, 0, 0)),
        ("Agent e1 x3", tally(1, 2, 0)),
        ("Agent e1 x5", tally(1, 2, 0)),
        ("Agent e1 x2", tally(0, 3, 1)),
        ("Agent e2 x1", tally(0, 3, 0)),
        ("Attribute x1 e1", tally(1, 2, 0)),
        ("Agent e1 x1; Agent e1 x5", tally(1, 2, 1)),
        ("Agent e1 x1; Agent e1 x5; EQU x1 x5; EQU x5 x1", tally(1, 2, 0)),
        ("Source e1 x5; Agent e1 x1", tally(1, 2, 0)),
        ("Agent e1 x1; Theme e1 x1", tally(1, 2, 0)),
        ("Agent e1 x1; EQU x1 x6; EQU x6 x7", tally(1, 2, 0)),
        ("Theme e1 x6", tally(1, 2, 0)),
        ("Theme e1 x8; Sub x8 x9; Sub x8 x8", tally(2, 1, 1)),
        ("Theme e1 x9; Agent e1 x9", tally(0, 3, 1)),
        ('Agent e1 "speaker"', tally(0, 3, 1)),
        ("Theme e1 e2; Theme e1 t1; Theme e1 p1", tally(0, 3, 0)),
        ('Agent e1 x1; feed "v.02" e3 @fed; Agent e3 x9', tally(1, 2, 1)),
    ],
)
def test_edges_are_found_missed_or_wrong(edges, expected):
    assert scored(TEXT, "fed", ["Ann Lee|vet|she", "cats", "dogs"], NODES + edges).participants == expected


def test_deictics_stand_for_their_pronouns():
    clauses = 'see "v.01" e1 @saw; Experiencer e1 "speaker"; Stimulus e1 "hearer"'
    assert scored("We saw you.", "saw", ["We", "you"], clauses).participants == tally(2, 0, 0)


def test_a_name_needs_its_whole_span():
    clauses = NODES + 'Name x1 "lee" @Lee; Name x9 "bath" @Bath; Name x8 "bath" @Bath; Name x5 "?" @she'
    result = scored(TEXT, "fed", [], clauses, names=["Ann Lee", "Bath"])
    assert result.names == tally(1, 1, 2)
    assert 'missed name "Ann Lee"' in result.errors


def test_report_counts_ill_formed_and_lists_errors_on_request():
    clauses = 'dog "n.01" x1 @Dogs; bark "v.01" e1 @bark; Agent e1 x1'
    good = scored("Dogs bark.", "bark", ["Dogs"], clauses)
    bad = scored("Dogs bark" + " on" * 30, "bark", ["Dogs"], clauses.replace("Agent", "Agnet"))
    table = report([bad, good])
    assert table.splitlines()[2:] == [
        "| 2 to 2 | 1 | 1 | 0 | 0 | 100.0 | 100.0 | 100.0 | 0.0 | 0 |",
        "| 32 to 32 | 1 | 0 | 1 | 0 | 0.0 | 0.0 | 0.0 | 0.0 | 1 |",
        "| All | 2 | 1 | 1 | 0 | 100.0 | 50.0 | 66.7 | 0.0 | 1 |",
    ]
    assert '"bark": missed "Dogs"' in report([bad, good], errors=True)


def test_unpaired_documents_are_refused():
    sentence = Sentence("Dogs bark.", (), {})
    with pytest.raises(InputError, match="0 DRSs for 1 sentences"):
        score([], [sentence])
    with pytest.raises(InputError, match="DRS 1 is of"):
        score([Document("Cats purr.")], [sentence])


def test_a_span_must_slice_to_its_words(tmp_path):
    (tmp_path / "labels").write_text('\n{"text": "Sue ran.", "names": [["Sue", 1, 4]], "verbs": []}')
    with pytest.raises(InputError, match=r"labels:2: .*not Sue"):
        list(read_sentences(tmp_path / "labels"))


def test_the_labelled_sets_are_long_and_apart(root):
    dev, test = ([s.text for s in read_sentences(root / f"data/newspaper/{name}.jsonl")] for name in ("dev", "test"))
    assert (len(dev), len(test), len({*dev, *test})) == (84, 40, 124)
    assert all(18 <= len(text.split()) <= 45 for text in dev + test)


def test_the_script_scores_a_file(root, tmp_path):
    (tmp_path / "labels").write_text('{"text": "Sue ran.", "names": [["Sue", 0, 3]], "verbs": []}')
    (tmp_path / "parsed").write_text(format_clauses(drs("Sue ran.", 'female "n.02" x1; Name x1 "sue" @Sue')))
    command = [sys.executable, root / "scripts/evaluate_newspaper.py", "labels", "--parsed", "parsed"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert output.endswith("| 100.0 | 0 |\n")
