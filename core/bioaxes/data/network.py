"""The network that is embedded: one connected, undirected graph of genes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from bioaxes.arrays import Array, Sparse, incidence
from bioaxes.data.genes import Gene, GeneIndex
from bioaxes.data.report import FileReport
from bioaxes.errors import InputError

MAX_GENES = 100_000


@dataclass(frozen=True)
class Network:
    genes: pd.DataFrame
    """Columns gene (as the user's file names it), symbol, name, entrez and synonyms."""
    adjacency: Sparse
    numbers: Array
    """Each gene's number in the GeneIndex."""


def build_network(pairs: pd.DataFrame, index: GeneIndex, report: FileReport) -> Network:
    """Join each gene's names, drop loops and repeats, and keep the largest connected part.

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

    kept = _largest_part(upper, [name_of[number] for number in ordered], report)
    if len(kept) > MAX_GENES:
        raise _too_many(report, len(kept))
    upper, kept_numbers = upper[kept][:, kept], np.array(ordered)[kept]
    genes = pd.DataFrame(
        [_describe(index, number, name_of[number]) for number in kept_numbers.tolist()],
        columns=["gene", "symbol", "name", "entrez", "synonyms"],
    )
    return Network(genes, (upper + upper.T).tocsr(), kept_numbers)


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


def _largest_part(upper: Sparse, names: list[str], report: FileReport) -> Array:
    parts, part_of = connected_components(upper, directed=False)
    inside = part_of == np.bincount(part_of).argmax()
    if inside.sum() < 3:
        raise InputError(
            report.file,
            "no three genes are connected to each other. Check that its columns hold genes, "
            "both named the same way.",
            field="network",
        )
    outside = np.flatnonzero(~inside)
    reason = f"outside the largest of {parts:,} connected parts"
    report.drop(reason, len(outside), (names[row] for row in outside), "genes")
    report.drop("joins genes outside the largest part", upper[outside].nnz)
    return np.flatnonzero(inside)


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
