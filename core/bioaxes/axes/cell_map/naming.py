"""Which terms are true of which axes, and which of them make good names for groups.

A term is true of an axis if it has two or more of the members, and at least half of those that have
any annotation.
"""

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Array, Sparse, dense, entry_rows, row_sizes
from bioaxes.axes.cell_map.places import WHOLE_PLACES
from bioaxes.axes.labels import DISEASE, INDIRECT
from bioaxes.data.naming_sets import NamingSets
from bioaxes.semantics.hypergeometric import log_tail
from bioaxes.wording import sentence_case

TRUE_SHARE, ENRICHED_P = 0.5, 1e-3
FEWEST_AXES, MOST_BROAD = 3, 12
UNSUPPORTED = 0.3
"""How much any other axis counts, against a supported one."""
WIDEST = 0.15
"""A term of a larger share of the genes says too little to be a name."""

_PREFERENCES = {"GO BP": 1.0, "GO CC": 1.0, "GO MF": 0.85, "Reactome": 0.72}
"""A pathway lists the machines that it uses, and would give its own name to the proteasome."""
_VAGUE = (
    r"(?i)component of|component (?:assembly|organization|biogenesis)|protein-containing complex|"
    r"macromolecule|^supramolecular|^polymeric|subcompartment|membrane (?:protein complex|region)|"
    r"^(?:catalytic|transferase) complex|^molecular |^structural molecule|phosph\w+ metabolic|"
    r"compound|substance|side of|organelle|cellular (?:\w+ )*process|organismal|^establishment|"
    r"regulation of \w+$|encapsulating|conformation change|^peptid(?:e metabolic|yl-amino)|phase$|"
    r"protein binding|enzyme regulator|heterocycle|biological|nuclear lumen|endomembrane|"
    r"cell periphery|primary metabolic|^transferase activity|^(?:biosynthetic|catabolic) process|"
    r"^phosphorylation"
)
"""Terms that hold an ontology together, and that nobody would use for a part of the cell."""
_SHORT_NAME = 32


def shares_of(known: Sparse, sets: Sparse) -> Sparse:
    """Return axes × sets: the share of the `known` members, axes × genes, that each set has."""
    shares = (known @ sets.T).tocsr()
    shares.data /= np.maximum(row_sizes(known), 3)[entry_rows(shares)]  # One gene is never half.
    return shares


def known_members(membership: Sparse, naming: NamingSets) -> Sparse:
    is_known = np.bincount(naming.genes.indices, minlength=membership.shape[1]) > 0
    known = sparse.csr_array(membership.astype(bool).multiply(is_known), dtype=np.float64)
    known.eliminate_zeros()
    return known


