"""How often random gene lists reach a small p on the human atlas."""

import numpy as np

import bioaxes

LISTS = 60

if __name__ == "__main__":
    human, rng = bioaxes.load("human"), np.random.default_rng(0)
    genes = human.genes["gene"].to_numpy()
    for size in 3, 10, 50, 500, 5000:
        lists = (rng.choice(genes, size, replace=False) for _ in range(LISTS))
        p = np.array([bioaxes.enrich(human, listed).axes["p"] for listed in lists])
        print(f"{size} genes: p < 0.05 {(p < 0.05).mean():.1%}, p < 0.001 {(p < 0.001).mean():.2%}")
