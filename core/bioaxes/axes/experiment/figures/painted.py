"""The atlas's own figures, painted by an experiment."""

from typing import Any

import pandas as pd

from bioaxes.axes.experiment.conditions import Condition
from bioaxes.axes.experiment.result import Enrichment
from bioaxes.axes.figures.theme_map import theme_map
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.figures.text import shortened


def painted_map(found: Enrichment, condition: Condition, style: Style) -> Chart:
    hits = found.hits[found.hits["condition"] == condition.name].drop_duplicates("axis")
    return theme_map(found.atlas, style, hits=hits["label"])


def painted_network(found: Enrichment, finding: "pd.Series[Any]", style: Style) -> Chart:
    """Draw an axis, or for a gene set the axis that carries most of it."""
    from bioaxes.axes.figures.gene_network import gene_network  # NetworkX would slow the start.

    axes = [finding["axis"]] if "axis" in finding else finding["axes"].split()
    if not axes:
        return Chart(finding["name"], "", pd.DataFrame(), style).say("No axis carries this set.")
    condition, genes = found.condition(finding["condition"]), found.atlas.dataset.genes["gene"]
    network, axis = slice(len(genes)), int(axes[0])
    if not condition.given.measure:
        assert condition.listed is not None
        chart = gene_network(found.atlas, axis, style, set(genes[condition.listed[network] != 0]))
        chart.caption += " The list's genes stand out."
    else:
        values, title = (
            pd.Series(condition.values[network]),
            shortened(condition.given.measure, 9, 1),
        )
        chart = gene_network(found.atlas, axis, style, values=values, value_title=title[0])
    label = found.axes["label"][found.axes.index == axis].iloc[0]
    chart.title = f"Axis {axis}: {label} ({condition.name})"
    if "axis" not in finding:
        chart.caption = f"Axis {axis}, which carries this set. {chart.caption}"
    return chart
