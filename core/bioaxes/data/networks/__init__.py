"""Reading a network in any of the usual formats."""

import re
from pathlib import Path

from bioaxes.data.complexes import complexes_header
from bioaxes.data.files import text_start
from bioaxes.data.formats import other_format
from bioaxes.data.genes import NO_GENE
from bioaxes.data.networks.databases import (
    biogrid_header,
    is_mitab_row,
    read_biogrid,
    read_mitab,
    read_string,
    string_header,
)
from bioaxes.data.networks.edge_list import read_edge_list
from bioaxes.data.networks.graphs import read_cx, read_xml
from bioaxes.data.networks.interactions import Interactions
from bioaxes.data.networks.sif import read_extended_sif, read_sif
from bioaxes.data.networks.weights import fill_missing, positive_only
from bioaxes.data.ontology import GO_ID
from bioaxes.data.report import FileReport
from bioaxes.data.settings import ReadSettings
from bioaxes.data.spreadsheets import SPREADSHEETS
from bioaxes.data.tables import Table
from bioaxes.errors import InputError

_GRAPH_READERS = {"GraphML": read_xml, "XGMML": read_xml, "CX": read_cx, "CX2": read_cx}
_SET_IDS = r"R-[A-Z]{3}-\d+|(?:path:)?(?:hsa|mmu|rno|sce|spo|dme|map|ko)\d{5}|WP\d{2,}"


def read_interactions(path: Path, settings: ReadSettings, report: FileReport) -> Interactions:
    """Recognise a network file's format by its content, and read its pairs of genes."""
    found = _read(path, settings, report)
    if settings.columns and not report.format.startswith("edge list"):
        report.unused_setting("--columns", f"{report.format} has fixed columns")
    if settings.min_score != ReadSettings().min_score and not report.format.startswith("STRING"):
        report.unused_setting("--min-score", "this is not a STRING file")
    missing = found.pairs["a"].isin(NO_GENE) | found.pairs["b"].isin(NO_GENE)
    found.pairs = report.without(found.pairs, missing, "a gene is missing", "a", "b")
    if found.weight_column:
        found.pairs = fill_missing(positive_only(found.pairs, report), found.weight_column, report)
        report.format += f", weights from column {found.weight_column}"
    found.pairs = found.pairs.filter(["a", "b", "weight"])
    if found.pairs.empty:
        problem = f"no interaction is left ({report.losses() or 'it has none'})."
        raise InputError(path.name, f"{problem} Give a network with edges.", field="network")
    return found


def _read(path: Path, settings: ReadSettings, report: FileReport) -> Interactions:
    if path.suffix.lower() not in SPREADSHEETS:
        report.format = other_format(text_start(path))
        if report.format in _GRAPH_READERS:
            return _GRAPH_READERS[report.format](path, settings, report)
    table = Table(path, report)
    if header := biogrid_header(table):
        return read_biogrid(table, header, settings)
    if first := next(filter(is_mitab_row, table.body), None):
        return read_mitab(table, first.line, settings)
    if header := string_header(table):
        return read_string(table, header, settings)
    if header := table.header_with("participanta", "interactiontype", "participantb"):
        return read_extended_sif(table, header, settings)
    _refuse_annotations(table)
    if ".sif" in table.suffixes and not table.layout()[0]:
        return read_sif(table, settings)
    return read_edge_list(table, settings)


def _refuse_annotations(table: Table) -> None:
    last = [row.cells for row in table.body if row.width > 1][-3:]
    if last and all(any(GO_ID.match(cell) for cell in cells[:5]) for cells in last):
        raise table.error("these are GO annotations, not a network. Were two files swapped?")
    name_sets = last and all(any(re.fullmatch(_SET_IDS, c) for c in cells[:2]) for cells in last)
    if name_sets or ".gmt" in table.suffixes or complexes_header(table):
        raise table.error("these are gene sets, not a network. Were two files swapped?")
