"""Each facet's keywords, from the names of its modules' terms."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from bioaxes.semantics.keywords import keywords, stem, words

MOST_KEYWORDS, LABEL_WORDS = 12, 3
PASSING = 1 / 3
"""A facet mentions a word in passing if it does so this much less often than another facet."""

_LINKING = {"regulation", "positive", "negative", "cellular", "process", "pathway", "activity"}
_LINKING |= {"involved", "via", "mediated", "dependent", "linked", "coupled", "containing"}
"""The grammar of GO's names, which says nothing of a function."""


def facet_keywords(names: Sequence[Sequence[str]]) -> pd.DataFrame:
    """Rank words as for axes. Returns the columns facet (from 1), keyword, count and score.

    Facets are few and long, so that nearly every common word turns up in all of them, and would
    score 0. Passing mentions are therefore left out first.
    """
    found = [
        [word for word in words(" ".join(own)) if len(word) > 1 and word.lower() not in _LINKING]
        for own in names
    ]
    counts = pd.DataFrame([Counter(map(stem, own)) for own in found]).fillna(0)
    rates = counts.div([len(own) for own in names], axis=0)
    kept = (rates >= PASSING * rates.max()).to_dict("index")
    documents = {
        number + 1: [word for word in own if kept[number][stem(word)]]
        for number, own in enumerate(found)
    }
    return keywords(documents, most=MOST_KEYWORDS).rename(columns={"axis": "facet"})


def facet_label(own_keywords: Sequence[str], leading_module: str) -> str:
    return ", ".join(own_keywords[:LABEL_WORDS]) or leading_module
