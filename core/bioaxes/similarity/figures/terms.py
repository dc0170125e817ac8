"""The terms behind a pair's score, and a term's nearest terms."""

from dataclasses import replace
from typing import Any

import numpy as np

from bioaxes.figures.bars import HOVER_WIDTH, MOST_BARS, Bar, draw_bars
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.figures.text import markup, wrap
from bioaxes.similarity.explanations import explain
from bioaxes.similarity.queries import find_gene, find_term
from bioaxes.similarity.result import Similarity
from bioaxes.similarity.scoring import Scorer
from bioaxes.similarity.settings import ASPECT_NAMES, MEASURES, SET_MEASURES
from bioaxes.wording import capitalised

NEAREST_TERMS = 200


def pair_terms(scorer: Scorer, gene: str, other: str, style: Style) -> Chart:
    """Draw the terms that do most for two genes' score."""
    rows = find_gene(scorer, gene), find_gene(scorer, other, "other")
    first, second = scorer.corpus.symbols[list(rows)]
    table, score = explain(scorer, *rows), scorer.grid(*np.array(rows)[:, None])["score"].item()
    chart = Chart(f"{first} and {second}: {scorer.description} {score:.3f}", "", table, style)
    if table.empty or np.isnan(score):
        chart.title = f"{first} and {second}"
        return chart.say("They have terms in no common aspect, so there is no score.")

    palette, terms = style.colours, table.head(MOST_BARS).to_dict("records")
    three = palette.accent, palette.highlight, palette.muted
    colours = dict(zip(map(capitalised, ASPECT_NAMES.values()), three, strict=True))
    if scorer.model:
        design = scorer.model.design
        unit = "log-odds" if design.task == "classification" else design.target
        title, noun = f"What the term adds ({unit})", "terms"
        chart.caption = "Each bar is how far the model's output falls without that term."
        groups = {"both": "Both genes", first: f"Only {first}", second: f"Only {second}"}
        colours = dict(zip(groups.values(), three, strict=False))
        bars = [_bar(term, groups[term["gene"]]) for term in terms]
    elif scorer.measure in SET_MEASURES:
        title, noun = "Information content (nats)", "terms"
        chart.caption = "The most specific terms that both genes have, directly or by a descendant."
        bars = [_bar(term) for term in terms]
    else:
        title, noun = "Shared information (nats)", "matches"
        name = MEASURES[scorer.measure].partition("–")[0]
        chart.caption = (
            f"Terms of both genes, and best matches ({first}'s above {second}'s), by the "
            "information content of their common ancestor."
        )
        bars = [
            replace(_bar(term), value=term["information"], text=f"{name} {term['value']:.2f}")
            for term in terms
        ]
    ending = f" The first {{}} of {len(table):,} {noun}."
    # The figure is sized around its caption, which in turn counts the bars that fit.
    caption, chart.caption = chart.caption, chart.caption + ending.format(MOST_BARS)
    shown = draw_bars(chart, bars, title=title, colours=colours, by_value=True)
    chart.caption = caption + ending.format(shown) * (shown < len(table))
    return chart


def _bar(term: dict[Any, Any], group: str = "") -> Bar:
    aspect, hover, more = ASPECT_NAMES[term["aspect"]], f"{term['name']} ({term['term']})", ""
    if term.get("other_term", term["term"]) != term["term"]:
        more = term["other_name"]
        hover += f" and {more} ({term['other_term']}) meet at: {term['common_ancestor']}"
    click, hover = {"query": {"tab": "terms", "term": term["term"]}}, _hover(hover)
    return Bar(term["name"], term["value"], group or capitalised(aspect), more, hover, click)


def _hover(text: str) -> str:
    return markup(wrap(text, HOVER_WIDTH))


def nearest_terms(result: Similarity, term: str, style: Style) -> Chart:
    """Draw the terms whose definitions are most like one term's."""
    own = result.corpus.terms.iloc[find_term(result.corpus, term)]
    table = result.nearest_terms(own["term"]).head(NEAREST_TERMS)
    caption = "By their definitions, among the terms of this aspect that annotate a gene."
    chart = Chart(f"Terms nearest to {own['name']} ({own['term']})", caption, table, style)
    if table.empty:
        return chart.say("This aspect has no other term.")
    close, far = "Close in GO's graph too (Lin ≥ 0.5)", "Far apart in the graph"
    bars = [
        Bar(
            row["name"],
            row["cosine"],
            close if row["lin"] >= 0.5 else far,
            hover=_hover(
                f"{row['name']} ({row['term']}): Lin {row['lin']:.2f}, {row['genes']:,} genes"
            ),
            click={"query": {"term": row["term"]}},
        )
        for row in table.head(MOST_BARS).to_dict("records")
    ]
    colours = {close: style.colours.accent, far: style.colours.highlight}
    draw_bars(chart, bars, title="Cosine of the term embeddings", colours=colours, digits=3)
    return chart
