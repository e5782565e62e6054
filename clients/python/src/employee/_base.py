"""The settings that both clients take."""

import os

from ._command import Command
from ._request import StrPath
from ._stream import Stream


class BaseClient:
    def __init__(
        self,
        contract: StrPath | None = None,
        *,
        state: StrPath | None = None,
        store: str | None = None,
        program: StrPath = "employee",
        timeout: float = 30,
    ) -> None:
        """Make a client. Its process starts with the first request.

        Args:
            contract: The contract's file. The default is the nearest employee.md upward.
            state: The directory for state, as `--state`.
            store: The URL of a PostgreSQL store, as `--store`.
            program: The `employee` command, as a name on PATH or a path.
            timeout: The seconds after which a request with no answer is denied.
        """
        if not timeout > 0:
            raise ValueError("timeout must be above 0 seconds")
        command = Command(
            program=os.fspath(program),
            contract=None if contract is None else os.fspath(contract),
            state=None if state is None else os.fspath(state),
            store=store,
            timeout=timeout,
        )
        self._stream = Stream(command)
