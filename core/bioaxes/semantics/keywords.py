"""ASFA keywords: the words that set one group of texts apart from the others (TF-IDF)."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache

import pandas as pd

from bioaxes.paths import STARTER

_WORD = re.compile(r"[^\W_]+")


@cache
def _stop_words() -> frozenset[str]:
    listed = (STARTER / "stopwords_english.txt").read_text("utf-8").split()
    # Capitals name things (T cell, complex I), except where they start a sentence.
    return frozenset([*listed, *(word.capitalize() for word in listed if len(word) > 1), "A"])


def words(text: str) -> list[str]:
    """Split a text into words, without stop words and bare numbers."""
    stop_words = _stop_words()
    return [word for word in _WORD.findall(text) if word not in stop_words and not word.isdigit()]


def mentions(text: str, keyword: str) -> bool:
    """Tell whether a text has a keyword among its words, in any letter case."""
    return keyword.lower() in map(str.lower, words(text))


def keywords(documents: Mapping[int, Iterable[str]], *, most: int | None = None) -> pd.DataFrame:
    """Rank each document's words by (1 + ln tf)·ln(N / df), keeping scores above 0.

    Returns the columns axis (the document's key), keyword, count and score.
    """
    spellings = {axis: Counter(words(" ".join(texts))) for axis, texts in documents.items()}
    counts = {axis: _any_case(spelled) for axis, spelled in spellings.items()}
    documents_with = Counter(word for counted in counts.values() for word in counted)
    in_use = set().union(*spellings.values())
    rows = []
    for axis, counted in counts.items():
        usual = {word.lower(): word for word, _ in reversed(spellings[axis].most_common())}
        scores = {
            word: (1 + math.log(count)) * math.log(len(counts) / documents_with[word])
            for word, count in counted.items()
            if documents_with[word] < len(counts)
        }
        for word in sorted(scores, key=lambda word: (-scores[word], word))[:most]:
            # 'Cajal' keeps its capital; 'Regulation' only has one for starting a name.
            spelled = (
                word if usual[word].istitle() and len(word) > 1 and word in in_use else usual[word]
            )
            rows.append((axis, spelled, counted[word], scores[word]))
    table = pd.DataFrame(rows, columns=["axis", "keyword", "count", "score"])
    return table.astype({"axis": int, "keyword": "str", "count": int, "score": float})


def _any_case(spelled: Counter[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for word, count in spelled.items():
        counts[word.lower()] += count
    return counts
