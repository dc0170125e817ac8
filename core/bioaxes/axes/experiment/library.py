"""The genes and gene sets that an experiment is tested against.

A run holds only its network's genes, but an experiment measures others too. So the organism's
files are read again where they are at hand, and the result is cached.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes import paths
from bioaxes.arrays import Array, Sparse, pack, row_sizes, unpack
from bioaxes.axes.atlas import Atlas
from bioaxes.bundle import Bundle, Files, encode
from bioaxes.data import READERS_VERSION
from bioaxes.data.annotations import AnnotationFile, Annotations
from bioaxes.data.dataset import OTHER_GENES_FILE
from bioaxes.data.gene_tables import shipped_table
from bioaxes.data.genes import GeneIndex
from bioaxes.data.inputs import InputFile, starter_file
from bioaxes.data.naming_sets import naming_sets
from bioaxes.data.ontology import read_ontology
from bioaxes.data.orthologs import orthologs
from bioaxes.data.other_organism import MOUSE, RAT
from bioaxes.data.report import FileReport, source_name
from bioaxes.data.run_genes import gene_index
from bioaxes.data.taxa import SPECIES
from bioaxes.data.terms import plain_sets
from bioaxes.errors import InputError
from bioaxes.store import cache, known_files

VERSION = 1
SMALLEST, LARGEST = 5, 500
"""Of a shipped set, in the organism. Larger ones, such as 'cytoplasm', tell nothing."""
HALLMARK = "hallmark_human.gmt.gz"
HUMAN, PATHWAYS = SPECIES["human"], ("reactome_human.gmt.gz", HALLMARK)
SHIPPED = {HUMAN: ("gene2go.gz", *PATHWAYS), MOUSE: ("gene2go.gz", *PATHWAYS), RAT: PATHWAYS}
"""Mouse and rat get the human pathways through orthologues."""
_GENE_COLUMNS = ["gene", "symbol", "name", "entrez", "synonyms"]
_HALLMARK_SPELLINGS = (
    "DNA E2F G2M IL2 IL6 JAK STAT3 STAT5 KRAS mTORC1 MYC V1 V2 p53 PI3K AKT mTOR TGF TNFA NFKB UV"
)


@dataclass(frozen=True)
class Sets:
    """Gene sets that are drawn from the same genes."""

    table: pd.DataFrame
    """Columns source, term and name."""
    members: Sparse
    """sets × the library's genes."""
    reach: int
    """The sets know only so many of the first genes, and are tested among those."""


@dataclass(frozen=True, eq=False)
class Library:
    genes: pd.DataFrame
    """The network's genes in their order, and then the organism's others."""
    is_known: Array
    """Which genes are in the network or annotated: the background of a plain list."""
    sets: list[Sets]
    files: list[str]
    """What the sets were read from, with the releases."""
    taxon: int | None

    @cached_property
    def index(self) -> GeneIndex:
        return gene_index(self.genes, self.genes[:0])

    @cached_property
    def symbols(self) -> Array:
        return self.genes["symbol"].to_numpy(object)

    @cached_property
    def namesakes(self) -> dict[str, list[int]]:
        """The genes that have each symbol or synonym, in lower case."""
        found = defaultdict(list)
        for number, gene in enumerate(self.index.genes):
            for name in {gene.symbol.lower(), *map(str.lower, gene.synonyms)}:
                found[name].append(number)
        return dict(found)


@lru_cache(maxsize=2)
def library_of(atlas: Atlas) -> Library:
    located = {
        role: known_files.locate(record)
        for role, record in atlas.record.inputs.items()
        if role in ("ontology", "annotations", "naming")
    }
    files = {role: file for role, file in located.items() if file.path.is_file()}
    taxon, network = atlas.dataset.report.taxon, len(atlas.dataset.genes)
    own = [files[role] for role in ("annotations", "naming") if role in files]
    shipped = [starter_file(name) for name in SHIPPED.get(taxon or 0, ())]
    annotations = list({file.sha256: file for file in own + shipped}.values())
    checksums = [file.sha256 for file in (*files.values(), *annotations)]
    checksums += [record.sha256 for role, record in atlas.record.inputs.items() if role == "genes"]
    digest = hashlib.sha256(atlas.bundle.read("input_genes.parquet")).hexdigest()
    key = cache.stage_key("gene-sets", VERSION, READERS_VERSION, taxon, digest, checksums)
    if (stored := cache.fetch(key)) is None:
        cache.keep(key, stored := _read(atlas, files, annotations))
    bundle = Bundle(stored)
    genes = pd.concat([atlas.dataset.genes[_GENE_COLUMNS], bundle.table("others.parquet")])
    arrays = bundle.arrays("sets.npz")
    sets = [Sets(bundle.table("sets.parquet"), unpack("members", arrays), len(genes))]
    if "annotations" not in files:
        sets.append(_held_by_the_run(atlas, set(sets[0].table["source"]), len(genes)))
    sources = [
        ", ".join(
            filter(None, [file.name, file.release, "by orthologues" * _is_borrowed(file, taxon)])
        )
        for file in annotations
    ]
    is_known = arrays["is_annotated"] | (np.arange(len(genes)) < network)
    return Library(genes.reset_index(drop=True), is_known, sets, sources, taxon)


