"""The card and the table beside the figure of what sets samples apart."""

from typing import Any

import numpy as np
import pandas as pd
from dash import html

from bioaxes.directions.apart import AXIS, Apart
from bioaxes.directions.figures.apart import choosing, title_of
from bioaxes.directions.figures.words import small
from bioaxes.directions.settings import LEVEL
from bioaxes.wording import plural, sentence_case
from bioaxes_dashboard.components.basics import stat
from bioaxes_dashboard.components.grid import number, words
from bioaxes_dashboard.pages.directions.card_parts import MOST_CHIPS, chip, chips, heading
from bioaxes_dashboard.pages.directions.shown import Shown
from bioaxes_dashboard.pages.directions.tips import TIPS
from bioaxes_dashboard.state import link, open_atlas


def facts(shown: Shown, found: Apart) -> list[Any]:
    every, findings = len(shown.region.run.samples), len(found.significant)
    if shown.view.region:
        samples = stat(f"{len(found.groups[0].rows):,}", f" of {every:,} samples", TIPS["apart"])
        second = stat(f"{(found.raised > 0).sum():,}", "genes raised", TIPS["raised"])
    else:
        samples = stat(f"{every:,}", "samples", TIPS["samples"])
        second = stat(f"{len(found.groups):,}", "classes", TIPS["apart"])
    return [samples, second, stat(f"{findings:,}", f"with q < {LEVEL}", TIPS["findings"])]


def card(shown: Shown, found: Apart) -> list[Any]:
    run, place, table = shown.region.run, shown.place, found.table
    is_axis = table["kind"] == AXIS
    if shown.view.term:
        term, name = run.all_sets.iloc[run.find_term(shown.view.term)][["term", "name"]]
        own = table[~is_axis & (table["term"] == term)]
        return [heading(sentence_case(name), place.link(term=None)), *_raised(shown, found, own)]
    if len(own := table[is_axis & (table["term"] == place.axis)]):
        title = heading(title_of(own.iloc[0].to_dict()), place.link(axis=None))
        page = html.A("Open it in the atlas", href=link("axes", run=found.atlas, axis=place.axis))
        return [title, html.P(page), *_raised(shown, found, own)]
    steps = [
        "Genes are ranked by how much higher they are than in all other samples. A function or "
        "an axis counts if its genes crowd the top.",
        "Click a finding to see its genes."
        if shown.view.region
        else "Click a class, or draw around samples, for all its findings.",
        f"The axes are those of {open_atlas(found.atlas).name}."
        if found.atlas
        else "No axes were tested: there is no atlas of this organism yet.",
    ]
    subject = found.groups[0].name if shown.view.region else "each class"
    return [html.H2(f"What sets {subject} apart?"), html.Ul([html.Li(s) for s in steps])]


def _raised(shown: Shown, found: Apart, own: pd.DataFrame) -> list[Any]:
    """List a set's raised genes in each group, and then the sets folded into it in the first."""
    if own.empty:
        return [html.P("Its genes are not raised here more than others are.", className="muted")]
    place, own = shown.place, own.sort_values("p", kind="stable")
    parts: list[Any] = []
    for finding in own[(own["q"] < LEVEL) | (own.index == own.index[0])].to_dict("records"):
        genes = [
            chip(
                symbol,
                place.link(gene=symbol, region=None, colour=None),
                "Show it on the map",
                strength=0.3,
                is_current=symbol == shown.view.gene,
            )
            for symbol in finding["genes"].split()[:MOST_CHIPS]
        ]
        counts = f"{finding['raised']} of {plural(finding['size'], 'gene')} raised"
        parts.append(html.P([html.B(finding["group"]), f": {counts}, q {small(finding['q'])}"]))
        parts.append(html.Div(genes, className="keywords"))
    best = own.iloc[0]
    same = found.table[(found.table[["group", "kind"]] == best[["group", "kind"]]).all(axis=1)]
    alike = [
        chip(other["name"], place.link(**choosing(other)), f"q {small(other['q'])}", strength=0)
        for other in same[same["folded_into"] == best["term"]].head(MOST_CHIPS).to_dict("records")
    ]
    return parts + ([chips("Alike", "alike", alike)] if alike else [])


def listing(shown: Shown, found: Apart) -> tuple[pd.DataFrame, list[dict[str, Any]]]:
    """A region lists its near misses too. The classes together list only what is significant."""
    leading = found.leading if shown.view.region else found.significant
    if shown.view.region:
        leading = leading.sort_values(["q", "p"], kind="stable")
    else:  # Every class's best comes before any class's second.
        leading = leading.iloc[np.lexsort((leading["q"], leading.groupby("group").cumcount()))]
    records = leading.to_dict("records")
    folded = found.table.groupby(["group", "kind", "folded_into"])["name"].agg(" ".join).to_dict()
    rows = leading.assign(
        title=[title_of(own) for own in records],
        words=[
            " ".join(
                [own[part] for part in ("group", "kind", "term", "name", "genes")]
                + [folded.get((own["group"], own["kind"], own["term"]), "")]
            ).lower()
            for own in records
        ],
        query=pd.Series(map(choosing, records), leading.index, object),
        alike=leading["alike"].where(leading["alike"] > 0),
        unsupported=leading["q"] >= LEVEL,
    )
    columns = [
        words("title", "Function or axis", flex=2),
        words("genes", "Raised genes", flex=1.4, headerTooltip=TIPS["raised"])
        if shown.view.region
        else words("group", "Class", flex=1.2),
        number("alike", "Alike", 46, headerTooltip=TIPS["alike"]),
        number("q", "q", 54, "p-value", headerTooltip=TIPS["q"]),
    ]
    return rows, columns
