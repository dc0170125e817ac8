"""The parts that the cards on a function, an axis or a gene are made of."""

from typing import Any

from dash import html

from bioaxes_dashboard.components.basics import attributes, tip
from bioaxes_dashboard.pages.directions.tips import TIPS

MOST_CHIPS = 60


def chips(title: str, meaning: str, links: list[Any]) -> html.Div:
    about = tip(TIPS[meaning]) if meaning else {}
    return html.Div([html.Span(title, className="caps", **about), *links], className="keywords")


def heading(title: str, without: str) -> html.Header:
    about = attributes(aria_label="Clear the choice", data_tip="Clear the choice")
    return html.Header(
        [html.H2(title), html.A("×", href=without, className="button small", **about)]
    )


def fact(name: str, value: str, meaning: str, *, is_strong: bool = False) -> html.Span:
    look = "strong" if is_strong else ""
    return html.Span([f"{name} ", html.B(value, className=look)], **tip(TIPS[meaning]))


def chip(
    text: str, href: str, meaning: str, *, strength: float, is_current: bool = False
) -> html.A:
    style: Any = {"--strength": f"{25 + 75 * strength:.0f}%"}
    about = attributes(data_tip=meaning, aria_current=str(is_current).lower())
    return html.A(text, href=href, className="keyword", style=style, **about)
