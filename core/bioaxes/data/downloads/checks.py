"""Making sure that a downloaded file is whole and is what it should be."""

import gzip
import re
import shutil
import zipfile
from pathlib import Path

from bioaxes.data.annotations import AnnotationFile
from bioaxes.data.files import explained, text_blocks
from bioaxes.data.gene_tables import GeneTable, read_descriptions
from bioaxes.data.ontology import read_ontology
from bioaxes.data.panel import read_panel
from bioaxes.data.report import FileReport
from bioaxes.errors import InputError

_MEMBER = r"BIOGRID-ORGANISM-{}-(\d[\d.]*)\.tab3\.txt"
_FORMATS = {"annotations": "GAF", "reactome": "NCBI2Reactome", "genes": "gene_info"}


def checked(role: str, path: Path, scratch: Path) -> tuple[Path, str]:
    """Return the file to keep (for the panel, a small one in `scratch`), and its stated release."""
    report = FileReport(role=role, file=path.name)
    if role == "network":
        return path, f"BioGRID {_member(path, r'[^/]+')[1]}"
    if role == "panel":
        panel = read_panel(path, report).set_axis(["tax_id", "GO_ID"], axis=1)
        panel.to_csv(scratch / "term_taxa.tsv", sep="\t", index=False, lineterminator="\n")
        return scratch / "term_taxa.tsv", f"gene2go, {panel['tax_id'].nunique()} of the 20 taxa"
    if role == "ontology":
        report.release = read_ontology(path).release
    elif role == "descriptions":
        read_descriptions(path, report)
    else:
        (GeneTable if role == "genes" else AnnotationFile)(path, report)
        if report.format != _FORMATS[role]:
            raise InputError(path.name, f"this is not a {_FORMATS[role]} file. Fetch it again.")
    # Reading an archive to its end tests its checksum. Plain text has none, but if it was cut
    # short, it most likely ends without a newline.
    last = [block[-1] for block in text_blocks(path)][-1]
    if last != "\n" and path.suffix != ".gz":
        raise InputError(path.name, "it ends in the middle of a line. Fetch it again.")
    return path, report.release


def extract_network(archive: Path, organism: str, scratch: Path) -> Path:
    """Take one organism's file out of BioGRID's archive."""
    name = _member(archive, organism)[0]
    target = scratch / f"{name}.gz"
    with (
        explained(archive),
        zipfile.ZipFile(archive) as whole,
        whole.open(name) as member,
        gzip.GzipFile(target, "wb", compresslevel=1, mtime=0) as packed,
    ):
        shutil.copyfileobj(member, packed)
    return target


def _member(archive: Path, organism: str) -> re.Match[str]:
    with explained(archive), zipfile.ZipFile(archive) as whole:
        matches = (re.fullmatch(_MEMBER.format(organism), name) for name in whole.namelist())
        if found := next(filter(None, matches), None):
            return found
    raise InputError(archive.name, "it lacks this organism's tab3 file. Choose another --biogrid.")
