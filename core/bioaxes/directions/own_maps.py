"""Finding the user's embedding when it has no file of its own: in obsm, or among the labels."""

from dataclasses import dataclass

import pandas as pd

from bioaxes.arrays import Array
from bioaxes.data.report import FileReport
from bioaxes.data.table_rows import plain
from bioaxes.directions.matrix import Matrix, refuse
from bioaxes.directions.samples import coordinate_families

NEW = "new"
"""The value of --coordinates that asks for a UMAP to be computed."""


@dataclass(frozen=True)
class OwnMap:
    name: str
    """As --coordinates takes it."""
    points: pd.DataFrame
    columns: tuple[str, ...] = ()
    """The labels that it is made of."""

    @property
    def key(self) -> str:
        return _key(self.name)


def find_map(matrix: Matrix, wanted: str | None, report: FileReport) -> OwnMap | None:
    """Return the map to use, or None if one is to be computed. If in doubt, ask."""
    maps = [_of_obsm(key, points) for key, points in matrix.embeddings.items()]
    numbers = matrix.labels.select_dtypes("number")
    for columns in coordinate_families(list(numbers.columns)):
        # Seurat's users often copy the reduction into the cells' table too.
        is_copy = any(
            own.points.shape[1] == len(columns)
            and ((own.points - numbers[columns].to_numpy()).abs() < 1e-3).all(axis=None)
            for own in maps
        )
        maps += [] if is_copy and not wanted else [_of_labels(numbers, columns)]
    chosen = _named(maps, numbers, wanted, report) if wanted else _likely(maps, report)
    unused = [own.name for own in maps if not chosen or own.name != chosen.name]
    report.note("not used (--coordinates)", len(unused), unused, "embeddings")
    return chosen


def _named(
    maps: list[OwnMap], numbers: pd.DataFrame, wanted: str, report: FileReport
) -> OwnMap | None:
    found = [own for own in maps if own.name == wanted]
    if found := found or [own for own in maps if own.key == _key(wanted)]:
        return found[0]
    known = {plain(column): column for column in numbers.columns}
    columns = [known.get(plain(name), "") for name in wanted.split(",")]
    if all(columns) and len(set(columns)) == len(columns) in (2, 3):
        return _of_labels(numbers, columns)
    if plain(wanted) == NEW:
        return None
    remedy = f"Choose from {', '.join(own.name for own in maps)}" if maps else "Give --embedding"
    raise refuse(report.file, f"it has no embedding '{wanted}'. {remedy}.", "coordinates")


def _likely(maps: list[OwnMap], report: FileReport) -> OwnMap | None:
    """Take the one UMAP, or else the one t-SNE. Other maps, such as a slide's, are asked about."""
    for method in "umap", "tsne":
        found = [own for own in maps if own.key == method]
        found = found or [own for own in maps if method in own.key]
        if len(found) == 1:
            return found[0]
        if found:
            maps = found
            break
    if not maps:
        return None
    raise refuse(
        report.file,
        f"cannot tell which embedding to interpret: {' or '.join(own.name for own in maps)}. Name "
        f"it with --coordinates, or give '{NEW}' there to have a UMAP computed.",
        "coordinates",
    )


def _of_obsm(key: str, points: Array) -> OwnMap:
    titles = [f"{key.removeprefix('X_')}{n + 1}" for n in range(points.shape[1])]
    return OwnMap(key, pd.DataFrame(points, columns=titles))


def _of_labels(numbers: pd.DataFrame, columns: list[str]) -> OwnMap:
    return OwnMap(",".join(columns), numbers[columns].astype(float), tuple(columns))


def _key(name: str) -> str:
    return plain(name.removeprefix("X_"))
