"""A user's file of pairs, scored by the measures that they choose."""

from typing import Any

import dash_mantine_components as dmc
import pandas as pd
from dash import Dash, Input, html

from bioaxes.errors import BioaxesError
from bioaxes.similarity.items import MOST_UPLOADED_PAIRS, scored_file
from bioaxes.similarity.result import Similarity
from bioaxes.similarity.scored_pairs import ScoredPairs
from bioaxes.similarity.settings import MODEL, SimilarityView
from bioaxes_dashboard.components.basics import attributes, notice, stat
from bioaxes_dashboard.components.file_row import file_row
from bioaxes_dashboard.components.grid import clickable_grid, column, number, words
from bioaxes_dashboard.components.input_report import input_report
from bioaxes_dashboard.components.live import Fragment, bound, fragment
from bioaxes_dashboard.pages.similarity import tips
from bioaxes_dashboard.pages.similarity.pair import meaning
from bioaxes_dashboard.pages.similarity.view import heading, leading_to, offered
from bioaxes_dashboard.state import Place, export_link, link

SHOWN_ROWS, SHOWN_COLUMNS = 1000, 30
_ROLE, _SCOPE = "scored", {"form": "pair-file"}
_FORMATS = f"Two genes in each row, and any other columns. Up to {MOST_UPLOADED_PAIRS:,} rows."


def body(place: Place) -> Any:
    left = [
        file_row(_ROLE, "Pairs", _FORMATS, "", (), **_SCOPE),
        fragment("sim-file-measures"),
        fragment("sim-file-account"),
    ]
    cards = [
        html.Section(left, className="card sim-scroll"),
        html.Section(fragment("sim-file-scores", "sim-fill"), className="card"),
    ]
    return html.Div(cards, className="sim-body sim-file")


def columns_input(place: Place) -> Any:
    hint = "Automatic, or such as 2,3"
    return dmc.TextInput(
        **bound(place, "columns"), label="Gene columns", placeholder=hint, debounce=True
    )


def chosen(place: Place) -> list[str]:
    """The measures that the URL names, or else the run's model and Lin."""
    known, named = offered(place.open(Similarity)), place.query.get("measures", "").split(",")
    return [name for name in known if name in named] or [n for n in (MODEL, "lin") if n in known]


def _query(place: Place) -> dict[str, str]:
    own = "pairs", "columns", "combine", "aspect", "iea"
    query = {name: place.query[name] for name in own if name in place.query}
    return query | {"measures": ",".join(chosen(place))}


def _scored(place: Place) -> ScoredPairs:
    return scored_file(place.open(Similarity), SimilarityView.take(_query(place)))


def _measures(place: Place) -> Any:
    now = chosen(place)
    boxes = [
        html.A(
            title,
            href=place.link(measures=",".join(sorted({*now} ^ {name} or now))),
            role="checkbox",
            **attributes(aria_checked=str(name in now).lower(), data_tip=tips.MEASURES[name]),
        )
        for name, title in offered(place.open(Similarity)).items()
    ]
    return [heading("Measures"), html.Div(boxes, className="sim-measures")]


def _account(place: Place) -> Any:
    try:
        scored = _scored(place)
    except BioaxesError:
        return None  # The other card says why.
    pairs, whole = len(scored.scores), int((scored.scores["note"] == "").sum())
    figures = [
        stat(f"{whole:,}", "pairs scored", "By every chosen measure."),
        stat(f"{pairs - whole:,}", "not scored", "They stay in the table, with a note on why."),
    ]
    report = input_report(scored.inputs, "similarity")
    report.children[0].open = True
    return [html.Div(figures, className="stats"), report]


def _scores(place: Place) -> Any:
    if "pairs" not in place.query:
        return notice(
            "Score your own pairs",
            "Choose or drop a TSV, CSV or Excel file of gene symbols or IDs. You get it back with "
            "its own columns and order, and a column for each measure.",
        )
    scored, address = _scored(place), export_link(place.shown_run, "pairs")
    downloads = [
        html.A(
            f"Download {title}",
            href=address + link(**_query(place), format=format).removeprefix("/"),
            className="button small",
        )
        for format, title in (("tsv", "TSV"), ("xlsx", "Excel"))
    ]
    count, width = scored.given.shape
    note = f"The first {SHOWN_ROWS:,} of {count:,} rows. " * (count > SHOWN_ROWS)
    note += f"The first {SHOWN_COLUMNS} of its {width} columns. " * (width > SHOWN_COLUMNS)
    note += "A download has all. " * bool(note) + "A row opens its pair."
    return [heading("Your pairs, scored", *downloads), html.Small(note), _table(place, scored)]


def _table(place: Place, scored: ScoredPairs) -> Any:
    """The scores stay in view at the right. Fields are numbered, as a title may be any text."""
    given, scores = scored.table.head(SHOWN_ROWS), scored.scores.head(SHOWN_ROWS)
    own = {f"c{at}": title for at, title in enumerate(scored.given.columns[:SHOWN_COLUMNS])}
    rows = pd.DataFrame({field: given[title] for field, title in own.items()})
    rows = rows.join(scores.rename(columns={"note": "why"}))
    columns = [
        column(field, title, flex=1, minWidth=84, tooltipField=field, headerTooltip=title)
        | ({"cellClass": "strong"} if title in scored.gene_columns else {})
        for field, title in own.items()
    ]
    if (scores["note"] != "").any():
        columns.append(words("why", "Why no score", flex=2, minWidth=170))
    for scorer, field in zip(scored.scorers, scores.columns.drop("note"), strict=True):
        about = {"headerTooltip": f"{scorer.description}. {meaning(scorer)}", "pinned": "right"}
        columns.append(number(field, scorer.title, 92, ".3f", wrapHeaderText=True, **about))
    genes = scored.given[scored.gene_columns].head(SHOWN_ROWS).to_numpy()
    rows = leading_to(rows, [{"tab": None, "gene": a, "other": b} for a, b in genes])
    return clickable_grid("sim-scored", rows, columns)


def register(app: Dash) -> None:
    # A record with no checksum is an upload that is still under way.
    app.clientside_callback(
        """record => {
            const { sha256, file } = record ?? {};
            if (sha256) bioaxes.setQuery({ pairs: `upload:${sha256}:${file}`, columns: null });
        }""",
        Input(_SCOPE | {"upload": _ROLE}, "data"),
    )


FRAGMENTS: dict[str, Fragment] = {
    "sim-file-measures": _measures,
    "sim-file-account": _account,
    "sim-file-scores": _scores,
}