def read_own_sets(path: Path, library: Library, report: FileReport) -> Sets:
    """Read a user's GMT, or any other file of genes and sets. They are tested at any size."""
    read = AnnotationFile(path, report).read(
        library.taxon, "all", lambda name: library.index.find(name)[0] >= 0
    )
    rows = _placed(read.rows, library.index, report)
    if rows.empty:
        problem = "none of its genes is of this run's organism. Give sets of the same species."
        raise InputError(report.file, problem, field="sets")
    table, members = plain_sets(rows, len(library.genes))
    return Sets(table.assign(source=path.name), members, len(library.genes))


def _is_borrowed(file: InputFile, taxon: int | None) -> bool:
    return taxon != HUMAN and file.path in [paths.STARTER / name for name in PATHWAYS]


def _annotations(
    file: InputFile, report: FileReport, taxon: int | None, is_gene: Callable[[str], bool]
) -> Annotations:
    read = AnnotationFile(file.path, report).read(taxon, "all", is_gene)
    if taxon and _is_borrowed(file, taxon):
        rows = read.rows.merge(orthologs(read.rows["gene"].tolist(), HUMAN, taxon))
        read.rows = rows.assign(gene=rows["ortholog"])
    return read


def _placed(rows: pd.DataFrame, index: GeneIndex, report: FileReport) -> pd.DataFrame:
    codes, names = pd.factorize(rows["gene"])
    rows = rows.assign(position=index.resolve(names.tolist(), report)[codes])
    return report.without(rows, rows["position"] < 0, "the gene is not recognised", "gene")


def _read(atlas: Atlas, files: dict[str, InputFile], annotations: list[InputFile]) -> Files:
    taxon = atlas.dataset.report.taxon
    ontology = files["ontology"].path if "ontology" in files else paths.STARTER / "go-basic.obo.gz"
    reports = [FileReport(role="annotations", file=file.name) for file in annotations]
    with ThreadPoolExecutor(2) as pool:
        reading_ontology = pool.submit(read_ontology, ontology)
        reading_genes = pool.submit(_organism, atlas)
        read = [
            _annotations(*pair, taxon, lambda name: reading_genes.result().knows_exactly(name))
            for pair in zip(annotations, reports, strict=True)
        ]
    index = reading_genes.result()
    for own in read:
        index.learn(own.genes)
    genes, parts, sources = len(index.genes), [], set[str]()
    is_annotated = np.zeros(genes, bool)
    table, members = (
        pd.DataFrame(columns=["source", "term", "name"], dtype="str"),
        sparse.csr_array((0, genes), dtype=bool),
    )
    for own, report in zip(read, reports, strict=True):
        if len(rows := _placed(own.rows, index, report)):
            found = naming_sets([(rows, report)], genes, reading_ontology.result())
            sizes, is_new = row_sizes(found.genes), ~found.sets["source"].isin(sources).to_numpy()
            kept = np.flatnonzero(is_new & (sizes >= SMALLEST) & (sizes <= LARGEST))
            sources |= set(found.sets["source"])
            is_annotated[rows["position"]] = True
            parts.append((found.sets.loc[kept, ["source", "term", "name"]], found.genes[kept]))
    table = pd.concat([table, *(own for own, _ in parts)], ignore_index=True)
    members = sparse.vstack([members, *(own for _, own in parts)], format="csr")
    is_hallmark = table["source"] == source_name(HALLMARK)
    table.loc[is_hallmark, "name"] = table["name"][is_hallmark].map(_hallmark_name)
    table.loc[is_hallmark, "source"] = "Hallmark"
    others = [
        (name, gene.symbol or name, gene.name, gene.entrez, "|".join(gene.synonyms + gene.ids))
        for gene in index.genes[len(atlas.dataset.genes) :]
        for name in [gene.entrez or gene.symbol or "".join(gene.ids[:1])]
    ]
    return encode(
        {
            "others.parquet": pd.DataFrame(others, columns=_GENE_COLUMNS, dtype="str"),
            "sets.parquet": table,
            "sets.npz": pack("members", members) | {"is_annotated": is_annotated},
        }
    )


def _organism(atlas: Atlas) -> GeneIndex:
    """Index the network's genes by their rows, and after them the organism's others."""
    genes = atlas.dataset.genes
    if OTHER_GENES_FILE in atlas.bundle.files:
        return gene_index(pd.concat([genes, atlas.bundle.table(OTHER_GENES_FILE)]), genes[:0])
    index = gene_index(genes, genes[:0])
    index.learn(shipped_table().others_than([*filter(None, genes["entrez"].tolist())]))
    return index


def _held_by_the_run(atlas: Atlas, covered: set[str], genes: int) -> Sets:
    """Fall back on the run's own sets, of network genes only, where its files are gone."""
    held = atlas.dataset.naming_sets
    sources, sizes = held.sets["source"], row_sizes(held.genes)
    is_covered = sources.isin(covered) | ((sources == "GO") & ("GO BP" in covered))
    kept = np.flatnonzero(~is_covered & (sizes >= SMALLEST) & (sizes <= LARGEST))
    table = held.sets.loc[kept, ["source", "term", "name"]]
    return Sets(table, widened(held.genes[kept], genes), held.genes.shape[1])


def widened(members: Sparse, genes: int) -> Sparse:
    """Give sets of network genes a column for each of the library's genes."""
    parts = np.ones(members.nnz, bool), members.indices, members.indptr
    return sparse.csr_array(parts, shape=(members.shape[0], genes))


def _hallmark_name(term: str) -> str:
    spellings = {word.upper(): word for word in _HALLMARK_SPELLINGS.split()} | {"DN": "down"}
    words = re.sub("^HALLMARK_", "", term).split("_")
    return " ".join(spellings.get(word, word.lower()) for word in words)
