"""The report of a whole atlas, as one HTML file."""

from importlib.resources import files

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.conservation import Conservation
from bioaxes.axes.export.methods import CITATIONS, methods_paragraph
from bioaxes.axes.figures.axis_map import axis_map
from bioaxes.axes.figures.conservation import histogram, species_matrix
from bioaxes.axes.figures.evaluation import comparison
from bioaxes.axes.figures.heatmap import lin_heatmap
from bioaxes.axes.figures.stability import refit_curves, stability_histogram
from bioaxes.axes.figures.theme_map import theme_map
from bioaxes.axes.neighbourhood import member_symbols, telling_first
from bioaxes.axes.wording import label_basis, verdict
from bioaxes.export.html import render
from bioaxes.figures.style import Style

HEATMAPS, SHOWN_MEMBERS = 6, 12


def report_html(atlas: Atlas) -> str:
    """Return the main figures, the supported axes, the user's notes, the inputs and the methods."""
    axes, style = atlas.axes, Style(width=940, height=640)
    charts = [theme_map(atlas, style), axis_map(atlas, style)]
    ways = [Conservation(atlas, by_terms) for by_terms in (False, True)]
    ways = [way for way in ways if not way.obstacle]
    charts += [histogram(way, style, chance=False) for way in ways]
    charts += [species_matrix(way, style, chance=False) for way in ways[:1]]
    if atlas.evaluation:
        charts.append(comparison(atlas, style))
    if atlas.stability:
        charts += [stability_histogram(atlas, style), refit_curves(atlas, style)]
    listed = telling_first(axes.assign(symbols=member_symbols(atlas, SHOWN_MEMBERS)))
    rows = listed.astype(object).where(listed.notna(), None).to_dict("records")
    shown = listed.index[listed["support"] == support.SUPPORTED][:HEATMAPS]
    methods = methods_paragraph(atlas)
    return render(
        (files("bioaxes.axes.export") / "report.html").read_text("utf-8"),
        verdict=verdict,
        label_basis=label_basis,
        title=atlas.name,
        atlas=atlas,
        charts=charts,
        heatmaps=[lin_heatmap(atlas, axis, Style(width=940, height=900)) for axis in shown],
        supported=[row for row in rows if row["support"] == support.SUPPORTED],
        uncharacterised=[row for row in rows if row["support"] == support.UNCHARACTERISED],
        noted=axes[axes["note"] != ""].to_dict("records"),
        methods=methods,
        citations=[c for c in CITATIONS if f"{c.split()[0]} " in methods],
    )
