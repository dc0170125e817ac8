"""Our UMAP beside umap-learn, on the same principal components: time, and neighbours kept."""

import time
import warnings

import numpy as np
from sklearn.manifold import trustworthiness
from sklearn.neighbors import NearestNeighbors

import bioaxes
from benchmarks.timing import scratch_home
from bioaxes.directions import neighbours, umap
from directions import worm
from support import REFERENCE


def exact(points, rows):
    return NearestNeighbors(n_neighbors=15).fit(points).kneighbors(points[rows])[1][:, 1:]


def shared(first, second):
    return np.mean([np.isin(a, b).mean() for a, b in zip(first, second, strict=True)])


def cases():
    runs = {"blood": bioaxes.load("pbmc")}
    if REFERENCE.is_dir():
        runs["worm"] = bioaxes.find_directions(**worm.options("global"))
    for name, run in runs.items():
        yield name, (components := umap.principal_components(run.expression.load(), 0))
    rng = np.random.default_rng(0)
    copies = rng.choice(components, 100_000)
    yield "noisy copies", (copies + rng.normal(0, components.std() / 2, copies.shape)).astype("f4")


def peer(components):
    with warnings.catch_warnings(action="ignore"):
        from umap import UMAP

        settings = {"n_neighbors": umap.NEIGHBOURS, "min_dist": umap.MIN_DISTANCE}
        return UMAP(**settings, random_state=0).fit_transform(components)


def main():
    """Each one's first time includes its compiling."""
    for name, components in cases():
        rng = np.random.default_rng(0)
        rows = rng.permutation(len(components))[:3000]
        true, found = exact(components, rows), neighbours.nearest(components, 14, rng)[0][rows]
        print(f"{name}, {len(components):,} cells: {shared(true, found):.1%} of neighbours found")
        for title, lay_out in ("ours", lambda x: umap.lay_out(x, 0)), ("umap-learn", peer):
            start, points = time.perf_counter(), lay_out(components)
            print(
                f"  {title:<11}{time.perf_counter() - start:6.1f} s, "
                f"neighbours kept {shared(true, exact(points, rows)):.3f}, trustworthiness "
                f"{trustworthiness(components[rows], points[rows], n_neighbors=15):.3f}",
                flush=True,
            )


if __name__ == "__main__":
    with scratch_home():
        main()
