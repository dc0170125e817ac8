"""The taxon panel: which terms are annotated in which organisms."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, incidence
from bioaxes.data import taxa
from bioaxes.data.ontology import Ontology
from bioaxes.data.report import FileReport
from bioaxes.data.settings import EXPERIMENTAL
from bioaxes.data.tables import Table, stack
from bioaxes.data.taxon_columns import taxon_numbers
from bioaxes.data.terms import locate_terms

MAX_ROWS = 5_000_000
MAX_TAXA = 60


def read_panel(path: Path, report: FileReport) -> pd.DataFrame:
    """Return distinct rows of taxon and term. A gene2go gives those of the paper's 20 taxa."""
    table = Table(path, report)
    header = table.header_with("taxid", "goid")
    if header is None:
        raise table.error(
            "expected a header with the columns tax_id and GO_ID.", table.head[0].line
        )
    names = {"taxon": "taxid", "term": "goid", "evidence": "evidence", "qualifier": "qualifier"}
    found = {name: header.find(title) for name, title in names.items()}
    columns = {name: number for name, number in found.items() if number is not None}
    is_gene2go = len(columns) == len(names)
    report.format = "gene2go" if is_gene2go else "table of taxa and terms"

    def frames() -> Iterator[pd.DataFrame]:
        for block in table.blocks(header.line + 1):
            rows = block.frame(columns)
            table.require(rows, "taxon", r"[1-9]\d{0,8}", "an NCBI taxon ID")
            rows["taxon"] = taxon_numbers(rows["taxon"])
            if is_gene2go:
                wanted = rows["taxon"].isin(taxa.PAPER_PANEL) & ~rows["qualifier"].str.match("NOT")
                wanted &= rows["evidence"].isin(EXPERIMENTAL.split(","))
                reason = "not experimental, or outside the 20 taxa"
                rows = report.without(rows, ~wanted, reason, "taxon", "term", "evidence")
            yield rows[["taxon", "term"]].drop_duplicates()

    rows = stack(frames(), table, limit=MAX_ROWS).drop_duplicates()
    if rows["taxon"].nunique() > MAX_TAXA:
        raise table.error(f"it has more than {MAX_TAXA} taxa, the limit. Keep the best annotated.")
    return rows


def term_taxa(
    panel: pd.DataFrame,
    ontology: Ontology,
    terms: Array,
    own: tuple[int | None, taxa.TaxonClass | None],
    report: FileReport,
) -> tuple[pd.DataFrame, Array]:
    """Return the panel's taxa, and terms × taxa: where each term is annotated, once propagated.

    The run's `own` taxon (and its class, if the user gave one) always joins the panel. Every
    tested term is annotated there, so a yeast's terms can never pass for vertebrate ones.
    """
    rows = locate_terms(panel, ontology, report)
    own_taxon, own_class = own[0] or 0, own[1]
    present = {*rows["taxon"].unique().tolist(), own_taxon}
    order = [taxon for taxon in taxa.TAXA if taxon in present] + sorted(present - taxa.TAXA.keys())
    positions = pd.Index(order).get_indexer(pd.Index(rows["taxon"]))
    direct = incidence(positions, rows["row"], (len(order), len(ontology.terms)))
    annotated = ontology.propagate(direct)[:, terms].toarray().T
    annotated[:, order.index(own_taxon)] = True

    def describe(taxon: int) -> tuple[int, str, str, str]:
        stated = own_class if taxon == own_taxon else None
        unknown = taxa.short_name(taxon or None), "", stated or taxa.UNKNOWN_CLASS
        return taxon, *taxa.TAXA.get(taxon, unknown)

    table = pd.DataFrame(map(describe, order), columns=["taxon", "name", "latin", "taxon_class"])
    return table, np.asarray(annotated)
