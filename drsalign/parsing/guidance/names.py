"""Guiding the names in a graph: where one starts and ends, and whether it is a person, an organisation or a place."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from drsalign.drs import Concept
from drsalign.extraction.entity import coarse_type
from drsalign.parsing.assembly import LIKELY
from drsalign.parsing.candidates import Source
from drsalign.parsing.graph import BARE, AnchoredGraph, Sort
from drsalign.parsing.guidance.nodes import fill, slots_of
from drsalign.parsing.guidance.syntax import Chances, NameType, Relation, Syntax, WordClass
from drsalign.parsing.inventory import UNKNOWN, Inventory, stock_name

Rival = tuple[int, int, float]
"""A node, one of its candidates, and the probability of that."""

_SURELY_NAMELESS = 0.8
_SURELY_OTHER = 0.9
"""Ships, films and storms are named after people and places. A network that is this sure of one has its way."""
_OVERRULING = 0.97
"""Unless the head is surer still."""
_TYPE_FLOOR, _TYPE_POWER = 0.02, 0.3
"""The network is too sure of its types. So each gets at least the floor, and the power weakens its vote."""
_TYPES = {"person": NameType.PERSON, "organisation": NameType.ORGANISATION, "place": NameType.PLACE}
_NO_THING = -1
_TINY = float(np.finfo(np.float32).tiny)


def fill_names(presence: Chances, syntax: Syntax) -> None:
    """Change one text's `presence` so that a name has its nodes on its first word, and none on the others."""
    for start, stop in syntax.names.items():
        chance = 1 - syntax.types[start][NameType.OTHER]
        # In `a cat named Tama`, the name is that of a referent on another word.
        is_new = slots_of(presence, start, Sort.CONSTANT).max() <= LIKELY
        # A producer is a person to WordNet, so in `oil producer BP` only a referent of its own gives BP its type.
        if is_new or (syntax.types[start][NameType.ORGANISATION] > LIKELY and _is_apposed(range(start, stop), syntax)):
            fill(slots_of(presence, start, Sort.REFERENT), chance)
            fill(slots_of(presence, start, Sort.CONSTANT), chance)
        if presence[start].max() > LIKELY:
            presence[start + 1 : stop] = 0


def _is_apposed(name: range, syntax: Syntax) -> bool:
    described = (one for one in syntax.dependencies if one.relation in (Relation.APPOSITION, Relation.MODIFIER))
    return any({one.governor, one.dependent} == {name.start - 1, word} for one in described for word in name)


def choose_name(
    position: int, referent: Chances | None, constant: Chances, syntax: Syntax, types: NDArray[np.int64]
) -> None:
    """Change the chances of the choices of a word's first referent and its first constant, if it may be a name."""
    if position in syntax.names and constant[Source.COPY] > 0:
        _keep(constant, np.arange(len(constant)) == Source.COPY)
    if referent is None or constant.argmax() != Source.COPY:
        return
    if position in syntax.names:
        _retype(referent, types, syntax.types[position])
    elif types[referent.argmax()] in _TYPES.values():
        if _is_common(position, syntax) and referent[:UNKNOWN].any():
            _keep(referent, np.arange(len(referent)) < UNKNOWN)
            constant[:] = np.arange(len(constant)) == UNKNOWN
        else:
            _retype(referent, types, syntax.types[position])


def _is_common(position: int, syntax: Syntax) -> bool:
    """Whether a word is no name at all, or only the title before one."""
    if syntax.chance(position, WordClass.ADJECTIVE) > LIKELY:
        return False  # The PMB names Saxony for `Saxon`.
    return syntax.nameless[position] > _SURELY_NAMELESS or position + 1 in syntax.names


def _retype(chances: Chances, types: NDArray[np.int64], tagged: list[float]) -> None:
    """Keep the concepts of the type that the head and the network favour together, unless the head is in doubt."""
    own = np.array([chances[types == kind].sum() for kind in NameType])
    best = ((own + _TYPE_FLOOR) ** _TYPE_POWER * tagged * (own > 0)).argmax()
    is_other = own[NameType.OTHER] > _SURELY_OTHER and tagged[best] < _OVERRULING
    if tagged[best] > LIKELY and not is_other:
        _keep(chances, types == best)


def _keep(chances: Chances, wanted: NDArray[np.bool_]) -> None:
    chances *= wanted
    chances /= max(chances.sum(), _TINY)


def choice_types(inventory: Inventory) -> NDArray[np.int64]:
    """For each choice of a node, the `NameType` of a thing that has it for its concept. Negative for the others."""
    return _choice_types(tuple(inventory.stock))


@cache
def _choice_types(stock: tuple[str, ...]) -> NDArray[np.int64]:
    types = np.full(len(stock) + UNKNOWN + 1, _NO_THING)
    types[Source.NOUN] = NameType.OTHER
    types[UNKNOWN + 1 :] = list(map(_stock_type, stock))
    return types


def _stock_type(name: str) -> int:
    label = name.partition(":")[2]
    if name != stock_name(Sort.REFERENT, label) or label == BARE or Concept(label).pos != "n":
        return _NO_THING
    return _TYPES.get(coarse_type(Concept(label)), NameType.OTHER)


def fitting_rivals(rivals: list[Rival], graph: AnchoredGraph, syntax: Syntax) -> list[Rival]:
    """The rivals without the copies that cut a name short or run into one. A node keeps all if none fits."""
    if not syntax.names:
        return rivals
    fitting: dict[int, list[Rival]] = {}
    for node, index, chance in rivals:
        position, candidate = graph.nodes[node].position, graph.candidates.items[index]
        if candidate.source is Source.COPY and _fits(range(position, position + candidate.length), syntax):
            fitting.setdefault(node, []).append((node, index, max(chance, _TINY)))
    kept = [rival for rival in rivals if rival[0] not in fitting]
    for own in fitting.values():
        total = sum(chance for _, _, chance in own)
        kept += [(node, index, chance / total) for node, index, chance in own]
    return kept


def _fits(copy: range, syntax: Syntax) -> bool:
    if copy.start in syntax.names:
        return copy.stop == syntax.names[copy.start]
    return syntax.names.keys().isdisjoint(copy)
