"""The tables of axes, gene sets, candidates and entries."""

from typing import Any

import numpy as np
import pandas as pd
from dash import html

from bioaxes.axes.experiment.entries import BY_ID, BY_SYMBOL
from bioaxes.axes.experiment.figures.marks import opened_by
from bioaxes.axes.experiment.testing import HIT_Q
from bioaxes.wording import capitalised, plural, sentence_case
from bioaxes_dashboard.components.basics import switch
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.grid import (
    clickable_grid,
    column,
    grid,
    number,
    open_row,
    word_filter,
    words,
)
from bioaxes_dashboard.pages.axes.gene_list.shown import Shown
from bioaxes_dashboard.state import Place, link

_SHOWN_GENES = 30
_ITEMS = {"axes": "hit-axes", "sets": "hit-terms", "candidates": "candidates", "entries": "entries"}


def table(place: Place) -> list[Any]:
    shown = Shown(place)
    titles = {
        "axes": f"Axes {len(shown.hits):,}",
        "sets": f"Gene sets {len(shown.terms):,}",
        "candidates": "Candidates",
        "entries": "Entries",
    }
    links = {tab: place.link(tab=tab, axis=None, term=None, direction=None) for tab in titles}
    export = export_button(_ITEMS[shown.tab], condition=shown.condition.name)
    head = html.Header([switch(titles, shown.tab, links), export], className="card-head")
    tables = {"axes": _axes, "sets": _sets, "candidates": _candidates, "entries": _entries}
    # A new key keeps one table's sorting and filter from passing to the next.
    body = html.Div(tables[shown.tab](shown), key=shown.tab, className=f"table-body of-{shown.tab}")
    return [head, body]


def _above(name: str, text: Any, *tools: Any) -> html.Div:
    parts = [html.P(text, className="words muted"), *tools, word_filter(name, "Filter")]
    return html.Div(parts, className="above-table")


def _findings(
    name: str, shown: Shown, hits: pd.DataFrame, text: "pd.Series[str]", first: list[dict[str, Any]]
) -> list[Any]:
    own = opened_by({"condition": shown.view.condition and shown.condition.name})
    kind = "axis" if "axis" in hits else "term"
    pairs = zip(hits[kind].tolist(), hits["direction"].tolist(), strict=True)
    rows = hits.assign(
        query=np.array([own | {kind: key, "direction": side} for key, side in pairs]),
        key=hits.index.astype(str) + hits["direction"],
        words=(text + " " + hits["direction"] + " " + hits["symbols"]).str.lower(),
        symbols=hits["symbols"].str.replace(
            rf"^((?:\S+ ){{{_SHOWN_GENES}}}).*", r"\1…", regex=True
        ),
    )
    side = column("direction", "Side", width=62, cellRenderer="SideCell", tip="list_side")
    columns = [
        *first,
        *[side] * ("" not in shown.condition.sides),
        number("q", "q", 54, "p-value", tip="list_q"),
        number("genes", "Genes", 48, tip="list_genes"),
        number("size", "Of", 36, tip="list_size"),
        words("symbols", "Behind it", flex=0.7, width=56, tip="list_genes"),
    ]
    finding = shown.finding
    key = "" if finding is None else f"{finding.name}{finding['direction']}"
    return [clickable_grid(name, rows, columns, getRowId="params.data.key"), open_row(name, key)]


def _axes(shown: Shown) -> list[Any]:
    first = [column("axis", "Axis", width=42), words("label", "Label", flex=1.2, width=110)]
    count = f"{plural(len(shown.hits), 'hit')} at q ≤ {HIT_Q}"
    return [
        _above("hit-table", count),
        *_findings("hit-table", shown, shown.hits, shown.hits["label"], first),
    ]


