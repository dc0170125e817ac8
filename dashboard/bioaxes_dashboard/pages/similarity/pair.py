"""Two genes: their score by every measure, and the terms behind it."""

from typing import Any

import numpy as np
import pandas as pd
from dash import html

from bioaxes.arrays import row_sizes
from bioaxes.similarity.queries import find_gene
from bioaxes.similarity.scoring import Scorer
from bioaxes.similarity.settings import ASPECT_NAMES, COMBINATIONS, FOR_PAIRS, MEASURES, MODEL
from bioaxes.wording import capitalised
from bioaxes_dashboard.components.basics import attributes, stat, switch, tip
from bioaxes_dashboard.components.live import Fragment, fragment
from bioaxes_dashboard.pages.similarity import tips
from bioaxes_dashboard.pages.similarity.view import current, export, heading, side_by_side
from bioaxes_dashboard.state import Place


def body(place: Place) -> Any:
    return side_by_side(fragment("sim-pair", "sim-fill sim-scroll"), "sim-pair-head", "pair")


def item(place: Place) -> str:
    return "pair" if place.query.get("why") == "score" else "shared"


def _figure_head(place: Place) -> Any:
    titles = {"shared": "What they share", "pair": "The terms behind the score"}
    links = {"shared": place.link(why=None), "pair": place.link(why="score")}
    tools = html.Div(export(place, item(place)), className="tools")
    return html.Header([switch(titles, item(place), links), tools], className="card-head")


def meaning(scorer: Scorer) -> str:
    """Say what a score is."""
    if scorer.model is None:
        return tips.MEASURES[scorer.measure]
    design = scorer.model.design
    if design.task == "regression":
        return f"The model's estimate of {design.target}, from the genes' GO terms."
    return (
        "The model's confidence, from the genes' GO terms, that they are linked like its training "
        "pairs. It learnt from about as many links as non-links; among all pairs, links are rarer."
    )


def _scores(place: Place) -> Any:
    result, view, scorer = current(place)
    rows = find_gene(scorer, view.gene), find_gene(scorer, view.other, "other")
    first = scorer.corpus.symbols[rows[0]]
    score, ranked = (
        result.score(view.gene, view.other, **view.method),
        result.nearest(view.gene, **view.method),
    )
    figures = [stat(_number(score), scorer.description, meaning(scorer))]
    if rows[1] in ranked.index:
        own, ranker = ranked.loc[rows[1]], result.ranker(**view.method)
        how = f" ({ranker.title})" * (ranker.title != scorer.title)
        about = f"of {len(ranked):,} genes, by likeness to {first}{how}"
        rank = f"No. {own['rank']:,}" + "=" * bool(own["tied"])
        figures.append(stat(rank, about, tips.TIPS["rank"]))

    table = result.every_measure(view.gene, view.other, view.iea)
    table = table[table["combine"].isin([view.combine or FOR_PAIRS, ""])]
    lines = [_line(place, scorer, row) for row in table.to_dict("records")]
    if result.model:
        learnt = result.scorer(measure=MODEL, iea=view.iea).grid(*np.array(rows)[:, None])
        lines.insert(0, _line(place, scorer, {"measure": MODEL, "all": learnt["score"].item()}))
    titles = [html.Th(a, **tip(capitalised(name))) for a, name in ASPECT_NAMES.items()]
    head = html.Tr([html.Th("Measure"), *titles, html.Th("All", **tip(tips.TIPS["all"]))])
    return [
        html.Div(figures, className="stats"),
        html.Ul([_gene(place, scorer, row) for row in rows], className="sim-genes"),
        heading("By every measure", export(place, "measures")),
        html.Table([html.Thead(head), html.Tbody(lines)], className="sim-table"),
    ]


def _gene(place: Place, scorer: Scorer, row: int) -> html.Li:
    gene = scorer.corpus.genes.iloc[row]
    counts = (f"{row_sizes(own)[row]} {aspect}" for aspect, own in scorer.genes.by_aspect.items())
    link = html.A(gene["symbol"], href=place.link(tab="nearest", gene=gene["symbol"]))
    return html.Li([link, html.Span([gene["name"], html.Small(f"Terms: {', '.join(counts)}")])])


def _line(place: Place, scorer: Scorer, row: dict[Any, Any]) -> html.Tr:
    measure = row["measure"]
    title = f"{MEASURES[measure]} {COMBINATIONS.get(row.get('combine', ''), '')}"
    link = html.A(
        title, href=place.link(measure=measure), **attributes(data_tip=tips.MEASURES[measure])
    )
    cells = [html.Td(_number(row[name]) if name in row else "") for name in (*ASPECT_NAMES, "all")]
    chosen = attributes(aria_current=str(measure == scorer.measure).lower())
    return html.Tr([html.Th(link, scope="row"), *cells], **chosen)


def _number(value: float) -> str:
    return "–" if pd.isna(value) else f"{value:.3f}"


FRAGMENTS: dict[str, Fragment] = {
    "sim-pair": _scores,
    "sim-pair-head": _figure_head,
}
