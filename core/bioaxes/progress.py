"""How long work tells its caller how far it has come."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with a stage's name and the share of that stage that is done, from 0 to 1."""


def silent(stage: str, done: float) -> None:
    """Report nothing."""


def measured(progress: Progress, curve: str, value: float) -> None:
    """Add a point, such as an epoch's loss, to a curve. A job shows its curves as they grow."""
    if add := getattr(progress, "measured", None):
        add(curve, float(value))


def expect(progress: Progress, seconds: dict[str, float]) -> None:
    """Say how long each coming stage should take. A job works out its time left from that."""
    if tell := getattr(progress, "expect", None):
        tell(seconds)


REUSED = " (reused)"
"""Ends the name of a stage that need not be computed."""
WHOLE_RUN_REUSED = f"Whole run{REUSED}"
READING = "Reading the inputs"
WALKS = "Random walks (PPMI)"
EMBEDDING = "Embedding"
ASSOCIATION = "Association test"
SUPPORT = "Support"
REFITTING = "Refitting"
DESCRIBING = "Names, keywords and conservation"
EVALUATING = "Evaluation"
