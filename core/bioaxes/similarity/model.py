"""A trained deepSimDEF model. Using it needs only NumPy."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel

from bioaxes.arrays import Array, Arrays
from bioaxes.bundle import Bundle, Files, encode
from bioaxes.compact_arrays import compacted, expanded
from bioaxes.row_operations import max_by_row
from bioaxes.semantics.definitions import DIMENSIONS
from bioaxes.similarity import neural_net
from bioaxes.similarity.corpus import Corpus
from bioaxes.similarity.genes import GeneTerms

_PAIRS_AT_ONCE = 2048


class Design(BaseModel):
    """The content of model.json."""

    aspects: list[Literal["BP", "MF", "CC"]]
    pretrained: bool
    overlaps: bool
    task: Literal["classification", "regression"]
    target: str
    """The name of the pairs' column that a score estimates; empty for a network's edges."""
    mean: float = 0
    scale: float = 1
    """A regression's output is in standard deviations from its training pairs' mean."""
    training_loss: list[float] = []
    validation_loss: list[float] = []
    best_epoch: int = 0

    @property
    def channels(self) -> list[str]:
        return list(self.aspects)

    @property
    def overlap_aspects(self) -> list[str]:
        return self.channels if self.overlaps else []

    def starting_table(self, corpus: Corpus) -> Array:
        if not self.pretrained:
            return np.zeros((len(corpus.terms), DIMENSIONS), np.float32)
        return neural_net.starting_table(corpus.vectors, corpus.definitions)


@dataclass(frozen=True)
class Model:
    design: Design
    start: Array
    shift: Array
    """terms × dimensions: how far training moved each term's vector from `start`."""
    layers: Arrays

    @cached_property
    def table(self) -> Array:
        return np.asarray(self.start + self.shift)

    def embed(self, genes: GeneTerms, rows: Array) -> Array:
        """Return these genes' embeddings."""
        pooled = [max_by_row(genes.by_aspect[a][rows], self.table) for a in self.design.aspects]
        return np.asarray(neural_net.embed_genes(np, self.layers, np.hstack(pooled)))

    def outputs(
        self, genes: GeneTerms, first: Array, second: Array, overlaps: Array | None = None
    ) -> Array:
        """Return each pair's log-odds or standardised value."""
        if overlaps is None:
            overlaps = neural_net.overlap_inputs(genes, self.design.overlap_aspects, first, second)
        rows, ends = np.unique(np.r_[first, second], return_inverse=True)
        return self.compare(
            self.embed(genes, rows), ends[: len(first)], ends[len(first) :], overlaps
        )

    def compare(self, embedded: Array, first: Array, second: Array, overlaps: Array) -> Array:
        """Return `outputs` for pairs of rows of `embedded`."""
        outputs = np.zeros(len(first), np.float32)
        for start in range(0, len(first), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            a, b = embedded[first[part]], embedded[second[part]]
            outputs[part] = neural_net.compare_genes(np, self.layers, a, b, overlaps[part])
        return outputs

    def scores(self, outputs: Array) -> Array:
        """Turn outputs into probabilities, or into the target's units."""
        if self.design.task == "classification":
            return np.asarray(neural_net.sigmoid(np, outputs.astype(float)))
        return outputs * self.design.scale + self.design.mean

    def for_corpus(self, corpus: Corpus, own: Corpus) -> "Model":
        """Return the model for other annotations. A term that it never saw keeps its start."""
        rows = pd.Index(own.terms["term"]).get_indexer(pd.Index(corpus.terms["term"]))
        shift = self.shift[rows] * (rows >= 0)[:, None]
        return replace(self, start=self.design.starting_table(corpus), shift=shift)

    def files(self) -> Files:
        layers = {name: values.astype(np.float16) for name, values in self.layers.items()}
        arrays = layers | compacted("shift", self.shift, 3)
        return encode({"model.json": self.design.model_dump(), "model.npz": arrays})

    @classmethod
    def load(cls, bundle: Bundle, corpus: Corpus) -> "Model":
        design, arrays = (
            Design.model_validate(bundle.json("model.json")),
            bundle.arrays("model.npz"),
        )
        layers = {
            name: own.astype(np.float32) for name, own in arrays.items() if "shift" not in name
        }
        return cls(design, design.starting_table(corpus), expanded("shift", arrays), layers)
