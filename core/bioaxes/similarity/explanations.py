"""The terms behind two genes' score."""

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, incidence, row_members
from bioaxes.similarity.common_functions import shared
from bioaxes.similarity.model import Model
from bioaxes.similarity.scoring import Scorer
from bioaxes.similarity.settings import SET_MEASURES


def explain(scorer: Scorer, first: int, second: int) -> pd.DataFrame:
    """Return the terms behind a score, with their `aspect` and a `value`.

    For deepSimDEF that is how far the output falls without the term; for a term measure, the
    similarity of a term and its best match, with their common ancestor's `information`; for simGIC
    and simUI, a shared term's information. The terms of the leading `shared` function come first.
    """
    table = contributions(scorer, first, second)
    functions = shared(scorer, first, second)
    rows = pd.Index(scorer.corpus.terms["term"]).get_indexer
    above, leading = scorer.genes.measures.hierarchy.ancestors, rows(pd.Index(functions["term"]))
    is_below = np.ones((len(table), len(functions) + 1), bool)  # The last column is for the rest.
    for column in table.columns.intersection(["term", "other_term"]):
        is_below[:, :-1] &= above[rows(pd.Index(table[column]))][:, leading].toarray()
    place = is_below.argmax(axis=1)
    table = table.assign(shared=pd.array([*functions["name"], ""], "str")[place])
    is_of_one = table["gene"] != "both" if scorer.model else np.zeros(len(table), bool)
    return table.iloc[np.lexsort((is_of_one, place))].reset_index(drop=True)


def contributions(scorer: Scorer, first: int, second: int) -> pd.DataFrame:
    """Return the rows of `explain`, with those first that matter most to the score."""
    if scorer.model:
        table = _effects(scorer, scorer.model, first, second)
    else:
        of_aspect = _lowest_shared if scorer.measure in SET_MEASURES else _best_matches
        table = pd.concat(of_aspect(scorer, aspect, first, second) for aspect in scorer.aspects)
    # Many matches are perfect, and the more specific ones say more.
    weight = table["value"].abs() if scorer.model else table["information"]
    order = np.lexsort((-table["value"], -weight))
    return table.iloc[order].reset_index(drop=True)


def _named(scorer: Scorer, terms: Array) -> pd.DataFrame:
    table = scorer.corpus.terms[["aspect", "term", "name"]].iloc[terms].reset_index(drop=True)
    return table.assign(information=scorer.genes.measures.information[terms])


def _effects(scorer: Scorer, model: Model, first: int, second: int) -> pd.DataFrame:
    """Take each term away from whichever genes have it, and score the pair again."""
    genes, symbols = scorer.genes, scorer.corpus.symbols
    both = genes.direct[[first, second]].toarray() & np.isin(genes.aspects, scorer.aspects)
    terms = np.flatnonzero(both.any(axis=0))
    kept = ~np.eye(len(terms) + 1, len(terms), dtype=bool)  # The last row keeps all.
    rows, columns = np.nonzero(np.vstack([kept & own for own in both[:, terms]]))
    variants = genes.with_rows(incidence(rows, terms[columns], (2 * len(kept), both.shape[1])))
    outputs = model.outputs(variants, np.arange(len(kept)), np.arange(len(kept)) + len(kept))
    owners = np.where(both[0, terms], symbols[first], symbols[second])
    return _named(scorer, terms).assign(
        gene=np.where(both[:, terms].all(axis=0), "both", owners),
        value=(outputs[-1] - outputs[:-1]) * model.design.scale,
    )


def _lowest_shared(scorer: Scorer, aspect: str, first: int, second: int) -> pd.DataFrame:
    """List the shared terms and ancestors that are above no other shared one."""
    above = scorer.genes.propagated[aspect]
    common = np.intersect1d(row_members(above, first), row_members(above, second))
    lowest = np.setdiff1d(common, scorer.genes.measures.hierarchy.parents[common].indices)
    table = _named(scorer, lowest)
    return table.assign(value=table["information"])


def _best_matches(scorer: Scorer, aspect: str, first: int, second: int) -> pd.DataFrame:
    measures, terms = scorer.genes.measures, scorer.corpus.terms
    own, other = (row_members(scorer.genes.by_aspect[aspect], gene) for gene in (first, second))
    cells, values = np.empty((2, 0), int), np.empty((0, 0))
    if len(own) and len(other):
        values = measures.matrix(scorer.measure, own, other)
        # Among equals, a term's best match is itself.
        ranked = values + 1e-5 * (own[:, None] == other)
        across = np.arange(len(own)), ranked.argmax(axis=1)
        cells = np.unique(
            np.hstack([across, (ranked.argmax(axis=0), np.arange(len(other)))]), axis=1
        )
    own, other = own[cells[0]], other[cells[1]]
    common = list(map(measures.best_ancestor, own.tolist(), other.tolist()))
    return _named(scorer, own).assign(
        other_term=terms["term"].array[other],
        other_name=terms["name"].array[other],
        common_ancestor=pd.array(
            ["" if at is None else terms["name"].iat[at] for at in common], "str"
        ),
        information=np.array([0 if at is None else measures.information[at] for at in common]),
        value=values[cells[0], cells[1]],
    )
