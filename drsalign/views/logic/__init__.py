"""A DRS as a closed formula of first-order logic. docs/reference/logic.md says how each construction is rendered.

`translation` makes the one logical `form`, which `tptp` and `nltk` spell. On the way, `complements`, `anchors` and
`predication` rewrite clauses, `nesting` says which box stands under which, `moods` finds what is only asked, ordered
or alleged, and `contexts` gives each box its place in the formula.
"""

from drsalign.views.logic.nltk import format_nltk
from drsalign.views.logic.tptp import format_tptp

__all__ = ["format_nltk", "format_tptp"]
