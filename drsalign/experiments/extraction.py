"""What parsing errors cost: F1 of what is extracted from parsed documents against what is extracted from gold ones.

The same rules run on both sides, so their own errors do not count. Items match whole or not at all, by position.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from drsalign.drs import Document
from drsalign.extraction import Entity, Mention, Relation, Triple, entities, triples
from drsalign.scoring.counts import Counts
from drsalign.scoring.pairing import paired


def agreement(system: Iterable[Document], gold: Iterable[Document]) -> dict[str, Counts]:
    """Counts, summed over documents that pair as they do for scoring, under four measures.

    - `entities`: span and type.
    - `entities with values`: those, and the normalised value and unit.
    - `triples`: the spans of subject, relation and object, and the set of contexts, negation included.
    - `triples with roles`: those, the relation's lemma, the role names, and the name and span of every other role.

    Where a part has no span, its text is compared.
    """
    totals = dict.fromkeys((*_ENTITY_KEYS, *_TRIPLE_KEYS), Counts())
    for ours, theirs in paired(system, gold):
        for extract, keys in (entities, _ENTITY_KEYS), (triples, _TRIPLE_KEYS):
            found, wanted = extract(ours), extract(theirs)
            for name, key in keys.items():
                shared = Counter(map(key, found)) & Counter(map(key, wanted))
                totals[name] += Counts(shared.total(), len(found), len(wanted))
    return totals


def _place(part: Entity | Mention | Relation | None) -> Hashable:
    return part and (part.span or part.text)


def _triple(triple: Triple) -> Hashable:
    return _place(triple.subject), _place(triple.relation), _place(triple.object), frozenset(triple.context)


def _triple_with_roles(triple: Triple) -> Hashable:
    parts = frozenset((part.role, _place(part)) for part in (triple.subject, triple.object, *triple.roles) if part)
    return _triple(triple), triple.relation.lemma, parts


_ENTITY_KEYS: dict[str, Callable[[Any], Hashable]] = {
    "entities": lambda entity: (_place(entity), entity.type),
    "entities with values": lambda entity: (_place(entity), entity.type, entity.value, entity.unit),
}
_TRIPLE_KEYS: dict[str, Callable[[Any], Hashable]] = {"triples": _triple, "triples with roles": _triple_with_roles}
