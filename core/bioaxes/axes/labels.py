"""A name for each axis that is true of its members, and that no other axis has.

In the order of preference, and with the label that each gives:

- a set that fits the members as a whole: "Mediator complex";
- a complex that holds most of them: "Cytosolic ribosome: RPS16, RPS23, RPS9, …";
- a complex that they hold: "Mre11 complex with MSH2, MSH6, BLM, …";
- their family: "COMMD family";
- a place or an activity that most of them share: "Centrosome: PCM1, OFD1, NIN, …";
- their leading genes: "TESK2, DENND1A, RTKN, …".

An axis whose label a better fit has taken gets its leading genes after it.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Sparse, row_members, row_sizes
from bioaxes.axes.members import ranked_members
from bioaxes.data.naming_sets import NamingSets
from bioaxes.wording import sentence_case

FAMILY, LEADING_GENES = "gene family", "leading genes"
"""The sources of labels that claim no function."""
WHOLE, PART, HOLDER, SHARER = range(4)
"""How an axis relates to a set: the first three and the fifth case above."""
FEWEST_SHARED, FEWEST_IN_A_PROCESS = 3, 5
FAMILY_SHARE, SHOWN_GENES = 0.6, 3

_PREFERENCES = {"GO CC": 1.0, "GO MF": 0.95, "GO BP": 0.9}
_COMPLEXES, _OTHER_SOURCES = 1.4, 0.85
INDIRECT = (
    r"(?i)regulat(?:ion of|es|ed)|response to|development|morphogenesis|differentiation|binding$|"
    r"^sumoylation of|mediated events|involved in"
)
"""Such terms tell what a machine affects or meets, not what it is."""
DISEASE = (
    r"(?i)defective|mutant|variant|disease|infection|\btox|cancer|\bvir(?:al|us)|\bhost\b|sars|"
    r"\bhiv|hcmv|influenza|\bloss of|\b(?:vp[ur]|vif|nef|rev|tat|ns[12])\b"
)
"""Pathways of a disease reuse the cell's machines, and would rename them."""
_SHORT_NAME = 45
_NO_FAMILY = r"(?i)fam|tmem|ccdc|kiaa|loc|linc|wdr|rnf|lrrc|ankrd|ttc|prr|stk|rgd|sp[abc]+"
"""Stems of placeholders, locus tags and common folds, whose genes need not be related."""

Fit = dict[Hashable, Any]


class Label(NamedTuple):
    label: str
    label_source: str
    label_term: str
    label_genes: int
    """How many members it is true of."""


def name_axes(
    membership: Sparse, naming: NamingSets, symbols: Array, is_supported: Array
) -> pd.DataFrame:
    """Return each axis's `Label`, as a table. Only a supported axis is named after a set."""
    fits = _best_fits(membership, naming)
    fit_of = {fit["axis"]: fit for fit in fits[is_supported[fits["axis"]]].to_dict("records")}
    labels, taken = {}, set[str]()
    for axis in dict.fromkeys([*fit_of, *range(membership.shape[0])]):
        rows, fit = ranked_members(membership, axis), fit_of.get(axis)
        in_set = np.isin(rows, row_members(naming.genes, fit["set"]) if fit else [])
        possible = _labels(fit, symbols[rows], in_set, axis)
        labels[axis] = next(label for label in possible if label.label.lower() not in taken)
        taken.add(labels[axis].label.lower())
    return pd.DataFrame([labels[axis] for axis in sorted(labels)])


