"""Matching an experiment's entries to genes, and accounting for each."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.axes.experiment.library import Library
from bioaxes.axes.experiment.species import MAMMALS, orthologs_of, other_species
from bioaxes.data.genes import AMBIGUOUS, BY_SYNONYM, IN_OTHER_CASE, NO_GENE, UNKNOWN
from bioaxes.data.taxa import short_name
from bioaxes.errors import SettingError

BY_SYMBOL, BY_ID, CHOSEN = "by its symbol", "by its ID", "by your choice"
SEVERAL, NOT_RECOGNISED, NO_NAME = "several genes fit", "not recognised", "no name"
NO_ORTHOLOGUE = "no orthologue"
EXACT = BY_SYMBOL, BY_ID, CHOSEN

_Fit = tuple[list[int], str]
"""The genes that a name could be, and how it matched."""


@dataclass(frozen=True)
class Matches:
    """The arrays follow `names`, which are distinct."""

    names: "pd.Index[str]"
    genes: Array
    """Rows of the library's genes; negative where no single gene fits."""
    how: Array
    options: dict[str, list[int]]
    """The genes that an entry could be, where there are several."""
    species: int | None
    """The other species that the entries are of, if they are."""


def choices_in(text: str) -> dict[str, str]:
    """Read 'p21=CDKN1A; Rad54=RAD54L'."""
    pairs = [pair.rpartition("=") for pair in re.split(r"\s*[;,]\s*", text.strip()) if pair]
    if not all(entry and gene for entry, _, gene in pairs):
        raise SettingError("Write --choose as entry=gene, such as p21=CDKN1A.", field="choose")
    return {entry.strip(): gene.strip() for entry, _, gene in pairs}


def match(names: "pd.Index[str]", library: Library, choices: dict[str, str]) -> Matches:
    fits = {name: _fit(name, library) for name in names.tolist()}
    exact = sum(how in EXACT for _, how in fits.values())
    matched = sum(bool(genes) for genes, _ in fits.values())
    if species := other_species(names[~names.isin(NO_GENE)], library.taxon, exact, matched):
        fits |= _orthologs(fits, species, library)
    options = {name: genes for name, (genes, _) in fits.items() if len(genes) > 1}
    for name, genes in options.items():
        fits[name] = [], f"{SEVERAL}: {', '.join(library.symbols[genes])}"
    for name, chosen in choices.items():
        if (gene := library.index.find(chosen)[0]) < 0:
            raise SettingError(f"--choose: '{chosen[:40]}' names no single gene.", field="choose")
        if name in fits:
            fits[name] = [gene], CHOSEN
    numbers = np.array([genes[0] if genes else UNKNOWN for genes, _ in fits.values()], int)
    hows = np.array([how for _, how in fits.values()], object)
    return Matches(names, numbers, hows, options, species)


def _fit(name: str, library: Library) -> _Fit:
    if name in NO_GENE:
        return [], NO_NAME
    gene, how = library.index.find(name)
    if gene == AMBIGUOUS or (how == BY_SYNONYM and not library.index.minds_case):
        # TCEAL1 is p21 and CDKN1A is P21, but nobody means the difference.
        fitting = library.namesakes.get(name.lower(), [])
        if len(fitting) > 1 or gene == AMBIGUOUS:
            return fitting * (len(fitting) > 1), SEVERAL
    if gene < 0:
        return [], NOT_RECOGNISED
    return [gene], how or (BY_SYMBOL if name == library.symbols[gene] else BY_ID)


def _orthologs(fits: dict[str, _Fit], species: int, library: Library) -> dict[str, _Fit]:
    """Match entries as genes of another species. Our own synonyms say nothing about those."""
    assert library.taxon
    known, found = orthologs_of(list(fits), species, library.taxon), {}
    for name, (own, how) in fits.items():
        numbers = (library.index.find(entrez)[0] for entrez in known.get(name, ()))
        genes = sorted({number for number in numbers if number >= 0})
        namesake = own if how in (BY_SYMBOL, IN_OTHER_CASE) else []
        if genes:
            genes = namesake if namesake and namesake[0] in genes else genes
            found[name] = genes, f"as the orthologue of a {short_name(species)} gene"
        elif how not in (NO_NAME, BY_ID) and not (namesake and species in MAMMALS):
            found[name] = [], NO_ORTHOLOGUE if name in known else NOT_RECOGNISED
    return found


def entry_table(
    matches: Matches, uses: pd.DataFrame, library: Library, network: int
) -> pd.DataFrame:
    """Return a row for each entry. One that several conditions have stands once.

    `uses` has a row for each entry of each condition: its `name` in `matches`, its `repeat` of
    that name within the condition, and the `reason` why it was left out, if it was.
    """
    used_first = uses.iloc[np.argsort(uses["reason"] != "", kind="stable")]
    rows = used_first.drop_duplicates(["name", "repeat"]).sort_index()
    genes = matches.genes[rows["name"]]
    named = library.genes[["gene", "symbol"]].reindex(genes, fill_value="")
    return pd.DataFrame(
        {
            "entry": matches.names.take(rows["name"].to_numpy()),
            "gene": named["gene"].array,
            "symbol": named["symbol"].array,
            "how": pd.array(matches.how[rows["name"]], "str"),
            "used": (rows["reason"] == "").to_numpy(),
            "reason": rows["reason"].array,
            "in_network": (genes >= 0) & (genes < network),
        }
    )
