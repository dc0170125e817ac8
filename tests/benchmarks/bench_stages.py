"""Time each stage of the human run beside its peer. Slow peers run in part, multiplied out."""

import gzip
import tempfile
import time
import warnings
from pathlib import Path

import go3
import numpy as np
from goatools.obo_parser import GODag
from goatools.semantic import TermCounts, lin_sim
from sklearn.decomposition import NMF

import bioaxes
from axes.literal_axes import literal_p_values
from benchmarks.timing import beside, seconds
from bioaxes.axes.association import associate
from bioaxes.axes.interpretation import measure
from bioaxes.embedding.factorise import factorise
from bioaxes.embedding.ppmi import ppmi
from bioaxes.paths import STARTER


def embedding(dataset):
    start = time.perf_counter()
    x = ppmi(dataset.adjacency)
    ours = time.perf_counter() - start
    dense = x.toarray()
    slab = dense.astype(float)
    product = seconds(np.matmul, slab, slab[:, :500].copy())
    del slab
    beside(
        "PPMI", ours, "NumPy, 9 dense products (500 columns timed)", product * 9 * len(dense) / 500
    )

    start = time.perf_counter()
    rse = factorise(x, 500).rse
    ours = time.perf_counter() - start
    for rounds in 5, 20:
        model = NMF(500, init="nndsvd", max_iter=rounds, tol=0, random_state=0)
        with warnings.catch_warnings(action="ignore"):
            theirs = seconds(model.fit, dense)
        their_rse = model.reconstruction_err_**2 / x.squared_norm()
        beside(
            f"ONMTF, RSE {rse:.3f}",
            ours,
            f"scikit-learn NMF, {rounds} rounds, RSE {their_rse:.3f}",
            theirs,
        )


def association(atlas):
    members, basis, rng = atlas.dataset.term_genes, atlas.basis, np.random.default_rng(0)
    ours = seconds(associate, members, basis, draws=100_000, seed=0)
    few, more = (
        seconds(
            literal_p_values, members, basis, (rng.permutation(len(basis)) for _ in range(draws))
        )
        for draws in (1, 41)
    )
    beside("Association", ours, "plain loop, 100,000 draws (40 timed)", (more - few) * 100_000 / 40)


def similarity(atlas, scratch):
    terms, every = atlas.terms["term"].tolist(), np.arange(len(atlas.terms))
    ours = seconds(measure(atlas.dataset, "annotation"), every, every)
    obo, gaf = scratch / "go.obo", scratch / "human.gaf"
    obo.write_bytes(gzip.decompress((STARTER / "go-basic.obo.gz").read_bytes()))
    pairs = list(zip(*atlas.dataset.term_genes.nonzero(), strict=True))
    row = "DB\t{0}\t{0}\tinvolved_in\t{1}\tPMID:1\tIDA\t\tP\t\t\t"
    row += "protein\ttaxon:9606\t20200101\tDB\t\t\n"
    gaf.write_text(
        "!gaf-version: 2.2\n" + "".join(row.format(f"g{gene}", terms[term]) for term, gene in pairs)
    )

    go3.load_go_terms(str(obo))
    counter = go3.build_term_counter(go3.load_gaf(str(gaf)))
    title = f"Lin, {len(terms):,}² pairs"
    beside(
        title,
        ours,
        "GO3, term_similarity_matrix",
        seconds(go3.term_similarity_matrix, terms, "lin", counter),
    )

    dag, annotations = GODag(str(obo), prt=None), {}
    for term, gene in pairs:
        annotations.setdefault(gene, set()).add(terms[term])
    counts = TermCounts(dag, annotations)
    sample = np.random.default_rng(0).choice(terms, (20_000, 2)).tolist()
    theirs = seconds(lambda: [lin_sim(a, b, dag, counts) for a, b in sample])
    beside(
        title, ours, "goatools, one triangle (20,000 timed)", theirs * len(terms) ** 2 / 2 / 20_000
    )


if __name__ == "__main__":
    human = bioaxes.load("human-paper")
    association(human)
    with tempfile.TemporaryDirectory() as folder:
        similarity(human, Path(folder))
    embedding(human.dataset)
