"""Which genes of two species are orthologues, from the shipped HomoloGene and HCOP tables."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache

import pandas as pd
import pyarrow as pa
from pyarrow import csv

from bioaxes import paths
from bioaxes.data.taxa import SAME_AS, SPECIES, canonical

SOURCES = "HomoloGene 68 and HCOP 2022"


def orthologs(genes: Iterable[str], taxon: int, other: int) -> pd.DataFrame:
    """Map Entrez IDs of `taxon` to those of `other`, as rows of `gene` and `ortholog`.

    A gene may have no row, or several.

    >>> orthologs(["7157"], 9606, 10090)["ortholog"].tolist()
    ['22059']
    """
    pairs = _pairs(canonical(taxon), canonical(other))
    return pairs[pairs["gene"].isin(set(genes))].reset_index(drop=True)


def symbols(taxon: int) -> "pd.Series[str]":
    """Return the Entrez IDs of a taxon's genes by symbol, as far as HomoloGene names them."""
    groups = shipped_groups()
    named = groups[(groups["taxon"] == canonical(taxon)) & (groups["symbol"] != "")]
    named = named.drop_duplicates(["symbol", "gene"]).drop_duplicates("symbol", keep=False)
    return named.set_index("symbol")["gene"]


@cache
def shipped_groups() -> pd.DataFrame:
    """Return the `group`, `taxon`, `gene` and `symbol` of genes that are orthologues in a group.

    HCOP gives one group for each human gene, so other species meet through their human orthologue.
    A `gene` is empty where an orthologue is known but has no Entrez ID.
    """
    with ThreadPoolExecutor(1) as second_core:
        reading = second_core.submit(_shipped, "human_orthologs.tsv.gz", "group", "taxon", "gene")
        homologene = _shipped("homologene.tsv.gz", "group", "taxon", "gene", "symbol")
    hcop = reading.result()
    human = hcop["group"].drop_duplicates()
    anchors = pd.DataFrame({"group": human, "taxon": SPECIES["human"], "gene": human.astype("str")})
    hcop = pd.concat([anchors, hcop, _beyond_hcop(homologene, hcop)]).assign(symbol="")
    hcop["group"] = pd.factorize(hcop["group"])[0] + homologene["group"].max() + 1
    return pd.concat([homologene, hcop], ignore_index=True)


def _beyond_hcop(homologene: pd.DataFrame, hcop: pd.DataFrame) -> pd.DataFrame:
    """Return each human gene's orthologues in the species that only HomoloGene has.

    Without them, a yeast gene that only HCOP links to human would seem lost in the chimpanzee.
    """
    is_human = homologene["taxon"] == SPECIES["human"]
    in_hcop = homologene["taxon"].isin(hcop["taxon"].unique())
    human = (
        homologene.loc[is_human, ["group", "gene"]].astype(int).rename(columns={"gene": "human"})
    )
    found = human.merge(homologene.loc[~is_human & ~in_hcop, ["group", "taxon", "gene"]])
    found = found[found["human"].isin(hcop["group"])]
    return found.assign(group=found["human"]).drop(columns="human")


def _shipped(file: str, *names: str) -> pd.DataFrame:
    texts = dict.fromkeys(["gene", "symbol"], pa.string())
    table: pd.DataFrame = csv.read_csv(
        paths.STARTER / file,
        csv.ReadOptions(column_names=names, skip_rows=1),
        csv.ParseOptions(delimiter="\t", quote_char=False),
        csv.ConvertOptions(column_types=texts),
    ).to_pandas()
    return table.assign(taxon=table["taxon"].replace(SAME_AS))


@lru_cache(maxsize=8)
def _pairs(taxon: int, other: int) -> pd.DataFrame:
    groups = shipped_groups()
    own, theirs = (
        groups.loc[(groups["taxon"] == side) & (groups["gene"] != ""), ["group", "gene"]]
        for side in (taxon, other)
    )
    pairs = own.merge(theirs.rename(columns={"gene": "ortholog"}))[["gene", "ortholog"]]
    if taxon == other:  # The other genes of a group are paralogues.
        pairs = pairs[pairs["gene"] == pairs["ortholog"]]
    return pairs.drop_duplicates()