def _sets(shown: Shown) -> list[Any]:
    """Show each group's best set, and under the open one the others."""
    terms, finding = shown.terms, shown.finding
    groups = terms.groupby(["group", "direction"], sort=False)
    is_leader = (terms["group"] == terms.index).to_numpy(bool)
    is_open = np.zeros(len(terms), bool)
    if finding is not None and shown.view.term and pd.notna(finding["group"]):
        is_open = (terms["group"] == finding["group"]) & (
            terms["direction"] == finding["direction"]
        )
    names = terms["name"].map(sentence_case).astype("str")
    text = names + " " + terms["source"] + " " + terms["term"]
    # A filter finds a group by any of its sets.
    text = text.groupby(groups.ngroup().to_numpy()).transform(" ".join).where(is_leader, text)
    rows = terms.assign(
        name=names,
        text=text,
        folded=np.where(is_leader, groups["q"].transform("size") - 1, -1),
        is_open=is_open,
    ).iloc[np.lexsort((~is_leader, groups.ngroup().to_numpy()))]
    rows = rows[(rows["folded"] >= 0) | rows["is_open"]]
    first = [
        words(
            "name", "Gene set", flex=1.6, width=110, cellRenderer="FoldedCell", tip="list_folded"
        ),
        column("source", "Source", width=70, tooltipField="source"),
        *(column(field, "", hide=True) for field in ("folded", "is_open")),
    ]
    count = f"{plural(len(terms), 'hit')} at q ≤ {HIT_Q}"
    count += f", folded into {plural(int(is_leader.sum()), 'row')}" * bool(len(terms))
    return [_above("set-table", count), *_findings("set-table", shown, rows, rows["text"], first)]


def _candidates(shown: Shown) -> list[Any]:
    found, place = shown.found, shown.place
    condition, side = found.side(shown.condition.name, shown.view.direction)
    rows = found.candidates_of(condition, side)
    near = ("shares partners with " + rows["shares_partners_with"]).where(
        rows["shares_partners_with"] != "", ""
    )
    rows = rows.assign(
        link=[link("gene", run=place.run, gene=gene) for gene in rows["gene"]],
        partners=rows["partners"].where(rows["partners"] != "", near),
        words=(rows["symbol"] + " " + rows["partners"] + " " + rows["label"]).str.lower(),
    )
    columns = [
        column("symbol", "Gene", width=86, tooltipField="name", cellClass="strong"),
        column("name", "", hide=True),
        number("score", "Score", 52, ".3f", tip="list_score"),
        *[number("value", "Value", 52, ".2f", tip="list_value")]
        * bool(rows["value"].notna().any()),
        words("partners", "Its partners on the list"),
        words("label", "Its axis", tip="list_axis"),
    ]
    text = found.recovery(condition.name, side).in_words
    if condition.listed is None:
        count = len(found.seeds(condition, side))
        text = f"The list is the {count} network genes that lie furthest {side}. {text}"
    sides = {own: capitalised(own) for own in condition.sides}
    tools = [switch(sides, side, {own: place.link(direction=own) for own in sides})] * (
        len(sides) > 1
    )
    return [
        _above("candidate-table", text, *tools),
        clickable_grid("candidate-table", rows, columns),
    ]


def _entries(shown: Shown) -> list[Any]:
    entries = shown.found.entries
    is_exact = entries["how"].isin([BY_SYMBOL, BY_ID])
    rows = entries.iloc[np.lexsort((is_exact, is_exact & entries["used"]))]
    where = pd.Series(np.where(rows["in_network"], "yes", "in gene sets only"), rows.index)
    rows = rows.assign(
        use=where.where(rows["used"], "no: " + rows["reason"]), unsupported=~rows["used"]
    )
    rows["words"] = rows["entry"].str.cat(rows[["symbol", "how", "use"]], sep=" ").str.lower()
    columns = [
        words("entry", "Entry", flex=0.7),
        words("symbol", "Gene", flex=0.6),
        words("how", "How it matched", flex=1.2),
        words("use", "Used"),
    ]
    fields = ["entry", "symbol", "how", "use", "words", "unsupported"]
    text = "Inexact matches and entries that were left out come first."
    return [_above("entry-table", text), grid("entry-table", rows[fields], columns)]
