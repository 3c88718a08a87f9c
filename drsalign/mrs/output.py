"""Alignments as text for a grammarian, and as records for JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from drsalign.mrs.alignment import Alignment
from drsalign.mrs.slots import Slot, Slots
from drsalign.mrs.svd import SvdAlignment

_VALUES_SHOWN = 5
"""As many singular values as fit on a line. JSON has them all."""


def describe(alignment: Alignment | SvdAlignment, sentences: tuple[str, str] = ("", "")) -> str:
    """A line with the score, then indented lines with the sentences, what was paired and what differs.

    Where `sentences` lacks one, the MRS's own surface string stands in.
    """
    heading, *details = _svd_lines(alignment) if isinstance(alignment, SvdAlignment) else _lines(alignment)
    a, b = sentences[0] or alignment.a.mrs.surface, sentences[1] or alignment.b.mrs.surface
    return "\n".join([heading, *sentence_lines(a, b), *details])


def sentence_lines(a: str | None, b: str | None) -> list[str]:
    """One indented line, or two if A and B are about different sentences, or none if neither gives its own."""
    if a and b and a != b:
        return [f"  sentence in A: {quoted(a)}", f"  sentence in B: {quoted(b)}"]
    sentence = a or b
    return [f"  sentence: {quoted(sentence)}"] if sentence else []


def quoted(sentence: str) -> str:
    """On one line, and with no escape sequence that a terminal would obey."""
    return json.dumps(sentence, ensure_ascii=False)


def rounded(score: float) -> str:
    """Rounding must not make a large MRS with one difference look isomorphic."""
    return "1" if score == 1 else f"{min(score, 0.999):.3f}"


def verdict(alignment: Alignment | SvdAlignment) -> str:
    if isinstance(alignment, SvdAlignment):
        return f"first singular value {alignment.score:.5f}"
    if alignment.isomorphic:
        return "score 1, isomorphic"
    score = f"score {rounded(alignment.score)}"
    return score if alignment.proven else f"{score}, not proven to be the best within the time limit"


def record(alignment: Alignment | SvdAlignment) -> dict[str, Any]:
    if isinstance(alignment, SvdAlignment):
        return {
            "score": alignment.score,
            "singular_values": alignment.singular_values,
            "rank": alignment.rank,
            **dict(zip(("a_to_b", "b_to_a"), _directions(alignment), strict=True)),
        }
    a, b = alignment.a, alignment.b
    parts = {
        ours: {"a": a.name(ours), "b": b.name(theirs)}
        for ours, theirs in alignment.owners.items()
        if isinstance(ours, int)
    }
    return {
        "score": alignment.score,
        "isomorphic": alignment.isomorphic,
        "proven": alignment.proven,
        "relations": [names for ours, names in parts.items() if a.list_of(ours) == "RELS"],
        "constraints": [names for ours, names in parts.items() if a.list_of(ours) != "RELS"],
        "variables": alignment.variables,
        "differences": [asdict(difference) | {"text": str(difference)} for difference in alignment.differences],
    }


def _lines(alignment: Alignment) -> Iterator[str]:
    found = record(alignment)
    yield verdict(alignment)
    yield "  paired:"
    yield from (f"    {pair['a']} = {pair['b']}" for pair in found["relations"] + found["constraints"])
    yield "    " + ", ".join(f"{ours} = {theirs}" for ours, theirs in found["variables"].items())
    if found["differences"]:
        yield "  differs:"
        yield from (f"    {difference['text']}" for difference in found["differences"])


def _directions(alignment: SvdAlignment) -> Iterator[dict[str, Any]]:
    sides = (alignment.a, alignment.b, alignment.forward), (alignment.b, alignment.a, alignment.backward)
    for (source, target, pairings), metrics in zip(sides, alignment.metrics, strict=True):
        yield {
            "pairings": [
                {
                    "source": _slot(source, slot),
                    "target": _slot(target, target.slots[pairing.target]),
                    "cosine": pairing.cosine,
                    "distance": pairing.distance,
                }
                for slot, pairing in zip(source.slots, pairings, strict=True)
            ],
            "metrics": metrics._asdict(),
        }


def _slot(slots: Slots, slot: Slot) -> str:
    return f"{slots.name(slot.owner)} {slot.role}: {slot.value}".lstrip()


def _svd_lines(alignment: SvdAlignment) -> Iterator[str]:
    yield f"{verdict(alignment)}, rank {alignment.rank}"
    yield "  singular values: " + " ".join(f"{value:.5f}" for value in alignment.singular_values[:_VALUES_SHOWN])
    for title, direction in zip(("A to B", "B to A"), _directions(alignment), strict=True):
        yield f"  {title}:"
        for pairing in direction["pairings"]:
            yield "    {source} -> {target}  (cosine {cosine:.3f}, distance {distance:.3f})".format(**pairing)
        for name, (right, total) in direction["metrics"].items():
            yield f"    {name.replace('_', ' ')}: {right}/{total}"
