"""Tests run against the real command, built from this checkout, with state in a scratch directory."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import pytest

from employee import Employee

# These must be set before either framework is imported.
os.environ["LANGSMITH_TRACING"] = os.environ["LANGSMITH_TRACING_V2"] = "false"
os.environ["LANGCHAIN_TRACING"] = os.environ["LANGCHAIN_TRACING_V2"] = "false"
os.environ["OPENAI_AGENTS_DISABLE_TRACING"] = "true"

PACKAGE = Path(__file__).parent.parent

CONTRACT = """\
identity: {agent_id: clerk}
role: {title: Refund Clerk, level: mid}
lifecycle: {status: active}
economy: {currency: USD, budget_limit: 100}
guardrails:
  prohibited_actions: [drop table]
  max_spend_per_task: 50
enforcement:
  costs: {refund: 1, helper: 2}
  prices:
    "scripted-*": {input: 1, output: 10, cache_read: 0.1, cache_write: 2}
  gates:
    - {id: big, why: A person signs big refunds., kind: when, tools: [refund], when: input.cents > 100, effect: ask}
    - {id: whole, why: Use cents., kind: schema, tools: [refund], schema: {properties: {cents: {minimum: 1}}}}
    - {id: private, why: Codes stay private., kind: pattern, pattern: '^CODE-[0-9]+', reads: [results]}
    - {id: polite, why: Be polite to the angry., kind: words, words: [idiot], mentions: [angry]}
"""

# Of its 1,000 tokens of input, 600 are read from a cache and 100 written to one. It has 50 of output.
MODEL_CALL_COST = Decimal("0.00106")


class Office:
    """A contract and its state."""

    def __init__(self, directory: Path, program: Path) -> None:
        self.directory = directory
        self.program = program
        self.contract = directory / "employee.md"
        self.contract.write_text(CONTRACT)
        self.state = directory / "state"
        self.clients: list[Employee] = []

    def edit(self, old: str, new: str) -> None:
        text = self.contract.read_text()
        assert old in text
        self.contract.write_text(text.replace(old, new))

    def settings(self, **more: Any) -> dict[str, Any]:
        return {"contract": self.contract, "state": self.state, "program": self.program, **more}

    def client(self, **more: Any) -> Employee:
        self.clients.append(Employee(**self.settings(**more)))
        return self.clients[-1]

    def run(self, *words: str) -> str:
        command = [self.program, "--state", self.state, *words]
        return subprocess.run(command, cwd=self.directory, capture_output=True, text=True, check=True).stdout

    def spent(self) -> Decimal:
        return Decimal(json.loads(self.run("budget", "--json"))["spent"])

    def open_approvals(self) -> list[str]:
        return [json.loads(line)["id"] for line in self.run("approvals", "--json").splitlines()]

    def tasks(self) -> set[str]:
        """Return the task of each request in the ledger."""
        lines = next(self.state.rglob("ledger.jsonl")).read_text().splitlines()
        return {json.loads(line).get("run") for line in lines}


@pytest.fixture(scope="session")
def program(tmp_path_factory: pytest.TempPathFactory) -> Path:
    if built := os.environ.get("EMPLOYEE_TEST_PROGRAM"):
        return Path(built)
    path = tmp_path_factory.mktemp("bin") / "employee"
    subprocess.run(["go", "build", "-o", path, "./cmd/employee"], cwd=PACKAGE.parent.parent, check=True)
    return path


@pytest.fixture
def office(tmp_path: Path, program: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Office]:
    monkeypatch.delenv("EMPLOYEE_STORE", raising=False)
    office = Office(tmp_path, program)
    yield office
    for client in office.clients:
        client.close()


@pytest.fixture
def script(tmp_path: Path) -> Callable[[str], Path]:
    """Return a function that makes a stand-in for the command out of Python source."""

    def write(source: str) -> Path:
        path = tmp_path / "stand-in"
        path.write_text(f"#!{sys.executable} -IS\nimport os, sys, time\n{source}\n")
        path.chmod(0o755)
        return path

    return write
