"""A small made-up organism, for tests, for fuzzing and for the saved runs."""

import numpy as np
import pandas as pd

MODULES, MODULE_SIZE = 8, 20


def organism(folder):
    """Write eight modules of genes, each with a function, and return the options of `run`."""
    rng = np.random.default_rng(0)
    module = np.repeat(np.arange(MODULES), MODULE_SIZE)
    linked = np.triu(
        rng.random((len(module),) * 2) < np.where(module[:, None] == module, 0.5, 0.01), 1
    )
    names = [
        "ribosome biogenesis", "telomere maintenance", "RNA splicing", "protein folding",
        "Cajal body organization", "lipid transport", "DNA repair", "cilium assembly",
    ]  # fmt: skip
    stanzas = ["[Term]\nid: GO:0000100\nname: process\nnamespace: biological_process\n"]
    annotations, panel = [], []
    for number, name in enumerate(names):
        term = "[Term]\nid: GO:{:07}\nname: {}\nnamespace: biological_process\nis_a: GO:{:07}\n"
        stanzas += [term.format(200 + number, name, 100)]
        stanzas += [term.format(300 + number, f"early {name}", 200 + number)]
        for rank, gene in enumerate(np.flatnonzero(module == number)[:14]):
            annotations.append(
                f"7955\t{9_000_000 + gene}\tGO:{(300 if rank < 6 else 200) + number:07}\tIDA\t-\n"
            )
        panel.append(f"{(511145, 7227, 9606)[number % 3]}\tGO:{300 + number:07}\n")
    texts = {
        "network": "".join(f"{a}\t{b}\n" for a, b in np.argwhere(linked) + 9_000_000),
        "annotations": "".join(annotations),
        "ontology": "format-version: 1.2\n\n" + "\n".join(stanzas),
        "panel": "tax_id\tGO_ID\n" + "".join(panel),
        "genes": "GeneID\tSymbol\tDescription\n"
        + "".join(
            f"{9_000_000 + g}\ttoy{g}\t{names[m]} factor {g}\n" for g, m in enumerate(module)
        ),
    }
    for role, text in texts.items():
        (folder / f"{role}.txt").write_text(text, "utf-8")
    return {role: folder / f"{role}.txt" for role in texts} | {"dimensions": 8, "draws": 2000}


def study(folder):
    """Write 120 cells in which each module's genes rise in one direction."""
    rng, genes = np.random.default_rng(0), [f"toy{gene}" for gene in range(60)]
    cells = pd.Index([f"cell-{number}" for number in range(120)], name="cell")
    points, turns = rng.normal(size=(120, 2)).round(3), np.arange(60) // MODULE_SIZE * 2
    counts = rng.poisson(np.exp(0.8 * points @ [np.cos(turns), np.sin(turns)]))
    sets = (f"set {n}\t\t" + "\t".join(genes[10 * n : 10 * n + 10]) + "\n" for n in range(6))
    texts = {
        "expression": pd.DataFrame(counts, cells, genes).to_csv(sep="\t"),
        "embedding": pd.DataFrame(points, cells, ["umap1", "umap2"]).to_csv(),
        "gene_sets": "".join(sets),
    }
    names = {"expression": "counts.tsv", "embedding": "cells.csv", "gene_sets": "sets.gmt"}
    for role, text in texts.items():
        (folder / names[role]).write_bytes(text.encode())
    return {role: folder / name for role, name in names.items()}
