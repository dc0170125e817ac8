"""A run as plain tables, safe to open in a spreadsheet."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.atomic import staging
from bioaxes.axes.atlas import Atlas


def as_tsv(table: pd.DataFrame) -> bytes:
    """Write a table whose text cells no spreadsheet will run as a formula."""

    def inert(texts: "pd.Series[str]") -> "pd.Series[str]":
        return texts.str.replace(r"^(\s*[=+\-@])", r"'\1", regex=True)

    texts = {str(name): inert(table[name]) for name in table.select_dtypes(["str"])}
    header = inert(pd.Series(table.columns, dtype="str")).tolist()
    return (
        table.assign(**texts)
        .to_csv(sep="\t", index=False, header=header, lineterminator="\n", float_format="%.6g")
        .encode()
    )


def tables(atlas: Atlas) -> dict[str, pd.DataFrame]:
    """Return the run's tables by name, with their leading columns first."""
    leading = {
        "axes": (atlas.axes, ["axis", "label", "support", "support_q"]),
        "terms": (atlas.terms, ["term", "axis", "p", "q", "name"]),
        "genes": (atlas.genes.drop(columns="synonyms"), ["gene", "axis", "symbol"]),
        "keywords": (atlas.keywords.join(atlas.axes[["support", "support_q"]], on="axis"), []),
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
