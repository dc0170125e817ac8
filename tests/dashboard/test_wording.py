import pytest

from bioaxes.settings import flag
from bioaxes_dashboard.pages.axes import run_form
from bioaxes_dashboard.pages.directions import setup
from bioaxes_dashboard.pages.facets import forms
from bioaxes_dashboard.pages.similarity import model
from bioaxes_dashboard.wording import for_form


def test_one_flag_is_named_as_each_pages_form_names_it():
    assert for_form("Lower --min-genes.", "directions") == "Lower “Smallest set”."
    assert for_form("Lower --min-genes.", "runs") == "Lower “Smallest term”."
    assert for_form("Give --genes.", "runs") == "Give “Gene table”."
    assert for_form("Give --genes.", "gene-list") == "Give “Genes”."
    assert for_form("a--b.txt, not --min-score", "directions") == "a--b.txt, not --min-score"


@pytest.mark.parametrize("form", [run_form.FORM, setup.FORM, forms.NEW, forms.AROUND, model.FORM])
def test_errors_use_the_forms_labels_and_the_form_shows_no_flag(form):
    for name in form.fields:
        rows, inputs = form.file_rows([name], {}), form.inputs([name], {}).children
        label = rows[0].children[0].children if rows else inputs[0].label
        assert for_form(flag(name), form.lens) == f"“{label}”"
        assert " --" not in str([rows, inputs])
