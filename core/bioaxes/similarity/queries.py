"""The questions that the lens answers about genes and terms."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, row_sizes
from bioaxes.data.gene_lists import Genes, read_gene_list
from bioaxes.data.genes import AMBIGUOUS, OUTSIDE
from bioaxes.data.ontology import GO_ID
from bioaxes.data.taxa import describe
from bioaxes.errors import SettingError
from bioaxes.row_operations import column_sizes
from bioaxes.semantics.term_measures import clustered
from bioaxes.similarity.corpus import Corpus
from bioaxes.similarity.gene_names import find_rows, why_not_found, with_namesakes
from bioaxes.similarity.genes import over_aspects
from bioaxes.similarity.scoring import Scorer
from bioaxes.similarity.settings import ASPECT_NAMES, COMBINATIONS, SET_MEASURES

if TYPE_CHECKING:
    from bioaxes.axes.atlas import Atlas

MOST_IN_MATRIX = 1000
AXIS_GENES = 30


@dataclass(frozen=True)
class GeneMatrix:
    values: pd.DataFrame
    """genes × genes by symbol, clustered."""
    rows: Array
    """The same genes' rows in the corpus."""
    unknown: list[str]
    unannotated: list[str]
    ambiguous: list[str]
    """Each with the genes that it could mean."""

    def left_out(self, scorer: Scorer) -> dict[str, list[str]]:
        """Return the names that have no row, under each reason that applies."""
        reasons = {
            "Not recognised": self.unknown,
            "Could be several genes": self.ambiguous,
            f"With {scorer.lacking}": self.unannotated,
        }
        return {reason: names for reason, names in reasons.items() if names}


def find_gene(scorer: Scorer, name: str, field: str = "gene") -> int:
    """Return the row of a gene that the method can score."""
    corpus, name = scorer.corpus, name.strip()
    row = int(find_rows(corpus, [name])[0])
    if row < 0:
        problem = why_not_found(corpus, name, row)
    elif not scorer.term_counts[row]:
        problem = f"{corpus.symbols[row]} has {scorer.lacking} in this run, so it has no score."
        problem += " Choose another aspect or evidence." * (row in corpus.annotated)
    else:
        return row
    raise SettingError(problem, field=field)


def every_measure(scorer: Scorer, first: int, second: int) -> pd.DataFrame:
    """Return one pair's classic scores: measure, combine, each aspect, and their mean as all."""
    genes, a, b = scorer.genes, np.array([first]), np.array([second])
    found: dict[tuple[str, str], dict[str, float]] = {}
    for aspect in ASPECT_NAMES:
        for measure in scorer.corpus.term_measures:
            grids = genes.of_grid(measure, aspect, a, b, COMBINATIONS)
            for combine in COMBINATIONS:
                found.setdefault((measure, combine), {})[aspect] = grids[combine].item()
        overlaps = genes.with_rows(genes.direct[[first, second]]).overlaps(aspect, a * 0, a * 0 + 1)
        for measure in SET_MEASURES:
            found.setdefault((measure, ""), {})[aspect] = overlaps[measure].item()
    table = pd.DataFrame(found).T.rename_axis(["measure", "combine"])
    return table.assign(all=over_aspects(list(table[scorer.aspects].to_numpy().T))).reset_index()


def nearest_genes(scorer: Scorer, gene: int) -> pd.DataFrame:
    """Rank all other genes that can be compared with one.

    A model ranks by `lift`, its output above the other gene's usual one, so that hubs do not lead.
    simGIC breaks ties. The genes that are still equal share the better rank, and are `tied`.
    """
    others = np.flatnonzero(scorer.term_counts)
    others = others[others != gene]
    if scorer.model:
        outputs = scorer.outputs(np.full(len(others), gene), others)
        # Rounding leaves genes with the same terms equal, whatever the order of the sums.
        lift = (outputs - scorer.usual_outputs[others]).astype(float).round(4)
        scores, by = {"score": scorer.model.scores(outputs), "lift": lift}, "lift"
    else:
        grids, by = scorer.grid(np.array([gene]), others), "score"
        scores = {name: grid[0] for name, grid in grids.items()}
    table: pd.DataFrame = (
        scorer.corpus.genes[["gene", "symbol", "name"]].iloc[others].assign(**scores)
    )
    table = table.assign(terms=scorer.term_counts[others]).dropna(subset="score")
    overlap, is_equal = np.zeros(len(table)), table[by].duplicated(keep=False).to_numpy()
    equals = table.index.to_numpy()[is_equal]
    overlap[is_equal] = over_aspects(
        [scorer.genes.overlaps(a, 0 * equals + gene, equals)["simgic"] for a in scorer.aspects]
    )
    keys = pd.DataFrame({"score": table[by], "overlap": np.nan_to_num(overlap)})
    keys = keys.sort_values(["score", "overlap"], ascending=False, kind="stable")
    places = np.where(keys.duplicated(), 0, np.arange(1, len(keys) + 1))
    table = table.loc[keys.index].assign(tied=keys.duplicated(keep=False))
    table.insert(0, "rank", np.maximum.accumulate(places))
    return table


