"""The exchange of a line for a line, which both clients share.

An exchange is a generator that never waits on the socket itself. It yields what it is waiting
for, and each client waits in its own way.
"""

import os
import select
import socket
import sys
import threading
import time
import weakref
from collections.abc import Generator, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

from ._command import Command
from ._decision import Answer, denial, parse_answer
from ._process import Process
from ._request import encode_line

_GRACE_SECONDS = 2
_MAX_ANSWER_BYTES = 64 << 20
_CLOSED = "the client is closed"


class Wait(NamedTuple):
    """A wait for a socket to be ready. It may end early, and need not say whether it did."""

    socket: socket.socket
    to_write: bool
    seconds: float

    def block(self) -> None:
        if sys.platform == "win32":
            sockets = [self.socket]
            select.select([] if self.to_write else sockets, sockets if self.to_write else [], [], self.seconds)
        else:
            poll = select.poll()  # Unlike select, it works with over 1024 open files.
            poll.register(self.socket, select.POLLOUT if self.to_write else select.POLLIN)
            poll.poll(self.seconds * 1000)


_T = TypeVar("_T")
Steps = Generator[Wait, None, _T]


class _Silent(Exception):
    """The process did not answer in time."""


class _Nonsense(Exception):
    """The process printed something that is not one decision."""


class Stream:
    """Keeps one process running. Hold the lock for the whole of an exchange."""

    def __init__(self, command: Command) -> None:
        self.command = command
        self._closed = False
        self._reset()
        _streams.add(self)

    def _reset(self) -> None:
        self.lock = threading.Lock()
        self._process: Process | None = None
        # An interrupt can land between any two lines, so the state is "unknown" unless it is known.
        self._state: Literal["idle", "owes an answer", "unknown"] = "idle"

    def exchange(self, op: str, members: Mapping[str, Any], queued_at: float) -> Steps[Answer]:
        timeout = self.command.timeout
        if time.monotonic() - queued_at > timeout:
            return Answer(denial(f"employee was busy with other requests for {timeout:g} s"))
        try:
            line = encode_line(op, members)
        except (TypeError, ValueError, OSError, RecursionError) as error:
            return Answer(denial(f"the request cannot be sent: {error}"))

        # An admit may have spent before its answer was lost, so it is sent only once.
        attempts = 1 if op == "admit" else 2
        for _ in range(attempts):
            try:
                process = yield from self._ready_process()
            except (OSError, ValueError, RuntimeError) as error:
                return Answer(denial(f"employee cannot be started: {error}"))
            if process is None:
                return Answer(denial(_CLOSED))
            try:
                return (yield from self._ask(process, line))
            except _Silent:
                return Answer(denial(self._abandon(process, f"gave no answer in {timeout:g} s")))
            except _Nonsense as nonsense:
                failure = self._abandon(process, f"printed {nonsense}, which is not a decision")
            except OSError:
                process.stop()
                failure = self._abandon(process, f"ended with code {process.exit_code()} and no answer")
            finally:
                if self._closed:  # It was closed during this exchange, which still needed the socket.
                    process.socket.close()
        return Answer(denial(failure))

    def close(self) -> None:
        # This does not wait for the lock, as a signal handler may call it in the middle of an exchange.
        self._closed = True
        process = self._process
        if process is None:
            return
        process.stop(_GRACE_SECONDS)
        if not self.lock.locked():
            process.close()

    def _ready_process(self) -> Steps[Process | None]:
        """Return a process whose next line will answer the next request, or None once closed."""
        process = self._process
        if process is not None and self._state == "owes an answer" and not self._closed:
            try:
                yield from self._receive(process, time.monotonic() + self.command.timeout)
            except (_Silent, _Nonsense, OSError):
                self._state = "unknown"
            else:
                self._state = "idle"
        if self._closed:
            return None
        if process is not None:
            if self._state == "idle" and _is_quiet(process):
                return process
            self._state = "unknown"
            self._finalizer.detach()
            process.close()
            self._process = None

        process = Process(self.command)
        self._finalizer: weakref.finalize[..., Stream] = weakref.finalize(self, process.close, _GRACE_SECONDS)
        self._process = process
        return process

    def _ask(self, process: Process, line: bytes) -> Steps[Answer]:
        deadline = time.monotonic() + self.command.timeout
        self._state = "unknown"
        unsent = memoryview(line)
        while unsent:
            try:
                unsent = unsent[process.socket.send(unsent, _SEND_FLAGS) :]
            except BlockingIOError:
                yield Wait(process.socket, True, _seconds_until(deadline))
        received = yield from self._receive(process, deadline)
        try:
            answer = parse_answer(received)
        except ValueError:
            raise _Nonsense(_excerpt(received)) from None
        self._state = "idle"
        return answer

    def _receive(self, process: Process, deadline: float) -> Steps[bytearray]:
        received = bytearray()
        while True:
            wait = Wait(process.socket, False, _seconds_until(deadline))
            if not received:
                # If the caller gives up during this wait, the next exchange skips the answer.
                self._state = "owes an answer"
            yield wait
            self._state = "unknown"
            try:
                chunk = process.socket.recv(65536)
            except BlockingIOError:
                continue
            if not chunk and not received:
                raise ConnectionResetError
            received += chunk
            end = chunk.find(b"\n")
            if not chunk or len(received) > _MAX_ANSWER_BYTES or 0 <= end < len(chunk) - 1:
                raise _Nonsense(_excerpt(received))
            if end >= 0:
                return received

    def _abandon(self, process: Process, what_happened: str) -> str:
        self._state = "unknown"
        process.close()
        errors = process.last_errors()
        return f"employee {what_happened}: {errors}" if errors else f"employee {what_happened}"


# A program that has restored SIGPIPE must not die of a write to a dead process.
_SEND_FLAGS: int = getattr(socket, "MSG_NOSIGNAL", 0)


def _is_quiet(process: Process) -> bool:
    """Report whether the process is alive and has printed nothing unasked."""
    try:
        process.socket.recv(1, socket.MSG_PEEK)
    except BlockingIOError:
        return True
    except OSError:
        return False
    return False


def _seconds_until(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise _Silent
    return min(seconds, 3600)  # The system's waits overflow on very long times.


def _excerpt(received: bytearray) -> str:
    return repr(received[:200].decode(errors="replace").rstrip("\n"))


_streams: "weakref.WeakSet[Stream]" = weakref.WeakSet()


def _reset_all() -> None:
    """Make a fork start processes of its own, with locks that no lost thread holds."""
    for stream in list(_streams):
        stream._reset()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_reset_all)
