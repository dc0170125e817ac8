"""ASFA keywords: the words that set one group of texts apart from the others (TF-IDF)."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

import pandas as pd

from bioaxes.paths import STARTER

_WORD = re.compile(r"[^\W_]+")
_OWN_MEANING = frozenset(
    ("complement", "elongator", "hepatitis", "integrator", "mechanism", "mediator", "module")
) | {"organ", "organic", "organism", "oxide", "positive", "retinitis"}
"""Words whose stem would join them to unrelated ones, as it does organ and organization."""


@cache
def _stop_words() -> frozenset[str]:
    listed = (STARTER / "stopwords_english.txt").read_text("utf-8").split()
    # Capitals name things (T cell, complex I), except where they start a sentence.
    return frozenset([*listed, *(word.capitalize() for word in listed if len(word) > 1), "A"])


def words(text: str) -> list[str]:
    """Split a text into words, without stop words and bare numbers."""
    stop_words = _stop_words()
    return [word for word in _WORD.findall(text) if word not in stop_words and not word.isdigit()]


@cache
def stemmer() -> Any:
    from nltk.stem.snowball import EnglishStemmer  # NLTK takes half a second to import.

    return EnglishStemmer()


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Return what the forms of a word share, in lower case. A symbol such as RAS stays whole."""
    lower = word.lower()
    if lower.removesuffix("s") in _OWN_MEANING or lower in _OWN_MEANING:
        return lower.removesuffix("s") + "*"
    is_plain = len(word) > 3 and word.isalpha() and word[1:].islower()
    return str(stemmer().stem(lower)) if is_plain else lower


def mentions(text: str, keyword: str) -> bool:
    """Tell whether a text has some form of a keyword, or of each word of a phrase."""
    wanted = {(word.lower(), stem(word.lower())) for word in words(keyword)}
    found = {form for word in words(text) for form in (word.lower(), stem(word))}
    return bool(wanted) and all(found.intersection(forms) for forms in wanted)


def keywords(
    documents: Mapping[int, Iterable[str]],
    *,
    most: int | None = None,
    form: Callable[[str], str] = stem,
) -> pd.DataFrame:
    """Rank each document's words by (1 + ln tf)·ln(N / df), keeping scores above 0.

    Words of one `form` count as one, spelled as the document most often has it; the paper's form is
    `str.lower`. Returns the columns axis (the document's key), keyword, count and score.
    """
    spellings = {axis: Counter(words(" ".join(texts))) for axis, texts in documents.items()}
    in_use = set().union(*spellings.values())
    forms = {word: form(word) for word in in_use}
    counts = {axis: _merged(spelled, forms) for axis, spelled in spellings.items()}
    documents_with = Counter(word for counted in counts.values() for word in counted)
    rarity = {word: math.log(len(counts) / found) for word, found in documents_with.items()}
    rows = []
    for axis, counted in counts.items():
        by_use = sorted((count, -len(word), word) for word, count in spellings[axis].items())
        usual = {forms[word]: word for _, _, word in by_use}
        ranked = sorted(
            (-(1 + math.log(count)) * rarity[word], word)
            for word, count in counted.items()
            if rarity[word]
        )
        for score, word in ranked[:most]:
            # 'Cajal' keeps its capital; 'Regulation' only has one for starting a name.
            spelled = usual[word]
            if spelled.istitle() and len(spelled) > 1 and spelled.lower() in in_use:
                spelled = spelled.lower()
            rows.append((axis, spelled, counted[word], -score))
    table = pd.DataFrame(rows, columns=["axis", "keyword", "count", "score"])
    return table.astype({"axis": int, "keyword": "str", "count": int, "score": float})


def _merged(spelled: Counter[str], forms: dict[str, str]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for word, count in spelled.items():
        counts[forms[word]] = counts.get(forms[word], 0) + count
    return counts
