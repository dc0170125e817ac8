"""The report of one analysis, as one HTML file."""

from importlib.resources import files

import pandas as pd

from bioaxes.axes.experiment import methods
from bioaxes.axes.experiment.figures.dots import dot_plot
from bioaxes.axes.experiment.figures.marks import name_of, q_text
from bioaxes.axes.experiment.figures.painted import painted_map, painted_network
from bioaxes.axes.experiment.figures.ranks import along_the_ranking
from bioaxes.axes.experiment.figures.volcano import volcano
from bioaxes.axes.experiment.result import Enrichment, best_of
from bioaxes.axes.export.methods import CITATIONS, methods_paragraph
from bioaxes.export.html import render
from bioaxes.figures.style import Style

DRAWN_CONDITIONS = 6
MOST_ROWS, MOST_CANDIDATES = 40, 15


def report_html(found: Enrichment, name: str = "") -> str:
    style, sections = Style(width=940, height=560), []
    for number, condition in enumerate(found.conditions.values()):
        hits, terms = (t[t["condition"] == condition.name] for t in (found.hits, found.term_hits))
        charts = []
        if number < DRAWN_CONDITIONS:
            charts.append(volcano(found, condition, style))
            best = [
                best_of(table) for table in (hits, terms) if len(table) and condition.listed is None
            ]
            charts += [along_the_ranking(found, row, Style(940, 340)) for row in best]
        if number < DRAWN_CONDITIONS and len(hits):
            charts.append(painted_network(found, hits.iloc[0], style))
            charts.append(painted_map(found, condition, Style(940, 760)))
        candidates = [
            (side, found.recovery(condition.name, side), _rows(table[:MOST_CANDIDATES]))
            for side in condition.sides
            if len(table := found.candidates_of(condition, side))
        ]
        leaders = terms[terms["group"] == terms.index]
        tables = [
            (f"Axes: {len(hits):,} hits", _rows(hits[:MOST_ROWS]), len(hits)),
            (
                f"Gene sets: {len(terms):,} hits, folded into {len(leaders):,}",
                _rows(leaders[:MOST_ROWS]),
                len(leaders),
            ),
        ]
        sections.append((condition.name, charts, tables, candidates))
    paragraphs = [methods.methods_paragraph(found), methods_paragraph(found.atlas)]
    return render(
        (files("bioaxes.axes.experiment") / "report.html").read_text("utf-8"),
        title=name or "An experiment on the atlas",
        found=found,
        dots=dot_plot(found, Style(width=940, height=1000)),
        sections=sections,
        name_of=name_of,
        q_text=q_text,
        paragraphs=paragraphs,
        citations=[
            c for c in (methods.CAMERA, *CITATIONS) if f"{c.split()[0]} " in " ".join(paragraphs)
        ],
    )


def _rows(table: pd.DataFrame) -> object:
    return table.astype(object).where(table.notna(), None).to_dict("records")
