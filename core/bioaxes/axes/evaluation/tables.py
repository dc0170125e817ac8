"""An evaluation as tables."""

import pandas as pd

from bioaxes.axes.evaluation_result import Evaluation


def evaluation_tables(result: Evaluation) -> dict[str, pd.DataFrame]:
    tables = {name: pd.json_normalize(rows, sep="_") for name, rows in result.model_dump().items()}
    contrasts = [
        f"{genes}_{part}" for genes in ("real", "shuffled") for part in ("value", "reference", "p")
    ]
    return {
        "measures": tables.pop("measures").reindex(columns=["name", "against", *contrasts])
    } | tables
