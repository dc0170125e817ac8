"""All axes in a table, beside the chosen one."""

from functools import lru_cache
from typing import Any

import dash_mantine_components as dmc
import pandas as pd
from dash import html

from bioaxes.axes import support
from bioaxes.axes.age import AGES
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.neighbourhood import member_symbols, ranked_axes
from bioaxes.wording import capitalised
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.grid import (
    age_column,
    axis_columns,
    clickable_grid,
    number,
    row_filter,
)
from bioaxes_dashboard.components.live import kept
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
            {"value": value, "label": f"{capitalised(value)} ({counts[value]:,})"}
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
        placeholder=f"Filter {len(atlas.axes):,} axes",
        size="xs",
        **kept(place),
        **attributes(aria_label="Filter the axes"),
    )
    return html.Div(
        [
            text,
            select("Any support", "support", support.VERDICTS),
            select("Any age", "age", AGES),
            export_button("axes", axis=None),
        ],
        className="filters",
    )


def _table(atlas: Atlas) -> Any:
    axes, similarity = atlas.axes, atlas.similarity_column
    species = len(atlas.dataset.orthologs.taxa)
    axis, label, verdict = axis_columns()
    # The paper's measures are of an axis's terms, and would be mostly blank where few have any.
    lacks_terms = bool((axes["terms"] > 0).mean() < 0.5)
    similarity_title = "Lin" if similarity == "lin" else "Overlap"
    columns = [
        axis,
        label | {"cellRenderer": "LabelCell"},
        number("members", "Members", 64),
        verdict,
        number("stability", "Stable", 48, ".2f", hide=bool(axes["stability"].isna().all())),
        number("terms", "Terms", 46),
        number(
            similarity, similarity_title, 38 if similarity == "lin" else 64, ".2f", hide=lacks_terms
        ),
        age_column(short=True),
        number("ortholog_degree", "Species", 54, cellRenderer="OutOfCell")
        | {"cellRendererParams": {"total": species}, "hide": lacks_terms or not species},
    ]
    return clickable_grid("axis-table", _rows(atlas), columns, getRowId="params.data.axis + ''")


@lru_cache(maxsize=2)
def _rows(atlas: Atlas) -> pd.DataFrame:
    axes = ranked_axes(atlas)
    coverage = axes["label_genes"].astype(str) + "/" + axes["members"].astype(str)
    words = axes[["label", "keywords", "note"]].assign(members=member_symbols(atlas))
    return axes.assign(
        more=(axes["label_source"] + " " + coverage).where(axes["label_term"] != ""),
        unsupported=axes["support"].isin([support.CHANCE_LEVEL, support.NO_TERMS]),
        words=axes["axis"].astype(str).str.cat(words, " ").str.lower(),
    )
