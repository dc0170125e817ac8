"""From test results to the tables that say what each axis means."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Arrays, Sparse, row_members, row_sizes, unpack
from bioaxes.axes import support
from bioaxes.axes.cell_map.grouping import group_axes
from bioaxes.axes.cell_map.layout import LAYOUT_FILE, lay_out
from bioaxes.axes.conservation import conservation_class
from bioaxes.axes.labels import FAMILY, LEADING_GENES, name_axes
from bioaxes.axes.members import MEMBERS_FILE, member_columns, own_genes
from bioaxes.axes.settings import AxesSettings
from bioaxes.axes.stability_result import REFITS_FILE
from bioaxes.bundle import Bundle, Files, encode
from bioaxes.data.dataset import Dataset
from bioaxes.semantics.hypergeometric import log_tail
from bioaxes.semantics.keywords import keywords
from bioaxes.semantics.lin import Measure, jaccard, lin, mean_over_pairs
from bioaxes.semantics.term_measures import clustered
from bioaxes.statistics import from_log

GENE_KEYWORDS = 20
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


def interpret(dataset: Dataset, stages: Bundle, settings: AxesSettings) -> Files:
    """Attach the significant terms, and describe every axis."""
    tested, geometry = stages.arrays("association.npz"), stages.arrays("geometry.npz")
    membership = unpack("members", stages.arrays(MEMBERS_FILE))
    own, count = own_genes(membership, geometry["axis"], settings.method), membership.shape[0]
    terms, overlap_log_p = _terms(dataset, tested, own, settings.threshold)
    genes = pd.DataFrame(
        {
            "axis": _or_missing(geometry["axis"]),
            "loading": geometry["loading"],
            "partners": row_sizes(dataset.adjacency),
        }
    )
    terms_of = _rows_by_axis(terms["axis"], overlap_log_p, count)
    genes_of = [row_members(own, axis) for axis in range(count)]

    axes = _judged_and_named(dataset, stages, membership)
    axes["terms"] = [len(rows) for rows in terms_of]
    axes["genes"] = np.bincount(geometry["axis"][geometry["axis"] >= 0], minlength=count)
    words = _keywords(dataset, terms_of, genes_of)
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
    axes = axes.sort_values(["support_q", "support_p"], kind="stable")
    groups = group_axes(dataset, membership, axes)
    axes["theme"] = _or_missing(groups.theme[axes.index])

    return encode(
        {
            **groups.files(),
            LAYOUT_FILE: lay_out(dataset.adjacency, membership, axes, groups),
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


def _terms(
    dataset: Dataset, tested: Arrays, own: Sparse, threshold: float
) -> tuple[pd.DataFrame, Array]:
    """Also return ln of each term's overlap_p, which orders them where that is too small."""
    sizes = row_sizes(dataset.term_genes)
    shared = dataset.term_genes.multiply(own[tested["axis"]]).sum(axis=1)
    log_p = log_tail(shared, sizes, row_sizes(own)[tested["axis"]], own.shape[1]).round(9)
    attached = tested["q"] <= threshold
    degree = (
        dataset.term_taxa.sum(axis=1) if dataset.report.in_ontology else np.full(len(sizes), -1)
    )
    table = pd.DataFrame(
        {
            "axis": _or_missing(np.where(attached, tested["axis"], -1)),
            "p": tested["p"],
            "q": tested["q"],
            "genes": sizes,
            "best_axis": tested["axis"],
            "coordinate": tested["coordinate"],
            "genes_on_axis": shared,
            "overlap_p": from_log(log_p),
            "conservation_degree": _or_missing(degree),
        }
    )
    return table, log_p


def _rows_by_axis(axis: "pd.Series[int]", rank: Array, axes: int) -> list[Array]:
    """List each axis's rows by rising rank."""
    numbers = axis.fillna(axes).to_numpy(int)
    ends = np.cumsum(np.bincount(numbers, minlength=axes))
    return np.split(np.lexsort((rank, numbers)), ends)[:axes]


def _judged_and_named(dataset: Dataset, stages: Bundle, membership: Sparse) -> pd.DataFrame:
    judged, members = (
        stages.arrays(support.SUPPORT_FILE),
        member_columns(membership, dataset.adjacency),
    )
    stability = np.full(len(members), np.nan)
    if REFITS_FILE in stages.files:
        stability = stages.arrays(REFITS_FILE)["cosines"].mean(axis=0)
    verdicts = support.verdicts(judged["q"], members["density"].to_numpy(), stability)
    symbols = dataset.genes["symbol"].to_numpy()
    axes = name_axes(membership, dataset.naming_sets, symbols, verdicts == support.SUPPORTED)
    axes.insert(0, "axis", axes.index)
    axes = axes.assign(support=verdicts, support_q=judged["q"], support_p=from_log(judged["log_p"]))
    return axes.join(members)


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
        "named_axes": int((~axes["label_source"].isin([FAMILY, LEADING_GENES])).sum()),
        "axes_with_genes": int((axes["genes"] > 0).sum()),
        similarity: _finite(pd.Series(coherence).mean()),
        f"{similarity}_random": stages.json("baseline.json")["similarity"],
        "panel_size": len(dataset.taxa),
        "conservation_classes": axes["conservation_class"].value_counts().to_dict(),
    }
