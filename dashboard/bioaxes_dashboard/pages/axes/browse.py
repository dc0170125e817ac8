"""All axes in a table, beside the chosen one."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import pandas as pd
from dash import html

from bioaxes.axes import support
from bioaxes.axes.age import AGES
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.neighbourhood import member_symbols, ranked_axes
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.grid import (
    age_column,
    axis_columns,
    choice_filter,
    clickable_grid,
    number,
    word_filter,
)
from bioaxes_dashboard.pages.axes import axis_panel
from bioaxes_dashboard.state import Place

TITLE = "Axes"
FIGURES, FRAGMENTS = axis_panel.FIGURES, axis_panel.FRAGMENTS


def layout(place: Place) -> Any:
    atlas = place.atlas
    table = html.Section([_filters(atlas), _table(atlas)], className="card axis-table")
    return html.Div([table, axis_panel.layout(place)], className="axes-page browse-page")


def _filters(atlas: Atlas) -> html.Div:
    def select(field: str, everything: str, values: Iterable[str]) -> Any:
        present = set(atlas.axes[field])
        return choice_filter("axis-table", field, everything, (v for v in values if v in present))

    parts = [
        word_filter("axis-table", "Filter the axes"),
        select("support", "Any support", support.VERDICTS),
        select("age", "Any age", AGES),
        export_button("axes", axis=None),
    ]
    return html.Div(parts, className="filters")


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