def _best_fits(membership: Sparse, naming: NamingSets) -> pd.DataFrame:
    """Return the set that names each axis best, and their relation. The best of all come first."""
    shared = (membership.astype(bool).astype(np.int32) @ naming.genes.T).tocoo()
    fits = pd.DataFrame({"axis": shared.row, "set": shared.col, "shared": shared.data})
    fits = fits[fits["shared"] >= FEWEST_SHARED].join(naming.sets, on="set")
    count, names, is_complex = fits["shared"], fits["name"], fits["is_complex"]
    members, sizes = row_sizes(membership)[fits["axis"]], row_sizes(naming.genes)[fits["set"]]
    coverage, recall, f1 = count / members, count / sizes, 2 * count / (members + sizes)

    is_direct = is_complex | ~names.str.contains(INDIRECT)
    needed_f1 = np.select([is_complex, is_direct & (count > FEWEST_SHARED)], [0.4, 0.5], 0.75)
    # Among thousands of processes and pathways, some small one fits a few genes by accident.
    needed_f1[fits["source"].isin(["GO BP", "Reactome"]) & (count < FEWEST_IN_A_PROCESS)] = np.inf
    largest_shared = fits["source"].map({"GO CC": 700, "GO MF": 200}).fillna(0)
    relations = {
        WHOLE: (coverage >= np.where(is_complex, 0.5, 0.6)) & (f1 >= needed_f1),
        PART: is_complex & (coverage >= 0.7) & (sizes <= 200),
        HOLDER: is_complex & (coverage >= 0.35) & (recall >= 0.6),
        SHARER: is_direct
        & (coverage >= 0.7)
        & (count > FEWEST_SHARED + sizes / 200)
        & (sizes <= largest_shared),
    }
    relation = np.select(list(relations.values()), list(relations), -1)
    preference = (
        fits["source"].map(_PREFERENCES).fillna(_OTHER_SOURCES).mask(is_complex, _COMPLEXES)
    )
    brevity = (_SHORT_NAME / np.maximum(names.str.len(), _SHORT_NAME)) ** 0.25
    merit = f1 * np.sqrt(coverage) * preference * brevity * np.where(is_direct, 1, 0.7)
    fits = fits.assign(relation=relation, merit=merit.round(6), is_last=relation == SHARER)
    is_disease = names.str.contains(DISEASE) & ~fits["source"].isin(["GO CC", "GO MF"])
    # Of terms that fit alike, the deepest says most: mitochondrial, not organellar, ribosome.
    fits = fits[(relation >= 0) & ~is_disease].sort_values(
        ["is_last", "merit", "depth", "set", "axis"],
        ascending=[True, False, False, True, True],
        kind="stable",
    )
    best: pd.DataFrame = fits.drop_duplicates("axis")
    return best


def _labels(fit: Fit | None, genes: Array, in_set: Array, axis: int) -> Iterator[Label]:
    """Yield an axis's possible labels, the most telling first. The last can only be its own."""
    start, joint, shown = _family(genes), ": ", genes
    if fit and not (start and fit["relation"] == SHARER):
        start = Label(sentence_case(fit["name"]), fit["source"], fit["term"], fit["shared"])
        if fit["relation"] == WHOLE:
            yield start
        elif fit["relation"] == HOLDER:
            joint, shown = " with ", genes[~in_set]
    elif start:
        yield start
    for count in range(SHOWN_GENES, 2 * SHOWN_GENES):
        leading = ", ".join(shown[:count]) + (", …" if len(shown) > count else "")
        last = Label(leading, LEADING_GENES, "", min(count, len(shown)))
        last = start._replace(label=f"{start.label}{joint}{leading}") if start else last
        yield last
    yield last._replace(label=f"{last.label} (axis {axis})")


def _family(genes: Array) -> Label | None:
    """Name genes such as COMMD1 and COMMD4 by their stem, if most of them have it."""
    stems = Counter(found[0] for gene in genes if (found := re.match(r"[A-Za-z]{3,}(?=\d)", gene)))
    for stem, count in stems.most_common(1):
        is_most = count >= max(FAMILY_SHARE * len(genes), FEWEST_SHARED)
        if is_most and not re.fullmatch(_NO_FAMILY, stem):
            return Label(f"{stem} family", FAMILY, "", count)
    return None
