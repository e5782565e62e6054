"""Measures what each client adds to a decision, beside the bare stream.

    python clients/python/bench.py [PROGRAM]

The bare stream gets a line that is already encoded, over blocking pipes, and its answer is not parsed.
The three take turns in short rounds, so that a busy machine slows them alike.
"""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from employee import AsyncEmployee, Employee

ROUNDS = 50
CALLS = 200
CONTRACT = """\
role: {title: Developer, level: mid}
lifecycle: {status: active}
guardrails: {prohibited_actions: [rm -rf, git push --force]}
"""
COMMANDS = {"allow": "go test ./...", "deny": "rm -rf out"}


async def measure(program: str, contract: Path, state: Path, op: str, effect: str) -> dict[str, float]:
    """Return each way's median time for a decision, in microseconds."""
    request: dict[str, Any] = {"tool": "Bash", "input": {"command": COMMANDS[effect]}, "task_id": "t"}
    members = {**request, "cwd": os.getcwd()} | ({} if op == "admit" else {"op": op})
    line = json.dumps(members).encode() + b"\n"
    times: dict[str, list[float]] = {"bare": [], "sync": [], "async": []}
    command = [program, "admit", "--stream", "-c", str(contract), "--state", str(state)]
    bare = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)  # noqa: ASYNC220
    assert bare.stdin
    assert bare.stdout
    with bare, Employee(contract, state=state, program=program) as blocking:
        async with AsyncEmployee(contract, state=state, program=program) as awaited:
            decide, decide_async = getattr(blocking, op), getattr(awaited, op)
            assert decide(**request).effect == (await decide_async(**request)).effect == effect
            for _ in range(ROUNDS):
                for way, samples in times.items():
                    for _ in range(CALLS):
                        start = time.perf_counter()
                        if way == "bare":
                            os.write(bare.stdin.fileno(), line)
                            bare.stdout.readline()
                        elif way == "sync":
                            decide(**request)
                        else:
                            await decide_async(**request)
                        samples.append(time.perf_counter() - start)
    return {way: statistics.median(samples) * 1e6 for way, samples in times.items()}


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else "employee"
    with tempfile.TemporaryDirectory() as directory:
        contract = Path(directory, "employee.md")
        contract.write_text(CONTRACT)
        for op in ["check", "admit"]:
            for effect in COMMANDS:
                medians = asyncio.run(measure(program, contract, Path(directory, "state"), op, effect))
                bare = medians.pop("bare")
                added = ", ".join(f"{way} {median - bare:+.0f} µs" for way, median in medians.items())
                print(f"{op}, {effect}: bare {bare:.0f} µs, {added}")


if __name__ == "__main__":
    main()
