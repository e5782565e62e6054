"""One run of `employee admit --stream`, from its start to its end."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import threading
import weakref
from typing import IO

from ._command import Command

_KEPT_ERROR_BYTES = 2000


class Process:
    """The command, behind a socket that does not block.

    A socket can be waited on with a time limit on every system, which a pipe cannot.
    """

    def __init__(self, command: Command) -> None:
        self._errors = bytearray()
        self._child: subprocess.Popen[bytes] | None = None
        self.socket, self._far_end = socket.socketpair()
        _processes.add(self)
        try:
            self._child = _start(command, self._far_end)
            self._error_reader = threading.Thread(
                target=_keep_tail, args=(self._child.stderr, self._errors), name="employee stderr", daemon=True
            )
            self._error_reader.start()
        except BaseException:
            self.socket.close()
            self._far_end.close()
            raise
        self.socket.setblocking(False)

    def stop(self, grace: float = 0) -> None:
        """End the process, after it has had some seconds to finish the line that it is on."""
        child = self._child
        if child is None or child.returncode is not None:
            return
        with contextlib.suppress(OSError):
            self.socket.shutdown(socket.SHUT_WR)
        with contextlib.suppress(subprocess.TimeoutExpired):
            if grace:
                child.wait(grace)
        if child.returncode is None:
            _kill(child)
            child.wait()

    def close(self, grace: float = 0) -> None:
        self.stop(grace)
        self.socket.close()

    def exit_code(self) -> int | None:
        return None if self._child is None else self._child.returncode

    def last_errors(self) -> str:
        """Return the end of what the process, which has been stopped, wrote to standard error."""
        self._error_reader.join(1)
        return self._errors.decode(errors="replace").strip()

    def disown(self) -> None:
        """Let go of a process that belongs to the parent of this fork."""
        # A copy left open here would keep the process from seeing that its owner has died.
        self.socket.close()
        self._far_end.close()
        if self._child is not None:
            self._child.returncode = 0
            if self._child.stderr is not None:
                self._child.stderr.close()


def _keep_tail(pipe: IO[bytes], tail: bytearray) -> None:
    with pipe:
        while chunk := pipe.read(65536):
            tail += chunk
            del tail[:-_KEPT_ERROR_BYTES]


def _popen(command: Command, stdio: int) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        command.stream_arguments(),
        cwd=command.directory,
        env=command.environment(),
        stdin=stdio,
        stdout=stdio,
        stderr=subprocess.PIPE,
        bufsize=0,
        # Ctrl-C is then for this program to handle, and the process can be killed along with its children.
        start_new_session=True,
    )


def start_on_pipes(command: Command, far_end: socket.socket) -> "subprocess.Popen[bytes]":
    """Start the command where a socket cannot be a standard stream, and copy between the two."""
    child = _popen(command, subprocess.PIPE)
    threading.Thread(target=_copy_requests, args=(far_end.dup(), child.stdin), daemon=True).start()
    threading.Thread(target=_copy_answers, args=(child.stdout, far_end.dup()), daemon=True).start()
    far_end.close()
    return child


def _copy_requests(source: socket.socket, pipe: IO[bytes]) -> None:
    with contextlib.suppress(OSError), source, pipe:
        while chunk := source.recv(65536):
            while chunk:
                chunk = chunk[pipe.write(chunk) :]


def _copy_answers(pipe: IO[bytes], target: socket.socket) -> None:
    with contextlib.suppress(OSError), target, pipe:
        while chunk := pipe.read(65536):
            target.sendall(chunk)
        target.shutdown(socket.SHUT_RDWR)


_processes: "weakref.WeakSet[Process]" = weakref.WeakSet()

if sys.platform == "win32":
    _start = start_on_pipes

    def _kill(child: "subprocess.Popen[bytes]") -> None:
        child.kill()

else:

    def _start(command: Command, far_end: socket.socket) -> "subprocess.Popen[bytes]":
        with far_end:
            return _popen(command, far_end.fileno())

    def _kill(child: "subprocess.Popen[bytes]") -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)

    def _disown_all() -> None:
        for process in list(_processes):
            process.disown()

    os.register_at_fork(after_in_child=_disown_all)
