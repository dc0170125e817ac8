"""Errors that a user can act on. Each is one line: where, what and the remedy."""


class BioaxesError(Exception):
    """Base of every error that bioaxes raises on purpose."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(" ".join(message.split()))
        self.field = field
        """The setting or input to change, where there is one."""


class InputError(BioaxesError):
    """A file is missing, malformed or does not fit the other inputs."""

    def __init__(
        self, file: str, problem: str, *, line: int | None = None, field: str | None = None
    ) -> None:
        where = file if line is None else f"{file}, line {line}"
        super().__init__(f"{where}: {problem}", field=field)
        self.file = file


class SettingError(BioaxesError):
    """A setting is out of range or does not fit the data."""


class StorageError(BioaxesError):
    """A run cannot be found, read or written."""


class DamageError(StorageError):
    """One of a run's files is missing, or cannot be decoded."""

    def __init__(self, file: str) -> None:
        super().__init__(
            f"The run's {file} is missing or damaged. Recompute the run, which keeps its labels "
            "and notes."
        )
        self.file = file


class DownloadError(BioaxesError):
    """A file could not be fetched."""
