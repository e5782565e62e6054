"""The client for asyncio."""

import asyncio
import threading
import time
import uuid
import weakref
from collections.abc import Mapping
from typing import Any, Self, Unpack

from ._base import BaseClient
from ._decision import Answer, Decision, denial
from ._request import Cost, Request, StrPath, Usage
from ._stream import Wait


class AsyncEmployee(BaseClient):
    """Employee for asyncio. Tasks may share it, even those of different event loops.

    A request that is cancelled after it was sent still takes effect, and its answer is dropped.
    """

    async def admit(self, **request: Unpack[Request]) -> Decision:
        """Decide a request, and spend its cost if it is allowed. It is never sent twice."""
        return (await self._send("admit", request)).decision

    async def check(self, **request: Unpack[Request]) -> Decision:
        """Decide a request, and change nothing."""
        return (await self._send("check", request)).decision

    async def reserve(
        self, id: str, cost: Cost | None = None, *, usage: Usage | None = None, task_id: str | None = None
    ) -> Decision:
        """Hold an estimate against every cap, under an id of your own."""
        return (await self._send("reserve", {"id": id, "cost": cost, "usage": usage, "task_id": task_id})).decision

    async def settle(self, id: str, cost: Cost | None = None, *, usage: Usage | None = None) -> Decision:
        """Replace a hold with its real cost."""
        return (await self._send("settle", {"id": id, "cost": cost, "usage": usage})).decision

    async def release(self, id: str) -> Decision:
        """Free a hold whose work never ran."""
        return (await self._send("release", {"id": id})).decision

    async def record(
        self, cost: Cost | None = None, *, usage: Usage | None = None, task_id: str | None = None, id: str | None = None
    ) -> Decision:
        """Book what is already spent, even past a cap. Repeating it with the same id books nothing more."""
        members = {"id": id or uuid.uuid4().hex, "cost": cost, "usage": usage, "task_id": task_id}
        return (await self._send("record", members)).decision

    async def review(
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
        return (await self._send("review", members)).decision

    async def prompt(self, task: str | None = None) -> str:
        """Return the contract as a system prompt, or raise Refused."""
        return (await self._send("prompt", {"task": task})).require_prompt()

    async def schema(self, tool: str) -> dict[str, Any] | None:
        """Return what the gates require of a tool's input, if anything, or raise Refused."""
        return (await self._send("schema", {"tool": tool})).require_schema()

    async def approve(self, approval: str, *, by: str | None = None) -> None:
        """Record a person's approval, or raise Refused. Never offer this to the agent as a tool."""
        await asyncio.to_thread(self._stream.command.answer, "approve", approval, by=by)

    async def reject(self, approval: str, *, why: str | None = None, by: str | None = None) -> None:
        """Record a person's rejection, or raise Refused."""
        await asyncio.to_thread(self._stream.command.answer, "reject", approval, why=why, by=by)

    async def close(self) -> None:
        """End the process. Later requests are denied."""
        await asyncio.to_thread(self._stream.close)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _send(self, op: str, members: Mapping[str, Any]) -> Answer:
        stream = self._stream
        queued_at = time.monotonic()
        loop = asyncio.get_running_loop()
        async with _queues.lock_for(loop, self):
            # Only a task of another loop can hold this lock, which is too rare to need a queue.
            while not stream.lock.acquire(blocking=False):
                if time.monotonic() - queued_at > stream.command.timeout:
                    return Answer(denial("employee is held by a request in another event loop"))
                await asyncio.sleep(0.001)
            steps = stream.exchange(op, members, queued_at)
            try:
                while True:
                    await _wait(loop, next(steps))
            except StopIteration as done:
                answer: Answer = done.value
                return answer
            finally:
                try:
                    steps.close()
                finally:
                    stream.lock.release()


class _Queues(threading.local):
    """The lock at which the tasks of this thread's loop queue for each client. An asyncio lock serves one loop only."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._locks: weakref.WeakKeyDictionary[AsyncEmployee, asyncio.Lock] = weakref.WeakKeyDictionary()

    def lock_for(self, loop: asyncio.AbstractEventLoop, client: AsyncEmployee) -> asyncio.Lock:
        if loop is not self._loop:
            self._loop = loop
            self._locks.clear()
        lock = self._locks.get(client)
        if lock is None:
            lock = self._locks[client] = asyncio.Lock()
        return lock


_queues = _Queues()


async def _wait(loop: asyncio.AbstractEventLoop, wait: Wait) -> None:
    """Wait without reading, so that a cancellation loses no data."""
    ready: asyncio.Future[None] = loop.create_future()

    def wake() -> None:
        if not ready.done():
            ready.set_result(None)

    descriptor = wait.socket.fileno()
    watch, unwatch = (loop.add_writer, loop.remove_writer) if wait.to_write else (loop.add_reader, loop.remove_reader)
    try:
        watch(descriptor, wake)
    except NotImplementedError:  # The default loop on Windows cannot watch a socket.
        await asyncio.to_thread(wait.block)
        return
    timer = loop.call_later(wait.seconds, wake)
    try:
        await ready
    finally:
        timer.cancel()
        unwatch(descriptor)
