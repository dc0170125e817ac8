"""The map of the cell as a table and a graph. A theme is a system, and a branch a compartment."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import dense, incidence, row_sizes
from bioaxes.axes.atlas import Atlas
from bioaxes.wording import plural


def theme_table(atlas: Atlas) -> pd.DataFrame:
    """Return every axis with its branch (compartment) and theme (system), in the order of the tree.

    A group's share is that of its axes which its name is true of. It has none if no term names it.
    """
    columns = ["axis", "label", "support", "support_q", "stability", "conservation_class", "genes"]
    groups, table = atlas.grouping, atlas.axes[["theme", *columns, "members", "inside", "age"]]
    table = table.join(groups.systems["branch"], on="theme").astype({"branch": "Int64"})
    for level, own in ("branch", groups.compartments), ("theme", groups.systems):
        share = (1000 * own["true_of"] // own["axes"] / 1000).where(own["term"] != "")
        named = own[["label", "term"]].assign(share=share)
        table = table.join(named.add_prefix(f"{level}_"), on=level)
    first = ["branch", "branch_label", "theme", "theme_label"]
    return table[[*first, *table.columns.drop(first)]].sort_values("theme", kind="stable")


def share(group: dict[Hashable, Any]) -> str:
    """Give the share of a group's axes that its name is true of, never rounded up to all."""
    return f"{100 * group['true_of'] // group['axes']}%" if group["term"] else ""


def claim(group: dict[Hashable, Any]) -> str:
    """Say how far the name of a compartment or a system holds."""
    axes = plural(group["axes"], "axis", "axes")
    if not group["term"]:
        return f"{axes}. No term is true of most of them, so the name claims none."
    return f"True of {group['true_of']:,} of its {axes} ({group['source']})."


def theme_links(atlas: Atlas) -> pd.DataFrame:
    """Count the edges between each two themes' members, and those that their degrees would give."""
    theme, adjacency = atlas.grouping.theme, atlas.dataset.adjacency
    holds = incidence(theme, np.arange(len(theme)), (theme.max() + 1, len(theme)))
    holds = (holds @ atlas.membership).astype(bool).astype(np.int32)
    edges, ends = dense(holds @ adjacency @ holds.T), holds @ row_sizes(adjacency).astype(float)
    first, second = np.triu_indices(len(edges), 1)
    links = pd.DataFrame({"theme": first, "other": second, "edges": edges[first, second]})
    return links.assign(expected_edges=ends[first] * ends[second] / adjacency.nnz)


def theme_graph(atlas: Atlas) -> Any:
    """Return the tree of branches, themes and axes, with the links between themes, for NetworkX."""
    import networkx as nx

    graph, groups = nx.Graph(name=atlas.name), atlas.grouping
    for kind, table in ("branch", groups.compartments), ("theme", groups.systems):
        for number, row in enumerate(table.to_dict("records")):
            if kind == "theme":
                graph.add_edge(f"theme {number}", f"branch {row.pop('branch')}", kind="part of")
            graph.add_node(f"{kind} {number}", kind=kind, **{str(k): v for k, v in row.items()})
    for row in theme_table(atlas).filter(regex="^(?!branch|theme_)").to_dict("records"):
        known = {str(name): value for name, value in row.items() if pd.notna(value)}
        graph.add_node(f"axis {row['axis']}", kind="axis", **known)
        graph.add_edge(f"axis {row['axis']}", f"theme {row['theme']}", kind="part of")
        if "inside" in known:
            graph.add_edge(f"axis {row['axis']}", f"axis {row['inside']}", kind="part of")
    for link in theme_links(atlas).query("edges > expected_edges").to_dict("records"):
        ends = (f"theme {link.pop(end)}" for end in ("theme", "other"))
        graph.add_edge(*ends, kind="interacts with", **{str(k): v for k, v in link.items()})
    return graph
