"""Training deepSimDEF with JAX. A step encodes each gene once, however many pairs have it."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from bioaxes.arrays import Array, Arrays
from bioaxes.row_operations import max_by_row, with_entries
from bioaxes.semantics.definitions import DIMENSIONS
from bioaxes.similarity import neural_net
from bioaxes.similarity.corpus import Corpus
from bioaxes.similarity.folds import Fold
from bioaxes.similarity.genes import GeneTerms
from bioaxes.similarity.model import Design, Model
from bioaxes.similarity.pairs import Pairs

BATCH = 1024
FEWEST_STEPS, MOST_STEPS = 8, 48
"""The limits on an epoch's steps. If there are more pairs, each epoch takes a new sample."""
RATE, WARM_UP_STEPS = 0.003, 20
TERM_RATE_SHARE = 0.5
TERM_DROPOUT = 0.15
AVERAGED_STEPS = 40
PATIENCE = 5

_TERM_BITS = 17
_NO_TERM = 2**_TERM_BITS - 1
_ADAM = optax.scale_by_adam()

Report = Callable[[float, float | None, float | None], None]
"""Called after each epoch with the share done, and the training and validation loss."""


class _State(NamedTuple):
    weights: Any
    average: Any
    """The running average of the weights. It is the model, as it varies less than one step's."""
    moments: Any
    steps: Any


