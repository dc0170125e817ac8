"""Text in figures: kept as text, measured, and wrapped to fit."""

import html
import re
from functools import lru_cache

from bioaxes.wording import fit_for_xml

LINE_HEIGHT = 1.3
"""Plotly's line spacing, in font sizes."""

_WIDTHS = {
    character: width
    for characters, width in (
        ("ijl'|", 0.23),
        (" \u00a0ft.,:;!/I[]", 0.28),
        ("r-()", 0.34),
        ("cksvxyzJ", 0.5),
        ("abdeghnopquL0123456789_", 0.56),
        ("ABEFKPSTVXYZ", 0.67),
        ("CDGHNOQRUw", 0.76),
    )
    for character in characters
}


def escape(text: object) -> str:
    """Stop Plotly from reading a user's text as markup."""
    return html.escape(fit_for_xml(str(text)), quote=False).replace("$", "&#36;")


@lru_cache(maxsize=20_000)
def ems(text: str) -> float:
    """Estimate a text's width in Helvetica, in font sizes."""
    return sum(_WIDTHS.get(character, 0.95) for character in text)


def wrap(text: str, width: float) -> list[str]:
    """Break a text into lines of at most `width` font sizes."""
    if ems(text) <= width:
        return [text]
    lines = [""]
    for word in filter(None, text.split(" ")):
        if lines[-1] and ems(lines[-1]) + ems(f" {word}") > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
        while ems(lines[-1]) > width and len(lines[-1]) > 1:
            cut = max(1, int(len(lines[-1]) * width / ems(lines[-1])) - 1)
            cut = lines[-1].rfind("-", 0, cut) + 1 or cut
            lines[-1:] = lines[-1][:cut], lines[-1][cut:]
    return lines


def shortened(text: str, width: float, most: int) -> list[str]:
    """Wrap a text into at most this many lines, with an ellipsis for what is left out."""
    lines = wrap(text, width)
    if len(lines) <= most:
        return lines
    rest = " ".join(lines[most - 1 :])
    while len(rest) > 1 and ems(rest) > width - 1:
        rest = rest[: min(len(rest) - 1, round(5 * width))]
    return [*lines[: most - 1], f"{rest.rstrip(' ,;')}…"]


def abbreviated(name: str) -> str:
    return re.sub(r"\b(?:(pos)itive |(neg)ative )?regulation of", _shorter, name)


def _shorter(match: re.Match[str]) -> str:
    sign = match[1] or match[2]
    return f"{sign}. reg. of" if sign else "reg. of"


def unbroken(text: str) -> str:
    return text.replace(" ", "\u00a0")


def markup(lines: list[str]) -> str:
    return "<br>".join(map(escape, lines))


def q_value(q: float) -> str:
    return "< 0.001" if q < 0.001 else f"= {q:.2g}"
