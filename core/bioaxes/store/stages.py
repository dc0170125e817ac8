"""Running a stage only if neither the cache nor a saved run has its result."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from bioaxes.bundle import Bundle, Files
from bioaxes.errors import DamageError
from bioaxes.progress import REUSED, Progress
from bioaxes.store import cache, damage, runs


class Stages:
    """The stages of one run, and the files that each gave."""

    def __init__(self, progress: Progress, *, fresh: bool = False) -> None:
        self.progress, self.fresh = progress, fresh
        self.bundle = Bundle({})
        self.files: dict[str, list[str]] = {}

    def get(self, title: str, key: str, compute: Callable[[], Files]) -> Bundle:
        files = None if self.fresh else earlier(key)
        if files is None:
            files = compute()
            cache.keep(key, files)
        else:
            self.progress(title + REUSED, 1)
        self.files[key] = sorted(files)
        self.bundle |= Bundle(files)
        return Bundle(files)

    def begin(self, key: str, compute: Callable[[], Files]) -> Callable[[], Files]:
        """Start a stage on another core, if it is needed, and return what to hand to `get`."""
        if not self.fresh and earlier(key):
            return compute
        return ThreadPoolExecutor(1).submit(compute).result

    def kept_in(self, run: Files) -> dict[str, list[str]]:
        """Return the stages whose files a run holds unchanged, so that later runs can reuse
        them."""
        return {
            key: names
            for key, names in self.files.items()
            if all(run.get(name) == self.bundle.files[name] for name in names)
        }


def earlier(key: str) -> Files | None:
    """Return a stage's files from the cache, or from a run that had the same stage."""
    if files := cache.fetch(key):
        return files
    for folder, record in runs.saved().items():
        if names := record.stages.get(key):
            with suppress(DamageError):  # Files are missing, or the run is being deleted.
                bundle = runs.files_of(folder)
                files = {name: bundle.read(name) for name in names}
                if folder.parent != runs.own_runs() or not damage.damaged(
                    Bundle(files), record, names
                ):
                    return files
    return None
