"""Imports point one way. Those inside a function, or only for types, count too."""

import ast
from collections import defaultdict

import networkx as nx
import pytest

import bioaxes
from bioaxes.lenses import LENSES
from support import ROOT

MAY_USE = {
    "axes": set(),
    "sweep": {"axes"},
    "directions": {"axes"},
    "facets": {"axes"},
    "similarity": {"axes"},
}
"""The packages of the lenses, and which of the others each may import."""

FILES = {
    ".".join(file.relative_to(ROOT / top).with_suffix("").parts).removesuffix(".__init__"): file
    for top in ("core", "dashboard")
    for file in (ROOT / top).rglob("*.py")
}


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in FILES else node.module
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "bioaxes":
            yield f"bioaxes.{bioaxes._MODULES.get(node.attr, node.attr)}"


@pytest.fixture(scope="module")
def imports():
    """`bioaxes` loads its names lazily: `bioaxes.run` counts as an import of its own module."""
    return {
        (module, other)
        for module, file in FILES.items()
        if module != "bioaxes"
        for other in imported_by(file)
    }


def cycles(imports):
    """Find the cycles among each package's members, where a subpackage is one member."""
    graphs = defaultdict(nx.DiGraph)
    for module, other in imports:
        first, second = ([*name.split("."), "__init__"] for name in (module, other))
        if module != other:
            at = next(at for at, part in enumerate(first) if part != second[at])
            graphs[".".join(first[:at])].add_edge(first[at], second[at])
    return [
        (package, sorted(members))
        for package, graph in graphs.items()
        for members in nx.strongly_connected_components(graph)
        if len(members) > 1
    ]


def test_no_modules_import_each_other(imports):
    assert next(nx.simple_cycles(nx.DiGraph(list(imports))), None) is None


def test_no_packages_import_each_other(imports):
    assert cycles(imports) == []


def test_a_cycle_between_packages_is_found_even_if_their_modules_have_none():
    assert cycles({("a.x.one", "a.y.one"), ("a.y.two", "a.x.two")}) == [("a", ["x", "y"])]


def test_shared_packages_know_no_lens_and_axes_knows_no_other(imports):
    assert LENSES.keys() <= MAY_USE.keys()
    forbidden = []
    for module, other in imports:
        if module.startswith("bioaxes.") and other.startswith("bioaxes."):
            own, used = module.split(".")[1], other.split(".")[1]
            if used in MAY_USE and used not in {own, *MAY_USE.get(own, ())}:
                forbidden.append((module, other))
    assert forbidden == []


def test_the_library_never_imports_the_dashboard_or_dash(imports):
    used = {other for module, other in imports if module.startswith("bioaxes.")}
    assert not [name for name in used if name.startswith(("dash", "flask", "bioaxes_dashboard"))]
