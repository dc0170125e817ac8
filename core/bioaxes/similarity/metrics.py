"""How well scores agree with labels or values."""

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.similarity.settings import JACCARD, MEASURES, MODEL, RIDGE


def best_cutoff(scores: Array, labels: Array) -> float:
    """Return the cut-off with the best F1, halfway between two scores."""
    order = np.argsort(-scores, kind="stable")
    falling, found = scores[order].astype(float), np.cumsum(labels[order])
    f1s = 2 * found / (np.arange(1, len(order) + 1) + found[-1])
    ends = np.flatnonzero(np.diff(falling, append=-np.inf))
    best = ends[f1s[ends].argmax()]
    return float(falling[best : best + 2].mean() if best < len(order) - 1 else -np.inf)


def f1(scores: Array, labels: Array, cutoff: float) -> float:
    called = scores.astype(float) >= cutoff
    return float(2 * labels[called].sum() / (called.sum() + labels.sum()))


def auroc(scores: Array, labels: Array) -> float:
    """Return the chance that a positive outscores a negative, a tie counting half."""
    positives, negatives = labels.sum(), (1 - labels).sum()
    wins = _ranks(scores)[labels == 1].sum() - positives * (positives + 1) / 2
    return float(wins / (positives * negatives))


def pearson(scores: Array, values: Array) -> float:
    """Return the correlation, or NaN for a method that gives all pairs one score."""
    return float(np.corrcoef(scores, values)[0, 1]) if np.ptp(scores) else np.nan


def spearman(scores: Array, values: Array) -> float:
    return pearson(_ranks(scores), _ranks(values))


def summarised(scores: pd.DataFrame) -> pd.DataFrame:
    """Return the columns method, metric, value (the folds' mean), sd, folds and pairs."""
    groups = scores.groupby(["method", "metric"], sort=False, as_index=False)
    return groups.agg(
        value=("value", "mean"),
        sd=("value", "std"),
        folds=("value", "count"),
        pairs=("pairs", "sum"),
    )


def by_method(scores: pd.DataFrame) -> pd.DataFrame:
    """Return methods × metrics, the best by the first metric at the top."""
    metrics = scores["metric"].unique().tolist()
    table = scores.pivot(index="method", columns="metric", values="value")[metrics]
    return pd.DataFrame(table).sort_values(metrics[0], ascending=False, kind="stable")


def leading(values: "pd.Series[float]", most: int) -> list[str]:
    """Name deepSimDEF, the controls, and the best variant of each of the best other measures."""
    ranked = values.sort_values(ascending=False, kind="stable").index
    firsts = ranked[~ranked.str.replace(" .*", "", regex=True).duplicated()]
    always = firsts.isin([MEASURES[MODEL], RIDGE, JACCARD])
    return list(firsts[always | (np.cumsum(~always) <= most - always.sum())])


def _ranks(values: Array) -> Array:
    return pd.Series(values).rank().to_numpy()
