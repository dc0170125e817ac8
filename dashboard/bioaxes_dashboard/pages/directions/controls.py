"""The switches above the figure. They are links, so each view has its own address."""

from typing import Any

from dash import html

from bioaxes.directions.contrasts import FEWEST_IN_GROUP
from bioaxes.directions.figures.words import CUTS, rule
from bioaxes.directions.labels import classes_of
from bioaxes.directions.result import Directions
from bioaxes.directions.settings import BY_LABEL, FEWEST_SAMPLES
from bioaxes_dashboard.components.basics import attributes, switch, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.pages.directions.shown import FIGURES, bad_gene, figure_of
from bioaxes_dashboard.pages.directions.tips import TIPS
from bioaxes_dashboard.state import Place

LONGEST_CHOICE = 22


def controls(place: Place) -> list[Any]:
    """Return the figure's controls, which work even if the URL's region is slow or invalid."""
    run, figure = place.open(Directions), figure_of(place)
    wanted = place.query.get("label", "")
    label = wanted if wanted in run.labels else run.usual_label
    mended: dict[str, Any] = bad_gene(place)
    place = place.model_copy(update=mended)
    tabs = switch(FIGURES, figure, {name: place.link(figure=name, **mended) for name in FIGURES})
    first = [tabs, export_button(figure, "directions", **mended)]
    second: list[Any] = [_regions(place, run, label, figure)]
    has_map = figure in ("map", "ring") or (figure == "apart" and not place.query.get("region"))
    if has_map or figure == "heatmap":
        second.append(_labels(place, run, label, figure))
    if run.points.shape[1] == 3:
        second.append(_choice(place, "plane", {plane: plane for plane in ("xy", "xz", "yz")}))
    if figure not in ("apart", "ring"):
        cuts = _choice(place, "cut", {"q": rule("q"), "p": "p", "p_published": CUTS["p_published"]})
        for link, cut in zip(cuts.children, CUTS, strict=True):
            setattr(link, "data-tip", f"Show the functions with {rule(cut)}. {TIPS[cut]}")
        second.append(cuts)
    return [html.Div(first, className="tabs"), html.Div(second, className="directions-options")]


def _choice(place: Place, name: str, options: dict[str, str]) -> Any:
    current = place.query.get(name, next(iter(options)))
    return switch(options, current, {value: place.link(**{name: value}) for value in options})


def _regions(place: Place, run: Directions, label: str, figure: str) -> html.Div:
    text = place.query.get("region", "")
    classes = classes_of(run.labels[label]) if label else None
    items = [html.A("All samples", href=place.link(region=None))]
    fewest = FEWEST_IN_GROUP if figure == "apart" else FEWEST_SAMPLES
    for name, count in () if classes is None else classes.value_counts().items():
        words: Any = [str(name), html.Span(f"{count:,}", className="muted")]
        if count >= fewest:
            items.append(html.A(words, href=place.link(region=f"{label}={name}")))
        else:
            too_few = attributes(data_tip=f"A region needs {fewest} samples.")
            items.append(html.A(words, **too_few))
    current = text.partition("=")[2] or ("Lassoed" if text else "All samples")
    parts: list[Any] = [_menu("Region", current, items)]
    if text:
        about = attributes(aria_label="Back to all samples", data_tip="Back to all samples")
        parts.append(html.A("×", href=place.link(region=None), className="button small", **about))
        samples = export_button("samples", "directions")
        samples.children = "Export samples"
        parts.append(samples)
    elif figure in ("map", "apart", "ring"):
        about = tip("The samples inside your line become the region.")
        parts.append(html.Span("or draw around samples", className="muted hint", **about))
    return html.Div(parts, className="tools")


def _labels(place: Place, run: Directions, label: str, figure: str) -> html.Details:
    """Choosing a label keeps the chosen function or gene, which then heads the menu."""
    is_colour = figure != "heatmap"
    chosen = place.query.get("gene") or ("Eigengene" if place.query.get("term") else "")
    by_label = {"colour": BY_LABEL} if is_colour and chosen else {}
    items = [html.A(name, href=place.link(label=name, **by_label)) for name in run.labels.columns]
    items = items or [html.A("Nothing", href=place.link(**by_label))]
    current = label or "Nothing"
    if by_label:
        items.insert(0, html.A(chosen, href=place.link(colour=None)))
        current = current if place.query.get("colour") == BY_LABEL else chosen
    return _menu("Colour" if is_colour else "Group", current, items)


def _menu(title: str, current: str, items: list[Any]) -> html.Details:
    short = current if len(current) <= LONGEST_CHOICE else f"{current[: LONGEST_CHOICE - 1]}…"
    summary = html.Summary([html.Span(title, className="muted"), short], className="button small")
    return html.Details(
        [summary, html.Nav(items, **attributes(aria_label=title))], className="menu"
    )
