"""Time the Similarity lens, or measure its accuracy.

    python -m benchmarks.bench_similarity [timings|go3|page|training|ranking|paper|variants|species]

`timings`, the default, is the next three together. `paper` trains 30 models.
"""

import gzip
import resource
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache

import numpy as np

import bioaxes
from axes.machines import corum_among
from benchmarks.timing import scratch_home, seconds, time_command
from bioaxes.paths import STARTER
from bioaxes.similarity.metrics import by_method
from bioaxes.similarity.running import (
    evaluate_similarity,
    run_similarity,
    score_pairs,
    train_similarity,
)
from similarity.paper import TASKS, annotations, pairs_file
from support import REFERENCE, species_inputs

PAIRS = 100_000
GO3 = """
import sys, go3
obo, gaf, listed, out = sys.argv[1:]
go3.load_go_terms(obo)
counter = go3.build_term_counter(go3.load_gaf(gaf))
pairs = [tuple(line.split()) for line in open(listed)]
scores = go3.compare_gene_pairs_batch(pairs, "BP", "lin", "bma", counter)
open(out, "w").writelines(f"{a} {b} {score}\\n" for (a, b), score in zip(pairs, scores))
"""


@contextmanager
def clock(title):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{title:<56}{wall:7.2f} s {cpu:7.2f} s CPU {peak:5.2f} GB", flush=True)


def go3(scratch):
    """GO3 follows only is_a, so we do too. Both get the same GAF, and genes by name."""
    import go3

    human = bioaxes.load("similarity-human").corpus
    genes, terms = human.annotations.by_aspect["BP"].nonzero()
    names = human.genes["gene"].to_numpy()[genes]
    line = "X\t{0}\t{0}\tinvolved_in\t{1}\tR\tIDA\t\tP\t\t\tprotein\ttaxon:9606\t20220901\tX\t\t\n"
    lines = map(line.format, names, human.terms["term"].to_numpy()[terms])
    gaf, obo = scratch / "human.gaf", scratch / "go.obo"
    gaf.write_text("!gaf-version: 2.2\n" + "".join(lines), "utf-8")
    obo.write_bytes(gzip.decompress((STARTER / "go-basic.obo.gz").read_bytes()))
    rng = np.random.default_rng(0)
    lists = [list(map(tuple, rng.choice(np.unique(names), (PAIRS, 2)).tolist())) for _ in range(2)]

    _from_files(scratch, obo, gaf, lists[0])
    go3.load_go_terms(str(obo))
    counter = go3.build_term_counter(go3.load_gaf(str(gaf)))
    run = run_similarity(goal="prepare", annotations=gaf, relations="is_a")
    for which, pairs in zip(("first", "next"), lists, strict=True):
        with clock(f"GO3: Lin BMA, the {which} {PAIRS:,} pairs"):
            go3.compare_gene_pairs_batch(pairs, "BP", "lin", "bma", counter)
        with clock(f"bioaxes: Lin BMA, the {which} {PAIRS:,} pairs"):
            score_pairs(pairs, run=run, measure="lin")

    _agreement(go3, counter, run, pairs[:3000])
    shipped = bioaxes.load("similarity-human")
    with clock(f"bioaxes: deepSimDEF, {PAIRS:,} pairs"):
        score_pairs(pairs, run=shipped)


def _from_files(scratch, obo, gaf, pairs):
    """Time each in a new process, from the three files to a file of scores."""
    listed, out = scratch / "pairs.tsv", scratch / "scores.tsv"
    listed.write_text("".join(f"{a}\t{b}\n" for a, b in pairs), "utf-8")
    taken = seconds(subprocess.check_call, [sys.executable, "-c", GO3, obo, gaf, listed, out])
    print(f"{'GO3: from files to scores':<44}{taken:7.1f} s")
    files = "--pairs", listed, "--annotations", gaf, "--ontology", obo, "--out", out
    words = "similarity", "score", *files, "--measure", "lin", "--relations", "is_a"
    time_command("bioaxes: from files to scores", scratch / "cold", *words)


def _agreement(go3, counter, run, pairs):
    """GO3 takes the deepest common ancestor, not the most informative. Its BMA is our `pooled`."""
    information, above = counter.ic, cache(lambda term: set(go3.ancestors(term)))

    def is_same(s, t):
        most = max(information[term] for term in above(s) & above(t))
        return information[go3.deepest_common_ancestor(s, t)] == most

    terms = [[go3.get_terms_for_gene(gene) for gene in pair] for pair in pairs]
    same = np.array([all(is_same(s, t) for s in x for t in y) for x, y in terms])
    for their_name, combine in ("max", "max"), ("bma", "pooled"):
        theirs = go3.compare_gene_pairs_batch(pairs, "BP", "lin", their_name, counter)
        ours = score_pairs(pairs, run=run, measure="lin", combine=combine).table["score"]
        print(
            f"Lin {combine}: within {np.abs(ours - theirs)[same].max():.0e} of GO3 for the "
            f"{same.sum():,} of {len(pairs):,} pairs where the definitions agree"
        )


