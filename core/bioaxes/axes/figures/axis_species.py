"""One axis in other species: its members' orthologues beside the species tree, or its terms."""

import math

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.axes.age import AGES, NO_ORTHOLOGS, UNKNOWN, fair_share
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.conservation import NEEDS_GO
from bioaxes.axes.figures.conservation import add_legend, class_keys, species_edge
from bioaxes.axes.wording import axis_title
from bioaxes.data.species_tree import LINEAGES, TREE, Clade
from bioaxes.data.taxa import short_name
from bioaxes.figures.chart import HIDDEN_AXIS, PADDING, Chart, Spec
from bioaxes.figures.style import AGE_COLOURS, Style
from bioaxes.figures.text import ems, escape, markup, shortened, wrap
from bioaxes.wording import capitalised, plural

LONGEST_SYMBOL = 7
"""In font sizes."""


def member_species(atlas: Atlas, axis: int, style: Style) -> Chart:
    """Draw which species has an orthologue of which member, the oldest members first."""
    row, orthologs = atlas.axis(axis), atlas.dataset.orthologs
    members, species = atlas.members_of(axis), [short_name(t or None) for t in orthologs.taxa]
    found, ages = orthologs.presence[members.index], atlas.gene_ages[members.index]
    order = np.lexsort((-found.sum(axis=1), ages))
    members, found = members.assign(age=np.array(AGES)[ages]).iloc[order], found[order]
    table = members[["gene", "symbol", "age"]].join(pd.DataFrame(found, members.index, species))
    table = table.assign(axis=axis, support=row["support"], support_q=row["support_q"])
    chart = Chart(axis_title(row), _story(row, members["age"]), table, style)
    if not species:
        chart.caption = ""
        return chart.say(NO_ORTHOLOGS)

    count, rows, small = len(members), len(species), style.smallest_font
    tree = min(0.16 * style.width, 8 * style.font)
    branches, clades = _tree(orthologs.taxa, tree)
    clades = {name: clades[name] for name in LINEAGES.get(orthologs.taxon, ()) if name in clades}
    below = add_legend(chart, class_keys(pd.Series([*members["age"], *clades])))
    left = tree + max(ems(capitalised(name)) for name in species) * small + 12
    right = (ems(f"{count} of {count}") + 0.8) * small
    room = style.width - 2 * PADDING - left - right
    column = min(room / count, 2.4 * style.font)
    symbol_font = min(small, column / 1.05)
    symbols = [shortened(symbol, LONGEST_SYMBOL, 1)[0] for symbol in members["symbol"]]
    is_named = symbol_font >= 0.62 * small
    top = max(map(ems, symbols)) * symbol_font + 8 if is_named else 1.8 * small
    line = min(max((chart.room - below - top) / rows, 0.8 * small), 2 * style.font)
    font, width = min(small, line / 1.05), column * count

    # x counts pixels from the tree's root, and y the species.
    middles = left + column * (np.arange(count) + 0.5)
    cells = {style.colours.grid: ~found}
    cells |= {AGE_COLOURS[age]: found & (members[["age"]].to_numpy() == age) for age in AGES}
    half = column / 2 - min(0.06 * column, 1)
    chart.layout["shapes"] = [
        *(_cells(where, middles, half, colour) for colour, where in cells.items() if where.any()),
        {"type": "path", "path": branches, "line": {"color": style.colours.muted, "width": 0.8}},
    ]
    notes = []
    counts = found.sum(axis=0)
    for y, (name, has) in enumerate(zip(species, counts.tolist(), strict=True)):
        colour = style.colours.ink if has >= fair_share(np.array(count)) else style.colours.muted
        look = {
            "size": font,
            "color": colour,
            "weight": 700 if colour == style.colours.ink else 400,
        }
        note = {"y": y, "xanchor": "left", "showarrow": False, "borderpad": 0, "font": look}
        name_look = {"font": look | {"weight": 400}, "text": escape(capitalised(name))}
        notes.append(note | name_look | {"x": tree + 3})
        notes.append(note | {"x": left + width + 3, "text": f"{has} of {count}"})
    chart.layout["annotations"] = notes
    chart.traces += [_clade_marks(clades, font), _member_marks(members, found, middles)]
    chart.traces[-1] |= {"width": column, "y": [rows] * count}
    across = {"range": [0, style.width - 2 * PADDING], "fixedrange": True, "side": "top"}
    if is_named:
        ticks = {
            "tickvals": middles.tolist(),
            "ticktext": [*map(escape, symbols)],
            "tickangle": -90,
        }
        across |= ticks | {"tickfont": {"size": symbol_font}}
    else:
        across |= {"tickvals": [left + width / 2], "ticktext": [plural(count, "member")]}
    chart.layout |= {"xaxis": across, "yaxis": HIDDEN_AXIS | {"range": [rows - 0.5, -0.5]}}
    chart.frame(rows * line, top=top, bottom=below)
    return chart


def _story(axis: "pd.Series[str]", ages: "pd.Series[str]") -> str:
    """Say how the members came together, from the oldest."""
    known = ages[ages != UNKNOWN].value_counts(sort=False)
    if axis["age"] == UNKNOWN:
        return "The age is unknown: too few of its members have an orthologue in these species."
    (oldest, count), *later = known.items()
    gains = "".join(f", {number} more to {age}" for age, number in later)
    return (
        f"Of {len(ages)} members, {count} {'goes' if count == 1 else 'go'} back to {oldest}{gains}."
        f" The axis's age is {axis['age']}, or older if orthologues were missed."
    )


