"""From annotation rows to the terms × genes matrix that is tested."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, Sparse, incidence, row_sizes
from bioaxes.data.ontology import GO_ID, Ontology
from bioaxes.data.report import FileReport
from bioaxes.data.settings import ASPECTS, ReadSettings
from bioaxes.errors import InputError

MAX_TERMS = 50_000


@dataclass(frozen=True)
class Terms:
    table: pd.DataFrame
    """Columns term and name."""
    members: Sparse
    """terms × network genes."""
    ontology_rows: Array | None = None
    """Each term's row in the ontology; None for gene sets outside it."""
    direct: Sparse | None = None
    """network genes × all ontology terms, before propagation."""


def are_ontology_terms(rows: pd.DataFrame, ontology: Ontology) -> bool:
    terms = rows["term"].drop_duplicates().tolist()
    return 2 * sum(bool(GO_ID.search(t)) or t in ontology.position for t in terms) >= len(terms)


def ontology_terms(
    rows: pd.DataFrame, genes: int, ontology: Ontology, settings: ReadSettings, report: FileReport
) -> Terms:
    """Propagate rows of (position, term) up the ontology, and keep one aspect's terms."""
    rows = locate_terms(rows, ontology, report)
    namespaces = ontology.terms["namespace"]
    in_aspect = (namespaces == ASPECTS[settings.aspect]) | ~namespaces.isin(ASPECTS.values())
    reason = f"not a {ASPECTS[settings.aspect].replace('_', ' ')} (--aspect)"
    rows = report.without(rows, ~in_aspect.to_numpy()[rows["row"]], reason, "gene", "term")
    direct = incidence(rows["position"], rows["row"], (genes, len(ontology.terms)))
    members = ontology.propagate(direct).T.tocsr()
    kept = _large_enough(row_sizes(members) * in_aspect, ontology.terms["name"], settings, report)
    table = ontology.terms.loc[kept, ["term", "name"]].reset_index(drop=True)
    return Terms(table, members[kept], kept, direct)


def locate_terms(rows: pd.DataFrame, ontology: Ontology, report: FileReport) -> pd.DataFrame:
    """Add each term's ontology `row`, following renamings, and drop the terms that have none."""
    codes, cells = pd.factorize(rows["term"])
    ids = [[f"GO:{digits:0>7}" for digits in GO_ID.findall(c)] or [c] for c in cells.tolist()]
    if max(map(len, ids), default=1) == 1:
        rows = rows.assign(term=pd.array([one for (one,) in ids], "str")[codes])
    else:  # Some tables list all of a gene's terms in one cell.
        listed = len(rows)
        rows = (
            rows.assign(term=pd.Series(ids).to_numpy()[codes])
            .explode("term")
            .astype({"term": "str"})
        )
        report.rows += len(rows) - listed
    present = rows["term"].drop_duplicates().tolist()
    moved = [f"{old} → {ontology.renamed[old]}" for old in present if old in ontology.renamed]
    report.note("replaced by the current term", len(moved), moved)
    obsolete = rows["term"].isin(ontology.obsolete.intersection(present))
    rows = report.without(rows, obsolete, "an obsolete term with no replacement", "term")
    rows = rows.assign(row=ontology.locate(rows["term"]))
    reason = f"a term that ontology release {ontology.release} lacks (--ontology)"
    return report.without(rows, rows["row"] < 0, reason, "term")


def gene_sets(rows: pd.DataFrame, genes: int, settings: ReadSettings, report: FileReport) -> Terms:
    """Treat rows of (position, term) as plain gene sets."""
    table, members = plain_sets(rows, genes)
    kept = _large_enough(row_sizes(members), table["name"], settings, report)
    return Terms(table.loc[kept].reset_index(drop=True), members[kept])


def plain_sets(rows: pd.DataFrame, genes: int) -> tuple[pd.DataFrame, Sparse]:
    """Return the sets' IDs and names, and sets × genes."""
    codes, ids = pd.factorize(rows["term"], sort=True)
    table = pd.DataFrame({"term": ids, "name": ids})
    if "name" in rows:
        named = rows[rows["name"] != ""].drop_duplicates("term").set_index("term")["name"]
        table["name"] = table["term"].map(named).fillna(table["term"]).astype("str")
    return table, incidence(codes, rows["position"], (len(ids), genes))


def _large_enough(
    sizes: Array, names: "pd.Series[str]", settings: ReadSettings, report: FileReport
) -> Array:
    small = names[np.asarray((sizes > 0) & (sizes < settings.min_genes))]
    reason = f"fewer than {settings.min_genes} genes in the network (--min-genes)"
    report.drop(reason, len(small), small, "terms")
    kept = np.flatnonzero(sizes >= settings.min_genes)
    if len(kept) > MAX_TERMS:
        raise InputError(
            report.file,
            f"it has {len(kept):,} terms, and the limit is {MAX_TERMS:,}. Raise --min-genes.",
            field="min_genes",
        )
    return kept
