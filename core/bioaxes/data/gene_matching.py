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
from bioaxes.data.organism import Organism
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
    other_evidence: pd.DataFrame
    """The rows that are not tested for their evidence code. They have no `position`."""


def match_genes(
    paths: dict[str, Path], settings: ReadSettings, reports: dict[str, FileReport], *, whole: bool
) -> Matched:
    found = read_interactions(paths["network"], settings, reports["network"])
    names = pd.Index(pd.concat([found.pairs["a"], found.pairs["b"]]).unique())
    table = GeneTable(paths["genes"], reports["genes"])
    file = AnnotationFile(paths["annotations"], reports["annotations"])
    organism = Organism.of(names, table, file, settings.taxon or found.taxon, found.genes)
    taxon, index = organism.taxon, organism.index
    source = "from the network" if found.taxon and not settings.taxon else organism.source
    _refuse_swapped(found.pairs, file, index, reports["network"])
    rows = organism.read(file, settings.evidence, None if found.taxon else reports["network"])
    annotated = pd.Index(rows["gene"].unique())
    if len(annotated) and taxon:
        _refuse_unknown_ids(names, annotated, organism, reports["network"])

    network = build_network(found.pairs, index, reports["network"], whole=whole)
    report = reports["annotations"]
    rows = on_network(rows, network, index, report)
    if rows.empty:
        raise _nothing_matches(report, annotated, network, taxon)
    untested = pd.concat([rows[["gene", "term"]][:0], *file.other_evidence])
    return Matched(network, index, rows, taxon, source, untested)


def on_network(
    rows: pd.DataFrame, network: Network, index: GeneIndex, report: FileReport
) -> pd.DataFrame:
    """Add the `position` of each row's gene, and drop the rows of genes that have none."""
    codes, names = pd.factorize(rows["gene"])
    rows = rows.assign(position=_positions(names.tolist(), network, index, report)[codes])
    return report.without(rows, rows["position"] < 0, "the gene is not in the network", "gene")


def match_more_annotations(path: Path, matched: Matched, report: FileReport) -> pd.DataFrame:
    index = matched.index
    found = AnnotationFile(path, report).read(matched.taxon, "all", lambda n: index.find(n)[0] >= 0)
    index.learn(found.genes)
    return on_network(found.rows, matched.network, index, report)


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


def _refuse_swapped(
    pairs: pd.DataFrame, file: AnnotationFile, index: GeneIndex, report: FileReport
) -> None:
    """Stop if the network pairs genes with something else, and the annotations genes with genes."""
    if not file.is_free_form:
        return
    sample = file.table.sample(file.start)
    first, second = ({*sample.column(at).unique().tolist()} - {""} for at in (0, 1))
    sides = [{*pairs[end].unique().tolist()} for end in "ab"]
    if not sides[0].isdisjoint(sides[1]) or 5 * len(first & second) <= min(
        map(len, (first, second))
    ):
        return
    for side in sides:
        genes = sum(name in first or name in second or index.knows_exactly(name) for name in side)
        if 10 * genes < len(side):
            raise InputError(
                report.file,
                f"it pairs genes with {', '.join(sorted(side)[:3])}, which are no genes, while "
                f"{file.report.file} pairs genes with genes. Were the two files swapped?",
                field="network",
            )


def _refuse_unknown_ids(
    names: "pd.Index[str]", annotated: "pd.Index[str]", organism: Organism, report: FileReport
) -> None:
    """Blame the network if none of its names is a gene, while the annotations' are."""

    def has_a_gene(among: "pd.Index[str]") -> bool:
        return any(organism.index.find(name)[0] >= 0 for name in among)

    if has_a_gene(names) or not has_a_gene(annotated) or names.isin(annotated).any():
        return
    is_string = report.format.startswith("STRING")
    linking = "STRING's protein.info or protein.aliases file" if is_string else "a table of its IDs"
    raise InputError(
        report.file,
        f"read as {report.format}, none of its names (such as {', '.join(names[:3])}) is a known "
        f"gene of {taxa.short_name(organism.taxon)}. Check its format and organism, or give "
        f"{linking} as --genes.",
        field="network",
    )


def _nothing_matches(
    report: FileReport, annotated: "pd.Index[str]", network: Network, taxon: int | None
) -> InputError:
    if annotated.empty:
        problem = f"no annotation is left ({report.losses()}). Try --evidence all, or another file."
    else:
        genes = f"{taxa.describe(taxon)} genes" if taxon else "genes"
        problem = (
            f"none of its {genes} (such as {', '.join(annotated[:3])}) is in the "
            f"network (such as {', '.join(network.genes['gene'][:3])}). Give annotations of the "
            "same organism, or a gene table (--genes) that links the two kinds of ID."
        )
    return InputError(report.file, problem, field="annotations")
