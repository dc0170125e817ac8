"""From test results to the tables that say what each axis means."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Arrays, row_sizes
from bioaxes.axes import support
from bioaxes.axes.conservation import conservation_class
from bioaxes.axes.labels import gene_label, label_keywords, term_label
from bioaxes.axes.settings import AxesSettings
from bioaxes.axes.suggestions import measure_precision
from bioaxes.axes.themes import find_themes
from bioaxes.bundle import Bundle, Files, encode
from bioaxes.data.dataset import Dataset
from bioaxes.semantics.keywords import keywords
from bioaxes.semantics.lin import Measure, jaccard, lin, mean_over_pairs
from bioaxes.semantics.term_measures import clustered
from bioaxes.statistics import from_log

GENE_KEYWORDS = 20
FEW_GENES = 4
LARGEST_HEATMAP = 1000
"""An axis with more terms keeps the similarities of its best-supported ones only."""


def measure(dataset: Dataset, information: str) -> Measure:
    """Return Lin similarity, or gene overlap for sets outside the ontology."""
    if dataset.report.in_ontology:
        return partial(lin, dataset.ancestors, dataset.information(information))
    return partial(jaccard, dataset.term_genes)


def baseline(dataset: Dataset, information: str) -> Files:
    """Measure how alike two terms are at random."""
    mean = mean_over_pairs(measure(dataset, information), len(dataset.terms))
    return encode({"baseline.json": {"similarity": _finite(mean)}})


def suggestion_test(dataset: Dataset, stages: Bundle, seed: int) -> Files:
    embedding = stages.matrix("embedding.parquet")
    measured = measure_precision(dataset.term_genes, dataset.adjacency, embedding, seed=seed)
    return encode({"suggestions.json": measured})


def interpret(dataset: Dataset, stages: Bundle, settings: AxesSettings) -> Files:
    """Attach the significant terms, and describe every axis."""
    tested, geometry = stages.arrays("association.npz"), stages.arrays("geometry.npz")
    terms = _terms(dataset, tested, geometry["axis"], settings.threshold)
    genes = pd.DataFrame(
        {
            "axis": _or_missing(geometry["axis"]),
            "loading": geometry["loading"],
            "partners": row_sizes(dataset.adjacency),
        }
    )
    count = len(geometry["position"])
    terms_of = _rows_by_axis(terms["axis"], tested["overlap_log_p"], count)
    genes_of = _rows_by_axis(genes["axis"], -geometry["loading"], count)

    axes = _support(terms_of, genes_of, tested)
    words = _keywords(dataset, terms_of, genes_of)
    leading = _leading_genes(stages, genes_of)
    labels = _labels(dataset, axes["support"], terms_of, leading, tested, words)
    axes.insert(1, "label", labels)
    for column, source in ("keywords", "terms"), ("gene_keywords", "genes"):
        joined = words[words["source"] == source].groupby("axis")["keyword"].agg(", ".join)
        axes[column] = joined.reindex(axes.index, fill_value="").astype("str")
    similarity = measure(dataset, settings.information)
    coherence, heatmaps = _similarities(similarity, terms_of)
    # Gene overlap is not Lin similarity, so it never goes by that name.
    axes["lin"] = coherence if dataset.report.in_ontology else np.nan
    if not dataset.report.in_ontology:
        axes["gene_overlap"] = coherence
    axes = axes.join(_conservation(dataset, terms_of))
    axes = axes.sort_values(
        ["support_q", "support_p", "genes"], ascending=[True, True, False], kind="stable"
    )
    supported = axes.index[axes["support"] == support.SUPPORTED].to_numpy()
    theme, themes = find_themes(dataset, similarity, supported, labels, terms_of, genes_of)
    axes["theme"] = _or_missing(theme[axes.index])
    return themes | encode(
        {
            "axes.parquet": axes,
            "terms.parquet": terms,
            "genes.parquet": genes,
            "keywords.parquet": words,
            "heatmaps.npz": heatmaps,
            "summary.json": _summary(dataset, stages, axes, coherence),
        }
    )


def _or_missing(axis: Array) -> pd.arrays.IntegerArray:
    return pd.arrays.IntegerArray(axis.astype(np.int64), axis < 0)


def _finite(value: float) -> float | None:
    return None if np.isnan(value) else float(value)


def _terms(dataset: Dataset, tested: Arrays, gene_axis: Array, threshold: float) -> pd.DataFrame:
    members, sizes = dataset.term_genes, row_sizes(dataset.term_genes)
    on_axis = gene_axis[members.indices] == np.repeat(tested["axis"], sizes)
    attached = tested["q"] <= threshold
    degree = (
        dataset.term_taxa.sum(axis=1) if dataset.report.in_ontology else np.full(len(sizes), -1)
    )
    return pd.DataFrame(
        {
            "axis": _or_missing(np.where(attached, tested["axis"], -1)),
            "p": tested["p"],
            "q": tested["q"],
            "genes": sizes,
            "best_axis": tested["axis"],
            "coordinate": tested["coordinate"],
            "genes_on_axis": np.add.reduceat(on_axis.astype(int), members.indptr[:-1]),
            "overlap_p": from_log(tested["overlap_log_p"]),
            "conservation_degree": _or_missing(degree),
        }
    )


def _rows_by_axis(axis: "pd.Series[int]", rank: Array, axes: int) -> list[Array]:
    """List each axis's rows by rising rank."""
    numbers = axis.fillna(axes).to_numpy(int)
    ends = np.cumsum(np.bincount(numbers, minlength=axes))
    return np.split(np.lexsort((rank, numbers)), ends)[:axes]


