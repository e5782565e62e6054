"""How the `employee` command is run."""

import os
import subprocess
from dataclasses import dataclass, field

from ._decision import Refused, denial


@dataclass(frozen=True)
class Command:
    program: str
    contract: str | None
    state: str | None
    store: str | None = field(repr=False)
    timeout: float
    # Relative paths must mean the same to a process that is started later.
    directory: str = field(default_factory=os.getcwd)

    def arguments(self, *words: str) -> list[str]:
        state = [] if self.state is None else [f"--state={self.state}"]
        return [self.program, *state, *words]

    def stream_arguments(self) -> list[str]:
        contract = [] if self.contract is None else ["-c", self.contract]
        return self.arguments("admit", "--stream", *contract)

    def environment(self) -> dict[str, str] | None:
        # A store's URL may hold a password, which any user could read among the arguments.
        return None if self.store is None else {**os.environ, "EMPLOYEE_STORE": self.store}

    def answer(self, verb: str, approval: str, **options: str | None) -> None:
        """Run approve or reject, and raise Refused unless the answer was recorded."""
        flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
        try:
            done = subprocess.run(
                self.arguments(verb, *flags, "--", approval),
                cwd=self.directory,
                env=self.environment(),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=self.timeout,
            )
        except subprocess.TimeoutExpired:
            raise Refused(denial(f"employee {verb} did not end in {self.timeout:g} s")) from None
        except (OSError, ValueError) as error:
            raise Refused(denial(f"employee cannot be started: {error}")) from error
        if done.returncode != 0:
            complaint = done.stderr.decode(errors="replace").strip()
            raise Refused(denial(f"employee {verb} ended with code {done.returncode}: {complaint}"))