class NestTerms:
    """What a collection of gene sets says about each nest of axes."""

    def __init__(
        self,
        naming: NamingSets,
        known: Sparse,
        nests: Sparse,
        is_supported: Array,
        *,
        or_enriched: bool = False,
    ) -> None:
        """`or_enriched` is for thin annotations, which seldom reach half of a machine: a term is
        then also true of an axis whose members are enriched for it."""
        self.sets, self.axes = naming.sets, row_sizes(nests)
        shares, members, sizes = (
            shares_of(known, naming.genes),
            row_sizes(known),
            row_sizes(naming.genes),
        )
        self.shares = nests @ shares
        is_true = shares.data >= TRUE_SHARE
        if or_enriched:
            drawn = members[entry_rows(shares)]
            shared = (shares.data * drawn).round().astype(int)
            some = np.flatnonzero(~is_true & (shared > 2))
            log_p = log_tail(shared[some], sizes[shares.indices[some]], drawn[some], known.shape[1])
            is_true[some] = log_p < np.log(ENRICHED_P)
        shares.data = np.maximum(shares.data, TRUE_SHARE) * is_true
        shares.eliminate_zeros()
        self.true_of = (nests @ shares.astype(bool)).tocsc()
        """nests × sets: how many axes each is true of."""
        self.rarity = np.log(known.shape[1] / np.maximum(sizes, 1))
        self.worth = self.rarity * _telling(self.sets) * (sizes <= max(WIDEST * known.shape[1], 50))
        weights = (
            np.where(is_supported, 1, UNSUPPORTED) * (members / max(np.median(members), 1)) ** 0.3
        )
        self.weights = nests @ weights
        fits = nests @ sparse.diags_array(weights) @ shares
        self.fits = fits.multiply(self.true_of.multiply(2 / self.axes[:, None]) > 1).tocsr()

    def cover(self, among: Array, cost: float, *, broadly: bool = False) -> Array:
        """Choose few, specific terms for these nests. Return each nest's term, or -1.

        A nest gains from the chosen term that fits it best, if that is true of most of its axes.
        Each step adds the term that raises the sum of gains most, until none raises it by `cost`,
        which grows with the number of axes. `broadly`, they are few, and need not be specific.
        """
        cost *= self.weights[among & (row_sizes(self.fits) > 0)].sum() ** 0.4
        worth = self.worth * (4 / np.maximum(self.rarity, 1)) ** 0.7 if broadly else self.worth
        fits = (sparse.diags_array(among.astype(float)) @ self.fits).multiply(worth).tocoo()
        useful = np.bincount(fits.col, fits.data, len(self.sets)) > cost
        useful &= np.bincount(fits.col, self.axes[fits.row], len(self.sets)) >= FEWEST_AXES
        rows, columns, gains = (part[useful[fits.col]] for part in (fits.row, fits.col, fits.data))
        terms, columns = np.unique(columns, return_inverse=True)
        best: Array = np.zeros(len(among))
        numbers, table = [-1], [best]
        names = self.sets["name"].str.lower()
        while len(terms) and not (broadly and len(numbers) > MOST_BROAD):
            added = np.bincount(columns, np.maximum(gains - best[rows], 0)).round(6)
            if added.max() <= cost:
                break
            numbers.append(int(terms[added.argmax()]))
            table.append(np.bincount(rows, gains * (columns == added.argmax()), len(among)))
            best = np.maximum(best, table[-1])
            # GO and Reactome have terms of one name, and no two groups may.
            gains = gains * (names.take(terms) != names[numbers[-1]]).to_numpy()[columns]
        term = self._pruned(np.array(numbers), np.column_stack(table).round(6), 0.8 * cost)
        self.worth[names.isin(names[term[term >= 0]])] = 0
        return term

    def _pruned(self, terms: Array, gains: Array, cost: float) -> Array:
        """Drop the terms that later ones have left with too little. The first is -1, and stays."""
        while len(terms) > 1:
            winner, (second, first) = gains.argmax(axis=1), np.sort(gains, kind="stable")[:, -2:].T
            loss = np.bincount(winner, first - second, len(terms)).round(6)
            loss[np.bincount(winner, self.axes, len(terms)) < FEWEST_AXES] = 0
            if loss[weakest := 1 + int(loss[1:].argmin())] > cost:
                break
            terms, gains = np.delete(terms, weakest), np.delete(gains, weakest, axis=1)
        return np.asarray(terms[gains.argmax(axis=1)])

    def count(self, term: int) -> Array:
        """Return how many axes of each nest a term is true of."""
        return dense(self.true_of[:, [term]])[:, 0]

    def describe(self, term: int, chosen: Array) -> dict[str, object]:
        axes = int(self.axes[chosen].sum())
        if term < 0:
            return {"label": "", "term": "", "source": "", "true_of": 0, "axes": axes}
        name, own, source = self.sets[["name", "term", "source"]].iloc[term]
        words = {"label": sentence_case(name), "term": own, "source": source}
        return words | {"true_of": int(self.count(term)[chosen].sum()), "axes": axes}


def _telling(sets: pd.DataFrame) -> Array:
    """Weigh each set as a group's name: short and direct is best."""
    names, sources = sets["name"], sets["source"]
    brevity = (_SHORT_NAME / np.maximum(names.str.len(), _SHORT_NAME)) ** 0.5
    is_disease = names.str.contains(DISEASE) & ~sources.isin(["GO CC", "GO MF"])
    directness = np.where(names.str.contains(INDIRECT), 0.6, 1)
    directness *= np.where(names.str.contains(_VAGUE), 0.3, 1) * ~is_disease
    preference = np.array([_PREFERENCES.get(source, 1) for source in sources.tolist()])
    return np.asarray(preference * brevity * directness * ~sets["term"].isin(WHOLE_PLACES), float)
