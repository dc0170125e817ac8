"""Sortable tables."""

from collections.abc import Iterable
from typing import Any

import dash_ag_grid as dag
import dash_mantine_components as dmc
import pandas as pd
from dash import ALL, MATCH, Dash, Input, Output, dcc

from bioaxes.figures.style import AGE_COLOURS
from bioaxes.wording import capitalised
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.glossary import TIPS


def column(field: str, title: str, *, tip: str = "", **options: Any) -> dict[str, Any]:
    return {"field": field, "headerName": title, "headerTooltip": TIPS.get(tip or field)} | options


def number(field: str, title: str, width: int, spec: str = ",", **options: Any) -> dict[str, Any]:
    """A right-aligned column that sorts blanks last. `spec`: ',', '.2f', 'percent', 'p-value'."""
    spec = ".0f" if field in ("axis", "other_axis") else spec  # These are names, not amounts.
    shown = {"function": f"formatNumber(params.value, '{spec}')"}
    fixed: dict[str, Any] = {"type": "rightAligned", "width": width, "valueFormatter": shown}
    return column(field, title, comparator={"function": "blanksLast"}, **fixed, **options)


def words(field: str, title: str, *, flex: float = 1, **options: Any) -> dict[str, Any]:
    """A column of text on two lines, whole in its tooltip."""
    look: dict[str, Any] = {"flex": flex, "cellRenderer": "TwoLinesCell", "tooltipField": field}
    look["cellClass"] = "wraps"
    return column(field, title, **look | options)


def axis_columns() -> list[dict[str, Any]]:
    """An axis's number, label and support. The rows also need the column `support`."""
    support = number("support_q", "Support", 70, cellRenderer="SupportCell")
    return [number("axis", "Axis", 40), words("label", "Label", minWidth=120), support]


def age_column(field: str = "age", title: str = "Age", *, short: bool = False) -> dict[str, Any]:
    """A column of ages or taxon classes, which sorts from the oldest."""
    return column(field, title, width=58 if short else 100, cellRenderer="AgeCell") | {
        "cellRendererParams": {"colours": AGE_COLOURS, "short": short},
        "comparator": {"function": f"inOrder({[*AGE_COLOURS]})"},
    }


def clickable_grid(
    name: str, rows: pd.DataFrame, columns: list[dict[str, Any]], **more: Any
) -> Any:
    """A table whose rows lead to their `query`, their `link`, or else their axis."""
    looks = "support", "lit", "unsupported", "note", "more"
    extra = *looks, "query", "link", "words", "whole_words", "key"
    fields = [column["field"] for column in columns] + [name for name in extra if name in rows]
    return grid(
        name,
        rows[fields],
        columns,
        grid={"enableCellTextSelection": False, "rowClass": "clickable"},
        eventListeners={"rowClicked": ["openRow(params)"], "cellKeyDown": ["openRow(params)"]},
        **more,
    )


def grid(name: str, rows: pd.DataFrame, columns: list[dict[str, Any]], **options: Any) -> Any:
    grid_options = {
        "rowHeight": 34,
        "headerHeight": 32,
        "tooltipShowDelay": 200,
        "animateRows": False,
        "enableCellTextSelection": True,
        "rowBuffer": 4,
        "localeText": {"noRowsToShow": "Nothing to list.", "noMatchingRows": "Nothing matches."},
    }
    return dag.AgGrid(
        id=name,
        rowData=rows.astype(object).where(rows.notna(), None).to_dict("records"),
        columnDefs=columns,
        defaultColDef={"suppressMovable": True, "resizable": False, "cellDataType": False},
        dashGridOptions=grid_options | options.pop("grid", {}),
        rowClassRules={"lit": "params.data.lit", "unsupported": "params.data.unsupported"},
        className="grid",
        style={"height": "100%"},
        **options,
    )


def open_row(table: str, key: Any) -> dcc.Store:
    """Mark a row as the open one, and bring it into view."""
    return dcc.Store(id={"open-row": table}, data=key)


def row_filter(table: str, field: str = "words") -> dict[str, str]:
    """Return the ID that makes an input filter a table, and ties it to the URL.

    The column `words` is in lower case.
    """
    return {"table": table, "filter": field}


def word_filter(table: str, hint: str) -> Any:
    return dmc.TextInput(
        id=row_filter(table), placeholder=hint, size="xs", **attributes(aria_label=hint)
    )


def choice_filter(table: str, field: str, everything: str, values: Iterable[str]) -> Any:
    options = [{"value": value, "label": capitalised(value)} for value in values]
    return dmc.Select(
        id=row_filter(table, field),
        data=options,
        placeholder=everything,
        clearable=True,
        size="xs",
        disabled=not options,
        **attributes(aria_label=everything),
    )


def register(app: Dash) -> None:
    """Both callbacks have an output only so that Dash calls them when their inputs appear."""
    for function, output, trigger in (
        ("markRow", Output({"open-row": MATCH}, "clear_data"), Input({"open-row": MATCH}, "data")),
        (
            "filterRows",
            Output({"table": MATCH, "filter": "words"}, "error"),
            Input({"table": MATCH, "filter": ALL}, "value"),
        ),
    ):
        call = f"bioaxes.{function}(dash_clientside.callback_context.inputs_list[0])"
        app.clientside_callback(f"() => ({call}, dash_clientside.no_update)", output, trigger)
