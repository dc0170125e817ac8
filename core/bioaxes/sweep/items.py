"""The figure that sweeps add to an atlas's exports."""

from bioaxes.export.items import Item
from bioaxes.sweep.figure import sweep_chart
from bioaxes.sweep.results import points_for

ITEMS = {"sweep": Item(lambda atlas, view, style: sweep_chart(points_for(atlas), style))}
