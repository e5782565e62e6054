"""Decisions, and how they are read from the stream."""

import json
import os
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

Effect = Literal["allow", "ask", "deny"]

_HEADINGS = {
    "allow": "Allowed by the employee contract.",
    "ask": "A person must approve this first, under the employee contract:",
    "deny": "Refused by the employee contract:",
}


@dataclass(frozen=True, slots=True)
class Reason:
    """One rule's objection. The rule is "client" if the command gave no answer."""

    rule: str
    effect: Effect
    message: str
    file: str | None = None
    field: str | None = None
    line: int | None = None
    matched: str | None = None

    def __str__(self) -> str:
        if not self.line:
            return f"{self.rule}: {self.message}"
        place = f"contract line {self.line}"
        if self.file:
            place += f" of {os.path.basename(self.file)}"
        return f"{self.rule}: {self.message} ({self.field}, {place})"


@dataclass(frozen=True, slots=True)
class Decision:
    """An effect and every reason for it. It is true only if it allows."""

    effect: Effect = "deny"
    reasons: tuple[Reason, ...] = ()
    watched: tuple[Reason, ...] = ()
    """The findings of gates that only watch."""
    approval: str | None = None
    """On an ask, the id that a person approves or rejects."""
    cost: Decimal | None = None
    """What was reserved, settled or recorded."""
    admitted: tuple[Reason, ...] = ()
    """Under which entry, and with what score, a model admitted the task."""

    @property
    def allowed(self) -> bool:
        return self.effect == "allow"

    def __bool__(self) -> bool:
        return self.allowed

    def explain(self) -> str:
        """Return the decision in words for the model that made the request."""
        if self.allowed:
            return _HEADINGS["allow"]
        text = list_reasons(_HEADINGS[self.effect], self)
        if self.effect == "ask" and self.approval:
            text += f"\nAsk your person to run `employee approve {self.approval}`, and then make the same call again."
        return text

    def require(self) -> None:
        """Raise Refused unless the decision allows."""
        if not self.allowed:
            raise Refused(self)


class Refused(Exception):
    """Raised where a decision that does not allow cannot be returned."""

    def __init__(self, decision: Decision) -> None:
        super().__init__(decision)
        self.decision = decision

    def __str__(self) -> str:
        return self.decision.explain()


@dataclass(frozen=True, slots=True)
class Answer:
    """A line of the stream: a decision, and what some ops add to it."""

    decision: Decision
    prompt: str | None = None
    schema: dict[str, Any] | None = None

    def require_prompt(self) -> str:
        self.decision.require()
        if self.prompt is None:
            raise Refused(denial("employee answered without a prompt"))
        return self.prompt

    def require_schema(self) -> dict[str, Any] | None:
        self.decision.require()
        return self.schema


def denial(message: str) -> Decision:
    return Decision("deny", (Reason("client", "deny", message),))


def list_reasons(heading: str, decision: Decision) -> str:
    return "\n".join([heading, *(f"- {reason}" for reason in decision.reasons)])


_PLAIN_ALLOW_LINE = b'{"effect":"allow","reasons":[]}\n'
_PLAIN_ALLOW = Answer(Decision("allow"))


def parse_answer(line: bytes | bytearray) -> Answer:
    """Read one line, or raise ValueError."""
    if line == _PLAIN_ALLOW_LINE:
        return _PLAIN_ALLOW
    try:
        members = json.loads(line.decode())
        return Answer(decision_of(members), _optional(members, "prompt", str), _optional(members, "schema", dict))
    except (LookupError, TypeError, ArithmeticError, RecursionError) as error:
        raise ValueError("it is not a decision") from error


def decision_of(members: Any) -> Decision:
    effect = _effect(members)
    cost = _optional(members, "cost", str)
    return Decision(
        effect,
        _reasons(members["reasons"]),
        _reasons(members.get("watched", [])),
        _optional(members, "approval", str),
        None if cost is None else Decimal(cost),
        _reasons(members.get("admitted", [])),
    )


def _reasons(items: Any) -> tuple[Reason, ...]:
    if not isinstance(items, list | tuple):
        raise TypeError("reasons are a list")
    return tuple([_reason(item) for item in items])


def _reason(item: Any) -> Reason:
    effect = _effect(item)
    get = item.get
    return Reason(item["rule"], effect, item["message"], get("file"), get("field"), get("line"), get("matched"))


def _effect(members: Any) -> Effect:
    effect: Effect = members["effect"]
    if effect not in _HEADINGS:
        raise ValueError("the effect is unknown")
    return effect


def _optional(members: Any, key: str, kind: type) -> Any:
    value = members.get(key)
    if value is not None and not isinstance(value, kind):
        raise TypeError(f"{key} has the wrong type")
    return value
