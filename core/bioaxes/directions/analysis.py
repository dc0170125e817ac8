"""From input files to the files of a run."""

from concurrent.futures import ThreadPoolExecutor

import pandas as pd

from bioaxes.arrays import pack, row_sizes
from bioaxes.bundle import Files, encode
from bioaxes.data.inputs import InputFile
from bioaxes.directions import umap
from bioaxes.directions.findings import AXES, Findings
from bioaxes.directions.pie import check_samples, interpret, warm_up
from bioaxes.directions.reading import Study, read_study
from bioaxes.directions.saved_inputs import DEPTH_FILE
from bioaxes.directions.settings import LEVEL, DirectionsSettings
from bioaxes.directions.stored import encode_expression
from bioaxes.errors import SettingError
from bioaxes.progress import Progress, silent

SAVING = "Saving"


def analyse(
    inputs: dict[str, InputFile],
    settings: DirectionsSettings,
    taxon: int | None,
    progress: Progress = silent,
) -> Files:
    with ThreadPoolExecutor(1) as second_core:
        second_core.submit(warm_up)
        study = read_study(inputs, settings, taxon, progress)
    points = study.points
    if points is None:
        check_samples(len(study.samples))
        placed = umap.embed(study.expression, settings.seed, progress)
        points = pd.DataFrame(placed, columns=["UMAP 1", "UMAP 2"])
    findings = interpret(
        study.expression,
        points.to_numpy(),
        study.sets.members,
        symbols=study.sets.genes["symbol"].tolist(),
        settings=settings,
        factors=study.depth.factors,
        progress=progress,
    )
    if findings.terms.empty:
        raise SettingError(
            f"No gene set has {settings.min_genes} to {settings.max_genes} of the "
            f"{len(findings.genes):,} informative genes, so none can be tested. Give other sets, "
            "change --min-genes or --max-genes, or use --keep-all-genes.",
            field="gene_sets",
        )
    progress(SAVING, 0)
    files = encode(
        {
            "summary.json": _summary(study, points, findings),
            "input_report.json": [report.model_dump() for report in study.reports],
            "input_genes.parquet": study.sets.genes.assign(detected=row_sizes(study.expression)),
            "input_samples.parquet": _samples(study, points),
            DEPTH_FILE: {"totals": study.depth.totals, "factors": study.depth.factors},
            "input_sets.parquet": study.sets.table,
            "input_sets.npz": pack("members", study.sets.members),
            **findings.to_files(),
        }
    )
    files["input_expression.parquet"] = encode_expression(study.expression)
    progress(SAVING, 1)
    return files


def _samples(study: Study, points: pd.DataFrame) -> pd.DataFrame:
    samples = points.set_axis(AXES[: points.shape[1]], axis=1)
    samples.insert(0, "sample", study.samples)
    for name, values in study.labels.items():
        while name in samples:
            name = f"{name}_"
        samples[name] = values
    return samples


def _summary(study: Study, points: pd.DataFrame, findings: Findings) -> dict[str, object]:
    return {
        "samples": len(points),
        "coordinates": list(points.columns),
        "computed_embedding": study.points is None,
        "units": study.scale.name,
        "units_account": study.scale.account,
        **({"units_assumed": True} if study.scale.is_guess else {}),
        "depth_account": study.depth.account,
        "taxon": study.sets.taxon,
        "steps": findings.steps,
        "informative_genes": len(findings.genes),
        "sets": len(study.sets.table),
        "tested_sets": len(findings.terms),
    } | {cut: int((findings.terms[cut] < LEVEL).sum()) for cut in ("p_published", "p", "q")}
