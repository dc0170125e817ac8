"""Reading a network in any of the usual formats."""

from pathlib import Path

from bioaxes.data.files import text_blocks
from bioaxes.data.genes import NO_GENE
from bioaxes.data.networks.cytoscape import read_graphml, read_sif
from bioaxes.data.networks.databases import is_mitab_row, read_biogrid, read_mitab, read_string
from bioaxes.data.networks.edge_list import read_edge_list
from bioaxes.data.networks.interactions import Interactions
from bioaxes.data.networks.weights import fill_missing, positive_only
from bioaxes.data.ontology import GO_ID
from bioaxes.data.report import FileReport
from bioaxes.data.settings import ReadSettings
from bioaxes.data.spreadsheets import SPREADSHEETS
from bioaxes.data.tables import Table
from bioaxes.errors import InputError


def read_interactions(path: Path, settings: ReadSettings, report: FileReport) -> Interactions:
    """Recognise a network file's format by its content, and read its pairs of genes."""
    found = _read(path, settings, report)
    missing = found.pairs["a"].isin(NO_GENE) | found.pairs["b"].isin(NO_GENE)
    found.pairs = report.without(found.pairs, missing, "a gene is missing", "a", "b")
    if found.weight_column:
        found.pairs = fill_missing(positive_only(found.pairs, report), found.weight_column, report)
        report.format += f", weights from column {found.weight_column}"
    found.pairs = found.pairs.filter(["a", "b", "weight"])
    if found.pairs.empty:
        reasons = "; ".join(f"{entry.count:,} {entry.reason}" for entry in report.dropped)
        raise InputError(
            path.name,
            f"no interaction is left ({reasons or 'it has none'}). Give a network with edges.",
            field="network",
        )
    return found


def _read(path: Path, settings: ReadSettings, report: FileReport) -> Interactions:
    if path.suffix.lower() not in SPREADSHEETS and "<graphml" in next(text_blocks(path), "")[:5000]:
        return read_graphml(path, settings, report)
    table = Table(path, report)
    if all(any(GO_ID.fullmatch(cell) for cell in row.cells[:5]) for row in table.body[-3:]):
        raise table.error("these are GO annotations, not a network. Were two files swapped?")
    if header := table.header_with("entrezgeneinteractora", "experimentalsystemtype"):
        return read_biogrid(table, header, settings)
    if first := next(filter(is_mitab_row, table.body), None):
        return read_mitab(table, first.line, settings)
    for ends in ("protein1", "protein2"), ("node1", "node2"):
        if header := table.header_with(*ends, "combinedscore"):
            return read_string(table, header, settings)
    if ".sif" in table.suffixes:
        return read_sif(table, settings)
    return read_edge_list(table, settings)
