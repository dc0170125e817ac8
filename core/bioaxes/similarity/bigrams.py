"""Counts of word pairs, such as MEDLINE's."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from bioaxes.data.report import FileReport
from bioaxes.data.table_rows import Block
from bioaxes.data.tables import Table, stack
from bioaxes.semantics.keywords import words

MOST_BIGRAMS = 40_000_000
_COUNT = r"\d{1,15}"


def read_bigrams(path: Path, report: FileReport) -> pd.DataFrame:
    """Return the columns first, second and count. The words may share a column.

    Of two columns of counts the last is taken, as in 'documents|occurrences|words'.
    """
    table = Table(path, report)
    header, start = table.layout()
    sample = table.sample(start)
    cells = [sample.column(n) for n in range(min(sample.widths.max(initial=0), 8))]
    counts = [n for n, column in enumerate(cells) if column.str.fullmatch(_COUNT).mean() >= 0.75]
    texts = [n for n, column in enumerate(cells) if n not in counts and (column != "").mean() > 0.5]
    if not counts or len(texts) not in (1, 2):
        problem = "expected two words and a count in each row, as in 'cell<tab>cycle<tab>5120'."
        raise table.error(problem, start)
    start += not header and not cells[counts[-1]].iloc[0].isdecimal()
    report.format = "bigram counts"

    def usable(block: Block) -> pd.DataFrame:
        text = block.column(texts[0]) + (" " + block.column(texts[1]) if texts[1:] else "")
        rows = pd.DataFrame({"text": text.str.lower(), "count": block.column(counts[-1])})
        table.require(rows, "count", _COUNT, "a count")
        rows = report.without(
            rows, ~rows["text"].str.fullmatch(r"\S+ \S+"), "not two words", "text"
        )
        rows["first"] = rows["text"].str.replace(r" .*", "", regex=True)
        rows["second"] = rows["text"].str.replace(r".* ", "", regex=True)
        distinct = pd.concat([rows["first"], rows["second"]]).unique().tolist()
        plain = [word for word in distinct if words(word) == [word]]
        kept = rows["first"].isin(plain) & rows["second"].isin(plain)
        rows = report.without(rows, ~kept, "has a stop word, a number or punctuation", "text")
        return rows[["first", "second", "count"]].astype({"count": int})

    blocks: Iterator[pd.DataFrame] = map(usable, table.blocks(start))
    return stack(blocks, table, limit=MOST_BIGRAMS)
