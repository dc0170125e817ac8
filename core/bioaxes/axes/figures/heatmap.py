"""The Lin heatmap of one axis."""

from collections.abc import Collection

import numpy as np

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.term_similarity import axis_similarity
from bioaxes.axes.wording import axis_title
from bioaxes.figures.cells import span_of
from bioaxes.figures.chart import Chart
from bioaxes.figures.matrix import draw_matrix
from bioaxes.figures.style import Style
from bioaxes.semantics.measure_names import IN_NATS, TERM_MEASURES
from bioaxes.wording import plural


def lin_heatmap(
    atlas: Atlas, axis: int, style: Style, lit: Collection[str] = (), measure: str = "lin"
) -> Chart:
    """Draw how alike an axis's terms are, by any of `TERM_MEASURES`. Those in `lit` stand out."""
    row, similarity = atlas.axis(axis), axis_similarity(atlas, axis, measure)
    terms = atlas.terms_of(axis).set_index("term").loc[similarity.index]
    count, names = len(terms), terms["name"].tolist()
    in_ontology = atlas.dataset.report.in_ontology
    title = f"{TERM_MEASURES[measure]} similarity" if in_ontology else "Gene overlap (Jaccard)"
    table = similarity.reset_index()
    table.insert(1, "name", names)
    table = table.assign(axis=axis, support=row["support"], support_q=row["support_q"])
    shown = plural(count, "term") if count == row["terms"] else f"{count:,} best-supported terms"
    chart = Chart(axis_title(row), f"{title} of its {shown}, clustered.", table, style)
    if not count:
        chart.caption = "No term is attached to this axis."
        return chart.say("With no terms, there is nothing to compare.")

    if count == 1:
        chart.caption = (
            f"One term, so no pairs to compare. {terms['genes_on_axis'].iloc[0]} of its "
            f"{terms['genes'].iloc[0]} genes are on this axis."
        )

    is_lit = similarity.index.isin(lit)
    priority = np.lexsort((terms["overlap_p"].to_numpy(), ~is_lit))
    values = similarity.to_numpy()
    return draw_matrix(
        chart,
        values,
        names,
        measure=title,
        priority=priority,
        is_lit=is_lit,
        if_crowded=" Named: the best-supported term of each stretch.",
        span=span_of(np.append(values, 0)) if measure in IN_NATS else (0, 1),
    )
