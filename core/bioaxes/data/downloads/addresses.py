"""Where each species' files are published."""

import os
from typing import NamedTuple

_BIOGRID = "https://downloads.thebiogrid.org/Download/BioGRID"
_GO = "https://current.geneontology.org"
_NCBI = "https://ftp.ncbi.nlm.nih.gov/gene/DATA"


class Names(NamedTuple):
    """What each source calls a species."""

    biogrid: str
    gaf: str
    gene_info: str
    alliance: str | None


NAMES = {
    "human": Names("Homo_sapiens", "HUMAN-uniprot", "Mammalia/Homo_sapiens", "HUMAN"),
    "mouse": Names("Mus_musculus", "MOUSE-mod", "Mammalia/Mus_musculus", "MGI"),
    "rat": Names("Rattus_norvegicus", "RAT-mod", "Mammalia/Rattus_norvegicus", "RGD"),
    "fly": Names(
        "Drosophila_melanogaster", "DROME-mod", "Invertebrates/Drosophila_melanogaster", "FB"
    ),
    "yeast": Names(
        "Saccharomyces_cerevisiae_S288c", "YEAST-mod", "Fungi/Saccharomyces_cerevisiae", "SGD"
    ),
    "pombe": Names("Schizosaccharomyces_pombe_972h", "SCHPO-mod", "Fungi/All_Fungi", None),
}


def addresses(species: str, biogrid: str) -> dict[str, str]:
    """Return a species' addresses by role. `BIOAXES_MIRROR` redirects them to MIRROR/host/path."""
    names, release = NAMES[species], biogrid.upper()
    folder = "Latest-Release" if release == "LATEST" else f"Release-Archive/BIOGRID-{release}"
    found = {
        "ontology": f"{_GO}/ontology/go-basic.obo",
        "annotations": f"{_GO}/annotations/gaf/{names.gaf}.gaf.gz",
        "genes": f"{_NCBI}/GENE_INFO/{names.gene_info}.gene_info.gz",
        "network": f"{_BIOGRID}/{folder}/BIOGRID-ORGANISM-{release}.tab3.zip",
        "reactome": "https://reactome.org/download/current/NCBI2Reactome_All_Levels.txt",
    }
    if names.alliance:
        file = f"GENE-DESCRIPTION-TSV_{names.alliance}.tsv.gz"
        found["descriptions"] = f"https://fms.alliancegenome.org/download/{file}"
    found["panel"] = f"{_NCBI}/gene2go.gz"
    if mirror := os.environ.get("BIOAXES_MIRROR"):
        return {role: url.replace("https:/", mirror.rstrip("/")) for role, url in found.items()}
    return found
