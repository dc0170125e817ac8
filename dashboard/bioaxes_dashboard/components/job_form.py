"""A form that starts one of the library's functions as a job."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dash import html

from bioaxes.errors import SettingError
from bioaxes.result import Result
from bioaxes.settings import flag
from bioaxes.store import tasks
from bioaxes_dashboard.components.basics import attributes
from bioaxes_dashboard.components.file_row import uploaded
from bioaxes_dashboard.components.form import Entries, Form
from bioaxes_dashboard.wording import RUN_MODELS


@dataclass(frozen=True, kw_only=True)
class JobForm(Form):
    function: Callable[..., Any]
    """Takes the form's fields, `name` and `progress`, and returns the saved run."""
    title: str
    """Of the job, unless the user names the run."""
    one_of: tuple[str, ...] = ()
    """Fields or files of which this form needs one, though its function does not."""

    def layout(self, start: Result | None = None, **values: Any) -> html.Div:
        """Fill the form in with a run's files and settings, and then with `values`."""
        values = (start.record.settings if start else {}) | values
        files = start.record.inputs if start else {}
        usual = {role: file.file for role, file in files.items()}
        return html.Div(
            [
                self.kept_line(),
                *self.file_rows(self.first, usual, usual),
                self.inputs(self.first, values),
                self.more(
                    *self.file_rows(self.folded, usual, usual), self.inputs(self.folded, values)
                ),
                html.Div([self.name_input(), self.start_button()], className="form-foot"),
                self.error_line(),
                html.Div(className="job-list", **attributes(data_jobs=self.lens)),
                *self.stores({role: file.model_dump() for role, file in files.items()}),
            ],
            className="job-form",
        )

    def submit(self, entries: Entries) -> None:
        roles = entries.uploads.keys() - entries.removed
        earlier = {role: file for role, file in entries.origin.items() if role in roles}
        paths = {role: uploaded(f, role).path for role, f in (earlier | entries.files).items()}
        options: dict[str, Any] = entries.options | paths
        if self.one_of and not any(str(options.get(name, "")).strip() for name in self.one_of):
            choices = " or ".join(map(flag, self.one_of))
            raise SettingError(f"Give {choices}.", field=self.one_of[0])
        for model in RUN_MODELS[self.lens]:
            options |= model.take(options).model_dump(exclude_unset=True)
        tasks.check(self.function, **options)
        title = entries.name or self.title
        tasks.start(self.function, title, self.lens, name=entries.name or None, **options)
