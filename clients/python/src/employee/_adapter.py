"""What the adapters for all frameworks share."""

import json
import warnings
from collections.abc import Mapping
from typing import Any

from ._client import Employee
from ._decision import Decision, Refused, denial, list_reasons
from ._request import Usage

_ABOVE_ANY_CAP = 9 * 10**19
_MEDIA_TYPES = ("image", "image_url", "input_image", "audio", "input_audio", "video", "file", "input_file")


def require_blocking(employee: Employee) -> Employee:
    if not isinstance(employee, Employee):
        raise TypeError("an adapter takes an Employee, which serves both sync and async runs")
    return employee


def model_name(model: object) -> str:
    """Return the name that a model was configured with, which is what prices are matched against."""
    names = [model, *(getattr(model, key, None) for key in ("model_name", "model", "model_id", "deployment_name"))]
    return next((name for name in names if isinstance(name, str) and name), type(model).__name__)


def check_standing(employee: Employee, task_id: str) -> Decision:
    """Ask whether the agent may take a step at all: it is active, and no cap is used up."""
    decision = employee.check(cost=0, task_id=task_id)
    # A condition that was written for calls cannot tell about this empty request, and must not stop the run.
    reasons = tuple(reason for reason in decision.reasons if not _is_gate(reason.field))
    if decision.reasons and not reasons:
        return Decision("allow")
    return Decision(decision.effect, reasons)


def _is_gate(field: str | None) -> bool:
    return field is not None and field.startswith("enforcement.gates")


def require_model_call(employee: Employee, model: str, task_id: str) -> None:
    """Raise Refused unless a call to this model may be made, and could be booked."""
    check_standing(employee, task_id).require()
    # No tokens cost nothing, but under a cap they are refused for a model with no price.
    employee._send("record", {"usage": Usage(model), "task_id": task_id}).decision.require()


def book(employee: Employee, model: str, task_id: str, *, input: int, output: int, read: int, written: int) -> None:
    """Book a model call whose count of input includes what was read from a cache and written to one."""
    if input or output or read or written:
        cached = read + written
        # A count of input that is below its cached part must have left that part out already.
        uncached = input - cached if input >= cached else input
        employee.record(usage=Usage(model, uncached, output, read, written), task_id=task_id).require()
        return
    message = f"the model {model!r} reported no token usage, so its cost cannot be booked; turn on its usage reports"
    beyond_caps = employee.check(cost=_ABOVE_ANY_CAP, task_id=task_id)
    if any(reason.rule in ("budget", "client") for reason in beyond_caps.reasons):
        raise Refused(denial(message))
    warnings.warn(message, stacklevel=2)


def withheld(employee: Employee, tool: str, input: Mapping[str, Any], result: object, task_id: str) -> str | None:
    """Return what the model is told in place of a result that breaks a gate, or None."""
    texts = _texts(result)
    # The command reads the strings in JSON one by one, so each part can be JSON in its turn.
    text = texts[0] if len(texts) == 1 else json.dumps(texts, ensure_ascii=False)
    # Half a surrogate pair is not text to the command, and is no reason to withhold a result.
    text = text.encode(errors="replace").decode()
    decision = employee.review(text, tool=tool, input=input, task_id=task_id)
    if decision.allowed:
        return None
    return list_reasons("The call ran, but its result was withheld by the employee contract:", decision)


def _texts(result: object) -> list[str]:
    if isinstance(result, str):
        return [result]
    if isinstance(result, list | tuple):
        return [text for part in result for text in _texts(part)]
    if not isinstance(result, Mapping):
        return [str(result)]
    if result.get("type") in _MEDIA_TYPES:
        result = _without_encoded_data(result)
    try:
        return [json.dumps(result, ensure_ascii=False, default=str)]
    except (TypeError, ValueError):
        return [str(result)]


def _without_encoded_data(block: Mapping[str, Any]) -> dict[str, Any]:
    """Leave out the bytes of an image or a file, in which a gate would find words by chance."""
    kept = {}
    for key, value in block.items():
        is_base64_block = block.get("source_type") == "base64" or block.get("type") == "base64"
        is_data_key = key in ("base64", "file_data") or (key == "data" and is_base64_block)
        is_data_url = isinstance(value, str) and value.startswith("data:") and ";base64," in value[:100]
        if not is_data_key and not is_data_url:
            kept[key] = _without_encoded_data(value) if isinstance(value, Mapping) else value
    return kept
