"""The client that blocks."""

import time
import uuid
from collections.abc import Mapping
from typing import Any, Self, Unpack

from ._base import BaseClient
from ._decision import Answer, Decision
from ._request import Cost, Request, StrPath, Usage


class Employee(BaseClient):
    """Decides requests under one contract. Threads may share it.

    If the command cannot answer, the request is denied, and the next one starts it again.
    """

    def admit(self, **request: Unpack[Request]) -> Decision:
        """Decide a request, and spend its cost if it is allowed. It is never sent twice."""
        return self._send("admit", request).decision

    def check(self, **request: Unpack[Request]) -> Decision:
        """Decide a request, and change nothing."""
        return self._send("check", request).decision

    def reserve(
        self, id: str, cost: Cost | None = None, *, usage: Usage | None = None, task_id: str | None = None
    ) -> Decision:
        """Hold an estimate against every cap, under an id of your own."""
        return self._send("reserve", {"id": id, "cost": cost, "usage": usage, "task_id": task_id}).decision

    def settle(self, id: str, cost: Cost | None = None, *, usage: Usage | None = None) -> Decision:
        """Replace a hold with its real cost."""
        return self._send("settle", {"id": id, "cost": cost, "usage": usage}).decision

    def release(self, id: str) -> Decision:
        """Free a hold whose work never ran."""
        return self._send("release", {"id": id}).decision

    def record(
        self, cost: Cost | None = None, *, usage: Usage | None = None, task_id: str | None = None, id: str | None = None
    ) -> Decision:
        """Book what is already spent, even past a cap. Repeating it with the same id books nothing more."""
        members = {"id": id or uuid.uuid4().hex, "cost": cost, "usage": usage, "task_id": task_id}
        return self._send("record", members).decision

    def review(
        self,
        text: str,
        *,
        path: StrPath | None = None,
        tool: str | None = None,
        input: Mapping[str, Any] | None = None,
        task_id: str | None = None,
    ) -> Decision:
        """Run the gates on a draft for a path, on what a tool returned, or else on a reply."""
        members = {"text": text, "path": path, "tool": tool, "input": input, "task_id": task_id}
        return self._send("review", members).decision

    def prompt(self, task: str | None = None) -> str:
        """Return the contract as a system prompt, or raise Refused."""
        return self._send("prompt", {"task": task}).require_prompt()

    def schema(self, tool: str) -> dict[str, Any] | None:
        """Return what the gates require of a tool's input, if anything, or raise Refused."""
        return self._send("schema", {"tool": tool}).require_schema()

    def approve(self, approval: str, *, by: str | None = None) -> None:
        """Record a person's approval, or raise Refused. Never offer this to the agent as a tool."""
        self._stream.command.answer("approve", approval, by=by)

    def reject(self, approval: str, *, why: str | None = None, by: str | None = None) -> None:
        """Record a person's rejection, or raise Refused."""
        self._stream.command.answer("reject", approval, why=why, by=by)

    def close(self) -> None:
        """End the process. Later requests are denied."""
        self._stream.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send(self, op: str, members: Mapping[str, Any]) -> Answer:
        steps = self._stream.exchange(op, members, time.monotonic())
        with self._stream.lock:
            try:
                while True:
                    next(steps).block()
            except StopIteration as done:
                answer: Answer = done.value
                return answer
            finally:
                steps.close()
