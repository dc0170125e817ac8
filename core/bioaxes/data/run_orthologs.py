"""The orthologues of a run's genes: those in the shipped tables, and any that the user adds."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from bioaxes.arrays import Array, Arrays, Sparse, incidence, row_sizes
from bioaxes.bundle import Bundle
from bioaxes.data import orthologs
from bioaxes.data.species_tree import in_tree_order

PRESENCE_FILE, OWN_ORTHOLOGS_FILE = ORTHOLOG_FILES = "input_presence.npz", "input_orthologs.parquet"


@dataclass(frozen=True)
class RunOrthologs:
    genes: pd.DataFrame
    taxon: int
    """0 if it is unknown."""
    own: pd.DataFrame | None = None
    """From the user's table: a gene's `position`, another `taxon`, and its `gene` there."""
    stored: Arrays | None = None

    @classmethod
    def of_run(cls, bundle: Bundle, genes: pd.DataFrame, taxon: int | None) -> "RunOrthologs":
        """A run that stores no presence gets the same from the shipped tables."""
        own = bundle.table(OWN_ORTHOLOGS_FILE) if OWN_ORTHOLOGS_FILE in bundle.files else None
        stored = bundle.arrays(PRESENCE_FILE) if PRESENCE_FILE in bundle.files else None
        return cls(genes, taxon or 0, own, stored)

    def files(self) -> dict[str, object]:
        own = {} if self.own is None else {OWN_ORTHOLOGS_FILE: self.own}
        return {PRESENCE_FILE: self._arrays, **own}

    def fits(self) -> bool:
        """Tell whether what was stored is about these genes."""
        is_whole = self.presence.shape == (len(self.genes), len(self.taxa))
        own = self.own is None or (
            self.own["position"].between(0, len(self.genes) - 1).all()
            and self.own["taxon"].isin(self.taxa).all()
            and self.own["gene"].dtype == "str"
        )
        return bool(is_whole and self.presence.dtype == bool and own)

    @property
    def taxa(self) -> list[int]:
        """The taxa searched and the run's own, in the tree's order. Empty if no gene is found."""
        return list(self._arrays["taxa"].tolist())

    @property
    def presence(self) -> Array:
        """genes × taxa: where each gene has an orthologue, or is itself."""
        return self._arrays["presence"]

    @cached_property
    def groups(self) -> Sparse:
        """genes × shipped groups. A gene that is in none takes those of the user's orthologues."""
        direct = _groups_of(self.taxon, self.genes["entrez"], self.genes["symbol"])
        if self.own is None:
            return direct
        lacking = self.own[row_sizes(direct)[self.own["position"]] == 0]
        for taxon, pairs in lacking.groupby("taxon"):
            names = pairs["gene"]
            theirs = _groups_of(int(str(taxon)), names.where(names.str.isdigit(), ""), names)
            shape = len(self.genes), len(pairs)
            direct = direct + incidence(pairs["position"], range(len(pairs)), shape) @ theirs
        return direct

    @cached_property
    def _arrays(self) -> Arrays:
        if self.stored is not None:
            return self.stored
        shipped = orthologs.shipped_groups()
        own = (
            pd.DataFrame({"position": [], "taxon": []}, dtype=int) if self.own is None else self.own
        )
        searched = {*own["taxon"].tolist(), *(shipped["taxon"].unique() if self.groups.nnz else [])}
        taxa = pd.Index(in_tree_order(searched | {self.taxon} if searched else ()), dtype=int)
        shape = len(self.genes), len(taxa)
        found = incidence(own["position"], taxa.get_indexer(pd.Index(own["taxon"])), shape)
        if self.groups.nnz:
            places = taxa.get_indexer(pd.Index(shipped["taxon"]))
            found += self.groups @ incidence(
                shipped["group"], places, (self.groups.shape[1], len(taxa))
            )
        return {"taxa": taxa.to_numpy(), "presence": found.toarray() | (taxa == self.taxon)}


def _groups_of(taxon: int, entrez: "pd.Series[str]", symbols: "pd.Series[str]") -> Sparse:
    """Return these genes × shipped groups. A gene without an Entrez ID is found by its symbol."""
    shipped = orthologs.shipped_groups()
    if (entrez == "").any():
        entrez = entrez.where(entrez != "", symbols.map(orthologs.symbols(taxon)))
    theirs = shipped[(shipped["taxon"] == taxon) & (shipped["gene"] != "")]
    found = pd.DataFrame({"gene": entrez.astype("str").array}).reset_index().merge(theirs)
    return incidence(found["index"], found["group"], (len(entrez), shipped["group"].max() + 1))
