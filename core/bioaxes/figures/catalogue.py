"""Every figure by name, for the dashboard and for export alike."""

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.search import lit_genes, lit_terms
from bioaxes.errors import SettingError
from bioaxes.figures.axis_map import axis_map
from bioaxes.figures.chart import Chart
from bioaxes.figures.conservation import axis_taxa, conservation_histogram, taxon_matrix
from bioaxes.figures.evaluation import comparison, term_degrees
from bioaxes.figures.heatmap import lin_heatmap
from bioaxes.figures.settings import FigureChoice
from bioaxes.figures.style import Style
from bioaxes.figures.sweep import sweep_chart
from bioaxes.sweep.results import points_for


def draw(atlas: Atlas, choice: FigureChoice, style: Style) -> Chart:
    """Draw the chosen figure of a run."""
    chance = choice.show == "all"
    match choice.figure, choice.axis:
        case "map", _:
            return axis_map(atlas, style)
        case "conservation", _:
            return conservation_histogram(atlas, style, chance=chance)
        case "matrix", _:
            return taxon_matrix(atlas, style, chance=chance)
        case "comparison", _:
            return comparison(atlas, style)
        case "degrees", _:
            return term_degrees(atlas, style)
        case "sweep", _:
            return sweep_chart(points_for(atlas), style)
        case "pair", int(axis):
            from bioaxes.figures.network import pair_network

            return pair_network(atlas, axis, choice.highlight.split(","), style)
        case "heatmap", int(axis):
            return lin_heatmap(atlas, axis, style, lit_terms(atlas, axis, choice.highlight))
        case "network", int(axis):
            from bioaxes.figures.network import gene_network  # NetworkX would slow the start.

            return gene_network(atlas, axis, style, lit_genes(atlas, axis, choice.highlight))
        case "taxa", int(axis):
            return axis_taxa(atlas, axis, style)
    raise SettingError(f"The {choice.figure} figure shows one axis. Give --axis.", field="axis")