def _cells(where: Array, middles: Array, half: float, colour: str) -> Spec:
    corners = ((middles[x] - half, middles[x] + half, y) for x, y in np.argwhere(where).tolist())
    path = "".join(
        f"M{a:.1f},{y - 0.44:.2f}H{b:.1f}V{y + 0.44:.2f}H{a:.1f}Z" for a, b, y in corners
    )
    return {
        "type": "path",
        "path": path,
        "fillcolor": colour,
        "line": {"width": 0},
        "layer": "below",
    }


def _tree(taxa: list[int], width: float) -> tuple[str, dict[str, tuple[float, float]]]:
    """Return the path of these species' tree, and the places of the named clades on it."""
    forks: list[tuple[int, list[tuple[int, float]]]] = []
    named = {}

    def place(branch: Clade | int) -> tuple[int, float] | None:
        """Return a branch's steps from the leaves and its row, unless it has none of the taxa."""
        if not isinstance(branch, Clade):
            return (0, taxa.index(branch)) if branch in taxa else None
        ends = [end for end in map(place, branch.branches) if end]
        if not ends:
            return None
        if len(ends) > 1:
            forks.append((max(ends)[0] + 1, ends))
        named[branch.name] = max(ends)[0] + (len(ends) > 1), (ends[0][1] + ends[-1][1]) / 2
        return named[branch.name]

    step = (width - 6) / max((place(TREE) or (0, 0))[0], 1)
    path = "".join(
        f"M{width - steps * step:.1f},{ends[0][1]}V{ends[-1][1]}"
        + "".join(f"M{width - steps * step:.1f},{y}H{width - end * step:.1f}" for end, y in ends)
        for steps, ends in forks
    )
    # A clade with no fork of its own among these species shares the place of an inner one.
    inner = {at: name for name, at in reversed(named.items()) if name and at[0]}
    return path, {name: (width - steps * step, y) for (steps, y), name in inner.items()}


def _clade_marks(clades: dict[str, tuple[float, float]], font: float) -> Spec:
    return {
        **{"type": "scatter", "mode": "markers", "showlegend": False, "hoverinfo": "text"},
        **{"x": [x for x, _ in clades.values()], "y": [y for _, y in clades.values()]},
        "hovertext": [f"The common ancestor of {name}" for name in clades],
        "marker": {"size": 0.85 * font, "color": [AGE_COLOURS[name] for name in clades]},
    }


def _member_marks(members: pd.DataFrame, found: Array, at: Array) -> Spec:
    """An unseen bar over each member's column explains it."""
    about = zip(members.to_dict("records"), found.sum(axis=1).tolist(), strict=True)
    hovers = [
        f"<b>{escape(gene['symbol'])}</b><br>"
        + markup([*wrap(gene["name"], 26), f"{gene['age']}; in {has} of {found.shape[1]} species"])
        for gene, has in about
    ]
    bars = {"type": "bar", "x": at.tolist(), "base": -0.5, "opacity": 0, "showlegend": False}
    return bars | {"hovertext": hovers, "hoverinfo": "text"}


def term_taxa(atlas: Atlas, axis: int, style: Style) -> Chart:
    """Draw how many of an axis's terms are annotated in each taxon of the panel."""
    row, taxa = atlas.axis(axis), atlas.taxa_of(axis)
    table = taxa.assign(axis=axis, support=row["support"], support_q=row["support_q"])
    chart = Chart(
        axis_title(row), "" if atlas.dataset.orthologs.taxa else NO_ORTHOLOGS, table, style
    )
    if pd.isna(row["conservation_degree"]):
        return chart.say(NEEDS_GO if taxa.empty else "This axis has no terms to look for.")

    annotated = f"Its terms are annotated in {row['conservation_degree']} of {len(taxa)} taxa."
    chart.caption = f"{annotated} {chart.caption or 'That is not its age.'}"
    chart.traces.append(
        {"type": "bar", "orientation": "h", "showlegend": False, "width": 0.68}
        | {"x": taxa["terms"].tolist(), "y": taxa.index.tolist(), "hoverinfo": "skip"}
        | {"text": taxa["terms"].astype(str).tolist(), "textposition": "outside"}
        | {"marker": {"color": taxa["taxon_class"].map(AGE_COLOURS).tolist()}}
        | {"cliponaxis": False, "constraintext": "none"}
    )
    edge = species_edge(taxa["name"].tolist(), style.font)
    chart.layout["yaxis"] = edge | {"range": [len(taxa) - 0.5, -0.5], "showline": True}
    chart.layout["xaxis"] = {
        "title": {"text": f"Terms annotated there (of {row['terms']})"},
        "range": [0, row["terms"]],
        "dtick": math.ceil(row["terms"] / 6),
        **{"showgrid": True, "fixedrange": True},
    }
    left = max(map(ems, taxa["name"])) * style.font + 16
    below = 3.6 * style.font + add_legend(chart, class_keys(taxa["taxon_class"]))
    height = min(chart.room - below, len(taxa) * 3.6 * style.font)
    chart.frame(height, left=left, right=2.6 * style.font, bottom=below)
    return chart
