import re

import pytest

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.formats import read
from drsalign.formats.clauses import parse_clauses


@pytest.fixture(scope="session")
def sample(root):
    """The sample's documents by their texts."""
    return {document.text: document for document in read(root / "data/sample/train.txt")}


@pytest.fixture(scope="session")
def drs():
    """Builds a document from lines of `word: clause; clause`. A concept, as `b1 dog.n.01 x1`, brings its REF."""

    def build(text, lines):
        clauses = []
        for line in lines.strip().splitlines():
            word, _, group = line.strip().partition(": ")
            span = Span(*re.search(word if word == "n't" else rf"\b{re.escape(word)}", text).span())
            group = re.sub(r"(\w+) (\S+)\.([nvar]\.\d\d) (\w+)", r'\1 REF \4; \1 \2 "\3" \4', group)
            clauses += [clause.aligned(span) for clause in next(parse_clauses(group.split("; "))).clauses]
        return Document(text, tuple(clauses))

    return build


@pytest.fixture(scope="session")
def sketch():
    """Builds an aligned document from items such as `e sold sell.v.01 Agent=x Time=t@in past`, parted by `;`.

    An item is a referent, its words with `_` for a space, its concept, and then any of: `Name`, `past`, a box, or a
    role with the words after `@` if they are not the item's. An item such as `b1 not NEGATION b2` is a link.
    """

    def build(text, items):
        def at(words):
            pattern = re.escape(words.replace("_", " "))
            return (Span(*re.search(rf"(?<!\w){pattern}(?!\w)" if words[0].isalnum() else pattern, text).span()),)

        clauses = []
        for item in items.split(";"):
            name, words, concept, *rest = item.split()
            if concept.isupper():
                clauses.append(Clause(name, concept, tuple(rest), spans=at(words)))
                continue
            box = next((part for part in rest if re.fullmatch(r"b\d", part)), "b1")
            lemma, sense = concept[:-5], concept[-4:]
            clauses += [Clause(box, "REF", (name,), spans=at(words)), Clause(box, lemma, (name,), sense, at(words))]
            for part in rest:
                label, _, target = part.partition("=")
                target, _, own = target.partition("@")
                if part == "Name":
                    clauses.append(Clause(box, "Name", (name, Constant(words.lower())), spans=at(words)))
                elif part == "past":
                    time = f"t{name}"
                    clauses += [Clause(box, "time", (time,), "n.08", at(words))]
                    clauses += [Clause(box, "TPR", (time, Constant("now")), spans=at(words))]
                    clauses += [Clause(box, "Time", (name, time), spans=at(words))]
                elif target:
                    end = Constant(target.strip('"')) if target[0] == '"' else target
                    clauses.append(Clause(box, label, (name, end), spans=at(own or words)))
        return Document(text, tuple(clauses))

    return build
