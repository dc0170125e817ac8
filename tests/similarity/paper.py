"""The deepSimDEF paper's yeast files, among the reference data."""

from support import REFERENCE

FOLDER = REFERENCE / "deepsimdef"
TASKS = {"ppi": "f1", "coexpression": "pearson", "homology": "spearman"}


def annotations(iea="with"):
    return [FOLDER / f"yeast_annotations_{iea}_IEA_{a}.txt.gz" for a in ("BP", "CC", "MF")]


def pairs_file(task):
    return FOLDER / f"yeast_{task}.tsv.gz"
