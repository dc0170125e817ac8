"""Bringing the genes of all files together on the network's rows."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.data import taxa
from bioaxes.data.annotations import AnnotationFile
from bioaxes.data.embeddings import read_embedding
from bioaxes.data.gene_tables import GeneTable, read_descriptions
from bioaxes.data.genes import GeneIndex
from bioaxes.data.network import Network, build_network
from bioaxes.data.networks import read_interactions
from bioaxes.data.organism import find_taxon, refuse_other_organism
from bioaxes.data.report import FileReport
from bioaxes.data.settings import ReadSettings
from bioaxes.errors import InputError


@dataclass(frozen=True)
class Matched:
    network: Network
    index: GeneIndex
    rows: pd.DataFrame
    """Annotation rows, with their gene's `position` in the network."""
    taxon: int | None
    taxon_source: str


def match_genes(
    paths: dict[str, Path], settings: ReadSettings, reports: dict[str, FileReport]
) -> Matched:
    found = read_interactions(paths["network"], settings, reports["network"])
    names = pd.Index(pd.concat([found.pairs["a"], found.pairs["b"]]).unique())
    gene_table = GeneTable(paths["genes"], reports["genes"])
    annotation_file = AnnotationFile(paths["annotations"], reports["annotations"])
    if settings.taxon or found.taxon:
        taxon = settings.taxon or found.taxon
        source = "as given" if settings.taxon else "from the network"
    else:
        taxon, source = find_taxon(names, gene_table, annotation_file)

    index = GeneIndex(gene_table.read(taxon))
    index.learn(found.genes)
    annotations = annotation_file.read(
        taxon, settings.evidence, lambda name: name in names or index.find(name)[0] >= 0
    )
    annotated = pd.Index(annotations.rows["gene"].unique())
    index.learn(annotations.genes)
    if taxon and not found.taxon:
        refuse_other_organism(names, taxon, index, gene_table, reports["network"])
    if taxon and "taxon" not in annotation_file.columns:
        refuse_other_organism(annotated, taxon, index, gene_table, reports["annotations"])

    network = build_network(found.pairs, index, reports["network"])
    report = reports["annotations"]
    positions = _positions(annotated.tolist(), network, index, report)
    rows = annotations.rows
    rows = rows.assign(position=positions[annotated.get_indexer(pd.Index(rows["gene"]))])
    rows = report.without(rows, rows["position"] < 0, "the gene is not in the network", "gene")
    if rows.empty:
        raise _nothing_matches(report, annotated, network, taxon)
    return Matched(network, index, rows, taxon, source)


def match_descriptions(path: Path, matched: Matched, report: FileReport) -> "pd.Series[str]":
    rows = read_descriptions(path, report)
    find = matched.index.find
    names = [
        symbol if symbol and find(gene)[0] < 0 else gene
        for gene, symbol in zip(rows["gene"].tolist(), rows["symbol"].tolist(), strict=True)
    ]
    rows = rows.assign(position=_positions(names, matched.network, matched.index, report))
    rows = report.without(rows, rows["position"] < 0, "the gene is not in the network", "gene")
    if rows.empty:
        raise InputError(
            path.name,
            "it describes none of the network's genes. Give descriptions of the same organism.",
            field="descriptions",
        )
    rows = report.without(rows, rows["position"].duplicated(), "describes a gene again", "gene")
    return rows.set_index("position")["text"].reindex(matched.network.genes.index, fill_value="")


def match_vectors(path: Path, matched: Matched, report: FileReport) -> Array:
    """Put an outside embedding in the network's order. Genes that it lacks get zeros."""
    names, vectors = read_embedding(path, report)
    numbers = pd.RangeIndex(1, len(names) + 1, name="vector")
    rows = pd.DataFrame({"gene": names}, index=numbers)
    rows["position"] = _positions(names, matched.network, matched.index, report)
    rows = report.without(rows, rows["position"] < 0, "the gene is not in the network", "gene")
    rows = report.without(rows, rows["position"].duplicated(), "embeds a gene again", "gene")
    genes = matched.network.genes["gene"]
    lacking = genes.drop(rows["position"])
    if 2 * len(lacking) > len(genes):
        raise InputError(
            path.name,
            f"it embeds only {len(rows):,} of the network's {len(genes):,} genes (it names "
            f"{', '.join(names[:3])}; the network, {', '.join(lacking[:3])}). Give this network's "
            "embedding, with each gene's name in its row.",
            field="embedding",
        )
    report.note("in the network but not here, so on no axis", len(lacking), lacking, "genes")
    ordered = np.zeros((len(genes), vectors.shape[1]), np.float32)
    ordered[rows["position"]] = vectors[rows.index - 1]
    return ordered


def _positions(names: list[str], network: Network, index: GeneIndex, report: FileReport) -> Array:
    """Return each name's row in the network, or -1."""
    return pd.Index(network.numbers).get_indexer(pd.Index(index.resolve(names, report)))


def _nothing_matches(
    report: FileReport, annotated: "pd.Index[str]", network: Network, taxon: int | None
) -> InputError:
    if annotated.empty:
        reasons = "; ".join(f"{entry.count:,} {entry.reason}" for entry in report.dropped)
        problem = f"no annotation is left ({reasons}). Try --evidence all, or another file."
    else:
        genes = f"{taxa.describe(taxon)} genes" if taxon else "genes"
        problem = (
            f"none of its {genes} (such as {', '.join(annotated[:3])}) is in the "
            f"network (such as {', '.join(network.genes['gene'][:3])}). Give annotations of the "
            "same organism, or a gene table (--genes) that links the two kinds of ID."
        )
    return InputError(report.file, problem, field="annotations")
