"""A run as tables that are safe to open in a spreadsheet, as gene sets and as graphs."""

import io
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.atomic import staging
from bioaxes.axes.atlas import Atlas
from bioaxes.data.genes import DATE_LIKE
from bioaxes.errors import SettingError
from bioaxes.figures.text import verdict

LONGEST_CELL = 32_767
"""Excel's limit."""

_FORMULA = r"\s*[=+\-@].*"
_NUMBER_LIKE = r"\d+E\d+|0\d+|\d{1,2}[-/]\d{1,2}"
"""Such as the mouse gene 2310009E13."""


def as_tsv(table: pd.DataFrame, *, guard_dates: bool = False) -> bytes:
    """Put an apostrophe before text that a spreadsheet would run, or turn into a date or number."""
    risky = f"{_FORMULA}|{DATE_LIKE}|{_NUMBER_LIKE}" if guard_dates else _FORMULA

    def guarded(texts: "pd.Series[str]") -> "pd.Series[str]":
        return texts.str.replace(f"(?is)^({risky})$", r"'\1", regex=True)

    texts = {str(name): guarded(table[name]) for name in table.select_dtypes(["str"])}
    header = guarded(pd.Series(table.columns, dtype="str")).tolist()
    return (
        table.assign(**texts)
        .to_csv(sep="\t", index=False, header=header, lineterminator="\n", float_format="%.6g")
        .encode()
    )


def as_xlsx(sheets: dict[str, pd.DataFrame]) -> bytes:
    """Write a workbook in which every text is a text cell."""
    import xlsxwriter

    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for column, title in enumerate(table.columns):
                cells = table.iloc[:, column].reset_index(drop=True).dropna()
                sheet.write_string(0, column, str(title), book.add_format({"bold": True}))
                is_text = not pd.api.types.is_numeric_dtype(cells)
                longest = cells.astype(str).str.len().max() if is_text and len(cells) else 0
                sheet.set_column(column, column, min(max(len(str(title)), longest, 8), 50) + 2)
                for row, value in zip(cells.index.tolist(), cells.tolist(), strict=True):
                    if is_text:
                        sheet.write_string(row + 1, column, str(value)[:LONGEST_CELL])
                    else:
                        sheet.write_number(row + 1, column, value)
    return buffer.getvalue()


def tables(atlas: Atlas, axis: int | None = None) -> dict[str, pd.DataFrame]:
    """Return the tables of a run, or of one axis, by name."""
    axes, terms, genes, words = atlas.axes, atlas.terms, atlas.genes, atlas.keywords
    if axis is not None:
        axes, words = axes.loc[[atlas.axis(axis)["axis"]]], words[words["axis"] == axis]
        terms, genes = atlas.terms_of(axis), atlas.genes_of(axis)
    leading = {
        "axes": (axes, ["axis", "label", "support", "support_q"]),
        "terms": (terms, ["term", "axis", "p", "q", "name"]),
        "genes": (genes.drop(columns="synonyms"), ["gene", "axis", "symbol"]),
        "keywords": (words.join(axes[["support", "support_q"]], on="axis"), []),
    }
    return {
        name: table[[*first, *table.columns.drop(first)]]
        for name, (table, first) in leading.items()
    }


def write_tables(atlas: Atlas, folder: Path | str) -> None:
    """Write what `bioaxes run --out` writes. Other files in the folder are left alone."""
    record = atlas.record
    summary = atlas.summary | {"run": record.id, "settings": record.settings}
    summary |= {"inputs": atlas.dataset.report.model_dump()}
    with staging(Path(folder)) as scratch:
        (scratch / "summary.json").write_text(json.dumps(summary, indent=1), "utf-8")
        for name, table in tables(atlas).items():
            (scratch / f"{name}.tsv").write_bytes(as_tsv(table))
        np.save(scratch / "basis.npy", atlas.basis)
        np.save(scratch / "embedding.npy", atlas.embedding)
        for file in list(scratch.iterdir()):
            file.replace(Path(folder) / file.name)


def as_gmt(atlas: Atlas) -> bytes:
    """Write each axis that has genes as a set of symbols, described by its support and label."""
    ranked = atlas.genes.sort_values("loading", ascending=False, kind="stable")
    symbols = ranked.groupby("axis")["symbol"].agg(list).to_dict()
    rows = (
        [f"axis_{axis}", f"{verdict(q)}: {label}", *symbols[axis]]
        for axis, label, q in atlas.axes[["axis", "label", "support_q"]].to_numpy()
        if axis in symbols
    )

    def cell(text: str) -> str:
        return re.sub(f"^({_FORMULA})", r"'\1", " ".join(text.split()))

    return "".join("\t".join(map(cell, row)) + "\n" for row in rows).encode()


def as_graphml(atlas: Atlas, axis: int | None) -> bytes:
    """Write all of an axis's genes and their interactions, for Cytoscape."""
    import networkx as nx

    from bioaxes.axes.subnetwork import subnetwork

    if axis is None:
        raise SettingError("A network shows one axis. Give --axis.", field="axis")
    buffer = io.BytesIO()
    nx.write_graphml(subnetwork(atlas, axis), buffer, named_key_ids=True)
    return buffer.getvalue()