def _support(terms_of: list[Array], genes_of: list[Array], tested: Arrays) -> pd.DataFrame:
    scores = np.array([tested["overlap_log_p"][t[0]] if len(t) else np.nan for t in terms_of])
    q = support.support_q(scores, tested["chance_log_p"])
    return pd.DataFrame(
        {
            "axis": range(len(q)),
            "support": support.verdicts(q),
            "support_q": q,
            "support_p": from_log(scores),
            "terms": [len(rows) for rows in terms_of],
            "genes": [len(rows) for rows in genes_of],
        }
    )


def _leading_genes(stages: Bundle, genes_of: list[Array]) -> list[Array]:
    """An axis whose genes lie still farther out on a twin axis is named after them all the same."""
    if min(map(len, genes_of)) >= FEW_GENES:
        return genes_of
    basis = stages.matrix("basis.parquet")
    return [
        genes if len(genes) >= FEW_GENES else np.argsort(-basis[:, axis], kind="stable")[:FEW_GENES]
        for axis, genes in enumerate(genes_of)
    ]


def _labels(
    dataset: Dataset,
    verdicts: "pd.Series[str]",
    terms_of: list[Array],
    genes_of: list[Array],
    tested: Arrays,
    words: pd.DataFrame,
) -> list[str]:
    """Only a supported axis is named after a term; any other would suggest a finding."""
    names, symbols = dataset.terms["name"].to_numpy(), dataset.genes["symbol"].to_numpy()
    sizes = row_sizes(dataset.term_genes)
    keyword = label_keywords(words)
    return [
        term_label(names[terms].tolist(), tested["overlap_log_p"][terms], sizes[terms])
        if verdict == support.SUPPORTED
        else gene_label(symbols[genes].tolist(), keyword.get(axis, ""))
        for axis, (verdict, terms, genes) in enumerate(
            zip(verdicts, terms_of, genes_of, strict=True)
        )
    ]


def _keywords(dataset: Dataset, terms_of: list[Array], genes_of: list[Array]) -> pd.DataFrame:
    def documents(texts: Array, rows_of: list[Array]) -> dict[int, Array]:
        return {axis: texts[rows] for axis, rows in enumerate(rows_of) if len(rows)}

    of_terms = keywords(documents(dataset.terms["name"].to_numpy(), terms_of))
    of_genes = keywords(documents(dataset.gene_texts.to_numpy(), genes_of), most=GENE_KEYWORDS)
    return pd.concat([of_terms.assign(source="terms"), of_genes.assign(source="genes")])


def _similarities(similarity: Measure, terms_of: list[Array]) -> tuple[Array, Arrays]:
    """Return each axis's mean pairwise similarity, and its clustered matrix."""
    means, orders, matrices = np.full(len(terms_of), np.nan), [], []
    for axis, terms in enumerate(terms_of):
        shown = terms[:LARGEST_HEATMAP]
        matrix = similarity(shown, shown) if len(shown) > 1 else np.ones((len(shown),) * 2)
        if len(terms) > LARGEST_HEATMAP:
            means[axis] = mean_over_pairs(lambda a, b, t=terms: similarity(t[a], t[b]), len(terms))  # type: ignore[misc]
        elif len(terms) > 1:
            means[axis] = matrix[np.triu_indices(len(terms), 1)].mean(dtype=np.float64)
        order = clustered(matrix)
        orders.append(shown[order])
        matrices.append(matrix[np.ix_(order, order)].ravel())
    return means, {
        "sizes": np.array([len(order) for order in orders]),
        "terms": np.concatenate(orders).astype(np.int32),
        "values": np.concatenate(matrices).astype(np.float32),
    }


def _conservation(dataset: Dataset, terms_of: list[Array]) -> pd.DataFrame:
    found = np.array([dataset.term_taxa[terms].any(axis=0) for terms in terms_of])
    classes, ids = dataset.taxa["taxon_class"].to_numpy(), dataset.taxa["taxon"].to_numpy()
    return pd.DataFrame(
        {
            "conservation_degree": _or_missing(np.where(found.any(axis=1), found.sum(axis=1), -1)),
            "panel_size": len(ids),
            "conservation_class": pd.array([conservation_class(classes[f]) for f in found], "str"),
            "taxa": [" ".join(map(str, ids[row])) for row in found],
        }
    )


def _summary(
    dataset: Dataset, stages: Bundle, axes: pd.DataFrame, coherence: Array
) -> dict[str, Any]:
    report, annotated = dataset.report, int((axes["terms"] > 0).sum())
    similarity = "lin" if report.in_ontology else "gene_overlap"
    return {
        "genes": report.genes,
        "edges": report.edges,
        "terms": report.terms,
        "dimensions": len(axes),
        **stages.json("fit.json"),
        "attached_terms": int(axes["terms"].sum()),
        "terms_pct": float(100 * axes["terms"].sum() / report.terms),
        "annotated_axes": annotated,
        "axes_pct": 100 * annotated / len(axes),
        "supported_axes": int((axes["support"] == support.SUPPORTED).sum()),
        "axes_with_genes": int((axes["genes"] > 0).sum()),
        similarity: _finite(pd.Series(coherence).mean()),
        f"{similarity}_random": stages.json("baseline.json")["similarity"],
        "panel_size": len(dataset.taxa),
        "conservation_classes": axes["conservation_class"].value_counts().to_dict(),
    }
