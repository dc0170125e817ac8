"""A gene of one run, in a run of another species."""

from bioaxes.axes.atlas import Atlas
from bioaxes.data.orthologs import orthologs
from bioaxes.errors import SettingError


def counterparts(gene: str, source: Atlas, target: Atlas) -> list[str]:
    """Return the genes of `target` that are this gene of `source`, or else its orthologues."""
    row, _ = source.dataset.gene_index.find(gene.strip())
    taxa = source.dataset.report.taxon, target.dataset.report.taxon
    if row < 0:
        return [gene]
    own = source.genes.iloc[row]
    if taxa[0] is None or taxa[1] is None or taxa[0] == taxa[1]:
        # Two networks of one organism may use different IDs.
        rows = (
            target.dataset.gene_index.find(own[name])[0]
            for name in ("gene", "entrez", "symbol")
            if own[name]
        )
        found = [target.genes["gene"].iloc[row] for row in rows if row >= 0][:1]
        lacking = f"{own['symbol']} is not"
    else:
        theirs = orthologs([own["entrez"]], taxa[0], taxa[1])["ortholog"]
        genes = target.genes[target.genes["entrez"].isin(theirs)]
        found = genes.sort_values("partners", ascending=False, kind="stable")["gene"].tolist()
        lacking = f"No known orthologue of {own['symbol']} is"
    if not found:
        raise SettingError(
            f"{lacking} in this run's network. Search for another gene.", field="gene"
        )
    return found
