"""Which files to read, and how."""

import re
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, field_validator

from bioaxes.data.taxa import SPECIES, TaxonClass, canonical
from bioaxes.settings import Settings

EXPERIMENTAL = "EXP,IDA,IEP,IGI,IMP,IPI"
EVIDENCE_CODES = frozenset(
    f"{EXPERIMENTAL},HTP,HDA,HMP,HGI,HEP,IBA,IBD,IKR,IRD,ISS,ISO,ISA,ISM,IGC,RCA,TAS,NAS,IC,IEA,"
    "ND,NR".split(",")
)
ASPECTS = {"BP": "biological_process", "MF": "molecular_function", "CC": "cellular_component"}


class Sources(Settings):
    """The input files. Each replaces the matching part of a species."""

    species: str | None = Field(None, title="Species", description=f"One of {', '.join(SPECIES)}.")
    network: Path | None = Field(
        None, description="Edge list, BioGRID, MITAB, STRING, SAINT, SIF, GraphML or CX2."
    )
    annotations: Path | None = Field(
        None,
        description="gene2go, GAF, GPAD, GMT, CORUM, InterProScan, or a table of genes and terms. "
        "With --species, the word 'reactome' gives its pathways.",
    )
    ontology: Path | None = Field(None, description="OBO file, in place of the shipped GO.")
    genes: Path | None = Field(
        None, description="gene_info, STRING's info or aliases, or a table of IDs and symbols."
    )
    descriptions: Path | None = Field(
        None, description="Alliance file, gene_info, or a table of genes and texts."
    )
    panel: Path | None = Field(
        None,
        description="Taxa for conservation by terms: a table of tax_id and GO_ID, or a gene2go.",
    )
    orthologs: Path | None = Field(
        None,
        description="Orthologues to add to the shipped ones: a table of gene, tax_id and ortholog, "
        "or of group, tax_id and gene; or NCBI's gene_orthologs.",
    )
    embedding: Path | None = Field(
        None, description="Your own embedding to interpret: word2vec text, a table or npz."
    )

    @field_validator("species")
    @classmethod
    def _known_species(cls, name: str | None) -> str | None:
        if name is not None and name.strip().lower() not in SPECIES:
            raise ValueError(f"Choose from {', '.join(SPECIES)}, or give files")
        return name and name.strip().lower()


class ReadSettings(Settings):
    """What to keep of the files."""

    aspect: Literal["BP", "MF", "CC"] = Field(
        "BP",
        title="Terms",
        description="Biological process, molecular function or cellular component.",
    )
    evidence: str = Field(
        EXPERIMENTAL,
        title="Evidence codes",
        description="GO evidence codes to keep, separated by commas, or 'all'.",
    )
    min_genes: int = Field(
        4, ge=1, title="Smallest term", description="Fewest network genes that a term may have."
    )
    taxon: int | None = Field(
        None, ge=1, title="Taxon", description="NCBI taxon ID, where the files leave it open."
    )
    taxon_class: TaxonClass | None = Field(
        None, title="Taxon class", description="The class of an organism that bioaxes doesn't know."
    )
    columns: str | None = Field(
        None,
        title="Gene columns",
        description="The edge list's two gene columns, by name or number: 'bait,prey' or '1,3'. "
        "A third is that of the weights, or 'none'.",
    )
    min_score: int = Field(
        400, ge=0, le=1000, title="STRING score", description="Lowest STRING score to keep."
    )
    interactions: Literal["physical", "all"] = Field(
        "physical",
        title="Interactions",
        description="Which interactions to keep, where the format tells their kind.",
    )

    @field_validator("taxon")
    @classmethod
    def _one_id_for_an_organism(cls, taxon: int | None) -> int | None:
        return taxon and canonical(taxon)

    @field_validator("aspect", mode="before")
    @classmethod
    def _any_case(cls, aspect: Any) -> str:
        return str(aspect).strip().upper()

    @field_validator("evidence")
    @classmethod
    def _known_codes(cls, text: str) -> str:
        codes = set(re.findall(r"\w+", text.upper()))
        if codes == {"ALL"}:
            return "all"
        if not codes or codes - EVIDENCE_CODES:
            raise ValueError(f"Give 'all', or some of {', '.join(sorted(EVIDENCE_CODES))}")
        return ",".join(sorted(codes))


class DownloadSettings(Settings):
    """What to fetch of a species."""

    biogrid: str = Field(
        "latest",
        title="BioGRID release",
        pattern=r"^(?i:latest|\d+\.\d+\.\d+)$",
        description="The BioGRID release: 'latest', or a number such as the paper's 4.2.191.",
    )
    skip: str = Field(
        "",
        pattern=r"^((panel|reactome|descriptions),?)*$",
        description="Leave out any of panel (1.3 GB), reactome, descriptions; joined by commas.",
    )
    update: bool = Field(False, description="Fetch again the files that are already here.")
