"""Compare training settings on validation genes, never touching a test pair of the paper's tasks.

    python -m benchmarks.bench_similarity_design [NAME=VALUE ...]

Each argument is one trial that changes a constant of similarity/training.py. The pairs within
each of the ten blocks, on which `evaluate` tests, are removed. Three blocks' genes then validate.
"""

import sys
import time
from ast import literal_eval
from unittest import mock

import numpy as np

from bioaxes.data.report import FileReport
from bioaxes.similarity import metrics, training
from bioaxes.similarity.evaluation import Task
from bioaxes.similarity.folds import gene_blocks, split
from bioaxes.similarity.pair_files import read_valued_pairs
from bioaxes.similarity.running import run_similarity
from bioaxes.similarity.settings import SimilaritySettings
from similarity.paper import TASKS, annotations, pairs_file


def trial(corpus, name):
    report, settings = FileReport(role="pairs", file=name), SimilaritySettings()
    task = Task(corpus, *read_valued_pairs(pairs_file(name), None, None, report), settings, report)
    blocks = gene_blocks(task.given, len(corpus.genes), settings.folds, settings.seed)
    pairs = task.given[blocks[task.given.first] != blocks[task.given.second]]
    fold = split(pairs, blocks < 3, None, "", np.random.default_rng(0))
    start, held_out = time.process_time(), fold.tests[""]
    models = training.train(corpus, task.design, fold, settings.epochs, 0, lambda *_: None)
    metric = {"f1": lambda *both: metrics.f1(*both, 0)}.get(TASKS[name])
    metric = metric or getattr(metrics, TASKS[name])
    before, after = (
        metric(model.outputs(corpus.annotations, held_out.first, held_out.second), held_out.values)
        for model in models
    )
    epoch, seconds = models[0].design.best_epoch, time.process_time() - start
    return f"{name} {after:.3f} ({before:.3f} at epoch {epoch}, {seconds:.0f} s CPU)"


if __name__ == "__main__":
    yeast = run_similarity(goal="prepare", annotations=annotations()).corpus
    for change in sys.argv[1:] or [f"RATE={training.RATE}"]:
        constant, value = change.split("=")
        with mock.patch.object(training, constant, literal_eval(value)):
            training._step.clear_cache()
            print(change, *(trial(yeast, name) for name in TASKS), sep="; ", flush=True)
