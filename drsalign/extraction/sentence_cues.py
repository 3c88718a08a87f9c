"""What the words of a whole sentence show: where its question starts, what it hedges, and what it quantifies over."""

from functools import cached_property
from itertools import pairwise

from drsalign.extraction.scope import Context, Scope, joined
from drsalign.extraction.surroundings import is_adverb
from drsalign.text import english
from drsalign.text.english import word_set
from drsalign.text.words import has_content

HEDGES = dict.fromkeys(english.HEARSAY_ADVERBS, Context.ATTRIBUTION)
HEDGES |= dict.fromkeys(english.POSSIBILITY_ADVERBS, Context.POSSIBILITY)

_INVERTED = (english.AUXILIARIES | english.MODALS) - english.GET - {"be", "been", "being"}
_DEFINITE = english.POSSESSIVES | english.NUMBER_WORDS | word_set("the of these this that")
_QUANTIFIERS = word_set("both all each every always")
_GENERAL = word_set(
    "everyone everybody everything any anyone anybody anything whoever whatever whichever if unless when whenever "
    "provided providing assuming suppose should would"
)
"""Words that may bring the boxes of a rule or a condition."""


class SentenceCues:
    def __init__(self, forms: list[str], first: int, predicates: set[int]) -> None:
        """`first` is the place of its first word in the text, and `predicates` are the places of all predicates."""
        self._forms, self._first, self._predicates = forms, first, predicates
        self.forms = frozenset(forms)

    @cached_property
    def question_start(self) -> int:
        """The place of the word that opens its question: `what` in `I live in Oslo, so what should I visit?`

        A question that has no such word, or only a tag such as `didn't you?`, starts with the sentence.
        """
        forms = self._forms
        for at, form in enumerate(forms):
            opens_clause = at == 0 or not has_content(forms[at - 1]) or forms[at - 1] in ("so", "but", "and")
            # `What should I do` needs no mark before it.
            is_plain = form in english.WH_WORDS and self._forms[at + 2 : at + 3] in (["i"], ["you"], ["we"])
            if (opens_clause or is_plain) and self._opens_question(at):
                return self._first + at
            if at == 0 and (form in english.WH_WORDS or form in _INVERTED):
                break
        return self._first

    def opens_as_statement(self, place: int) -> bool:
        """Whether nothing before a place in the text could open a question."""
        return place - self._first < self._first_sign_of_question

    @cached_property
    def _first_sign_of_question(self) -> int:
        for at, (form, following) in enumerate(pairwise([*self._forms, ""])):
            is_inverted = form in _INVERTED and (at == 0 or following in english.SUBJECT_PRONOUNS)
            if is_inverted or form in english.WH_WORDS or form in ("if", "whether"):
                return at
        return len(self._forms)

    @cached_property
    def is_inverted(self) -> bool:
        """Whether it starts as only a question can, so that it is one even without its mark: `how could we`."""
        first, second, third = [*self._forms[:3], "", "", ""][:3]
        if first in english.WH_WORDS:
            return second in _INVERTED and (third in english.SUBJECT_PRONOUNS or third == "n't")
        if first in ("did", "does") and self._predicates.isdisjoint((self._first, self._first + 1)):
            return second not in english.NEGATORS and not is_adverb(second)  # `Did Tom sing`, but not `did a fine job`.
        # `Had they`, `do it` and the like also start conditions and commands.
        is_sure = first in _INVERTED - {"had", "should", "were", "do", "have"}
        return is_sure and second in english.SUBJECT_PRONOUNS - {"it"}

    @property
    def may_be_general(self) -> bool:
        """Whether any of its words may bring a rule or a condition."""
        return not self.forms.isdisjoint(_GENERAL | {"all", "each", "every", "had", "were", "as", "case"})

    def _opens_question(self, at: int) -> bool:
        words = self._forms[at : at + 5]
        if words[0] in english.WH_WORDS:
            return words[0] not in ("who", "which") and not _INVERTED.isdisjoint(words[1:3])
        is_tag = "?" in words[:4]
        return words[0] in _INVERTED and not is_tag and not english.SUBJECT_PRONOUNS.isdisjoint(words[1:3])

    @cached_property
    def hedges(self) -> Scope:
        """The contexts from adverbs that open or close the sentence or stand between commas, and so cover all of it."""
        found = []
        for before, form, after in zip(["", *self._forms], self._forms, [*self._forms[1:], ""], strict=False):
            if form in HEDGES and (before in ("", "but", '"') or after in ("", ".") or before == after == ","):
                found.append(HEDGES[form])
        return joined(found)

    @cached_property
    def is_particular(self) -> bool:
        """Whether it quantifies only over known things or over times, as with `both banks` and `every day`.

        The PMB gives these the boxes of a rule, but what is said of them is simply so.
        """
        quantifiers = [at for at, form in enumerate(self._forms) if form in _QUANTIFIERS]
        return bool(quantifiers) and _GENERAL.isdisjoint(self._forms) and all(map(self._is_bounded, quantifiers))

    def _is_bounded(self, at: int) -> bool:
        form, after = self._forms[at], "".join(self._forms[at + 1 : at + 2])
        if form in ("both", "always") or after in english.TIME_NOUNS or after == "other":
            return True
        is_floating = self._first + at + 1 in self._predicates or after in english.AUXILIARIES | english.PREPOSITIONS
        return form != "every" and (after in _DEFINITE or not after[:1].isalpha() or is_floating)
