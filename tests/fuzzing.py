"""Damaged files for every reader and for run import: each must give a result or a clear error.

The tests take a few cases. For more, under caps on time and memory, run this from tests/ on Linux
or macOS: python -m fuzzing CASES
"""

import gzip
import io
import json
import os
import random
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

import bioaxes
import made_up
from bioaxes.bundle import Bundle, encode
from bioaxes.data.inputs import InputFile
from bioaxes.directions.reading import read_study
from bioaxes.directions.settings import DirectionsSettings
from bioaxes.errors import BioaxesError
from bioaxes.lenses import LENSES
from bioaxes.record import FORMAT_VERSION

SAVED = Path(__file__).parent / f"saved_runs/format-{FORMAT_VERSION}"
MOST_SECONDS, MOST_BYTES = 20, 6 * 2**30
ODD_CELLS = [
    *(b"", b'"', b"\t", b",", b";", b"\r", b"\0", b"\xff\xfe", b"#", b"!", b"-1", b"nan", b"inf"),
    *(b"1e999", b"9" * 40, b"[Term]", b"GO:", b"GO:0000100", b"=A1", "²".encode(), b"x" * 70_000),
]
ODD_VALUES = None, -1, 0, 2**31, 1e300, "", "x", [], {}


def damaged_text(content, rng):
    lines = content.splitlines(keepends=True)
    for _ in range(rng.choice([1, 1, 2, 5, 30])):
        at = min(rng.choice([0, 1, rng.randrange(len(lines) + 1)]), len(lines) - 1)
        cells = lines[at].rstrip(b"\n").replace(b",", b"\t").split(b"\t")
        cells[rng.randrange(len(cells))] = odd = rng.choice(ODD_CELLS)
        cut = rng.randrange(len(lines[at]) + 1)
        lines = rng.choice(
            [
                [*lines[:at], b"\t".join(cells) + b"\n", *lines[at + 1 :]],
                [*lines[:at], lines[at][:cut] + odd + lines[at][cut:], *lines[at + 1 :]],
                [*lines[:at], lines[at][:cut]],
                [*lines[:at], rng.choice(lines), *lines[at:]],
                [*lines[:at], rng.randbytes(20), *lines[at + 1 :]],
                [line.replace(b"\t", odd[:9], 1) for line in lines],
                lines[at:],
            ]
        )
    content = b"".join(lines)
    packed = gzip.compress(content, mtime=0)
    return rng.choice([*[content] * 8, packed, packed[: len(packed) // 2]])


def damaged_run(content, rng):
    """Change one value, column or array inside a run, where no checksum would notice."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    name, bundle = rng.choice(sorted(files)), Bundle(files)
    if rng.random() < 0.15:
        files[name] = damaged_text(files[name], rng)
    elif name.endswith(".json"):
        part = whole = bundle.json(name)
        while True:
            key = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not (isinstance(part[key], dict | list) and part[key] and rng.random() < 0.7):
                break
            part = part[key]
        part[key] = rng.choice(ODD_VALUES)
        files[name] = json.dumps(whole).encode()
    elif name.endswith(".npz"):
        arrays = bundle.arrays(name)
        key = rng.choice(sorted(arrays))
        flat = arrays[key].ravel()
        arrays[key] = rng.choice([flat[1:], flat[::-1], np.full(arrays[key].shape, 2**31 - 1)])
        files |= encode({name: arrays})
    else:
        table = bundle.table(name)
        column = rng.choice(list(table))
        changed = table.assign(**{column: rng.choice(ODD_VALUES[:7])})
        files |= encode({name: rng.choice([table[1:], table.drop(columns=column), changed])})
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for member, part in files.items():
            archive.writestr(member, part)
    return buffer.getvalue()


def targets(folder):
    """Return, by name, a sound file and the function that reads such a file."""
    toy, study = made_up.organism(folder), made_up.study(folder)
    atlas, model = (bioaxes.import_run(SAVED / f"{lens}.zip") for lens in ("axes", "similarity"))
    ids, edges = atlas.genes["gene"], pd.read_csv(toy["network"], sep="\t", header=None).to_numpy()
    gaf = "DB\t{}\ttoy\t\tGO:0000200\tref\tIDA\t\tP\t\t\tgene\ttaxon:7955\t20200101\tDB\t\t\n"
    graph = "".join(f'<edge source="{a}" target="{b}"/>\n' for a, b in edges)
    texts = {
        "embedding.txt": pd.DataFrame(atlas.embedding, ids).to_csv(sep="\t", header=False),
        "descriptions.txt": "".join(f"{gene}\tsome words\n" for gene in ids),
        "annotations.gaf": "!gaf-version: 2.2\n" + "".join(map(gaf.format, ids[:30])),
        "annotations.gmt": study["gene_sets"].read_text("utf-8"),
        "network.sif": "".join(f"{a}\tpp\t{b}\n" for a, b in edges),
        "network.graphml": f"<graphml>\n<graph>\n{graph}</graph></graphml>",
        "list.txt": "gene\tfold\n" + "".join(f"toy{gene}\t1.5\n" for gene in range(12)),
    }
    own = {name: folder / f"own-{name}" for name in texts}
    for name, path in own.items():
        path.write_bytes(texts[name].encode())
    inputs = {role: path for role, path in toy.items() if isinstance(path, Path)}

    def inspect(role):
        return lambda path: bioaxes.inspect(**inputs | {role: path})

    def read_expression(role):
        usual = study | {"genes": toy["genes"], "ontology": toy["ontology"]}
        return lambda path: read_study(
            {name: InputFile.at(file) for name, file in (usual | {role: path}).items()},
            DirectionsSettings(),
        )

    files = inputs | {name: path for name, path in own.items() if name != "list.txt"}
    return (
        {name: (path, inspect(name.partition(".")[0])) for name, path in files.items()}
        | {f"study {role}": (path, read_expression(role)) for role, path in study.items()}
        | {"gene list": (own["list.txt"], lambda path: bioaxes.enrich(atlas, path))}
        | {"pairs": (toy["network"], lambda path: bioaxes.score_pairs(path, run=model))}
        | {f"{lens} run": (SAVED / f"{lens}.zip", bioaxes.import_run) for lens in LENSES}
    )


def outcomes(folder, cases):
    """Yield each target's name and seed with 'result', 'error' or a traceback, and its seconds."""
    for name, (sound, read) in targets(folder).items():
        read(sound)
        damage, path = damaged_run if sound.suffix == ".zip" else damaged_text, folder / "case"
        for seed in range(cases):
            path = path.with_suffix(sound.suffix)
            path.write_bytes(damage(sound.read_bytes(), random.Random(f"{name} {seed}")))
            start, outcome = time.process_time(), "result"
            try:
                read(path)
            except BioaxesError:
                outcome = "error"
            except Exception:
                outcome = traceback.format_exc(limit=-3)
            yield name, seed, outcome, time.process_time() - start


def main(folder, cases):
    import resource
    import signal

    def stop(*_):
        sys.exit(f"A case took over {MOST_SECONDS} s:\n{''.join(traceback.format_stack())}")

    os.environ["BIOAXES_HOME"] = str(folder / "home")
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGPROF, stop)
    counts, slowest = Counter(), 0
    for name, seed, outcome, seconds in outcomes(folder, cases):
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
        counts[outcome if outcome in ("result", "error") else "fault"] += 1
        slowest = max(slowest, seconds)
        if outcome not in ("result", "error"):
            print(f"{name}, seed {seed}:\n{outcome}", flush=True)
    signal.setitimer(signal.ITIMER_PROF, 0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(dict(counts), f"slowest {slowest:.1f} s, peak resident size {peak:,}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]))
