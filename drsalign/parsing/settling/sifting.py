"""Sorting the edges to constants: those that can be believed, those that claim a value, and those that must go."""

import re

from drsalign.drs.concept import ENTITY, TIME
from drsalign.extraction.values import QUANTITY
from drsalign.parsing.assembly import LIKELY
from drsalign.parsing.candidates import Source
from drsalign.parsing.graph import Edge, Node, Sort
from drsalign.parsing.settling.draft import MEASURE, NAMING, Draft, relabel
from drsalign.text import dates, english
from drsalign.text.values import Amount, Code, Date, Unit, Value
from drsalign.text.values.value import CLOCK, DAY, MONTH, YEAR

DATE_PARTS = {
    YEAR: re.compile(r"\d{3}[\dX]|[1-9]\d\d|XXXX|\?"),
    "Decade": re.compile(r"\d{3}X|\?"),
    MONTH: re.compile(r"0?[1-9]|1[0-2]|\?"),
    DAY: re.compile(r"0?[1-9]|[12]\d|3[01]|\?"),
    "DayOfWeek": re.compile("|".join([*dates.WEEKDAYS, r"\?"])),
    CLOCK: re.compile(r"(?:[01]\d|2[0-3]):[0-5]\d|\?"),
}
"""How each can be spelled."""
_NUMERAL = re.compile(r"-?\d")
_IMPLIES_NUMBER = re.compile(
    r"\b(an?|single|per|each|every|both|once|twice|thrice|doubl\w+|tripl\w+|pair|couple|first|second)$|"
    r"\b(dozen|ten|hundred|thousand|\w+illion)s( of)?$"
)
"""How words end that bring a number which they do not spell."""
_CONCEPTS: dict[type, str] = {Amount: QUANTITY, Unit: MEASURE, Date: TIME}
_PART_OF_DAY = re.compile(r" ?(?:o ?' ?clock )?(?:in the|this|that|at) (morning|afternoon|evening|night)\b")
_AFTER_DAYS = english.PREPOSITIONS | english.AUXILIARIES | {"and", "or"}


def sift(draft: Draft) -> None:
    """Leave in the graph the edges that need no change, and make claims of those that are on values."""
    if draft.passage.stand_ins:
        _respell(draft)
    draft.graph.edges = [edge for edge in draft.graph.edges if _stands(draft, edge)]
    for word, claims in draft.claims.items():
        claims[:] = [edge for edge in claims if edge.presence > min(draft.doubts[word], LIKELY)]
        claims.sort(key=lambda edge: -edge.presence)
    if draft.passage.values:
        _blank_unused(draft)


def _respell(draft: Draft) -> None:
    """Take the stand-ins out of the names and concepts that were made from them."""
    for node in draft.nodes:
        words = draft.covered(node)
        if node.candidate < 0 or draft.passage.stand_ins.isdisjoint(words):
            continue
        if draft.source(node) is Source.COPY:
            node.label = draft.notation.spelled(draft.passage.written(words.start, len(words)))
        elif node.sort is Sort.REFERENT:
            relabel(node, _CONCEPTS.get(type(draft.value(node)), ENTITY))


def _blank_unused(draft: Draft) -> None:
    """Or a constant that has lost its edges would hide those that replace it, as a name hides its later words."""
    used = {end for edge in draft.graph.edges for end in (edge.source, edge.target)}
    for index, node in enumerate(draft.nodes):
        if node.sort is Sort.CONSTANT and index not in used and draft.value(node):
            relabel(node, "")


def _stands(draft: Draft, edge: Edge) -> bool:
    node = draft.constant_of(edge)
    if node is None:
        return True
    if not node.position:
        return edge.label not in DATE_PARTS
    if edge.label == CLOCK:
        _choose_half_of_day(draft, node)
    value = draft.value(node)
    if value is None:
        return edge.label in NAMING or _is_sound(draft, edge.label, node)
    if edge.label in NAMING:
        if isinstance(value, Code) and draft.nodes[edge.source].label in (TIME, QUANTITY):
            relabel(draft.nodes[edge.source], ENTITY)  # Call me at 555-0142.
        return draft.source(node) in (Source.COPY, Source.PLACE)
    if edge.label == "Unit" and isinstance(value, Amount) and node.candidate < 0:
        return node.label == "year"  # An age has no word for its unit.
    word = draft.first_words[value.span]
    if _is_other_reading(draft, edge.label, node, value):
        draft.doubts[word] = max(draft.doubts[word], edge.presence)
        return True
    draft.claims[word].append(edge)
    return False


def _choose_half_of_day(draft: Draft, clock: Node) -> None:
    """`Eight in the evening` is 20:00, whatever the network thinks."""
    words = draft.covered(clock)
    said = _PART_OF_DAY.match(" ".join(draft.passage.forms[words.stop :]).lower())
    times = dates.clock_times(draft.passage.phrase(words.start, len(words)).lower())
    if said and len(times) > 1 and clock.label in times:
        is_small_hour = said[1] == "night" and times[0] < "05:00"
        clock.label = times[0] if said[1] == "morning" or is_small_hour else times[1]


def _is_sound(draft: Draft, role: str, node: Node) -> bool:
    """Whether a constant that is on no value can be believed: a weekday, an ordinal, the 2 of `twice`."""
    source, is_numeral = draft.source(node), bool(_NUMERAL.match(node.label))
    if role in DATE_PARTS:
        if is_numeral and (source is None or (role == DAY and not _is_day(draft, node))):
            return False
        return bool(DATE_PARTS[role].fullmatch(node.label))
    if role == "Unit":
        return not is_numeral
    if source is None and is_numeral:
        forms = [form.lower() for form in draft.passage.forms]
        is_of_both = node.label == "2" and "both" in forms  # It may stand apart from its noun.
        return is_of_both or bool(_IMPLIES_NUMBER.search(" ".join(forms[: node.position][-2:])))
    if role == "Quantity":
        return node.label in ("+", "-", "?")
    return role == "Order" or not (is_numeral or source is Source.UNIT)


def _is_day(draft: Draft, ordinal: Node) -> bool:
    """Whether an ordinal is a day: it is in `May first` and `on the 4th`, but not in `at first instance`."""
    words, forms = draft.covered(ordinal), [form.lower() for form in draft.passage.forms]
    before, after = forms[: words.start][-2:], forms[words.stop :][:3]
    if any(form in dates.MONTHS for form in before + after):
        return True
    return before[-1:] == ["the"] and not (after and after[0].isalpha() and after[0] not in _AFTER_DAYS)


def _is_other_reading(draft: Draft, role: str, node: Node, value: Value) -> bool:
    """Whether ordinary figures are rightly taken as something that the rules leave open, such as a year."""
    words, source = draft.covered(node), draft.source(node)
    if isinstance(value, Unit | Date) or source is None or not draft.passage.stand_ins.isdisjoint(words):
        return False
    if role == "Value" and source is Source.NUMBER and "-" in node.label:
        return True  # A score.
    end = draft.passage.spans[words[-1]].end
    if draft.first_words[value.span] != words.start or end < value.span.end:
        return False
    phrase = draft.passage.phrase(words.start, len(words))
    if role == CLOCK:
        # Neither `9-5` nor `twenty-seven` is a time.
        is_one_number = isinstance(value, Amount) and len(words) > 1 and end == value.span.end
        return source is Source.CLOCK and not is_one_number and not re.search(r"\d-\d", phrase)
    if isinstance(value, Code):
        return role in ("Order", "Value")
    is_year = role == YEAR and node.label.lstrip("0") == value.constant and "," not in phrase
    return is_year and len(value.constant) in (len("476"), len("1066"))
