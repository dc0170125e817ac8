"""Entries that are genes of another of our species, and their orthologues."""

from functools import lru_cache

import pandas as pd

from bioaxes.data import orthologs
from bioaxes.data.gene_tables import shipped_table
from bioaxes.data.genes import Gene, GeneIndex
from bioaxes.data.inputs import STARTER_SPECIES
from bioaxes.data.other_organism import MOUSE, RAT, mouse_or_rat
from bioaxes.data.taxa import SPECIES

JUDGED = 2000
"""So many entries are looked up in other species, and so many own genes settle the matter."""
FEWEST_KNOWN, PLAINLY_KNOWN = 0.25, 0.8
MAMMALS = MOUSE, SPECIES["human"], RAT


def other_species(
    names: "pd.Index[str]", taxon: int | None, exact: int, matched: int
) -> int | None:
    """Return the species whose genes these are, if it is not `taxon`.

    So many of them are `exact` names of that taxon's genes, and so many are `matched` in any way.
    """
    if taxon is None or 2 * exact >= len(names) or exact >= JUDGED:
        return None
    sample, shares = names[:: len(names) // JUDGED + 1].tolist(), {}
    for other in dict.fromkeys([mouse_or_rat(names) or MOUSE, *SPECIES.values()]):
        if other != taxon:
            found = map(_index(other).find, sample)
            share = sum(gene >= 0 and not how for gene, how in found) / len(sample)
            # Typed in lower case, rad51 is still the human gene and not fission yeast's.
            own = (exact if other in MAMMALS else matched) / len(names)
            shares[other] = share * (share > own)
            if shares[other] >= PLAINLY_KNOWN:
                break
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] >= FEWEST_KNOWN else None


def orthologs_of(names: list[str], other: int, taxon: int) -> dict[str, list[str]]:
    """Return, for each name of a gene of the `other` species, its orthologues' Entrez IDs."""
    index = _index(other)
    numbers = ((name, index.find(name)[0]) for name in names)
    genes = {name: index.genes[number].entrez for name, number in numbers if number >= 0}
    found: dict[str, list[str]] = {gene: [] for gene in genes.values()}
    for gene, ortholog in orthologs.orthologs(found, other, taxon).to_numpy().tolist():
        found[gene].append(ortholog)
    return {name: found[gene] for name, gene in genes.items()}


@lru_cache(maxsize=len(SPECIES))
def _index(taxon: int) -> GeneIndex:
    is_shipped = taxon in [SPECIES[name] for name in STARTER_SPECIES]
    index = GeneIndex(shipped_table().read(taxon) if is_shipped else ())
    groups = orthologs.shipped_groups()
    rows = groups[(groups["taxon"] == taxon) & (groups["gene"] != "")].drop_duplicates("gene")
    index.learn(map(Gene, rows["symbol"].tolist(), rows["gene"].tolist()))
    return index
