"""How long work tells its caller how far it has come."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with a stage's name and the share of that stage that is done, from 0 to 1."""


def silent(stage: str, done: float) -> None:
    """Report nothing."""


READING = "Reading the inputs"
WALKS = "Random walks (PPMI)"
EMBEDDING = "Embedding"
ASSOCIATION = "Association test"
SUPPORT = "Support"
DESCRIBING = "Keywords and conservation"
EVALUATING = "Evaluation"
