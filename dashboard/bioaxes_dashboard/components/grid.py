"""Sortable tables."""

from typing import Any

import dash_ag_grid as dag
import pandas as pd

from bioaxes_dashboard.glossary import TIPS


def column(field: str, title: str, *, tip: str = "", **options: Any) -> dict[str, Any]:
    return {"field": field, "headerName": title, "headerTooltip": TIPS.get(tip or field)} | options


def number(field: str, title: str, width: int, spec: str = ",", **options: Any) -> dict[str, Any]:
    """A right-aligned column, formatted by a d3 format `spec`. Blanks sort last."""
    shown = {"function": f"formatNumber(params.value, '{spec}')"}
    fixed: dict[str, Any] = {"type": "rightAligned", "width": width, "valueFormatter": shown}
    return column(field, title, comparator={"function": "blanksLast"}, **fixed, **options)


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
