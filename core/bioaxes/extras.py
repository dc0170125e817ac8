"""Packages that only some features need."""

from importlib.util import find_spec

from bioaxes.errors import SettingError

EXTRAS = {
    "cluster": '"dask[distributed]>=2025.1"',
    "expression": '"anndata>=0.12"',
    "learn": '"jax>=0.6" "optax>=0.2.4"',
}


def require(module: str, extra: str, feature: str, *, field: str | None = None) -> None:
    """Say how to install a missing module, before any work is done."""
    if find_spec(module) is None:
        raise SettingError(
            f"{feature} needs the extra '{extra}'. Install it with: pip install {EXTRAS[extra]} "
            f"(in a checkout: uv sync --extra {extra})",
            field=field,
        )
