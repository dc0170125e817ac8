"""Small helpers for sentences."""

import re


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence_case(name: str) -> str:
    """Only a plain first word takes a capital: mRNA and p53 must not."""
    return capitalised(name) if re.match(r"[a-z]+\b", name) else name


def printable(text: str) -> str:
    """Drop control characters, which a terminal would obey."""
    return "".join(filter(str.isprintable, text))


def fit_for_xml(text: str) -> str:
    """Drop the characters that no XML file may hold, such as most control characters."""
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "", text)


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"
