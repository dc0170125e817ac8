"""The classic measures as their definitions state them, and random ontologies to try them on."""

import math
from functools import cache

import numpy as np

NAMESPACES = {"BP": "biological_process", "MF": "molecular_function", "CC": "cellular_component"}
WORDS = ["kinase", "ribosome", "membrane", "lipid", "transport", "repair", "telomere", "spindle"]
WORDS += ["cilium", "sugar", "folding", "nuclear", "vesicle", "splicing", "channel", "oxygen"]


def go_id(term):
    return f"GO:{term + 1:07}"


class Organism:
    """Terms 0, 1 and 2 are the roots of the aspects, and term t is in aspect t mod 3."""

    def __init__(self, seed, terms=45, genes=14):
        rng = np.random.default_rng(seed)
        self.parents = [
            sorted({*rng.choice(np.arange(t % 3, t, 3), 3).tolist()}) if t > 2 else []
            for t in range(terms)
        ]
        self.definitions = [" ".join(rng.choice(WORDS, 5)) for _ in range(terms)]
        self.terms_of = [
            sorted({*rng.integers(3, terms, rng.integers(1, 8)).tolist()}) for _ in range(genes)
        ]
        self.electronic = {(g, t) for g, own in enumerate(self.terms_of) for t in own[1::3]}
        self.information, self.above = cache(self._information), cache(self._above)

    def write(self, folder):
        stanzas = (
            f"[Term]\nid: {go_id(t)}\nname: {WORDS[t % len(WORDS)]} {t}\n"
            f"namespace: {list(NAMESPACES.values())[t % 3]}\n"
            f'def: "The {self.definitions[t]}." [X]\n'
            + "".join(
                f"{'relationship: part_of' if n else 'is_a:'} {go_id(parent)} ! x\n"
                for n, parent in enumerate(parents)
            )
            for t, parents in enumerate(self.parents)
        )
        rows = (
            f"g{g}\t{go_id(t)}\t{'IEA' if (g, t) in self.electronic else 'IDA'}\n"
            for g, own in enumerate(self.terms_of)
            for t in own
        )
        texts = {
            "ontology": "format-version: 1.2\n\n" + "\n".join(stanzas),
            "annotations": "gene\tterm\tevidence\n" + "".join(rows),
            "genes": "GeneID\tSymbol\n9000001\tbare\n",
        }
        for role, text in texts.items():
            (folder / f"{role}.txt").write_text(text, "utf-8")
        return {role: folder / f"{role}.txt" for role in texts}

    def _above(self, *terms):
        return {*terms}.union(*(self.above(*self.parents[term]) for term in terms))

    def paths(self, term, ancestor):
        return 1 if term == ancestor else sum(self.paths(p, ancestor) for p in self.parents[term])

    def contribution(self, term, ancestor):
        """The first parent is by is_a, and the others by part_of."""
        ways = enumerate(self.parents[term])
        ups = ((0.6 if n else 0.8) * self.contribution(parent, ancestor) for n, parent in ways)
        return 1 if term == ancestor else max(ups, default=0)

    def _information(self, term):
        def genes(term):
            return sum(term in self.above(*own) for own in self.terms_of)

        return -math.log(genes(term) / genes(term % 3)) if genes(term) else 0

    def of_terms(self, measure, s, t):
        ic, common = self.information, self.above(s) & self.above(t)
        shared = max(map(ic, common))
        if measure == "resnik":
            return shared
        if measure == "lin":
            return 2 * shared / (ic(s) + ic(t)) if ic(s) + ic(t) else 0
        if measure == "jiang":
            most = max(map(ic, range(s % 3, len(self.parents), 3))) or 1
            return 1 + (shared - (ic(s) + ic(t)) / 2) / most
        if measure == "grasm":
            groups = {}
            for a in common:
                groups.setdefault(abs(self.paths(s, a) - self.paths(t, a)), []).append(ic(a))
            return np.mean([max(group) for group in groups.values()])

        if measure == "wang":
            x, y = ({a: self.contribution(term, a) for a in self.above(term)} for term in (s, t))
            return sum(x[a] + y[a] for a in common) / (sum(x.values()) + sum(y.values()))

        def value(terms):
            return sum(1 / (1 + math.exp(-1 / ic(a))) if ic(a) else 1 for a in terms)

        assert measure == "aic"
        return 2 * value(common) / (value(self.above(s)) + value(self.above(t)))

    def of_genes(self, measure, combine, aspect, a, b):
        number = list(NAMESPACES).index(aspect)
        x, y = ([t for t in self.terms_of[gene] if t % 3 == number] for gene in (a, b))
        if not x or not y:
            return np.nan
        if measure in ("simgic", "simui"):
            weight = self.information if measure == "simgic" else lambda term: 1
            x, y = self.above(*x), self.above(*y)
            return sum(map(weight, x & y)) / (sum(map(weight, x | y)) or 1)
        values = np.array([[self.of_terms(measure, s, t) for t in y] for s in x])
        best = np.r_[values.max(axis=1), values.max(axis=0)]
        weights = [max(self.information(term), 1e-6) for term in x + y]
        return {
            "max": values.max(),
            "avg": values.mean(),
            "bma": (best[: len(x)].mean() + best[len(x) :].mean()) / 2,
            "pooled": best.mean(),
            "weighted": np.average(best, weights=weights),
        }[combine]

    def second_order(self, bigrams):
        """Steps 1 to 3 of pretraining, with a column for each word of `bigrams`."""
        columns = sorted({word for pair in bigrams for word in pair})
        rows = []
        for term, parents in enumerate(self.parents):
            near = [term, *parents, *(t for t, own in enumerate(self.parents) if term in own)]
            words = [w for t in near for w in (WORDS[t % len(WORDS)], *self.definitions[t].split())]
            together = [
                [bigrams.get((w, c), 0) + bigrams.get((c, w), 0) for c in columns] for w in words
            ]
            rows.append(np.mean(together, axis=0))
        return np.array(rows)
