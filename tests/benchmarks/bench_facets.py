"""Time the facets lens: one start, and the whole command, on the human and yeast networks.

python -m benchmarks.bench_facets
"""

import tempfile
import time
from pathlib import Path

import numpy as np

import bioaxes
from benchmarks.timing import time_command
from bioaxes.facets.iteration import Search
from bioaxes.facets.settings import FacetsSettings
from facets.real_data import scope_of
from support import REFERENCE, flags, species_inputs

for species in ["human", "yeast"][: 1 + REFERENCE.is_dir()]:
    command = "facets", *flags(species_inputs(species))
    with tempfile.TemporaryDirectory() as home:
        time_command(f"{species}: command, 1 start, nothing cached", home, *command, "--starts", 1)
        time_command(f"{species}: command, 10 starts, inputs cached", home, *command)
        for folder in Path(home, "runs").glob("[!.]*"):
            found = bioaxes.load(folder)
            sizes, summary = found.facets["modules"].tolist(), found.summary
            print(
                f"  {summary['starts']} starts: modules {sizes}, largest Jaccard index "
                f"{summary['largest_jaccard']:.3f} ({found.starts['largest_jaccard'].max():.3f} in "
                f"any start), rounds {sorted(found.starts['rounds'].tolist())}, agreement "
                f"{summary['agreement']}, same terms {summary['same_terms']}"
            )
    scope = scope_of(species)
    wall, cpu = time.perf_counter(), time.process_time()
    search = Search(scope.adjacency, scope.members, scope.distances, FacetsSettings())
    search.start(np.random.default_rng(0))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(
        f"{species}: candidates, FUSE and one start {wall:7.1f} s, {cpu:.1f} s of CPU", flush=True
    )
