"""From annotation files to the genes and terms that can be compared."""

from concurrent.futures import Future
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Sparse, incidence, pack, row_sizes
from bioaxes.bundle import Files, encode
from bioaxes.compact_arrays import squeezed
from bioaxes.data.gene_tables import GeneTable
from bioaxes.data.genes import Gene
from bioaxes.data.network import MAX_GENES
from bioaxes.data.ontology import Ontology
from bioaxes.data.organism import Organism
from bioaxes.data.report import FileReport
from bioaxes.data.settings import ASPECTS
from bioaxes.data.terms import are_ontology_terms, locate_terms
from bioaxes.errors import InputError
from bioaxes.row_operations import column_sizes
from bioaxes.similarity.annotation_files import TermsFile
from bioaxes.similarity.settings import ANNOTATION_ROLES, AnnotationSettings


def read_corpus(
    paths: dict[str, Path],
    reading_ontology: "Future[Ontology]",
    settings: AnnotationSettings,
    reports: dict[str, FileReport],
    wanted: "pd.Index[str]",
    described: list[Gene],
) -> Files:
    """Return the files of a `Corpus`. The `wanted` genes help to tell the organism, and
    `described` holds what their own file says about their other names."""
    files = [TermsFile(paths[role], reports[role]) for role in ANNOTATION_ROLES if role in paths]
    table, reading = GeneTable(paths["genes"], reports["genes"]), settings.reading()
    organism = Organism.of(wanted, table, files[0], reading.taxon, described)
    taxon, index = organism.taxon, organism.index
    about = reports.get("pairs") or reports.get("network") or FileReport(role="", file="Pairs")

    found = []
    for file in files:
        rows = organism.read(file, reading.evidence, about if file is files[0] else None)
        rows = _usable(rows, reading_ontology.result(), settings, file)
        codes, names = pd.factorize(rows["gene"], sort=True)
        numbers = index.resolve(names.tolist(), file.report)
        unknown = names[numbers < 0].tolist()
        numbers[numbers < 0] = added = index.add_unknown(unknown)
        for number, name in zip(added, unknown, strict=True):
            index.genes[number].ids.append(name)
        found.append(rows.assign(number=numbers[codes]))
    rows = pd.concat(found)
    if (annotated := rows["number"].nunique()) > MAX_GENES:
        problem = f"it annotates {annotated:,} genes, and the limit is {MAX_GENES:,}."
        raise files[0].table.error(f"{problem} Keep one organism's genes.")

    ontology = reading_ontology.result()
    shape = len(index.genes), len(ontology.terms)
    direct = incidence(rows["number"], rows["row"], shape)
    curated = rows[~rows["electronic"].to_numpy()]
    electronic = direct > incidence(curated["number"], curated["row"], shape)
    parents = ontology.inherits_from if "part_of" in settings.relations else ontology.is_a
    iea = settings.iea if all("evidence" in file.columns for file in files) else "unknown"
    about_it = encode({"corpus.json": {"taxon": taxon, "iea": iea}})
    return _corpus_files(index.genes, ontology, direct, electronic, parents) | about_it


def _usable(
    rows: pd.DataFrame, ontology: Ontology, settings: AnnotationSettings, file: TermsFile
) -> pd.DataFrame:
    report = file.report
    if not are_ontology_terms(rows, ontology):
        raise file.table.error(
            f"its terms (such as {', '.join(rows['term'].unique()[:3])}) are not the ontology's. "
            "Functional similarity needs GO annotations."
        )
    for field, default in ("iea", "with"), ("evidence", "all"):
        if getattr(settings, field) != default and "evidence" not in file.columns:
            problem = f"it has no evidence codes, so --{field} cannot filter it. Give a GAF or a "
            raise file.table.error(
                problem + "gene2go, or a file that is already filtered.", None, field
            )
    if settings.iea == "without":
        rows = report.without(rows, rows["electronic"], "electronic (--iea)", "gene", "term")
    rows = locate_terms(rows, ontology, report)
    in_go = ontology.terms["namespace"].isin(ASPECTS.values()).to_numpy()
    rows = report.without(rows, ~in_go[rows["row"]], "in none of GO's three aspects", "term")
    is_root = row_sizes(ontology.inherits_from)[rows["row"]] == 0
    rows = report.without(rows, is_root, "a root term, which says nothing", "gene", "term")
    if rows.empty:
        problem = f"no annotation is left ({report.losses()}). Keep more evidence, or give "
        raise InputError(report.file, problem + "another file.", field=report.role)
    return rows


def _corpus_files(
    genes: list[Gene], ontology: Ontology, direct: Sparse, electronic: Sparse, parents: Sparse
) -> Files:
    # Genes with no annotation stay, or their symbols would be taken for other genes' synonyms.
    annotated = (row_sizes(direct) > 0).tolist()
    table = pd.DataFrame(
        map(_described, genes, annotated), columns=["gene", "symbol", "name", "entrez", "synonyms"]
    )
    order = table.assign(length=table["gene"].str.len()).sort_values(["length", "gene"]).index
    used = np.flatnonzero(column_sizes(ontology.propagate(direct)))
    terms = ontology.terms.iloc[used]
    aspects = terms["namespace"].map({name: aspect for aspect, name in ASPECTS.items()})
    links = parents[used][:, used]
    matrices = pack("direct", direct[order][:, used]) | pack("parents", links)
    marks = {
        "electronic": _marked(direct[order][:, used], electronic[order][:, used]),
        "is_a": _marked(links, ontology.is_a[used][:, used]),
    }
    return encode(
        {
            "genes.parquet": table.iloc[order],
            "terms.parquet": terms[["term", "name"]].assign(aspect=aspects.fillna("")),
            "annotations.npz": squeezed(matrices | marks),
        }
    )


def _marked(matrix: Sparse, part: Sparse) -> Array:
    """Tell, for each entry of a boolean matrix, whether a part of it has that entry too."""
    return np.asarray((matrix.astype(np.int8) + part).sorted_indices().data > 1)


def _described(gene: Gene, annotated: bool) -> tuple[str, ...]:
    own = next(filter(None, [gene.entrez, *gene.ids, gene.symbol]), "")
    others = dict.fromkeys([*gene.synonyms * annotated, *gene.ids])
    names = "|".join(name for name in others if name and name != own)
    return own, gene.symbol or own, gene.name * annotated, gene.entrez, names
