"""Noun phrases that say how many of something: `one of the banks`, `40% of voters`, `thousands of workers`."""

from drsalign.composition import nouns, quantities
from drsalign.composition.discourse import Referent, Scene
from drsalign.composition.fragments import Box, Phrase, Word

_MULTITUDES = {"dozens": 24, "hundreds": 200, "thousands": 2000, "millions": 2_000_000}


def portion(scene: Scene, box: Box, kind: str) -> tuple[Phrase, Referent]:
    style = scene.one_of("one*3|some|many|number|percent|multitude*3")
    if style == "multitude":
        phrase, referent = nouns.common(scene, box, kind, determiner="none", plural=True)
        text, amount = scene.pick(list(_MULTITUDES)), scene.variable("x")
        of = Word("of").evoke(box, f"REF {amount}", f'LES "{_MULTITUDES[text]}" {amount}')
        of.evoke(box, f"Quantity {referent} {amount}", f"quantity.n.01 {amount}")
        return [Word(text), of, *phrase], referent
    if style == "percent":
        start, part = quantities.measure(scene, box, "percent")
        x = part.variable
    else:
        x = scene.variable("x")
        start = quantities.count(scene, box, x) if style == "number" else [Word(style)]
        start[0].evoke(box, f"REF {x}")
        start[-1].evoke(
            box, f"entity.n.01 {x}", *[f'Quantity {x} "{v}"' for v in {"one": "1", "many": "+"}.get(style, "")]
        )
    phrase, whole = nouns.common(scene, box, kind, determiner="the", plural=True)
    return [*start, Word("of").evoke(box, f"SubOf {x} {whole}"), *phrase], Referent(x, box, kind, style != "one")
