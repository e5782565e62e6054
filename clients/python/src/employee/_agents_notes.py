"""Notes that a run of the OpenAI Agents SDK keeps across a pause, in its RunState.

A RunState has no place for a library's own data, but it saves the message with which each call was
rejected. So the notes are the message on a call that no model made and that no tool answers to.
"""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from agents import Agent, RunContextWrapper, ToolApprovalItem

_NAME = "employee.md notes"
_CALL_ID = "employee-notes"


@dataclass
class Notes:
    task_id: str
    questions: dict[str, dict[str, str]] = field(default_factory=dict)
    """The tool and the approval's id for each call that the contract paused, by the call's id."""
    decided: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The arguments and the decision for each call that was admitted before its tool's turn came."""

    @classmethod
    def load(cls, context: RunContextWrapper[Any]) -> Self | None:
        text = context.get_rejection_message(_NAME, _CALL_ID)
        return None if text is None else cls(**json.loads(text))

    def save(self, context: RunContextWrapper[Any], agent: Agent[Any]) -> None:
        call = {"type": "custom_tool_call", "name": _NAME, "call_id": _CALL_ID, "input": ""}
        item = ToolApprovalItem(agent=agent, raw_item=call, tool_name=_NAME)
        context.reject_tool(item, rejection_message=json.dumps(asdict(self)))
