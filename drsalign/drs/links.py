"""What the links between boxes mean, under the names that each release gives them."""

from drsalign.text.english import word_set

NEGATIONS = word_set("NEGATION NOT")
POSSIBILITIES = word_set("POSSIBILITY POS")
NECESSITIES = word_set("NECESSITY NEC")
DISJUNCTIONS = word_set("ALTERNATION DIS")
ATTRIBUTIONS = word_set("ATTRIBUTION PRP Proposition")
"""They lead to what is said, thought or wanted."""
DISCOURSE = word_set(
    "BACKGROUND COMMENTARY CONTINUATION CONTRAST DRS ELABORATION EXPLANATION INSTANCE NARRATION PARALLEL RESULT TOPIC"
)
"""Both of their boxes hold."""
