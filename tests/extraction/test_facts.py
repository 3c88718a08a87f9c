"""The rules against facts that were listed from the texts alone."""

import re
from pathlib import Path

from drsalign.extraction import entities, triples
from drsalign.extraction.nouns import ROLES
from drsalign.formats import read

LINES = (Path(__file__).parent / "facts.txt").read_text().splitlines()
FACTS = {name: facts for name, *facts in (line.split("; ") for line in LINES if not line.startswith("#"))}


def says(mention, word):
    text = mention.text.lower() if mention else ""
    return not text if word == "-" else bool(re.search(rf"\b{re.escape(word)}\b", text))


def fits(fact, triple):
    subject, lemma, other, *rest = fact.split()
    roles = [word[1:] for word in rest if word[0] == "+"]
    return (
        says(triple.subject, subject)
        and triple.relation.lemma.split("_")[0] == lemma
        and says(triple.object, other)
        and {word[1:] for word in rest if word[0] == "!"} == set(triple.context)
        and all(any(says(role, word) for role in triple.roles) for word in roles)
    )


def is_entity(fact, entity):
    word, kind = fact[1:].split(":")
    return says(entity, word) and entity.type == kind


def compared(documents, extract, agree, wanted):
    """The counts of matched, extracted and listed items, and the documents in which they differ."""
    matched = extracted = listed = 0
    differing = []
    for document in documents:
        facts, left = list(filter(wanted, FACTS[document.id])), extract(document)
        sizes = len(left), len(facts)
        for fact in facts:
            if found := next((item for item in left if agree(fact, item)), None):
                left.remove(found)
        matched, extracted, listed = matched + sizes[0] - len(left), extracted + sizes[0], listed + sizes[1]
        if left or sizes[0] != sizes[1]:
            differing.append(document.id)
    return (matched, extracted, listed), differing


def of_predicates(document):
    """Only verbs and adjectives were listed."""
    return [triple for triple in triples(document) if not triple.object or triple.object.role not in ROLES]


def test_the_rules_find_the_listed_facts(shared):
    """The bounds are what the rules reach today: finding more, or fewer wrong ones, passes."""
    documents = [d for d in read(shared / "pmb/3.0.0/en/gold/train.txt") if d.id in FACTS]
    assert len(documents) == len(FACTS) == 100
    (matched, extracted, listed), differing = compared(documents, of_predicates, fits, lambda fact: fact[0] != "@")
    assert listed == 110
    assert matched >= 103 and extracted - matched <= 8, differing
    (matched, extracted, listed), differing = compared(documents, entities, is_entity, lambda fact: fact[0] == "@")
    assert listed == 62
    assert matched >= 59 and extracted == matched, differing
