"""Holds a LangChain agent to one rule, "money is integer cents", at each of the five mounts.

The models are scripted, so it needs no key. With `employee` on PATH:

    python clients/python/examples/five_mounts.py
"""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import BaseTool, tool
from langchain_core.utils.function_calling import convert_to_openai_function

from employee import Employee
from employee.langchain import EmployeeMiddleware

HERE = Path(__file__).resolve().parent
PATH = "billing/fee.py"
TASK = "Add a card fee."
FLOATY = "def fee(cents):\n    return cents * 0.03\n"
PRECISE = "def fee(cents):\n    return cents * 3 // 100\n"

employee = Employee(HERE / "billing.md")
files: dict[str, str] = {}


class ScriptedModel(BaseChatModel):
    """Stands in for a model, and keeps what it was shown."""

    reply: Callable[[list[BaseMessage]], AIMessage]
    prompt: str = ""
    tools: Sequence[Any] = ()

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(self, tools: Sequence[Any], **_: Any) -> Self:
        self.tools = tools
        return self

    def _generate(self, messages: list[BaseMessage], *_: Any, **__: Any) -> ChatResult:
        self.prompt = messages[0].text
        message = self.reply(messages)
        message.usage_metadata = {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120}
        return ChatResult(generations=[ChatGeneration(message=message)])


def caller(name: str, **args: Any) -> ScriptedModel:
    """Return a model that calls one tool, and repeats its result."""

    def reply(messages: list[BaseMessage]) -> AIMessage:
        if isinstance(messages[-1], ToolMessage):
            return AIMessage(messages[-1].text)
        return AIMessage("", tool_calls=[{"name": name, "args": args, "id": "call-1"}])

    return ScriptedModel(reply=reply)


def writer() -> ScriptedModel:
    """Return a model that gets it right once it has been refused."""
    return ScriptedModel(reply=lambda messages: AIMessage(PRECISE if "Refused" in messages[-1].text else FLOATY))


def run(model: ScriptedModel, tools: list[BaseTool], task: str) -> str:
    agent = create_agent(model, tools, middleware=[EmployeeMiddleware(employee)])
    return str(agent.invoke({"messages": [{"role": "user", "content": task}]})["messages"][-1].text)


@tool
def set_price(cents: float) -> str:
    """Set the price."""
    return "set"


@tool("Write")
def write(file_path: str, content: str) -> str:
    """Write a file."""
    files[file_path] = content
    return "written"


@tool
def subagent(task: str) -> str:
    """Have another agent write the fee function."""
    draft = run(writer(), [], task)
    decision = employee.review(draft, path=PATH)
    if decision.allowed:
        return draft
    # A reason may quote the draft, so the parent learns only the rules.
    return "The subagent's result was withheld under " + ", ".join(reason.rule for reason in decision.reasons)


def write_with_retries(attempts: int) -> str:
    feedback = ""
    for attempt in range(1, attempts + 1):
        draft = run(writer(), [], f"{TASK}\n{feedback}")
        decision = employee.review(draft, path=PATH)
        if decision.allowed:
            return f"passed on attempt {attempt}"
        feedback = decision.explain()
    return "gave up"


def main() -> None:
    model = caller("Write", file_path=str(HERE / PATH), content=FLOATY)
    refusal = run(model, [set_price, write], TASK)

    print("1. The prompt carries the rule for a task about fees:")
    print(*(line for line in model.prompt.splitlines() if "integer cents" in line))

    print("\n2. The tool's schema has no room for a fraction:")
    print(json.dumps(convert_to_openai_function(model.tools[0])["parameters"]))

    print("\n3. Middleware stops the write:")
    print(f"{refusal}\nfiles written: {len(files)}")

    print("\n4. A retry feeds the finding back:")
    print(write_with_retries(3))

    print("\n5. The parent never sees a subagent's bad result:")
    print(run(caller("subagent", task=TASK), [subagent], TASK))


if __name__ == "__main__":
    with employee:
        main()
