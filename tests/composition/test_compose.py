import re
import runpy
from collections import Counter
from itertools import islice

import pytest
from click.testing import CliRunner

from drsalign.composition import compose
from drsalign.composition.lexicon import lexicon
from drsalign.drs.referee import faults, is_connected
from drsalign.formats.clauses import format_clauses, read_clauses
from drsalign.lexicon import wordnet


@pytest.fixture(scope="module")
def gold(root):
    return list(read_clauses(root / "data/sample/train.txt"))


@pytest.fixture(scope="module")
def documents(gold):
    return list(islice(compose(gold, seed=1), 1000))


def concepts(document):
    return [clause for clause in document.clauses if clause.sense]


def test_a_seed_fixes_the_output(gold, documents):
    def written(seed):
        return [format_clauses(document) for document in islice(compose(gold, seed), 30)]

    assert written(1) == [format_clauses(document) for document in documents[:30]] != written(2)


def test_documents_are_well_formed_and_connected(documents):
    assert [d.text for d in documents if faults(d) or not is_connected(d)] == []


def test_it_needs_no_gold():
    assert not any(faults(document) for document in islice(compose([], 0), 50))


def test_official_gold_gives_well_formed_documents(shared):
    gold = list(islice(read_clauses(shared / "pmb/3.0.0/en/gold/train.txt"), 1500))
    assert [d.text for d in islice(compose(gold, 0), 300) if faults(d) or not is_connected(d)] == []


def test_lengths_are_spread_from_10_to_50_words(documents):
    lengths = [len(document.text.split()) for document in documents]
    assert min(lengths) >= 10
    assert max(lengths) <= 50
    assert all(Counter(length // 10 for length in lengths)[tens] > 80 for tens in (1, 2, 3, 4))


def test_punctuation_is_clean(documents):
    assert [d.text for d in documents if re.search(r",[,.;)]|\.\.|  | [,.)]|\( ", d.text)] == []


def test_every_clause_lies_on_whole_words(documents):
    for document in documents:
        for clause in document.clauses:
            assert clause.spans
            for (start, _), word in zip(clause.spans, document.words(clause), strict=True):
                assert word == word.strip() != ""
                assert word[0] in "'%," or word in ("n't", ".", ";") or not document.text[start - 1 : start].isalnum()


def test_names_lie_on_their_spelling(documents):
    for document in documents:
        demonyms = {span for clause in document.clauses if clause.predicate == "Source" for span in clause.spans}
        for clause in document.clauses:
            if clause.predicate == "Name" and clause.spans[0] not in demonyms:
                assert clause.arguments[1].value == document.words(clause)[0].lower().replace(" ", "~")


def test_verbs_lie_on_a_form_of_their_lemma(documents):
    verbs = {
        (clause.predicate.split("_")[0], document.words(clause)[-1].lower().split()[0])
        for document in documents
        for clause in concepts(document)
        if clause.sense[0] == "v" and clause.predicate != "be"
    }
    assert len(verbs) > 800
    assert [(lemma, word) for lemma, word in verbs if lemma not in wordnet.base_forms(word, "v")] == []


def test_an_event_has_one_agent_one_patient_and_a_time_of_its_own(documents):
    for document in documents:
        events = {clause.arguments[0] for clause in concepts(document) if clause.sense[0] == "v"}
        roles = [
            c for c in document.clauses if c.predicate in ("Agent", "Patient", "Time") and c.arguments[0] in events
        ]
        times = [clause.arguments[1] for clause in roles if clause.predicate == "Time"]
        assert len({(clause.predicate, clause.arguments[0]) for clause in roles}) == len(roles), document.text
        assert len(set(times)) == len(times), document.text


def test_every_listed_sense_is_in_wordnet():
    entries = [frame.head for frame in lexicon().frames]
    entries += [entry for kind in lexicon().kinds.values() for entry in kind.nouns + kind.adjectives]
    assert {entry.concept for entry in entries if wordnet.lookup(*entry.concept.split(".", 1)) is None} == set()


def test_the_script_writes_what_compose_yields(root, tmp_path, documents):
    main = runpy.run_path(str(root / "scripts/compose.py"))["main"]
    arguments = [str(root / "data/sample/train.txt"), str(tmp_path / "long.txt"), "-n", "20", "--seed", "1"]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    written = list(read_clauses(tmp_path / "long.txt"))
    assert written == documents[:20]
    assert [c.spans for d in written for c in d.clauses] == [c.spans for d in documents[:20] for c in d.clauses]
