"""An evaluation as tables."""

import pandas as pd

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.evaluation.complexes import LEAST_F1
from bioaxes.axes.evaluation.verdicts import recovered_counts, verdicts, why_no_recovery
from bioaxes.axes.evaluation_result import RECOVERY_METHODS, Evaluation, Recovery
from bioaxes.errors import SettingError

NOT_EVALUATED = "This run has not been evaluated yet."
RECOVERED_BY = "neither", "Leiden only", "axes only", "both"


def evaluation_of(atlas: Atlas) -> Evaluation:
    if atlas.evaluation is None:
        raise SettingError(f"{NOT_EVALUATED} Run: bioaxes evaluate {atlas.record.id}")
    return atlas.evaluation


def evaluation_tables(atlas: Atlas) -> dict[str, pd.DataFrame]:
    result = evaluation_of(atlas)
    plain = result.model_dump(include={"groupings", "correlations", "degrees"})
    tables = {"measures": measure_table(result), "verdicts": verdict_table(atlas)}
    tables |= {name: pd.DataFrame(rows) for name, rows in plain.items()}
    return tables | (complex_tables(atlas) if result.recovery else {})


def measure_table(result: Evaluation) -> pd.DataFrame:
    table = pd.json_normalize([row.model_dump() for row in result.measures], sep="_")
    table["better"] = table["higher_is_better"].map({True: "higher", False: "lower"})
    table["verdict"] = [row.verdict for row in result.measures]
    sides = "real", "shuffled"
    numbers = [f"{genes}_{part}" for genes in sides for part in ("value", "reference", "p")]
    counts = [f"{genes}_axes" for genes in sides]
    table = table.reindex(columns=["name", "against", *numbers, "better", "verdict", "p", *counts])
    return table.astype(dict.fromkeys([*numbers, "p"], "float") | dict.fromkeys(counts, "Int64"))


def verdict_table(atlas: Atlas) -> pd.DataFrame:
    rows = [
        (found.topic, found.favourable, found.headline, found.evidence)
        for found in verdicts(atlas, evaluation_of(atlas))
    ]
    return pd.DataFrame(rows, columns=["topic", "favourable", "verdict", "evidence"])


def complex_tables(atlas: Atlas) -> dict[str, pd.DataFrame]:
    """Return each complex with its F1 by each method, and each method with its count."""
    result = evaluation_of(atlas)
    if (recovery := result.recovery) is None:
        raise SettingError(why_no_recovery(result))
    table = pd.DataFrame([row.model_dump() for row in recovery.complexes]).astype({"axis": "Int64"})
    table = table.join(atlas.axes[["label", "members"]].astype({"members": "Int64"}), on="axis")
    for name, modules in recovery.methods.items():
        table[f"f1_{name}"] = modules.f1
    by_axes = table["f1_axes"] >= LEAST_F1
    by_leiden = table[["f1_weighted", "f1_plain"]].max(axis=1) >= LEAST_F1
    table["recovered_by"] = [RECOVERED_BY[kind] for kind in 2 * by_axes + by_leiden]
    table = table.sort_values("f1_axes", ascending=False, kind="stable", ignore_index=True)
    return {"complexes": table, "recovery": recovery_table(recovery)}


def recovery_table(recovery: Recovery) -> pd.DataFrame:
    counts = recovered_counts(recovery)
    rows = [
        (RECOVERY_METHODS[name], counts[name], len(modules.f1), modules.count, modules.resolution)
        for name, modules in recovery.methods.items()
    ]
    table = pd.DataFrame(
        rows, columns=["method", "recovered", "complexes", "modules", "resolution"]
    )
    return table.assign(source=recovery.source)
