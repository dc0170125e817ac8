"""The view that the URL names, with an example wherever it names nothing."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from dash import html

from bioaxes.arrays import row_members, row_sizes
from bioaxes.similarity.result import Similarity
from bioaxes.similarity.scoring import Scorer
from bioaxes.similarity.settings import ASPECT_NAMES, MEASURES, MODEL, SimilarityView
from bioaxes.wording import capitalised
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import figure_slot
from bioaxes_dashboard.components.live import fragment
from bioaxes_dashboard.state import Place

_PAIR = "BRCA1", "BARD1"
_LIST = "MCM2 MCM3 MCM5 CDT1 PSMA1 PSMB5 PSMD1 RPL5 RPL11 RPS6 NDUFS1 SDHA COX4I1 CYC1 SF3B1 SNRPB"
_TERM = "GO:0045292"
ASPECTS = {"all": "All aspects"} | {key: capitalised(name) for key, name in ASPECT_NAMES.items()}


@lru_cache(maxsize=8)
def examples(result: Similarity) -> dict[str, str]:
    """Well-known human genes if the run has them, or else genes with many terms."""
    corpus = result.corpus
    direct, terms = corpus.annotations.direct, corpus.terms["term"]
    richest = np.argsort(-row_sizes(direct), kind="stable")[: min(len(corpus.annotated), 16)]
    genes = corpus.symbols[richest].tolist()
    pair, term = (genes[0], genes[-1]), terms.iloc[row_members(direct, richest[0])[0]]
    if {*_PAIR, *_LIST.split()} <= set(corpus.symbols[corpus.annotated]):
        pair, genes = _PAIR, _LIST.split()
    term = _TERM if (terms == _TERM).any() else term
    name = terms.index[terms == term][0]
    return {"gene": pair[0], "other": pair[1], "genes": " ".join(genes)} | {
        "term": corpus.terms["name"][name],
        "measure": MODEL if result.model else "lin",
    }


def offered(result: Similarity) -> dict[str, str]:
    """The measures that the run can score by, with their titles."""
    return {name: title for name, title in MEASURES.items() if result.model or name != MODEL}


def first_axis(place: Place) -> str:
    return str(place.atlas.axes.index[0])


def filled_in(place: Place) -> dict[str, Any]:
    """Return the view settings to add to the URL's, such as example genes."""
    added = {k: v for k, v in examples(place.open(Similarity)).items() if k not in place.query}
    if place.tab == "axis":
        added |= {"atlas": place.run, "axis": place.axis or first_axis(place)}
    if (place.query | added)["measure"] == MODEL:
        added["aspect"] = "all"  # A model's aspects are fixed. The URL keeps the user's choice.
    return added


def current(place: Place) -> tuple[Similarity, SimilarityView, Scorer]:
    result, view = place.open(Similarity), SimilarityView.take(place.query | filled_in(place))
    return result, view, (result.ranker if place.tab == "nearest" else result.scorer)(**view.method)


def export(place: Place, item: str) -> html.Button:
    usual = examples(place.open(Similarity))
    others = {name: value for name, value in filled_in(place).items() if name not in usual}
    return export_button(item, "similarity", usual=usual, **others)


def leading_to(rows: pd.DataFrame, queries: list[dict[str, Any]]) -> pd.DataFrame:
    """Give each row of a grid the changes to the URL that a click on it makes."""
    return rows.assign(query=np.array(queries, object))


def heading(title: Any, *tools: Any) -> html.Header:
    return html.Header([html.H2(title), html.Div(tools, className="tools")], className="card-head")


def side_by_side(left: Any, head: str, slot: str) -> html.Div:
    """A card of words or a table, and a card with a fragment's heading over a figure."""
    figure = html.Section([fragment(head), figure_slot(slot)], className="card")
    return html.Div([html.Section(left, className="card"), figure], className="sim-body")