def train(
    corpus: Corpus, design: Design, fold: Fold, epochs: int, seed: int, report: Report
) -> tuple[Model, Model]:
    """Return the model at its best validation loss, and that model after it has also learnt from
    the validation pairs, for a third as many epochs."""
    genes, rng = corpus.annotations, np.random.default_rng(seed)
    if design.task == "regression":
        values = fold.training.values
        design = design.model_copy(update={"mean": values.mean(), "scale": values.std()})
    pairs = fold.training + fold.validation + fold.checks
    learner = _Learner(genes, design, design.starting_table(corpus), pairs, len(fold.training), rng)
    checked = np.arange(len(pairs) - len(fold.checks), len(pairs))
    state = best = learner.first_state()
    losses: list[tuple[float, float]] = []
    best_epoch = 0
    while len(losses) < min(epochs, best_epoch + PATIENCE):
        state, loss = learner.epoch(state, len(fold.training))
        losses.append((loss, learner.loss(state, checked)))
        if losses[-1][1] <= min(validation for _, validation in losses):
            best, best_epoch = state, len(losses)
        report(0.75 * len(losses) / epochs, *losses[-1])

    training, validation = map(list, zip(*losses, strict=True))
    history = {"training_loss": training, "validation_loss": validation, "best_epoch": best_epoch}
    learner.design, state = design.model_copy(update=history), best
    more = -(-best_epoch // 3)
    for epoch in range(more):
        state = learner.epoch(state, len(fold.training) + len(fold.validation))[0]
        report(0.75 + 0.25 * (epoch + 1) / more, None, None)
    return learner.model(best), learner.model(state)


class _Learner:
    def __init__(
        self,
        genes: GeneTerms,
        design: Design,
        start: Array,
        pairs: Pairs,
        trained_on: int,
        rng: np.random.Generator,
    ) -> None:
        self.genes, self.design, self.start, self.pairs, self.rng = genes, design, start, pairs, rng
        self.overlaps = neural_net.overlap_inputs(
            genes, design.overlap_aspects, pairs.first, pairs.second
        )
        self.targets = ((pairs.values - design.mean) / design.scale).astype(np.float32)
        # The batch size is a power of two, since JAX compiles again for each new size.
        self.batch = min(BATCH, 2 ** int(np.log2(max(trained_on // FEWEST_STEPS, 4))))
        self.room = 0

    def first_state(self) -> _State:
        layers = neural_net.new_layers(len(self.design.aspects), self.overlaps.shape[1], self.rng)
        random = self.rng.normal(0, neural_net.TERM_SCALE, self.start.shape).astype(np.float32)
        weights = layers | {"table": self.start if self.design.pretrained else random}
        zeros = jax.tree.map(np.zeros_like, weights)
        moments = optax.ScaleByAdamState(np.int32(0), zeros, zeros)
        return _State(weights, weights, moments, np.float32(0))

    def model(self, state: _State) -> Model:
        layers = {name: np.asarray(values) for name, values in state.average.items()}
        return Model(self.design, self.start, layers.pop("table") - self.start, layers)

    def loss(self, state: _State, rows: Array) -> float:
        own = self.pairs[rows]
        outputs = self.model(state).outputs(self.genes, own.first, own.second, self.overlaps[rows])
        return float(_loss(np, outputs, self.targets[rows], self.design.task))

    def epoch(self, state: _State, pairs: int) -> tuple[_State, float]:
        """Train once on the first `pairs` pairs, and return the new state and the mean loss."""
        steps, losses = min(pairs // self.batch, MOST_STEPS), []
        keys = _keys(state.weights["table"])
        for rows in self.rng.permutation(pairs)[: steps * self.batch].reshape(steps, -1):
            own = self.pairs[rows]
            genes, ends = np.unique(np.r_[own.first, own.second], return_inverse=True)
            self.room = max(self.room, min(-(-(len(genes) + 32) // 256) * 256, 2 * self.batch))
            batch = {
                "winners": self._winners(genes, np.asarray(keys)),
                "ends": ends.reshape(2, -1),
                "overlaps": self.overlaps[rows],
                "targets": self.targets[rows],
                "noise": self._noise(),
            }
            state, keys, loss = _step(state, batch, self.design.task)
            losses.append(loss)
        return state, float(np.mean(losses))

    def _winners(self, genes: Array, keys: Array) -> Array:
        """Return genes × channels × dimensions: the term that has the maximum.

        Only these get a gradient, so finding them here spares JAX the genes' other terms.
        """
        winners = np.full((self.room, len(self.design.aspects), DIMENSIONS), _NO_TERM, np.int32)
        for channel, aspect in enumerate(self.design.aspects):
            own = self.genes.by_aspect[aspect][genes]
            kept = with_entries(own, self.rng.random(own.nnz) >= TERM_DROPOUT)
            winners[: len(genes), channel] = max_by_row(kept, keys, _NO_TERM) & _NO_TERM
        return winners

    def _noise(self) -> Array:
        """Draw a random byte for each value that may drop out. JAX's generator is slower."""
        pooled = self.room * len(self.design.aspects) * DIMENSIONS
        count = pooled + self.batch * (5 * neural_net.WIDTH + self.overlaps.shape[1])
        return np.asarray(self.rng.bit_generator.random_raw(count // 8 + 1)).view(np.uint8)


@jax.jit  # type: ignore[untyped-decorator]
def _keys(table: Any) -> Any:
    """Put each value in the high bits and its term in the low ones: a maximum then tells both."""
    values = jnp.clip(table * 3000, -16_000, 16_000).astype(jnp.int32)
    return values << _TERM_BITS | jnp.arange(len(table))[:, None]


def _loss(xp: Any, outputs: Any, targets: Any, task: str) -> Any:
    if task == "regression":
        return xp.square(outputs - targets).mean()
    return (xp.logaddexp(0, outputs) - targets * outputs).mean()


def _batch_loss(weights: Arrays, batch: Arrays, task: str) -> Any:
    used = 0

    def dropout(values: Any, rate: float) -> Any:
        nonlocal used
        used += values.size
        noise = batch["noise"][used - values.size : used].reshape(values.shape)
        return values * (noise >= round(256 * rate)) / (1 - rate)

    winners = batch["winners"]
    flat = winners.reshape(len(winners), -1) * DIMENSIONS + np.arange(winners[0].size) % DIMENSIONS
    pooled = jnp.take(weights["table"].ravel(), flat, mode="fill", fill_value=0)
    embedded = neural_net.embed_genes(jnp, weights, pooled, dropout)
    first, second = embedded[batch["ends"][0]], embedded[batch["ends"][1]]
    outputs = neural_net.compare_genes(jnp, weights, first, second, batch["overlaps"], dropout)
    return _loss(jnp, outputs, batch["targets"], task)


@partial(jax.jit, static_argnames="task")
def _step(state: _State, batch: Arrays, task: str) -> tuple[_State, Any, Any]:
    loss, gradients = jax.value_and_grad(_batch_loss)(state.weights, batch, task)
    directions, moments = _ADAM.update(gradients, state.moments)
    steps = state.steps + 1
    rate = RATE * jnp.minimum(steps / WARM_UP_STEPS, 1)
    weights = {
        name: values - rate * (TERM_RATE_SHARE if name == "table" else 1) * directions[name]
        for name, values in state.weights.items()
    }
    share = jnp.maximum(1 / AVERAGED_STEPS, 4 / (steps + 3))
    average = optax.incremental_update(weights, state.average, share)
    return _State(weights, average, moments, steps), _keys(weights["table"]), loss
