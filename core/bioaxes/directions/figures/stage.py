"""The embedding inside a circle, on which directions are marked."""

from dataclasses import dataclass

import numpy as np

from bioaxes.arrays import Array
from bioaxes.figures.chart import HIDDEN_AXIS, Spec

FILLED = 0.94
"""How much of the circle's radius the samples take."""
STANDOFF = 5


@dataclass(frozen=True)
class Stage:
    """Converts pixels from the circle's centre into the embedding's units, which the plot uses."""

    width: float
    height: float
    radius: float
    centre: Array
    unit: float
    """The embedding's units in one pixel."""

    @classmethod
    def around(cls, points: Array, width: float, height: float, radius: float) -> "Stage":
        centre = (points.min(axis=0) + points.max(axis=0)) / 2
        distances = np.linalg.norm(points - centre, axis=1)
        outer = points[distances >= np.quantile(distances, max(1 - 5000 / len(points), 0))]
        for step in range(60):  # Bădoiu and Clarkson's walk to the smallest enclosing circle.
            offsets = outer - centre
            centre = centre + offsets[np.einsum("ij,ij->i", offsets, offsets).argmax()] / (step + 9)
        reach = np.linalg.norm(points - centre, axis=1).max()
        return cls(width, height, radius, centre, reach / (FILLED * radius))

    def pixels(self, points: Array) -> Array:
        return np.asarray((points - self.centre) / self.unit)

    def at(self, pixels: Array) -> Spec:
        """Return x and y of one point or of many, to a twentieth of a pixel."""
        digits = int(np.ceil(-np.log10(self.unit / 20)))
        x, y = (self.centre + np.asarray(pixels) * self.unit).round(digits).T
        return {"x": x.tolist(), "y": y.tolist()}

    def axes(self) -> Spec:
        half = np.array([self.width, self.height]) / 2
        return {
            f"{edge}axis": HIDDEN_AXIS | {"range": span, "fixedrange": False}
            for edge, span in self.at(np.array([-half, half])).items()
        }

    def circle(self, colour: str, sectors: int) -> list[Spec]:
        """The circle, with a tick between each two sectors."""
        (x0, x1), (y0, y1) = self.at(np.array([[-1, -1], [1, 1]]) * self.radius).values()
        line = {"line": {"color": colour, "width": 1}, "layer": "below"}
        turns = np.arange(sectors) * 2 * np.pi / sectors
        outward = np.column_stack([np.cos(turns), np.sin(turns)])
        ticks = self.path([np.outer([self.radius - 5, self.radius], way) for way in outward])
        return [{"type": "circle", "x0": x0, "x1": x1, "y0": y0, "y1": y1} | line, ticks | line]

    def path(self, lines: list[Array]) -> Spec:
        def moves(line: Array) -> str:
            return "L".join(
                f"{x:.12f},{y:.12f}" for x, y in zip(*self.at(line).values(), strict=True)
            )

        return {"type": "path", "path": "".join(f"M{moves(line)}" for line in lines)}

    def arrows(
        self, ends: Array, colour: str, width: float, opacity: float = 1, start: float = 0
    ) -> Spec:
        """One shape for arrows from the centre: an annotation for each would draw far slower.

        `start` is the share of each that is left out.
        """
        head, lines = 3 + 2.6 * width, []
        for end in ends:
            length = float(np.linalg.norm(end))
            if length > head + STANDOFF:
                along = end / length
                tip, aside = along * (length - STANDOFF), np.array([-along[1], along[0]])
                neck, barb = tip - along * head, aside * 0.3 * head
                lines.append(np.array([start * neck, neck, neck + barb, tip, neck - barb, neck]))
        look = {"line": {"color": colour, "width": width}, "fillcolor": colour, "opacity": opacity}
        return self.path(lines or [np.zeros((2, 2))]) | look | {"fillrule": "nonzero"}
