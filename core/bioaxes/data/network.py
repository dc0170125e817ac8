"""The network that is embedded: an undirected graph of genes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from bioaxes.arrays import Array, Sparse, incidence
from bioaxes.data.genes import Gene, GeneIndex
from bioaxes.data.report import FileReport
from bioaxes.errors import InputError

MAX_GENES = 100_000
SMALLEST_PART = 3


@dataclass(frozen=True)
class Network:
    genes: pd.DataFrame
    """Columns gene (as the user's file names it), symbol, name, entrez and synonyms."""
    adjacency: Sparse
    """Symmetric. Boolean, unless weights were given and wanted."""
    numbers: Array
    """Each gene's number in the GeneIndex."""
    genes_outside: int
    """Those of other parts with enough genes, if only the largest part was kept."""


def build_network(
    pairs: pd.DataFrame, index: GeneIndex, report: FileReport, *, whole: bool
) -> Network:
    """Join each gene's names, and drop loops and repeats.

    The `whole` network has its weights, and every part of three genes or more. Otherwise only the
    largest connected part is kept, unweighted, as the published methods need it.
    Genes that the index lacks are added to it, so that annotations can name them the same way.
    """
    codes, distinct = pd.factorize(pd.concat([pairs["a"], pairs["b"]]), sort=True)
    names: list[str] = distinct.tolist()
    if len(names) > 2 * MAX_GENES:
        raise _too_many(report, len(names))
    numbers = _number_all(names, index, report)
    name_of = _preferred_names(names, numbers, index, report)

    # An order that depends on neither the rows' order nor the kind of ID gives one result for all.
    ordered = sorted(name_of, key=lambda number: _sort_key(index.genes[number], name_of[number]))
    ends = pd.Index(ordered).get_indexer(pd.Index(numbers))[codes].reshape(2, -1)
    low, high = ends.min(axis=0), ends.max(axis=0)
    loop = low == high
    repeat = pd.Index(low * len(ordered) + high).duplicated() & ~loop
    report.without(pairs, loop, "a gene with itself", "a", "b")
    report.without(pairs, repeat, "repeats an earlier pair", "a", "b")
    upper = incidence(low[~loop], high[~loop], (len(ordered), len(ordered)))
    if "weight" in pairs:
        uses = "their weights used" if whole else "their weights not used (--method local does)"
        report.note(f"kept, with {uses}", upper.nnz, unit="edges")
        if whole:  # Of a repeated pair, the heaviest counts. Both are in the order of the pairs.
            weights = pairs["weight"][~loop].groupby((low * len(ordered) + high)[~loop]).max()
            upper = upper.sorted_indices().astype(np.float32)
            upper.data[:] = np.maximum(weights / weights.max(), np.finfo(np.float32).tiny)

    kept, outside = _kept_parts(upper, [name_of[number] for number in ordered], report, whole)
    if len(kept) > MAX_GENES:
        raise _too_many(report, len(kept))
    upper, kept_numbers = upper[kept][:, kept], np.array(ordered)[kept]
    genes = pd.DataFrame(
        [_describe(index, number, name_of[number]) for number in kept_numbers.tolist()],
        columns=["gene", "symbol", "name", "entrez", "synonyms"],
    )
    return Network(genes, (upper + upper.T).tocsr(), kept_numbers, outside)


def _number_all(names: list[str], index: GeneIndex, report: FileReport) -> Array:
    numbers = index.resolve(names, report)
    unknown = [name for name, number in zip(names, numbers, strict=True) if number < 0]
    if index.genes:
        report.note("in no gene table, and kept unchanged", len(unknown), unknown)
    numbers[numbers < 0] = index.add_unknown(unknown)
    return numbers


def _preferred_names(
    names: list[str], numbers: Array, index: GeneIndex, report: FileReport
) -> dict[int, str]:
    name_of: dict[int, str] = {}
    for name, number in zip(names, numbers.tolist(), strict=True):
        if number in name_of:
            report.note(
                "joined with another name of the same gene", 1, [f"{name} = {name_of[number]}"]
            )
        if number not in name_of or name == index.genes[number].symbol:
            name_of[number] = name
    return name_of


def _sort_key(gene: Gene, name: str) -> tuple[int, str]:
    key = gene.entrez or gene.symbol or name
    return len(key), key


def _kept_parts(
    upper: Sparse, names: list[str], report: FileReport, whole: bool
) -> tuple[Array, int]:
    """Return the genes to keep, and how many more the whole network would have."""
    parts, part_of = connected_components(upper, directed=False)
    sizes = np.bincount(part_of)
    usable = sizes[part_of] >= SMALLEST_PART
    inside = usable if whole else part_of == sizes.argmax()
    if not usable.any():
        raise InputError(
            report.file,
            "no three genes are connected to each other. Check that its columns hold genes, "
            "both named the same way.",
            field="network",
        )
    outside = np.flatnonzero(~inside)
    reason = f"outside the largest of {parts:,} connected parts"
    joins = "joins genes outside the largest part"
    if whole:
        reason, joins = "connected to fewer than two other genes", "joins a lone pair of genes"
    report.drop(reason, len(outside), (names[row] for row in outside), "genes")
    report.drop(joins, upper[outside].nnz)
    return np.flatnonzero(inside), int(usable.sum() - inside.sum())


def _describe(index: GeneIndex, number: int, name: str) -> tuple[str, ...]:
    gene = index.genes[number]
    # In a later gene list, such a synonym means the other gene, even one outside the network.
    synonyms = (synonym for synonym in gene.synonyms if not index.is_official(synonym))
    others = dict.fromkeys([*synonyms, *gene.ids])
    return name, gene.symbol or name, gene.name, gene.entrez, "|".join(filter(None, others))


def _too_many(report: FileReport, genes: int) -> InputError:
    return InputError(
        report.file,
        f"it names {genes:,} genes, and the limit is {MAX_GENES:,}. Keep one organism's genes.",
        field="network",
    )
