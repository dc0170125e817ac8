"""The public functions show their models' fields as typed keywords, and their examples run."""

import ast
import doctest
import inspect
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

import pytest

import bioaxes
from bioaxes.axes import running as axes
from bioaxes.axes.settings import StabilitySettings
from bioaxes.directions.settings import DirectionsSettings, DirectionsSources
from bioaxes.errors import SettingError
from bioaxes.export.settings import ExportSettings
from bioaxes.facets import running as facets
from bioaxes.lenses import LENSES, view_model
from bioaxes.settings import fields_of
from bioaxes.similarity.running import LEARNING, SCORING
from bioaxes.similarity.settings import Goal

VIEWS = [view_model(lens) for lens in LENSES]
MODELS = {
    "run": axes.MODELS,
    "inspect": axes.MODELS,
    "measure_stability": (StabilitySettings,),
    "find_directions": (DirectionsSources, DirectionsSettings),
    "find_facets": facets.MODELS,
    "score_pairs": SCORING,
    "train_similarity": LEARNING,
    "evaluate_similarity": LEARNING,
    "run_similarity": (Goal, *LEARNING),
    "save": (ExportSettings, *VIEWS),
}
# Their default depends on the run that is given, so the signature has None.
LEFT_OPEN = {"score_pairs": {"evidence", "relations"}, "save": fields_of(*VIEWS).keys()}
SLOW = {"train_similarity", "evaluate_similarity"}


def alternatives(annotation):
    """Return the types and the literal values that an annotation allows."""
    if get_origin(annotation) in (Union, UnionType, Literal):
        return {one for part in get_args(annotation) for one in alternatives(part)}
    return {annotation}


@pytest.mark.parametrize("name", MODELS)
def test_a_signature_has_its_models_fields_types_and_defaults(name):
    function, fields = getattr(bioaxes, name), fields_of(*MODELS[name])
    parameters = inspect.signature(function).parameters
    keywords = {key for key, own in parameters.items() if own.kind is own.KEYWORD_ONLY}
    assert keywords - {"name", "fresh", "progress", "run"} == fields.keys()
    assert all(own.kind is not own.VAR_KEYWORD for own in parameters.values())
    for key, field in fields.items():
        default = None if key in LEFT_OPEN.get(name, ()) else field.default
        assert parameters[key].default == default, key
        allowed = alternatives(parameters[key].annotation)
        assert alternatives(field.annotation) <= allowed, key
        assert (NoneType in allowed) == (default is None), key
        assert f"{key}: {field.description}" in function.__doc__


def test_a_misspelt_keyword_is_one_of_our_errors():
    with pytest.raises(SettingError, match=r"no setting 'dimension'\. Choose from species"):
        bioaxes.run(dimension=3)


def test_all_lists_what_a_type_checker_sees():
    tree = ast.parse(Path(bioaxes.__file__).read_bytes())
    typed = {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias)} - {None}
    assert set(bioaxes.__all__) == typed
    assert all(getattr(bioaxes, name).__name__ == name for name in bioaxes.__all__)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW))
        for name in ["__doc__", "Directions", *MODELS]
        if name != "measure_stability"
    ],
)
def test_the_example_in_a_docstring_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = bioaxes.__doc__ if name == "__doc__" else getattr(bioaxes, name).__doc__
    example = doctest.DocTestParser().get_doctest(text, {"bioaxes": bioaxes}, name, None, 0)
    failed, tried = doctest.DocTestRunner(verbose=False).run(example)[:2]
    assert tried
    assert not failed
