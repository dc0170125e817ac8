"""Colours for classes of samples, and a legend whose size is known before it is drawn."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.directions.labels import UNLABELLED
from bioaxes.figures.chart import PADDING, Spec, clickable
from bioaxes.figures.style import Style
from bioaxes.figures.text import ems, escape, shortened
from bioaxes.wording import plural

MOST_IN_KEY = 48
_COLOURS = {
    "light": "#4477AA #EE8866 #44AA99 #CC6677 #88CCEE #999933 #882255 #DDBB44 #332288 #117733 "
    "#AA4499 #8C6D4F #CC3311 #BBCC33 #225555 #FFAABB #0099DD #663333 #9591DE #EE3377 #88DDAA "
    "#B36B00 #222255 #C9B59B",
    "dark": "#5E93CC #EE8866 #44BB99 #E07A8B #99DDFF #AAAA00 #C4568D #EEDD88 #8F82E8 #3FA05A "
    "#D99AD0 #B08D69 #E8502F #CCDD55 #3F8F8F #FFCCD5 #22AAEE #A86060 #CCC9FF #FF4F90 #AAEEC4 "
    "#D98A14 #6666B3 #E0D2BE",
}
"""The first dozen follow Paul Tol's colour-blind-safe schemes; each dozen has its own symbol."""
_SYMBOLS = {"circle": "●", "diamond": "◆", "square": "■", "triangle-up": "▲"}


@dataclass(frozen=True)
class Entry:
    name: str
    classes: list[int]
    count: int
    colour: str
    symbol: str = "circle"


def entries(classes: "pd.Categorical[str]", rows: Array, style: Style) -> list[Entry]:
    """List the classes that these samples have. A class keeps its colour in every region."""
    colours, symbols = _COLOURS[style.theme].split(), list(_SYMBOLS)
    counts = np.bincount(classes.codes[rows], minlength=len(classes.categories))
    # If there are more classes than looks, the largest among these samples get their own.
    is_crowded = len(counts) > MOST_IN_KEY
    by_size = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    named, others = np.sort(by_size[:MOST_IN_KEY]), by_size[MOST_IN_KEY:]
    found = []
    for place, code in enumerate(named.tolist()):
        look = place if is_crowded else code
        name = str(classes.categories[code])
        colour, symbol = colours[look % len(colours)], symbols[len(symbols) * look // MOST_IN_KEY]
        if name == UNLABELLED:
            colour, symbol = style.colours.faint, symbols[0]
        found.append(Entry(name, [code], counts[code], colour, symbol))
    if len(others):
        name = plural(len(others), "other")
        found.append(Entry(name, others.tolist(), counts[others].sum(), style.colours.muted))
    return found


def legend(label: str, shown: list[Entry], style: Style) -> tuple[list[Spec], float]:
    """Return annotations to go under the plot, centred line by line, and their height."""
    font, room = style.smallest_font, style.width - 2 * PADDING
    lines: list[list[tuple[Entry, str, float]]] = [[]]
    for entry in shown:
        numbered = f"{label} {entry.name}" if entry.name.isdigit() and not lines[0] else entry.name
        (text,) = shortened(numbered, room / font - 3 if style.exported else 20, 1)
        width = (ems(text) + 2.2) * font
        if lines[-1] and sum(used for *_, used in lines[-1]) + width > room:
            lines.append([])
        lines[-1].append((entry, text, width))
    notes = []
    for number, line in enumerate(lines):
        left = (room - sum(width for *_, width in line)) / 2
        for entry, text, width in line:
            mark = (
                f'<span style="color:{entry.colour};font-size:135%">{_SYMBOLS[entry.symbol]}</span>'
            )
            note = {"text": f"{mark} {escape(text)}", "font": {"size": font}, "showarrow": False}
            note |= {"xref": "paper", "x": 0, "xanchor": "left", "xshift": left, "borderpad": 0}
            note |= {
                "yref": "paper",
                "y": 0,
                "yanchor": "top",
                "yshift": -(number * 1.5) * font - 4,
            }
            if len(entry.classes) == 1:
                hover = f"{plural(entry.count, 'sample')}. Click to take them as the region."
                note |= leads_to(hover, region=f"{label}={entry.name}")
            notes.append(note)
            left += width
    return notes, len(lines) * 1.5 * font + 4


def leads_to(hover: str, **query: str) -> Spec:
    """The part of an annotation that explains it, and says what a click changes in the view."""
    return {"hovertext": hover} | clickable(query=query)
