"""Form fields, made from the parameter models."""

from typing import Any

import dash_mantine_components as dmc
from pydantic.fields import FieldInfo

from bioaxes.settings import choices, value_type


def labelled(labels: dict[str, str]) -> dict[str, Any]:
    """Return a select's options, from the label of each value."""
    return {"data": [{"value": value, "label": label} for value, label in labels.items()]}


def field_input(own_id: Any, field: FieldInfo, value: Any, **changes: Any) -> Any:
    """Return the input that suits a field. The model checks the value, not the browser."""
    shared = {
        "id": own_id,
        "label": field.title,
        "description": field.description or "",
        "value": value,
        "inputWrapperOrder": ["label", "input", "error", "description"],
    }
    if field.annotation is bool:
        # A select, unlike a checkbox, keeps its state in `value` as the other inputs do.
        picked = {"value": str(value), "allowDeselect": False}
        return dmc.Select(**shared | labelled({"True": "Yes", "False": "No"}) | picked | changes)
    if "data" in changes or choices(field):
        optional = {"clearable": field.default is None, "allowDeselect": False}
        return dmc.Select(**shared | optional | {"data": list(choices(field))} | changes)
    if value_type(field) in (int, float):
        # A browser's number input would drop the comma of a pasted 0,01.
        typed = {
            "value": "" if value is None else str(value),
            "inputProps": {"inputMode": "decimal"},
        }
        return dmc.TextInput(**shared | typed | changes)
    if "minRows" in changes:
        return dmc.Textarea(**shared | {"value": value or "", "autosize": True} | changes)
    return dmc.TextInput(**shared | {"value": value or ""} | changes)
