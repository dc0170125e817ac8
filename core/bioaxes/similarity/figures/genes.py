"""A clustered heatmap of genes."""

import numpy as np

from bioaxes.arrays import row_sizes
from bioaxes.figures.cells import span_of
from bioaxes.figures.chart import Chart
from bioaxes.figures.matrix import draw_matrix
from bioaxes.figures.style import Style
from bioaxes.similarity.queries import GeneMatrix
from bioaxes.similarity.scoring import Scorer
from bioaxes.wording import plural

MOST_DRAWN = 200
NAMED_AS_MISSING = 6


def gene_heatmap(matrix: GeneMatrix, scorer: Scorer, title: str, style: Style) -> Chart:
    values, names = matrix.values.to_numpy(), matrix.values.index.tolist()
    caption = f"{scorer.description} of {plural(len(names), 'gene')}, clustered."
    for reason, genes in matrix.left_out(scorer).items():
        caption += f" {reason}: {listed(genes)}."
    sizes = [row_sizes(scorer.genes.by_aspect[aspect])[matrix.rows] for aspect in scorer.aspects]
    caption += " An aspect that a gene lacks counts as 0." * (
        not scorer.model and not np.all(sizes)
    )
    caption += " Blank: no aspect in common." * bool(np.isnan(values).any())
    table = matrix.values.reset_index(allow_duplicates=True)
    chart = Chart(title, caption, table, style)
    if len(names) < 2:
        return chart.say("A heatmap needs two or more annotated genes.")

    chart.layout["meta"] = {
        "rows": [{"tab": None, "gene": name} for name in names],
        "columns": [{"other": name} for name in names],
    }
    own_units = values if scorer.model else np.append(values, 0)
    return draw_matrix(
        chart,
        values,
        names,
        measure=scorer.title,
        priority=np.arange(len(names)),
        is_lit=np.zeros(len(names), bool),
        if_crowded=" Only some genes can be named; the table has all.",
        span=(0, 1) if scorer.is_share else span_of(own_units),
        symbols=True,
    )


def listed(genes: list[str]) -> str:
    more = len(genes) - NAMED_AS_MISSING
    return ", ".join(gene[:48] for gene in genes[:NAMED_AS_MISSING]) + f" and {more} more" * (
        more > 0
    )
