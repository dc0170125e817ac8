"""All axes in a table, beside the chosen one."""

from typing import Any

import dash_mantine_components as dmc
from dash import html

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.figures.style import CLASS_COLOURS
from bioaxes.wording import capitalised
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.grid import (
    axis_columns,
    clickable_grid,
    column,
    number,
    row_filter,
)
from bioaxes_dashboard.components.live import kept
from bioaxes_dashboard.glossary import TIPS
from bioaxes_dashboard.pages.axes import axis_panel
from bioaxes_dashboard.state import Place

TITLE = "Axes"
FIGURES, FRAGMENTS = axis_panel.FIGURES, axis_panel.FRAGMENTS


def layout(place: Place) -> Any:
    atlas = place.atlas
    table = html.Section([_filters(place), _table(atlas)], className="card axis-table")
    return html.Div([table, axis_panel.layout(place)], className="axes-page browse-page")


def _filters(place: Place) -> html.Div:
    atlas = place.atlas

    def select(everything: str, field: str, values: Any) -> Any:
        counts = atlas.axes[field].value_counts()
        options = [
            {"value": value, "label": f"{capitalised(value)} ({counts[value]})"}
            for value in values
            if value in counts
        ]
        return dmc.Select(
            id=row_filter("axis-table", field),
            data=options,
            placeholder=everything,
            clearable=True,
            size="xs",
            disabled=not options,
            **kept(place),
            **attributes(aria_label=everything),
        )

    text = dmc.TextInput(
        id=row_filter("axis-table"),
        placeholder=f"Filter {len(atlas.axes)} axes",
        size="xs",
        **kept(place),
        **attributes(aria_label="Filter the axes"),
    )
    return html.Div(
        [
            text,
            select("Any support", "support", support.VERDICTS),
            select("Any class", "conservation_class", CLASS_COLOURS),
            export_button("axes", axis=None),
        ],
        className="filters",
    )


def _table(atlas: Atlas) -> Any:
    similarity, panel = atlas.similarity_column, len(atlas.dataset.taxa)
    columns = [
        *axis_columns(),
        number("stability", "Stable", 48, ".2f", hide=atlas.stability is None),
        number("terms", "Terms", 48),
        number("genes", "Genes", 48),
        number(similarity, "Lin" if similarity == "lin" else "Overlap", 38 if panel else 64, ".2f"),
    ]
    if panel:
        colours = {"colours": CLASS_COLOURS}
        degree = number("conservation_degree", "Degree", 54, cellRenderer="OutOfCell")
        columns += [
            column("conservation_class", "Class", width=54, cellRenderer="ClassCell")
            | {"cellRendererParams": colours, "comparator": {"function": "blanksLast"}},
            degree
            | {"cellRendererParams": {"total": panel}}
            | {"headerTooltip": f"{TIPS['conservation_degree']} This panel has {panel}."},
        ]
    rows = atlas.axes.assign(
        unsupported=atlas.axes["support"] != support.SUPPORTED,
        words=(
            atlas.axes["axis"].astype(str)
            + " "
            + atlas.axes["label"]
            + " "
            + atlas.axes["keywords"]
            + " "
            + atlas.axes["note"]
        ).str.lower(),
    )
    return clickable_grid("axis-table", rows, columns, getRowId="params.data.axis + ''")
