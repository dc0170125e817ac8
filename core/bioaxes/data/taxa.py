"""The organisms that bioaxes knows by name."""

from typing import Literal, NamedTuple

TaxonClass = Literal["prokaryotes", "eukaryotes", "vertebrates"]
"""Oldest first. Here 'eukaryotes' are those that are not vertebrates."""
UNKNOWN_CLASS = "unknown"


class Taxon(NamedTuple):
    name: str
    latin: str
    taxon_class: TaxonClass


TAXA = {
    511145: Taxon("E. coli", "Escherichia coli", "prokaryotes"),
    208964: Taxon("P. aeruginosa", "Pseudomonas aeruginosa", "prokaryotes"),
    223283: Taxon("P. syringae", "Pseudomonas syringae", "prokaryotes"),
    211586: Taxon("S. oneidensis", "Shewanella oneidensis", "prokaryotes"),
    195103: Taxon("C. perfringens", "Clostridium perfringens", "prokaryotes"),
    198094: Taxon("B. anthracis", "Bacillus anthracis", "prokaryotes"),
    224308: Taxon("B. subtilis", "Bacillus subtilis", "prokaryotes"),
    243231: Taxon("G. sulfurreducens", "Geobacter sulfurreducens", "prokaryotes"),
    83332: Taxon("M. tuberculosis", "Mycobacterium tuberculosis", "prokaryotes"),
    36329: Taxon("malaria parasite", "Plasmodium falciparum", "eukaryotes"),
    3702: Taxon("thale cress", "Arabidopsis thaliana", "eukaryotes"),
    39947: Taxon("rice", "Oryza sativa", "eukaryotes"),
    352472: Taxon("slime mould", "Dictyostelium discoideum", "eukaryotes"),
    214684: Taxon("C. neoformans", "Cryptococcus neoformans", "eukaryotes"),
    227321: Taxon("A. nidulans", "Aspergillus nidulans", "eukaryotes"),
    318829: Taxon("rice blast fungus", "Magnaporthe oryzae", "eukaryotes"),
    5141: Taxon("red bread mould", "Neurospora crassa", "eukaryotes"),
    237561: Taxon("C. albicans", "Candida albicans", "eukaryotes"),
    4896: Taxon("fission yeast", "Schizosaccharomyces pombe", "eukaryotes"),
    33169: Taxon("E. gossypii", "Eremothecium gossypii", "eukaryotes"),
    28985: Taxon("K. lactis", "Kluyveromyces lactis", "eukaryotes"),
    559292: Taxon("budding yeast", "Saccharomyces cerevisiae", "eukaryotes"),
    6239: Taxon("worm", "Caenorhabditis elegans", "eukaryotes"),
    7165: Taxon("mosquito", "Anopheles gambiae", "eukaryotes"),
    7227: Taxon("fruit fly", "Drosophila melanogaster", "eukaryotes"),
    7955: Taxon("zebrafish", "Danio rerio", "vertebrates"),
    8355: Taxon("African clawed frog", "Xenopus laevis", "vertebrates"),
    8364: Taxon("western clawed frog", "Xenopus tropicalis", "vertebrates"),
    28377: Taxon("anole lizard", "Anolis carolinensis", "vertebrates"),
    9031: Taxon("chicken", "Gallus gallus", "vertebrates"),
    9258: Taxon("platypus", "Ornithorhynchus anatinus", "vertebrates"),
    13616: Taxon("opossum", "Monodelphis domestica", "vertebrates"),
    9615: Taxon("dog", "Canis familiaris", "vertebrates"),
    9823: Taxon("pig", "Sus scrofa", "vertebrates"),
    9913: Taxon("cattle", "Bos taurus", "vertebrates"),
    10116: Taxon("rat", "Rattus norvegicus", "vertebrates"),
    10090: Taxon("mouse", "Mus musculus", "vertebrates"),
    9544: Taxon("macaque", "Macaca mulatta", "vertebrates"),
    9598: Taxon("chimpanzee", "Pan troglodytes", "vertebrates"),
    9606: Taxon("human", "Homo sapiens", "vertebrates"),
}
"""In order of their distance from humans, as figures list them."""

SAME_AS = {284812: 4896, 4932: 559292, 4530: 39947, 83333: 511145, 562: 511145}
"""Databases file one organism under its species or its reference strain."""

PAPER_PANEL = frozenset(
    {3702, 4896, 6239, 7227, 7955, 9031, 9606, 9615, 9823, 9913, 10090, 10116, 352472, 511145}
    | {559292, 36329, 223283, 227321, 39947, 195103}
)

SPECIES = {"human": 9606, "mouse": 10090, "rat": 10116, "fly": 7227, "yeast": 559292, "pombe": 4896}


def canonical(taxon: int) -> int:
    return SAME_AS.get(taxon, taxon)


def short_name(taxon: int | None) -> str:
    if taxon is None:
        return "this organism"
    return TAXA[taxon].name if taxon in TAXA else f"taxon {taxon}"


def describe(taxon: int) -> str:
    """Name a taxon for a message: 'mouse (10090)'."""
    return f"{TAXA[taxon].name} ({taxon})" if taxon in TAXA else f"taxon {taxon}"
