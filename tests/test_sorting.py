"""No result may depend on how ties are sorted: NumPy's default order differs between processors."""

import ast

from support import ROOT

EXEMPT = "# Ties get the same result."
"""On its line, this allows the faster default sort where the order of ties cannot matter."""


def unstable_sorts(source):
    lines = source.splitlines()
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        if getattr(call.func, "attr", "") in ("argsort", "argpartition", "sort_values"):
            is_stable = "kind='stable'" in map(ast.unparse, call.keywords)
            # By several columns, pandas always sorts stably.
            is_stable |= bool(call.args) and len(getattr(call.args[0], "elts", ())) > 1
            if not is_stable and EXEMPT not in lines[call.lineno - 1]:
                yield call.lineno


def test_every_sort_that_gives_an_order_is_stable():
    files = [file for top in ("core", "dashboard") for file in (ROOT / top).rglob("*.py")]
    found = [f"{file}:{at}" for file in files for at in unstable_sorts(file.read_text("utf-8"))]
    assert found == []


def test_an_unstable_sort_is_found():
    source = "np.argsort(a)\nb.sort_values('c', kind='stable')\na.argpartition(3)"
    assert list(unstable_sorts(source)) == [1, 3]
