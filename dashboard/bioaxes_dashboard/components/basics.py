"""Small building blocks."""

from typing import Any

import dash_mantine_components as dmc
import pandas as pd
from dash import html

from bioaxes.axes import support
from bioaxes.figures.style import AGE_COLOURS
from bioaxes.figures.text import q_value
from bioaxes.wording import capitalised
from bioaxes_dashboard.glossary import TIPS, VERDICTS


def attributes(**values: Any) -> dict[str, Any]:
    """Spell data-* and aria-* attributes as keywords."""
    return {name.replace("_", "-"): value for name, value in values.items()}


def tip(text: str) -> dict[str, Any]:
    """Give an element a tooltip, for the pointer and the keyboard."""
    return attributes(data_tip=text, tabIndex=0)


def icon(name: str) -> html.Span:
    return html.Span(className=f"icon icon-{name}", **attributes(aria_hidden="true"))


def outside_link(text: str, href: str) -> html.A:
    return html.A(
        f"{text} ↗", href=href, target="_blank", rel="noreferrer", className="button small"
    )


def support_badge(verdict: str, q: float, *, short: bool = False) -> html.Span:
    value = "" if pd.isna(q) or verdict == support.UNCHARACTERISED else f"q {q_value(q)}"
    plain = short and verdict == support.SUPPORTED
    text = value if plain else " · ".join(filter(None, [capitalised(verdict), value]))
    about = VERDICTS[verdict] if verdict == support.UNCHARACTERISED else TIPS["support_q"]
    return html.Span(text, className=f"badge {verdict.replace(' ', '-')}", **tip(about))


def class_dot(name: str) -> html.Span:
    return html.Span(className="dot", style={"background": AGE_COLOURS[name]})


def stat(value: Any, meaning: str, explanation: str) -> html.Div:
    return html.Div([html.B(value), html.Span(meaning)], className="stat", **tip(explanation))


def card(title: Any, *body: Any, tools: Any = None, className: str = "") -> html.Section:
    head = html.Header([html.H2(title), tools], className="card-head")
    return html.Section([head, *body], className=f"card {className}")


def notice(title: str, text: str, *actions: Any) -> html.Div:
    """An empty or error state, with what to do next."""
    return html.Div([html.H2(title), html.P(text), html.Div(actions)], className="notice")


def dialog(name: str, *body: Any, **options: Any) -> Any:
    content, close = html.Div(body, className="dialog"), attributes(aria_label="Close")
    return dmc.Modal(content, id=name, closeButtonProps=close, **options)


def switch(options: dict[str, str], current: str, links: dict[str, str]) -> html.Nav:
    """A row of links of which one is the current view."""
    return html.Nav(
        [
            html.A(title, href=links[name], **attributes(aria_current=str(name == current).lower()))
            for name, title in options.items()
        ],
        className="switch",
    )


def axis_list(axes: pd.DataFrame, links: list[str], details: list[str]) -> html.Ul:
    """List axes as links, each with its support."""
    items = (
        html.A(
            [
                html.Span(axis["axis"], className="number"),
                html.Span([html.B(axis["label"]), html.Small(detail)], className="words"),
                support_badge(axis["support"], axis["support_q"], short=True),
            ],
            href=href,
        )
        for axis, href, detail in zip(axes.to_dict("records"), links, details, strict=True)
    )
    return html.Ul([html.Li(item) for item in items], className="axis-list")
