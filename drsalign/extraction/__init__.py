"""Entities and triples, read off a DRS by rules. docs/reference/triples.md gives the rules.

`individuals` turns a document into individuals, and the scope of each box. `entity` reads entities off the individuals.
`predication` makes the triples of each verb and adjective: `roles` finds its participants, `arguments` picks subject
and object, `mentions` gives each its words, and `contexts` says why the triple is no plain fact.
"""

from drsalign.extraction.entity import Entity, entities
from drsalign.extraction.predication import triples
from drsalign.extraction.scope import Context
from drsalign.extraction.triple import Mention, Relation, Sentence, Triple

__all__ = ["Context", "Entity", "Mention", "Relation", "Sentence", "Triple", "entities", "triples"]
