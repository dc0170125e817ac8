"""One colour for each facet. A facet's number always goes with it."""

_COLOURS = (
    "#6F63D2", "#CC6677", "#3D9F90", "#A3972F", "#4C9BD1", "#B4559F",
    "#B9733D", "#5E9A46", "#7C88A0", "#D0529B", "#94735E", "#9A7FE0",
)  # fmt: skip
"""After Paul Tol's muted set, in tones that show on both light and dark paper."""


def facet_colour(facet: int) -> str:
    return _COLOURS[(facet - 1) % len(_COLOURS)]