def page(scratch):
    """Time all that the server computes for a view. TP53 has more terms than almost any gene."""
    from bioaxes.export.saving import Export
    from bioaxes.figures.style import Style
    from bioaxes_dashboard.pages import similarity
    from bioaxes_dashboard.state import Place

    def view(title, region, item, **query):
        with clock(f"page: {title}"):
            place = Place(page="similarity", **query)
            similarity.layout(place)
            similarity.FRAGMENTS[region](place)
            changes = similarity.FIGURES[item](place)[1]
            Export(place.shown, item, place.query | changes).chart(Style(titled=False))

    view("the first view, which loads the run", "sim-pair", "pair")
    many = " ".join(Place(page="similarity").shown.corpus.symbols[:200])
    for measure in "deepsimdef", "lin", "grasm", "wang", "simdef":
        view(
            f"TP53 and MDM2, {measure}",
            "sim-pair",
            "pair",
            gene="TP53",
            other="MDM2",
            measure=measure,
        )
        view(
            f"nearest to AKT1, {measure}",
            "sim-nearest",
            "neighbours",
            tab="nearest",
            gene="AKT1",
            measure=measure,
        )
        view(
            f"200 genes, {measure}", "sim-list", "heatmap", tab="list", genes=many, measure=measure
        )
    view("an axis", "sim-axis", "axis", tab="axis")
    view("a term", "sim-terms", "terms", tab="terms")


def training(scratch):
    train = "similarity", "train", "--fresh"
    if REFERENCE.is_dir():
        files = [word for file in annotations() for word in ("--annotations", file)]
        time_command(
            "train, yeast interactions", scratch, *train, *files, "--pairs", pairs_file("ppi")
        )
    time_command("train, human network", scratch, *train, "--species", "human")


def timings(scratch):
    for part in page, go3, training:
        part(scratch)


def ranking(scratch, genes=300):
    """Rank all genes for some subunits of CORUM's complexes, and look for their partners.

    The default was chosen on the other half of the complexes, whose partners are left out here.
    The model learnt from BioGRID, which has many of these pairs, so it is also tried on the genes
    that it never saw.
    """
    run = bioaxes.load("similarity-human")
    table, rng = run.tables()["genes"], np.random.default_rng(0)
    subunits = corum_among(table["gene"])
    for_choosing = rng.permutation(subunits.shape[0]) < subunits.shape[0] // 2
    seen, tested = ((own.T @ own) for own in (subunits[for_choosing], subunits[~for_choosing]))
    partners = tested > seen
    partners.setdiag(False)
    partners.eliminate_zeros()
    asked = rng.permutation(np.flatnonzero(partners.sum(axis=1)))
    unseen = asked[(table["role"] == "held out").to_numpy()[asked]]

    def judge(rows, title, **method):
        found = []
        for row in rows:
            ranked = run.nearest(table["gene"].iloc[row], **method)
            at = table.index.get_indexer(ranked.index)
            kept = ~seen[[row]].toarray()[0, at]
            hits = partners[[row]].toarray()[0, at][kept]
            precision = (np.cumsum(hits) / np.arange(1, len(hits) + 1))[hits].sum()
            sparse = (ranked["terms"].to_numpy()[kept][:10] <= 5).mean()
            found.append((precision / partners[[row]].sum(), hits[:10].mean(), sparse))
        shown = "{:.3f} mean AP; of the first ten, {:.1%} partners and {:.1%} with 5 terms or fewer"
        print(
            f"{title:<26}{len(rows):>4} genes:", shown.format(*np.mean(found, axis=0)), flush=True
        )

    judge(asked[:genes], "Lin BMA", measure="lin", combine="bma")
    for measure in "lin", "resnik", "wang", "simgic":
        judge(asked[:genes], f"{measure}, default", measure=measure)
    for measure in "lin", "deepsimdef":
        judge(unseen[: genes // 3], f"{measure}, unseen genes", measure=measure)


def paper(scratch):
    for task in TASKS:
        with clock(f"{task}, ten folds"):
            run = evaluate_similarity(annotations=annotations(), pairs=pairs_file(task))
        print(by_method(run.scores).round(3).to_string())
        print(run.tables()["scores"].query("method == 'deepSimDEF'").round(3).to_string())


def variants(scratch):
    """One model each, tested on a third of the genes."""
    changes = [{}, {"vectors": "random"}, {"overlaps": "without"}, {"aspect": "BP"}]
    changes += [{"negatives": "both"}, {"annotations": annotations("without")}]
    for change in changes:
        options = {"annotations": annotations(), "pairs": pairs_file("ppi"), "folds": 3} | change
        print(str(change)[:30], _beside_the_rest(train_similarity(**options)), flush=True)


def species(scratch):
    for name in "mouse", *(["pombe", "rat", "yeast"] if REFERENCE.is_dir() else []):
        print(name, _beside_the_rest(train_similarity(**species_inputs(name), folds=3)), flush=True)


def _beside_the_rest(run):
    table = by_method(run.scores)
    classic = table[~table.index.str.contains("control|deepSimDEF")]
    shown = table.drop(classic.index).T.assign(classic=classic.max(), best=classic.idxmax())
    counts = f"{run.summary['pairs']:,} pairs, {run.summary['test_pairs']:,} tested"
    return f"{counts}\n{shown.round(3).to_string()}"


if __name__ == "__main__":
    with scratch_home() as folder:
        for name in sys.argv[1:] or ["timings"]:
            globals()[name](folder)
