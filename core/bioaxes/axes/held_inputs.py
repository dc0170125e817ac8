"""Recomputing a run whose files are not on this computer, from the matrices that it holds."""

import io
from dataclasses import replace
from functools import lru_cache

import pandas as pd
from scipy import sparse

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.running import Request
from bioaxes.data.settings import ReadSettings
from bioaxes.record import InputRecord
from bioaxes.store import known_files, stages


def with_held_inputs(request: Request, atlas: Atlas, *, has_other_files: bool) -> Request:
    """Let what `atlas` holds stand in for those of its files that a request cannot find.

    If nothing is to be read differently, that is its whole dataset. Otherwise only its network can
    be read again: its annotations have been through the settings already.
    """
    missing = {role for role, file in request.inputs.items() if not file.path.is_file()}
    if not missing or stages.earlier(request.inputs_key):
        return request
    is_read_alike = (
        not has_other_files
        and request.reading == ReadSettings.take(atlas.record.settings)
        # The other methods need a network of one part, without weights.
        and (request.settings.method == "local" or atlas.settings.method != "local")
        and ("embedding" in request.inputs) == ("embedding" in atlas.record.inputs)
    )
    # A run of format 1 lacks the sets that name the axes, which reading its annotations gives.
    gains_names = missing == {"network"} and atlas.record.format_version == 1
    if is_read_alike and not gains_names:
        return replace(request, held=atlas.record.id)
    if "network" not in missing or request.inputs["network"].sha256 not in atlas.record.checksums:
        return request
    return replace(
        request,
        inputs=request.inputs | {"network": known_files.locate(_edge_list(atlas))},
        reading=request.reading.model_copy(update={"columns": None}),
    )


@lru_cache(maxsize=2)
def _edge_list(atlas: Atlas) -> InputRecord:
    edges, genes = sparse.triu(atlas.dataset.network, format="coo"), atlas.genes["gene"].array
    table = pd.DataFrame({"gene_a": genes[edges.row], "gene_b": genes[edges.col]})
    if (edges.data != 1).any():
        table["weight"] = edges.data
    stem = atlas.record.inputs["network"].file.partition(".")[0]
    content = io.BytesIO(table.to_csv(sep="\t", index=False).encode())
    return known_files.store_upload(f"{stem}.as-held-by-the-run.tsv", content)
