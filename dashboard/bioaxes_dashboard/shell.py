"""What surrounds every page: the header and the side bar."""

import json
from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html

from bioaxes.store import MAX_UPLOAD
from bioaxes_dashboard.components.basics import attributes, dialog, icon
from bioaxes_dashboard.components.edit_dialog import edit_dialogs
from bioaxes_dashboard.components.export_dialog import export_dialog
from bioaxes_dashboard.pages import PAGES, SIDE_BAR
from bioaxes_dashboard.state import Place, link

_SHADES = "#f0effc #dedbf7 #bcb6ef #a59dff #8a80e3 #6b60d4 #5146c4 #453bae #39309a #2c2480"


def shell() -> Any:
    header = html.Header(
        [
            html.A([icon("logo"), "bioaxes"], href="/", className="brand"),
            dmc.Select(
                id="run-picker",
                allowDeselect=False,
                checkIconPosition="right",
                className="run-picker",
                **attributes(aria_label="Run"),
            ),
            html.Div(
                [
                    dmc.TextInput(
                        id="search",
                        placeholder="Search a gene, term, keyword or axis number",
                        leftSection=icon("search"),
                        rightSection=html.Kbd("/"),
                        autoComplete="off",
                        debounce=True,
                        **attributes(aria_label="Search"),
                    ),
                    html.Div(id="search-results", role="listbox", hidden=True),
                ],
                className="search",
            ),
            html.Div(id="header-jobs", role="status"),
            html.Button(
                icon("theme"),
                id="theme-toggle",
                className="icon-button",
                **attributes(aria_label="Switch between light and dark", data_tip="Light or dark"),
            ),
        ],
        className="header",
    )
    body = html.Div(
        [
            header,
            html.Nav(_side_bar(), id="side-bar", **attributes(aria_label="Pages")),
            html.Main(html.P("Loading…", className="notice"), id="page"),
            # navigation.js writes these. `place` always holds the current `Place`.
            dcc.Store(id="place"),
            # Changes when the whole page must be built again.
            dcc.Store(id="view"),
            # Changes when `place` does but `view` does not: only fragments and figures follow.
            dcc.Store(id="moved"),
            # Changes when the chosen run does, or the list of runs.
            dcc.Store(id="library"),
            # The server writes here the place for which it filled a new page's fragments.
            dcc.Store(id="filled"),
            export_dialog(),
            dialog("refusal", html.P(id="refusal-text"), title="This cannot be done"),
            *edit_dialogs(),
        ],
        className="shell",
        **attributes(data_upload_limit=MAX_UPLOAD, data_routing=json.dumps(_routing())),
    )
    theme: Any = {
        "colors": {"accent": _SHADES.split()},
        "primaryColor": "accent",
        "primaryShade": {"light": 6, "dark": 5},
        "fontFamily": "var(--font)",
        "defaultRadius": 6,
    }
    return dmc.MantineProvider(body, id="mantine", theme=theme)


def _routing() -> dict[str, Any]:
    """Return what navigation.js needs to know of the pages."""

    def rules(path: str, page: Any) -> dict[str, Any]:
        place = Place(page=path)
        return {
            "rebuiltBy": getattr(page, "REBUILT_BY", ("run", "edits")),
            "keptAcrossRuns": getattr(page, "KEPT_ACROSS_RUNS", ()),
            "asksAcrossRuns": hasattr(page, "across_runs"),
            "usualResult": None if place.lens == "axes" else place.shown_run,
        }

    pages = {path: rules(path, page) for path, page in PAGES.items()}
    return {"pages": pages, "unknownPage": rules("", None), "usualAtlas": Place().run}


def _side_bar() -> list[html.Div]:
    """navigation.js marks the current page, and adds the run to each link."""

    def entry(path: str, use: str) -> html.A:
        return html.A(
            [icon(path or "overview"), PAGES[path].TITLE],
            href=link(path),
            **attributes(data_tip=use),
        )

    return [
        html.Div(
            [entry(*page) for page in pages.items()], role="group", **attributes(aria_label=title)
        )
        for title, pages in SIDE_BAR.items()
    ]
