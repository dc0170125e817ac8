"""What a saved run says about itself."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from bioaxes.lenses import LensName

FORMAT_VERSION = 2
RUN_ID = r"[a-z0-9][a-z0-9-]{0,63}"


class InputRecord(BaseModel):
    file: str
    sha256: str = Field(pattern=r"^[0-9a-f]{64}$")
    release: str = ""


class RunRecord(BaseModel):
    """The content of a run's run.json."""

    format_version: int = FORMAT_VERSION
    bioaxes_version: str
    lens: LensName = "axes"
    id: str = Field(pattern=f"^{RUN_ID}$")
    name: str = Field(max_length=200)
    created: datetime
    settings: dict[str, Any]
    inputs: dict[str, InputRecord]
    stages: dict[str, list[str]]
    """The files of each stage under its cache key, so that later runs can reuse them."""
    key: str = ""
    """Names all that determines the run. Version 0.1 stated none, nor the next."""
    crc32: dict[str, int] = {}
    """Of each file that was computed with the run. These never change."""

    @property
    def checksums(self) -> set[str]:
        return {file.sha256 for file in self.inputs.values()}

    @property
    def embedding_key(self) -> str | None:
        """The same for runs that share their axes. An imported run has none."""
        return next((key for key in self.stages if key.startswith("embedding-")), None)
