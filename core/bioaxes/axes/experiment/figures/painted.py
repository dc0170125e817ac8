"""The atlas's own figures, painted by an experiment."""

from typing import Any

import pandas as pd

from bioaxes.axes.experiment.conditions import Condition
from bioaxes.axes.experiment.figures.marks import effects
from bioaxes.axes.experiment.result import Enrichment
from bioaxes.axes.experiment.testing import HIT_Q
from bioaxes.axes.figures.theme_map import theme_map
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.figures.text import shortened
from bioaxes.wording import plural

NARROW = 600
"""Pixels, below which a legend has no room for its title."""


def painted_map(found: Enrichment, condition: Condition, style: Style) -> Chart:
    hits = found.hits[found.hits["condition"] == condition.name].drop_duplicates("axis")
    values, meaning = effects(hits, condition)
    # The map names painted axes by the run's labels, which in format 1 may be by chance.
    are_named = hits["label"].equals(found.atlas.axes["label"][hits.index])
    paint = values if are_named else hits["label"]
    title = meaning if are_named and style.width > NARROW else ""
    chart = theme_map(found.atlas, style, hits=paint, meaning=title)
    chart.title = found.titled("The hits on the map of the cell", condition)
    chart.caption = (
        f"Each disc is an axis, and the {plural(len(hits), 'hit')} at q ≤ {HIT_Q} are painted"
        f"{f' by their {meaning.lower()}' * are_named}. A percentage is the share of a group's "
        "axes that its name is true of."
    )
    chart.table = chart.table.join(hits[["direction", "p", "q"]])
    return chart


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
        chart.layout["coloraxis"]["colorbar"]["ypad"] = style.font / 2  # Room for its top number.
    label = found.axes["label"][found.axes.index == axis].iloc[0]
    chart.title = found.titled(f"Axis {axis}: {label}", condition)
    if "axis" not in finding:
        chart.caption = f"Axis {axis}, which carries this set. {chart.caption}"
    return chart
