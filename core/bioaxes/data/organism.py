"""The one way to find which organism the files are about, and to match their genes."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from bioaxes.data import taxa
from bioaxes.data.annotations import AnnotationFile
from bioaxes.data.gene_tables import GeneTable, shipped_table
from bioaxes.data.genes import Gene, GeneIndex
from bioaxes.data.other_organism import MOUSE, RAT, clear_winner, mouse_or_rat, why_not_of
from bioaxes.data.report import FileReport
from bioaxes.errors import InputError

CONVINCING_SHARE = 0.3


@dataclass(frozen=True)
class Organism:
    """An organism and its genes. The index learns the names that each further file adds."""

    taxon: int | None
    source: str
    """How the taxon was found."""
    index: GeneIndex
    names: "pd.Index[str]"
    """The genes under study: those of a network, an expression matrix or a list of pairs."""
    table: GeneTable

    @classmethod
    def of(
        cls,
        names: "pd.Index[str]",
        table: GeneTable,
        annotations: AnnotationFile,
        taxon: int | None = None,
        described: Iterable[Gene] = (),
    ) -> "Organism":
        """Find the organism of `names`, unless it is given. Their own file `described` some."""
        taxon, source = (taxon, "as given") if taxon else _find_taxon(names, table, annotations)
        index = _index(table, taxon)
        index.learn(described)
        return cls(taxon, source, index, names, table)

    def read(self, file: AnnotationFile, evidence: str, about: FileReport | None) -> pd.DataFrame:
        """Return a file's annotation rows, unless it or the `names` are of another organism.

        `about` is the report on the names. It is None if their file states its taxon.
        """
        annotations = file.read(
            self.taxon, evidence, lambda name: name in self.names or self.index.find(name)[0] >= 0
        )
        self.index.learn(annotations.genes)
        if about:
            self._refuse_others(self.names, about)
        if "taxon" not in file.columns:
            self._refuse_others(pd.Index(annotations.rows["gene"].unique()), file.report)
        return annotations.rows

    def _refuse_others(self, names: "pd.Index[str]", report: FileReport) -> None:
        if self.taxon and (problem := why_not_of(self.taxon, names, self.index, self.table)):
            whose = f"its genes (such as {', '.join(names[:3])})"
            raise InputError(report.file, f"{whose} {problem}", field=report.role)


def _index(table: GeneTable, taxon: int | None) -> GeneIndex:
    """A user's table adds to the shipped one, unless it is a gene_info that has the organism."""
    own = table.read(taxon)
    if taxon not in (taxa.SPECIES["human"], MOUSE) or (own and table.is_gene_info):
        return GeneIndex(own)
    index = GeneIndex(shipped_table().read(taxon))
    index.link(own)
    return index


def _find_taxon(
    names: "pd.Index[str]", table: GeneTable, annotations: AnnotationFile
) -> tuple[int | None, str]:
    """Return the taxon of genes whose file does not state one, and how it was found."""
    enough = CONVINCING_SHARE * len(names)
    known = table.survey(names)
    if _are_node_numbers(names):
        known["ids"] = 0
    if taxon := clear_winner(known["ids"], enough):
        return taxon, "from the network's gene IDs"
    rows, matches = annotations.survey(names)
    if len(rows) == 1:
        return next(iter(rows)), "from the annotations"
    if taxon := clear_winner(pd.Series(matches).astype(int), 1):
        return taxon, "from the annotations of the network's genes"
    if rows and known.empty:  # A user's table without taxa may lead to genes that have one.
        names = table.other_names(names)
        known = shipped_table().survey(names)
        if taxon := clear_winner(known["ids"], enough):
            return taxon, "from the gene table's IDs"
    # Symbols come last: mouse and rat share most of theirs.
    symbols = known["symbols"][known.index.isin(rows)] if rows else known["symbols"]
    taxon = clear_winner(symbols, enough) if set(rows) <= set(known.index) else None
    if taxon or symbols.reindex([MOUSE, RAT]).max() >= enough:
        rodent = mouse_or_rat(names) if taxon in (None, MOUSE, RAT) else None
        if taxon := rodent or taxon:
            return taxon, "from the network's gene symbols"
    if rows:
        listing = ", ".join(taxa.describe(taxon) for taxon, _ in rows.most_common(4))
        raise annotations.table.error(
            f"it covers {len(rows)} organisms ({listing}), and the network's genes (such as "
            f"{', '.join(names[:3])}) match no single one. Choose with --taxon, and give --genes "
            "if the two files use different IDs.",
            field="taxon",
        )
    return None, "not known (--taxon)"


def _are_node_numbers(names: "pd.Index[str]") -> bool:
    """Tell whether the names only count the nodes, 0, 1, 2, …. Entrez IDs leave wide gaps."""
    return bool(
        names.str.fullmatch(r"[0-9]{1,9}").all() and len(names) > 0.9 * names.astype(int).max()
    )
