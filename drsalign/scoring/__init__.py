"""Clause F1, Smatch, alignment accuracy, intervals and kinds of error.

>>> from drsalign.formats.clauses import parse_clauses
>>> [gold] = parse_clauses(["b1 REF x1", 'b1 car "n.01" x1', 'b1 Name x1 "herbie"'])
>>> [system] = parse_clauses(["k REF y", 'k auto "n.01" y'])
>>> score_document(system, gold).clauses
Counts(matched=1, system=1, gold=2)
>>> match_clauses(system, gold).pairs
{0: 0, 1: 1}
"""

from drsalign.scoring.clause_match import ClauseMatch, match_clauses
from drsalign.scoring.counts import Counts, Share
from drsalign.scoring.evaluation import Evaluation, evaluate
from drsalign.scoring.metrics import SmatchScore, score_pair
from drsalign.scoring.runs import Runs, evaluate_runs
from drsalign.scoring.score import Score, score_document, score_match
from drsalign.scoring.spread import Spread

__all__ = [
    "ClauseMatch", "Counts", "Evaluation", "Runs", "Score", "Share", "SmatchScore", "Spread",
    "evaluate", "evaluate_runs", "match_clauses", "score_document", "score_match", "score_pair",
]  # fmt: skip
