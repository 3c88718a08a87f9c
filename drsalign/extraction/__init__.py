"""Entities and triples, read off a DRS by rules. docs/extraction.md gives the rules."""

from drsalign.extraction.entity import Entity, entities
from drsalign.extraction.mentions import Mention
from drsalign.extraction.scope import Context
from drsalign.extraction.triple import Relation, Triple, triples

__all__ = ["Context", "Entity", "Mention", "Relation", "Triple", "entities", "triples"]
