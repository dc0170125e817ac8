"""Which methods and sizes to sweep."""

import re

from pydantic import Field, field_validator

from bioaxes.axes.settings import METHODS, MOST_DIMENSIONS
from bioaxes.settings import Settings


class SweepSettings(Settings):
    """The grid of a sweep: every method at every size."""

    methods: str = Field(
        "local",
        title="Methods",
        description=f"Any of {', '.join(METHODS)}, separated by commas.",
    )
    dimensions: str = Field(
        "50:500:50",
        title="Dimensions",
        description="Numbers of axes: a list such as 50,100,200, or first:last:step.",
    )

    @property
    def grid(self) -> list[tuple[str, int]]:
        return [(m, size) for m in self.methods.split(",") for size in _sizes(self.dimensions)]

    @field_validator("methods")
    @classmethod
    def _known_methods(cls, text: str) -> str:
        names = dict.fromkeys(text.lower().replace(",", " ").split())
        if not names or any(name not in METHODS for name in names):
            raise ValueError(f"Give some of {', '.join(METHODS)}, separated by commas")
        return ",".join(names)

    @field_validator("dimensions")
    @classmethod
    def _readable_sizes(cls, text: str) -> str:
        _sizes(text)
        return text


def _sizes(text: str) -> list[int]:
    sizes: set[int] = set()
    for part in text.split(","):
        match = re.fullmatch(r" *(\d{1,9})(?: *: *(\d{1,9}) *: *(\d{1,9}))? *", part)
        if not match:
            raise ValueError("Give a list such as 50,100,200, or a range such as 50:1000:50")
        first, last, step = int(match[1]), int(match[2] or match[1]), int(match[3] or 1)
        if first > last or step == 0:
            raise ValueError("A range is first:last:step and must rise, such as 50:1000:50")
        if first < 2 or last > MOST_DIMENSIONS:
            raise ValueError(f"Give sizes from 2 to {MOST_DIMENSIONS}")
        sizes.update(range(first, last + 1, step))
    return sorted(sizes)
