"""Running a stage only if neither the cache nor a saved run has its result."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bioaxes.bundle import Bundle, Files
from bioaxes.progress import Progress
from bioaxes.store import cache, runs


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
            self.progress(f"{title} (reused)", 1)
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
        if key in record.stages:
            try:
                bundle = runs.files_of(folder)
                return {name: bundle.read(name) for name in record.stages[key]}
            except (OSError, KeyError):
                continue  # The run is being deleted.
    return None
