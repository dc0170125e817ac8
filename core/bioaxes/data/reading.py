"""Reading all input files into one dataset."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Arrays, pack
from bioaxes.bundle import Files, encode
from bioaxes.data.dataset import OTHER_GENES_FILE
from bioaxes.data.gene_matching import (
    Matched,
    match_descriptions,
    match_genes,
    match_more_annotations,
    match_vectors,
    on_network,
)
from bioaxes.data.inputs import STARTER_SPECIES, InputFile, starter_file
from bioaxes.data.naming_sets import NamingSets, naming_sets
from bioaxes.data.ontology import Ontology, read_ontology
from bioaxes.data.ortholog_table import match_orthologs
from bioaxes.data.orthologs import shipped_groups
from bioaxes.data.panel import read_panel, term_taxa
from bioaxes.data.report import FileReport, Report
from bioaxes.data.run_genes import other_genes
from bioaxes.data.run_orthologs import RunOrthologs
from bioaxes.data.settings import ReadSettings
from bioaxes.data.taxa import SPECIES
from bioaxes.data.terms import Terms, are_ontology_terms, gene_sets, ontology_terms
from bioaxes.errors import InputError
from bioaxes.progress import READING, Progress, silent


def read_dataset(
    inputs: dict[str, InputFile],
    settings: ReadSettings,
    progress: Progress = silent,
    *,
    whole: bool = False,
    naming: bool = False,
) -> Files:
    """Read and match the files, keyed by their role, into the files of a `Dataset`.

    `whole` keeps the network's weights and smaller parts, and `naming` adds what describes an
    axis: the naming sets and the genes' orthologues.
    """
    try:
        return _read_dataset(inputs, settings, progress, whole, naming)
    except InputError as error:
        roles = (
            role for role, file in inputs.items() if error.file in (file.path.name, str(file.path))
        )
        error.field = error.field or next(roles, None)
        raise


def _read_dataset(
    inputs: dict[str, InputFile],
    settings: ReadSettings,
    progress: Progress,
    whole: bool,
    naming: bool,
) -> Files:
    paths = {role: file.path for role, file in inputs.items()}
    reports = {
        role: FileReport(role=role, file=file.name, sha256=file.sha256)
        for role, file in inputs.items()
    }
    progress(READING, 0)
    with ThreadPoolExecutor(1) as second_core:
        reading_ontology = second_core.submit(_prepared_ontology, paths["ontology"])
        if naming:
            second_core.submit(shipped_groups)  # It keeps its result.
        matched = match_genes(paths, settings, reports, whole=whole)
        ontology = reading_ontology.result()
    genes = matched.network.genes.assign(description="")
    if "descriptions" in paths:
        genes["description"] = match_descriptions(
            paths["descriptions"], matched, reports["descriptions"]
        )

    own = reports["ontology"]
    own.format, own.release, own.rows = "OBO", ontology.release, len(ontology.terms)
    progress(READING, 0.75)
    arrays = pack("edges", sparse.triu(matched.network.adjacency, format="csr"))
    if are_ontology_terms(matched.rows, ontology):
        terms = ontology_terms(matched.rows, len(genes), ontology, settings, reports["annotations"])
        assert terms.ontology_rows is not None
        panel, arrays["term_taxa"] = term_taxa(
            read_panel(paths["panel"], reports["panel"]),
            ontology,
            terms.ontology_rows,
            (matched.taxon, settings.taxon_class),
            reports["panel"],
        )
        arrays |= _semantics(terms, ontology)
    else:
        terms = gene_sets(matched.rows, len(genes), settings, reports["annotations"])
        panel = pd.DataFrame(columns=["taxon", "name", "latin", "taxon_class"])
        arrays["term_taxa"] = np.zeros((len(terms.table), 0), bool)
        del reports["ontology"], reports["panel"]
        if settings.aspect != ReadSettings().aspect:
            reports["annotations"].unused_setting("--aspect", "these are gene sets outside GO")

    further = _naming_sets(matched, paths, reports, ontology).files() if naming else {}
    if naming:
        further |= _orthologs(matched, paths, reports).files()
    is_shipped = inputs["genes"].sha256 == starter_file("gene_info.gz").sha256
    if not (is_shipped and matched.taxon in map(SPECIES.get, STARTER_SPECIES)):
        further[OTHER_GENES_FILE] = other_genes(matched.index, matched.network.numbers)
    if "embedding" in paths:
        further["embedding.parquet"] = match_vectors(
            paths["embedding"], matched, reports["embedding"]
        )
    for role, account in reports.items():
        account.release = inputs[role].release or account.release
    report = Report(
        genes=len(genes),
        edges=matched.network.adjacency.nnz // 2,
        terms=len(terms.table),
        annotated_genes=len(np.unique(terms.members.indices)),
        taxon=matched.taxon,
        taxon_source=matched.taxon_source,
        in_ontology=terms.ontology_rows is not None,
        files=list(reports.values()),
        genes_outside=matched.network.genes_outside,
    )
    files = encode(
        {
            **further,
            "input_report.json": report.model_dump(),
            "input_genes.parquet": genes,
            "input_terms.parquet": terms.table,
            "input_taxa.parquet": panel,
            "input_matrices.npz": arrays | pack("members", terms.members),
        }
    )
    progress(READING, 1)
    return files


def _naming_sets(
    matched: Matched, paths: dict[str, Path], reports: dict[str, FileReport], ontology: Ontology
) -> NamingSets:
    # The annotations' own report has counted these rows once already.
    again = FileReport(role="annotations", file=reports["annotations"].file)
    untested = on_network(matched.other_evidence, matched.network, matched.index, again)
    reports["annotations"].note(
        "of another evidence code, used only to name and judge the axes", len(untested), unit="rows"
    )
    files = [(pd.concat([matched.rows, untested]), again)]
    if "naming" in paths:
        more = match_more_annotations(paths["naming"], matched, reports["naming"])
        files.append((more, reports["naming"]))
    return naming_sets(files, len(matched.network.genes), ontology)


def _orthologs(
    matched: Matched, paths: dict[str, Path], reports: dict[str, FileReport]
) -> RunOrthologs:
    path = paths.get("orthologs")
    own = match_orthologs(path, matched, reports["orthologs"]) if path else None
    return RunOrthologs(matched.network.genes, matched.taxon or 0, own)


def _prepared_ontology(path: Path) -> Ontology:
    ontology = read_ontology(path)
    ontology.structural_information()  # Finds every term's ancestors, while this core is free.
    return ontology


def _semantics(terms: Terms, ontology: Ontology) -> Arrays:
    """Keep of the ontology what similarity and evaluation need."""
    above = ontology.ancestors[terms.ontology_rows]
    used = np.unique(above.indices)
    return {
        **pack("ancestors", above[:, used]),
        **pack("ontology", ontology.parents),
        "ontology_rows": np.asarray(terms.ontology_rows),
        "term_levels": ontology.levels()[terms.ontology_rows],
        "information_structural": ontology.structural_information()[used],
        "information_annotation": ontology.annotation_information(terms.direct)[used],
    }
