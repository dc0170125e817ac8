"""What two genes share, the terms behind their score, and a term's nearest terms."""

from dataclasses import replace
from textwrap import shorten
from typing import Any

import numpy as np

from bioaxes.figures.bars import HOVER_WIDTH, MOST_BARS, Bar, draw_bars
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.figures.text import markup, wrap
from bioaxes.similarity.common_functions import SPECIFIC_SHARE, shared
from bioaxes.similarity.explanations import contributions
from bioaxes.similarity.queries import find_gene, find_term
from bioaxes.similarity.result import Similarity
from bioaxes.similarity.scoring import Scorer
from bioaxes.similarity.settings import ASPECT_NAMES, MEASURES, SET_MEASURES
from bioaxes.wording import capitalised

NEAREST_TERMS = 200


def shared_functions(scorer: Scorer, gene: str, other: str, style: Style) -> Chart:
    """Draw the functions that two genes have in common."""
    rows = find_gene(scorer, gene), find_gene(scorer, other, "other")
    first, second = scorer.corpus.symbols[list(rows)]
    caption = (
        f"GO terms that both genes have, directly or by a descendant, with how many of {first}'s + "
        f"{second}'s terms they sum up. Rare ones with many terms lead."
    )
    chart = Chart(f"What {first} and {second} share", caption, shared(scorer, *rows), style)
    if chart.table.empty:
        chart.caption = ""
        return chart.say("They share no term.")
    broad, bars = f"Broad: over {SPECIFIC_SHARE:.0%} of genes", []
    for row in chart.table.head(MOST_BARS).to_dict("records"):
        below = (f"{first}: {row['gene_terms']}", f"{second}: {row['other_terms']}")
        about = f"{row['name']} ({row['term']}), which {row['genes']:,} genes have"
        hover = "<br>".join(
            _hover(shorten(text, 240, placeholder=" …")) for text in (about, *below)
        )
        bar = _bar(row | {"value": row["weight"]}, "" if row["specific"] else broad)
        exact = [name for name in row["both_terms"].split("; ") if name not in ("", row["name"])]
        counts = f"{row['gene_count']} + {row['other_count']}"
        bars.append(
            replace(bar, hover=hover, text=counts, more=f"both: {exact[0]}" if exact else "")
        )
    title = "Information (nats) × √(product of the counts)"
    colours = _aspect_colours(style) | {broad: style.colours.paper}
    return _with_bars(chart, bars, "functions", title=title, colours=colours)


def pair_terms(scorer: Scorer, gene: str, other: str, style: Style) -> Chart:
    """Draw the terms that do most for two genes' score."""
    rows = find_gene(scorer, gene), find_gene(scorer, other, "other")
    first, second = scorer.corpus.symbols[list(rows)]
    table, score = (
        contributions(scorer, *rows),
        scorer.grid(*np.array(rows)[:, None])["score"].item(),
    )
    chart = Chart(f"{first} and {second}: {scorer.description} {score:.3f}", "", table, style)
    if table.empty or np.isnan(score):
        chart.title = f"{first} and {second}"
        return chart.say("They have terms in no common aspect, so there is no score.")

    terms = table.head(MOST_BARS).to_dict("records")
    colours = _aspect_colours(style)
    if scorer.model:
        design = scorer.model.design
        unit = "log-odds" if design.task == "classification" else design.target
        title, noun = f"What the term adds ({unit})", "terms"
        chart.caption = "Each bar is how far the model's output falls without that term."
        groups = {"both": "Both genes", first: f"Only {first}", second: f"Only {second}"}
        colours = dict(zip(groups.values(), colours.values(), strict=False))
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
    return _with_bars(chart, bars, noun, title=title, colours=colours, by_value=True)


def _aspect_colours(style: Style) -> dict[str, str]:
    three = style.colours.accent, style.colours.highlight, style.colours.muted
    return dict(zip(map(capitalised, ASPECT_NAMES.values()), three, strict=True))


def _with_bars(chart: Chart, bars: list[Bar], noun: str, **look: Any) -> Chart:
    ending = f" The first {{}} of {len(chart.table):,} {noun}."
    # The figure is sized around its caption, which in turn counts the bars that fit.
    caption, chart.caption = chart.caption, chart.caption + ending.format(MOST_BARS)
    shown = draw_bars(chart, bars, **look)
    chart.caption = caption + ending.format(shown) * (shown < len(chart.table))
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
