"""Which clauses of a system's DRS match which of the gold DRS."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from drsalign.drs import Document
from drsalign.drs.referee import faults
from drsalign.errors import InputError
from drsalign.matching import DEFAULT_TIME_LIMIT, Item, Match, match
from drsalign.scoring.alignment import lies_on
from drsalign.scoring.counts import Counts
from drsalign.scoring.preparation import Entry, Prepared, prepare

Pair = tuple[Entry, Entry]


@dataclass(frozen=True, slots=True)
class ClauseMatch:
    """Two DRSs under their best variable map."""

    system: Document
    gold: Document
    well_formed: bool
    """Whether the system's DRS is. If not, it counts as one noun that matches nothing."""
    system_entries: Prepared
    gold_entries: Prepared
    scored: list[Pair]
    """The matches that clause F1 counts."""
    references: list[Pair]
    """The further matches among REFs, which only alignment accuracy counts."""
    mapping: dict[str, str]
    """From the system's variables to gold's."""
    bound: int
    """No map has more scored matches. It exceeds their number only if the time ran out."""

    @property
    def counts(self) -> Counts:
        system = len(self.system_entries.scored) if self.well_formed else 1
        return Counts(len(self.scored), system, len(self.gold_entries.scored))

    @property
    def pairs(self) -> dict[int, int]:
        """For each index of `system.clauses` that matched, REFs and repetitions too, the index in `gold.clauses`."""
        pairs = (*self.scored, *self.references)
        return dict(sorted((index, theirs.indices[0]) for ours, theirs in pairs for index in ours.indices))

    @property
    def missed(self) -> list[int]:
        """The indices of `gold.clauses` that nothing matched."""
        found = {index for _, theirs in (*self.scored, *self.references) for index in theirs.indices}
        return [index for index in range(len(self.gold.clauses)) if index not in found]


def match_clauses(system: Document, gold: Document, time_limit: float = DEFAULT_TIME_LIMIT) -> ClauseMatch:
    """Match two DRSs as Counter does, but exactly, by the rules of the gold DRS's release. Gold must be well-formed.

    Of the maps that match the most scored clauses, one that has the most of them rightly aligned is taken. It is then
    extended, in the same way, to the variables that only REFs can pair.
    """
    if found := faults(gold):
        raise InputError(f"The gold {gold.id or 'DRS'} is ill-formed: {found[0].message}")
    well_formed = not faults(system if system.release == gold.release else replace(system, release=gold.release))
    ours, theirs = prepare(system.clauses if well_formed else ()), prepare(gold.clauses)
    best, scored = _match(ours.scored, theirs.scored, gold.text, time_limit)
    references, mapping = _match_references(ours, theirs, scored, best.mapping, gold.text, time_limit)
    return ClauseMatch(system, gold, well_formed, ours, theirs, scored, references, mapping, best.bound)


def _match(ours: list[Entry], theirs: list[Entry], text: str, time_limit: float) -> tuple[Match, list[Pair]]:
    def well_aligned(i: int, j: int) -> bool:
        return lies_on(ours[i].spans, theirs[j].spans, text)

    aligned = any(entry.spans for entry in ours) and any(entry.spans for entry in theirs)
    system, gold = [entry.item for entry in ours], [entry.item for entry in theirs]
    best = match(system, gold, time_limit=time_limit, prefer=well_aligned if aligned else None)
    return best, [(ours[i], theirs[j]) for i, j in best.pairs]


def _match_references(
    ours: Prepared, theirs: Prepared, scored: list[Pair], mapping: dict[str, str], text: str, time_limit: float
) -> tuple[list[Pair], dict[str, str]]:
    """Pair the REFs that the map pairs already, then as many of the rest as its unused variables allow."""
    taken = {id(entry) for pair in scored for entry in pair}
    free = {entry.item.variables: entry for entry in _references(theirs, taken)}
    pairs, rest = [], []
    for entry in _references(ours, taken):
        if partner := free.pop(tuple(map(mapping.get, entry.clause.variables)), None):
            pairs.append((entry, partner))
        else:
            rest.append(entry)
    if not (rest and free):
        return pairs, mapping
    images = {name: name for name in mapping.values()}
    best, more = _match(_pinned(rest, mapping), _pinned(free.values(), images), text, time_limit)
    return pairs + more, mapping | best.mapping


def _references(prepared: Prepared, taken: set[int]) -> list[Entry]:
    return prepared.redundant + [e for e in prepared.scored if e.item.label == "REF" and id(e) not in taken]


def _pinned(entries: Iterable[Entry], images: dict[str, str]) -> list[Entry]:
    """Entries in which each variable that is mapped already has become a constant: its gold name."""
    pinned = []
    for entry in entries:
        names = entry.clause.variables
        item = Item(tuple(map(images.get, names)), tuple(name for name in names if name not in images))
        pinned.append(replace(entry, item=item))
    return pinned
