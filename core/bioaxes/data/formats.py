"""Formats that are not tables, told by how they begin, so that none is read as one."""

import re

_BEGINNINGS = {
    "a web page": r"<(?:!doctype html|html)",
    "GraphML": r"<[\s\S]*<graphml|<graphml",
    "XGMML": r"<[\s\S]*XGMML",
    "XML": r"<\?xml|<\w[^>\t\n]*xmlns",
    "CX2": r'\[\s*\{[^{}]*"CXVersion"\s*:\s*"2',
    "CX": r'\[\s*\{\s*"(?:numberVerification|metaData|nodes|CXVersion)"',
    "JSON": r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:',
    "GML": r"(?:(?:Creator|Version)\s[^\n]*\s+){0,2}graph\s*\[",
    "DOT": r'(?:strict )?(?:di)?graph(?: +[\w"]+)?\s*\{',
    "Pajek": r"\*(?:vertices|network)\b",
    "PDF": r"%PDF-",
    "RTF": r"\{\\rtf",
    "OBO": r"format-version:|\[Term\]",
    "FASTA": r">[^\n]*\n[A-Z]{20}",
    "Matrix Market": r"%%MatrixMarket",
}


def other_format(start: str) -> str:
    """Name the format of a text that begins so, or return '' if it may be a table."""
    start = start[:5000].lstrip()
    return next((name for name, it in _BEGINNINGS.items() if re.match(it, start, re.I)), "")
