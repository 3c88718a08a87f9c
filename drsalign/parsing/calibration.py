"""From the network's own probability of a clause to the chance that it is right.

The network has seen its training set many times, and is too sure. The numbers are a logistic regression on the log-odds
of `en`'s clauses on 3.0.0 dev (Platt 1999).
"""

_POWER, _FACTOR = 0.53, 0.64
_SUREST = 1 - 1e-5
_DIGITS = 3
"""Further digits depend on what else was in the batch."""


def calibrated(probability: float) -> float:
    """
    >>> calibrated(0), calibrated(0.9), calibrated(0.999), calibrated(1)
    (0.0, 0.672, 0.961, 0.997)
    """
    probability = min(probability, _SUREST)
    odds = _FACTOR * (probability / (1 - probability)) ** _POWER
    return round(odds / (1 + odds), _DIGITS)
