"""The ways in which files and spreadsheets dress up a gene's name."""

import re

UNIPROT = r"[OPQ]\d[A-Z0-9]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z0-9]{2}\d){1,2}"
SYSTEMATIC = r"Y[A-P][LR]\d{3}[WC](?:-[A-Z])?|Q0\d{3}|FBgn\d{7}|AT[1-5CM]G\d{5}|SP[A-Z0-9]+\.\d+c?"
DATABASE_ID = re.compile(
    rf"(?:\d+\.)?(?:ENS[A-Z]*\d{{6,}}|{SYSTEMATIC})|{UNIPROT}|[NX][MPR]_\d+|[A-Za-z]+:\d+"
    r"|S\d{9}|WBGene\d+|ZDB-GENE-[\d-]+|Dmel_C[GR]\d+"
)
"""Names that only a database gives out. Entrez IDs are bare numbers, and not among them."""

_DECORATIONS = (
    re.compile(r"^'(.+)$"),  # the apostrophe that keeps a spreadsheet from making a date
    re.compile(r"^(.+),\s?[-+]?(?:\d*\.\d+(?:[eE][-+]?\d+)?|[01])$"),  # Enrichr's TP53,1.0
    re.compile(r"^(?:sp|tr)\|([\w-]+)\|\w+$"),  # sp|P04637|P53_HUMAN
    re.compile(r"^(?:\d+\.|[A-Za-z][\w/ .]*:)([A-Za-z].*)$"),  # 4932.YAL001C, SGD:S000000001
    re.compile(r"(?i)^(?:entrez|ncbi|gene)[\w/ ]*:(\d+)$"),  # but HGNC:11998 is no Entrez ID
    re.compile(r"^(ENS[A-Z]*\d+|[NX][MP]_\d+|SP[A-Z0-9]+\.\d+c?|AT\dG\d+)\.\d+(?:_\d+)?$"),
    re.compile(r"^([A-Z]\d[A-Z0-9]{3}\d(?:[A-Z0-9]{4})?)-(?:\d+|PRO_\d+)$"),  # UniProt isoforms
)
_ENSEMBL = r"ENS[A-Z]*\d{6,}(?:\.\d+)?"
_TWO_NAMES = re.compile(
    r"([^|]+)\|([^|]+)"  # TP53|7157
    r"|(\S+?) ?\(([^()\s]+)\)"  # TP53 (7157)
    r"|(\S+)\.\.(\d+)\."  # what R makes of that
    rf"|({_ENSEMBL})[_:\- ](\S+)|(\S+)[_:\- ]({_ENSEMBL})"
)

_MONTHS = "january february march april may june july august september october november december"
_RENAMED_STEMS = {"septin": 9, "marchf": 3, "mtarc": 3, "delec": 12}
"""Families that were renamed because spreadsheets kept turning them into dates."""
_MONTH_OF = {
    name[:length]: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for length in range(3, len(name) + 1)
} | _RENAMED_STEMS
DATE_LIKE = f"(?:{'|'.join(sorted(_MONTH_OF.keys() - _RENAMED_STEMS))})-?[0-9]{{1,4}}"
"""Symbols that a spreadsheet turns into dates, in any letter case."""


def bare_forms(name: str) -> list[str]:
    """Return a name, and then what is left as each prefix, version or weight is set aside."""
    forms = [name]
    for decoration in () if name.isalnum() else _DECORATIONS:
        if match := decoration.match(forms[-1]):
            forms.append(match[1])
    return forms


def two_names(name: str) -> tuple[str, str] | None:
    """Split a name such as TP53|7157 into its symbol and its ID, whichever comes first."""
    match = _TWO_NAMES.fullmatch(name)
    if match is None:
        return None
    first, second = (part.strip() for part in match.groups() if part)
    return (second, first) if is_id(first) and not is_id(second) else (first, second)


def parts_of(name: str) -> list[str]:
    """Return every name that a gene table might have for this one."""
    pair = () if name.isalnum() else two_names(name) or ()
    return [form for part in (name, *pair) for form in bare_forms(part)]


def is_id(name: str) -> bool:
    return any(form.isdigit() or DATABASE_ID.fullmatch(form) for form in bare_forms(name))


def date_of_symbol(symbol: str) -> str | None:
    """Return the 'month/day' that a spreadsheet would turn a lower-case symbol into."""
    match = re.fullmatch(r"([a-z]+)-?(\d\d?)", symbol)
    return f"{_MONTH_OF[match[1]]}/{int(match[2])}" if match and match[1] in _MONTH_OF else None


def as_dates(text: str) -> list[str]:
    """Return each 'month/day' that a text could spell: 2-Sep, Sep-02, 2024-09-02, 9/2/24."""
    parts = re.split(r"[-/. ]+", text.lower().removesuffix(" 00:00:00"))
    numbers = [int(part) for part in parts if part.isdecimal() and len(part) <= 4]
    months = [_MONTH_OF[part] for part in parts if part in _MONTH_OF]
    if len(months) == 1 and len(parts) in (2, 3) and len(numbers) == len(parts) - 1:
        pairs = [(months[0], numbers[0])]
    elif len(numbers) == len(parts) == 3:
        first, second, third = numbers
        pairs = [(second, third)] if first > 31 else [(first, second), (second, first)]
    else:
        return []
    return [f"{month}/{day}" for month, day in pairs if 1 <= month <= 12]
