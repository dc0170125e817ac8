"""The files of CORUM and the Complex Portal, which list a complex's subunits in one cell."""

import re
from collections.abc import Callable

import pandas as pd

from bioaxes.data.report import FileReport
from bioaxes.data.table_rows import Row
from bioaxes.data.tables import Table

CORUM, PORTAL = "CORUM", "Complex Portal"
ORGANISMS = {"Human": 9606, "Mouse": 10090, "Rat": 10116}
ORGANISMS |= {"Bovine": 9913, "Dog": 9615, "Pig": 9823}

# CORUM renamed its columns in release 5.
_CORUM_SUBUNITS = (
    "subunitsentrezids",
    "subunitsuniprotids",
    "subunitsuniprotid",
    "subunitsgenename",
)
# The expanded list spells out the complexes within a complex.
_PORTAL_SUBUNITS = "expandedparticipantlist", "identifiersandstoichiometryofmoleculesincomplex"
_BETWEEN_SUBUNITS = r"\s*[;,|]\s*"


def complexes_header(table: Table) -> Row | None:
    for key, subunits in ("complexid", _CORUM_SUBUNITS), ("complexac", _PORTAL_SUBUNITS):
        if (header := table.header_with(key)) and header.find(*subunits) is not None:
            return header
    return None


def source_of(header: Row) -> str:
    return PORTAL if header.find("complexac") is not None else CORUM


def complex_columns(table: Table, header: Row, is_gene: Callable[[str], bool]) -> dict[str, int]:
    """Return the columns term, name, taxon, and as gene the subunits' best known kind of ID."""
    sample = table.sample(header.line + 1)

    def known(column: int) -> int:
        cells = sample.column(column).tolist()
        return sum(is_gene(re.split(_BETWEEN_SUBUNITS, cell)[0]) for cell in cells)

    options = [at for name in _CORUM_SUBUNITS if (at := header.find(name)) is not None]
    found = {
        "term": header.find("complexid", "complexac"),
        "name": header.find("complexname", "recommendedname"),
        "taxon": header.find("organism", "taxonomyidentifier"),
        "gene": max(options, key=known) if options else header.find(*_PORTAL_SUBUNITS),
    }
    return {role: at for role, at in found.items() if at is not None}


def subunit_rows(rows: pd.DataFrame, source: str, report: FileReport) -> pd.DataFrame:
    """Give each subunit a row. The Portal writes [P1,P2](2) for two copies of either paralogue."""
    cells = rows["gene"].str.replace(r"\(\d+\)|[\[\]]", "", regex=True).str.strip("; ")
    listed = rows.assign(gene=cells.str.split(_BETWEEN_SUBUNITS)).explode("gene").astype("str")
    report.rows += len(listed) - len(rows)
    if source == CORUM:
        listed["term"] = "CORUM:" + listed["term"]
    is_other = listed["gene"].str.match(r"CHEBI:|URS[0-9A-F]{10}|CPX-|EBI-")
    return report.without(listed, is_other, "not a protein", "term", "gene")
