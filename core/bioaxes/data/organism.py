"""Working out which organism the files are about, and refusing files that disagree."""

from collections import Counter

import pandas as pd

from bioaxes.data.annotations import AnnotationFile
from bioaxes.data.gene_tables import GeneTable
from bioaxes.data.genes import BY_SYNONYM, GeneIndex
from bioaxes.data.report import FileReport
from bioaxes.data.taxa import describe, short_name
from bioaxes.errors import InputError

CONVINCING_SHARE = 0.3
FEWEST_TO_JUDGE = 10


def find_taxon(
    names: "pd.Index[str]", genes: GeneTable, annotations: AnnotationFile
) -> tuple[int | None, str]:
    """Return the taxon of a network that does not state one, and how it was found."""
    known = genes.survey(names)
    if _are_node_numbers(names):
        known["ids"] = 0
    if taxon := _clear_winner(known["ids"], CONVINCING_SHARE * len(names)):
        return taxon, "from the network's gene IDs"
    rows, matches = annotations.survey(names)
    if len(rows) == 1:
        return next(iter(rows)), "from the annotations"
    if taxon := _clear_winner(pd.Series(matches).astype(int), 1):
        return taxon, "from the annotations of the network's genes"
    # Symbols come last: mouse and rat share most of theirs.
    symbols = known["symbols"][known.index.isin(rows)] if rows else known["symbols"]
    if set(rows) <= set(known.index) and (
        taxon := _clear_winner(symbols, CONVINCING_SHARE * len(names))
    ):
        return taxon, "from the network's gene symbols"
    if rows:
        listing = ", ".join(describe(taxon) for taxon, _ in rows.most_common(4))
        raise annotations.table.error(
            f"it covers {len(rows)} organisms ({listing}), and the network's genes (such as "
            f"{', '.join(names[:3])}) match no single one. Choose with --taxon, and give --genes "
            "if the two files use different IDs.",
            field="taxon",
        )
    return None, "not known (--taxon)"


def refuse_other_organism(
    names: "pd.Index[str]", taxon: int, index: GeneIndex, genes: GeneTable, report: FileReport
) -> None:
    """Stop if a file's genes are plainly another organism's, though letter case might join them."""
    own = sum(map(index.knows_exactly, names.tolist()))
    if own >= 0.6 * len(names):
        return
    known = genes.survey(names).drop(index=taxon, errors="ignore")
    # Without this organism's own symbols to compare, only IDs tell: pigs use human symbols.
    matches = known["ids"] + (known["symbols"] if index.genes else 0)
    if other := _clear_winner(matches, max(2 * own + 1, len(names) / 2)):
        raise InputError(
            report.file,
            f"its genes (such as {', '.join(names[:3])}) are of {describe(other)}, but the "
            f"analysis is of {describe(taxon)}. Give files that are all for {short_name(taxon)} or "
            f"all for {short_name(other)}.",
            field=report.role,
        )
    # An organism that no table knows still hits old synonyms by chance, and few current symbols.
    ways = Counter(how for number, how in map(index.find, names.tolist()) if number >= 0)
    if ways[BY_SYNONYM] > max(FEWEST_TO_JUDGE, ways.total() / 2) and ways.total() < 0.6 * len(
        names
    ):
        raise InputError(
            report.file,
            f"its genes (such as {', '.join(names[:3])}) do not seem to be of {describe(taxon)}: "
            "few match, and most of those only by an old synonym. Give its own organism's "
            "annotations, or correct --taxon.",
            field=report.role,
        )


def _are_node_numbers(names: "pd.Index[str]") -> bool:
    """Tell 0, 1, 2, … from Entrez IDs, which leave wide gaps."""
    return bool(
        names.str.fullmatch(r"[0-9]{1,9}").all() and len(names) > 0.9 * names.astype(int).max()
    )


def _clear_winner(votes: "pd.Series[int]", at_least: float) -> int | None:
    ranked = votes.sort_values(ascending=False, kind="stable")
    first, second, *_ = [*ranked.tolist(), 0, 0]
    return int(ranked.index[0]) if first >= max(at_least, 2 * second, 1) else None
