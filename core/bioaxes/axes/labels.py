"""A short readable name for each axis."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.wording import sentence_case

NEARLY_AS_GOOD = 0.8
SHORT_NAME = 30
MENTIONS_FOR_A_LABEL = 3
_FILLERS = (
    r"\w|associated|clustered|containing|core|coupled|directed|domain|element|family|gene|heavy"
    "|like|major|member|molecule|pathway|pre|predicted|protein|regulating|regulatory|sequence"
    "|similarity|subunit|type|variable|alpha|beta|gamma|delta|epsilon"
)
"""Words of genes' descriptions that say nothing without the words around them."""


def term_label(names: Sequence[str], log_p: Array, sizes: Array) -> str:
    """Choose, among the terms nearly as well supported as the best, a specific and short one."""
    support = log_p / min(log_p.min(), -1e-9)
    length = np.array([max(len(name), SHORT_NAME) for name in names]) / SHORT_NAME
    merit = 2 * support - np.log(sizes) / 4 - 0.6 * length
    name = names[int(np.where(support >= NEARLY_AS_GOOD * support.max(), merit, -np.inf).argmax())]
    return sentence_case(name)


def label_keywords(words: pd.DataFrame) -> "pd.Series[str]":
    """Return, by axis, the best telling keyword that several of its genes' descriptions share."""
    shared = words[(words["source"] == "genes") & (words["count"] >= MENTIONS_FOR_A_LABEL)]
    telling = shared[~shared["keyword"].str.fullmatch(_FILLERS, case=False)]
    return telling.groupby("axis")["keyword"].first()


def gene_label(symbols: Sequence[str], keyword: str = "") -> str:
    """Name an axis after its leading genes and their keyword. That claims no function."""
    named = ", ".join(symbols[:3]) + (", …" if len(symbols) > 3 else "")
    return f"{named} ({keyword})" if keyword else named