def gene_matrix(scorer: Scorer, genes: Genes, most: int = MOST_IN_MATRIX) -> GeneMatrix:
    """Compare each gene of a list with each other."""
    listed, symbols = read_gene_list(genes, scorer.corpus.index), scorer.corpus.symbols
    has_terms = scorer.term_counts[listed.rows] > 0
    rows = np.sort(listed.rows[has_terms])
    if len(rows) > most:
        problem = f"The list has {len(rows):,} genes, and the limit is {most:,}. Shorten it, or "
        raise SettingError(problem + "score its pairs: bioaxes similarity score", field="genes")
    values = scorer.grid(rows, rows)["score"]
    order = clustered(values)
    names = pd.Index(symbols[rows[order]], dtype="str", name="gene")
    matrix = pd.DataFrame(values[np.ix_(order, order)], names, names.rename(None))
    missing = np.array(listed.unrecognised, object)
    codes = find_rows(scorer.corpus, listed.unrecognised)
    return GeneMatrix(
        matrix,
        rows[order],
        unknown=missing[~np.isin(codes, [OUTSIDE, AMBIGUOUS])].tolist(),
        unannotated=[*symbols[listed.rows[~has_terms]], *missing[codes == OUTSIDE]],
        ambiguous=[with_namesakes(scorer.corpus, name) for name in missing[codes == AMBIGUOUS]],
    )


def axis_genes(corpus: Corpus, atlas: "Atlas", axis: int) -> list[str]:
    """Name an axis's leading members, in a way that the corpus knows if it can."""
    atlas.axis(axis)
    own, other = corpus.taxon, atlas.dataset.report.taxon
    if own and other and own != other:
        raise SettingError(
            f"The atlas is of {describe(other)}, and this run of {describe(own)}. Open an atlas "
            "and a Similarity run of one organism.",
            field="atlas",
        )
    genes = atlas.members_of(axis).head(AXIS_GENES)[["entrez", "gene", "symbol"]]
    knows = corpus.index.knows_exactly
    return [next(filter(knows, names), names[-1]) for names in genes.to_numpy().tolist()]


@lru_cache(maxsize=16)
def mean_at_random(scorer: Scorer, genes: int = 60) -> float:
    """Return the mean score among genes drawn at random."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(scorer.term_counts))[:genes]
    return mean_off_diagonal(scorer.grid(rows, rows)["score"])


def mean_off_diagonal(values: Array) -> float:
    return float(pd.Series(values[np.triu_indices(len(values), 1)]).mean())


def find_term(corpus: Corpus, text: str) -> int:
    """Return the row of a term with this ID or name, or else the shortest name with these words."""
    terms, wanted = corpus.terms, text.strip().lower()
    if number := GO_ID.search(wanted):
        fits = terms["term"] == f"GO:{number[1]:0>7}"
    else:
        names = terms["name"].str.lower()
        fits = pd.Series(bool(wanted), terms.index)
        for word in wanted.split()[:30]:
            fits &= names.str.contains(word, regex=False)
        fits = (names == wanted) if (names == wanted).any() else fits
    if not fits.any():
        problem = f"No gene of this run has a term '{text[:60]}'. Give a GO ID, or words of a name."
        raise SettingError(problem, field="term")
    return int(np.flatnonzero(fits)[terms["name"][fits].str.len().argmin()])


def nearest_terms(corpus: Corpus, vectors: Array, term: int) -> pd.DataFrame:
    """Rank the other terms of an aspect by their embeddings' cosine with one term's."""
    genes = corpus.annotations
    others = np.flatnonzero(genes.aspects == genes.aspects[term])
    others = others[others != term]
    lengths = np.linalg.norm(vectors[others], axis=1) * np.linalg.norm(vectors[term])
    table: pd.DataFrame = corpus.terms.iloc[others].assign(
        cosine=vectors[others] @ vectors[term] / np.maximum(lengths, 1e-12),
        lin=genes.measures.matrix("lin", np.array([term]), others)[0],
        genes=genes_with_terms(corpus, str(genes.aspects[term]))[others],
    )
    return table.sort_values("cosine", ascending=False, kind="stable")


def genes_with_terms(corpus: Corpus, aspect: str) -> Array:
    """Count, for each term of an aspect, the genes annotated to it or below it."""
    return column_sizes(corpus.annotations.propagated[aspect])


def term_counts(corpus: Corpus) -> pd.DataFrame:
    """Return the annotated genes, with their numbers of direct terms."""
    counts = {aspect: row_sizes(own) for aspect, own in corpus.annotations.by_aspect.items()}
    return corpus.genes[["gene", "symbol", "name"]].assign(**counts).iloc[corpus.annotated]
