"""A run's themes as a table and as a graph."""

from typing import Any

import numpy as np
import pandas as pd

from bioaxes.arrays import Array, incidence
from bioaxes.axes.atlas import Atlas
from bioaxes.errors import SettingError


def theme_table(atlas: Atlas) -> pd.DataFrame:
    """Return every axis with its theme and branch, in the order of the tree."""
    columns = ["axis", "label", "support", "support_q", "stability", "conservation_class", "genes"]
    themes = atlas.themes.drop(columns="theme").rename(columns={"label": "theme_label"})
    table = atlas.axes[["theme", *columns]].join(themes, on="theme").astype({"branch": "Int64"})
    order = ["branch", "branch_label", "theme", "theme_label", *columns]
    return table[order].sort_values("theme", kind="stable")


def theme_axes(atlas: Atlas, theme: int) -> pd.DataFrame:
    if theme not in atlas.themes.index:
        problem = f"There is no theme {theme}. This run has {len(atlas.themes)}, counted from 0."
        raise SettingError(problem, field="theme")
    return atlas.axes[atlas.axes["theme"] == theme]


def axis_edges(atlas: Atlas, axes: Array) -> tuple[Array, Array]:
    """Count the edges between the genes of each two axes, and those that chance would give."""
    genes = atlas.genes[atlas.genes["axis"].isin(axes)]
    owners = pd.Index(axes).get_indexer(pd.Index(genes["axis"]))
    holds = incidence(owners, genes.index, (len(axes), len(atlas.genes))).astype(np.int32)
    edges = (holds @ atlas.dataset.adjacency @ holds.T).toarray()
    np.fill_diagonal(edges, 0)
    ends = holds @ atlas.genes["partners"].to_numpy(float)
    return edges, np.outer(ends, ends) / atlas.dataset.adjacency.nnz


def theme_graph(atlas: Atlas) -> Any:
    """Return the tree of branches, themes and axes, with the links between themes, for NetworkX."""
    import networkx as nx

    graph = nx.Graph(name=atlas.name)
    for theme, label, branch, branch_label in atlas.themes.to_numpy().tolist():
        graph.add_node(f"branch {branch}", kind="branch", label=branch_label)
        graph.add_node(f"theme {theme}", kind="theme", label=label)
        graph.add_edge(f"theme {theme}", f"branch {branch}", kind="part of")
    for row in theme_table(atlas).iloc[:, 2:].drop(columns="theme_label").to_dict("records"):
        known = {str(name): value for name, value in row.items() if pd.notna(value)}
        graph.add_node(f"axis {row['axis']}", kind="axis", **known)
        if "theme" in known:
            graph.add_edge(f"axis {row['axis']}", f"theme {row['theme']}", kind="part of")
    for link in atlas.theme_links.query("edges > expected_edges").to_dict("records"):
        ends = (f"theme {link.pop(end)}" for end in ("theme", "other"))
        graph.add_edge(*ends, kind="interacts with", **{str(k): v for k, v in link.items()})
    return graph
