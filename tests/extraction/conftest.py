import re

import pytest

from drsalign.drs import Document, Span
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
