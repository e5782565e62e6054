"""The middleware inside real LangChain agents, with a scripted model."""

import asyncio
import json
import os
import subprocess
import sys
import time
from typing import Any

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, ModelRetryMiddleware, ToolRetryMiddleware
from langchain.tools import ToolRuntime
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.tools import tool
from langchain_core.utils.function_calling import convert_to_openai_function
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt
from pydantic import ValidationError

from conftest import MODEL_CALL_COST, PACKAGE
from employee import AsyncEmployee, Refused
from employee.langchain import EmployeeMiddleware

USAGE = {
    "input_tokens": 1000,
    "output_tokens": 50,
    "total_tokens": 1050,
    "input_token_details": {"cache_read": 600, "cache_creation": 100},
}
THREAD = {"configurable": {"thread_id": "ticket-1"}}
GO = {"messages": [("user", "help this angry customer")]}
APPROVE = Command(resume={"type": "approve", "by": "Ana"})


class Scripted(BaseChatModel):
    """Makes each turn's calls, and then says "done"."""

    turns: Any
    model_name: str = "scripted-1"
    usage: Any = USAGE
    seen: list = []  # noqa: RUF012
    offered: list = []  # noqa: RUF012

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **_):
        self.offered = tools
        return self

    def _calls(self, messages):
        self.seen.append(messages)
        turn = sum(isinstance(message, AIMessage) for message in messages)
        calls = self.turns[turn] if turn < len(self.turns) else []
        return [{"name": name, "args": args, "id": f"call-{turn}-{n}"} for n, (name, args) in enumerate(calls)]

    def _generate(self, messages, stop=None, run_manager=None, **_):
        calls = self._calls(messages)
        message = AIMessage("" if calls else "done", tool_calls=calls, usage_metadata=self.usage)
        return ChatResult(generations=[ChatGeneration(message=message)])

    def _stream(self, messages, stop=None, run_manager=None, **_):
        calls = self._calls(messages)
        chunks = [{**call, "args": json.dumps(call["args"]), "index": n} for n, call in enumerate(calls)]
        yield ChatGenerationChunk(message=AIMessageChunk("" if calls else "done", tool_call_chunks=chunks))
        yield ChatGenerationChunk(message=AIMessageChunk("", usage_metadata=self.usage))


class Bench:
    """Builds agents that share a checkpointer, each with a client of its own as if in another program."""

    def __init__(self, office, mode):
        self.office = office
        self.mode = mode
        self.refunds = []
        self.saver = InMemorySaver()

    def agent(self, model, /, *tools, before=(), after=(), saves=True, **options):
        @tool
        def refund(cents: int, note: str = "") -> str:
            """Refund some cents."""
            self.refunds.append(cents)
            return "refunded"

        middleware = [*before, EmployeeMiddleware(self.office.client(), **options), *after]
        saver = self.saver if saves else None
        return create_agent(model, [refund, *tools], system_prompt="Mine.", middleware=middleware, checkpointer=saver)

    def run(self, agent, input, config=THREAD):
        if self.mode == "sync":
            return agent.invoke(input, config)
        if self.mode == "async":
            return asyncio.run(agent.ainvoke(input, config))
        modes = ["messages", "values"]

        async def collect():
            return [chunk async for chunk in agent.astream(input, config, stream_mode=modes)]

        chunks = agent.stream(input, config, stream_mode=modes) if self.mode == "stream" else asyncio.run(collect())
        values = [value for mode, value in chunks if mode == "values"]
        interrupts = [item for value in values for item in value.get("__interrupt__", ())]
        return {**values[-1], "__interrupt__": interrupts} if interrupts else values[-1]


@pytest.fixture(params=["sync", "async", "stream", "astream"])
def bench(request, office):
    return Bench(office, request.param)


def refunding(*amounts, **fields):
    return Scripted(turns=[[("refund", {"cents": cents}) for cents in amounts]], **fields)


def results(state):
    return [message.text for message in state["messages"] if isinstance(message, ToolMessage)]


def test_the_prompt_the_schema_a_refusal_and_usage(bench, office):
    model = Scripted(turns=[[("refund", {"cents": 5}), ("refund", {"cents": 6, "note": "drop table users"})]])
    allowed, refused = results(bench.run(bench.agent(model), GO))

    assert (allowed, bench.refunds) == ("refunded", [5])
    assert refused.startswith("Refused by the employee contract:\n- prohibited")
    for messages in model.seen:
        assert messages[0].text.startswith("Mine.\n\n")
        assert messages[0].text.count("Be polite to the angry.") == 1
    cents = convert_to_openai_function(model.offered[0])["parameters"]["properties"]["cents"]
    assert cents == {"type": "integer", "minimum": 1}
    assert office.spent() == 1 + 2 * MODEL_CALL_COST
    assert office.tasks() == {"ticket-1"}


def test_parallel_asks_are_answered_one_by_one_and_paid_once(bench, office):
    paused = bench.run(bench.agent(refunding(5, 500, 600)), GO)
    questions = {item.value["args"]["cents"]: item for item in paused["__interrupt__"]}
    assert "A person signs big refunds." in questions[500].value["description"]
    assert sorted(office.open_approvals()) == sorted(item.value["approval"] for item in questions.values())
    assert bench.refunds == [5]

    agent = bench.agent(refunding(5, 500, 600))
    bench.run(agent, Command(resume={questions[500].id: {"type": "approve"}}))
    state = bench.run(agent, Command(resume={questions[600].id: {"type": "reject", "message": "too much"}}))
    assert bench.refunds == [5, 500]
    assert "too much" in results(state)[2]
    assert office.open_approvals() == []
    assert office.spent() == 2 + 2 * MODEL_CALL_COST


def test_an_answer_does_not_carry_over_to_an_edited_call(bench):
    agent = bench.agent(refunding(500))
    message = bench.run(agent, GO)["messages"][-1]
    message.tool_calls[0]["args"] = {"cents": 90000}
    agent.update_state(THREAD, {"messages": [message]})

    paused = bench.run(agent, APPROVE)
    assert bench.refunds == []
    assert paused["__interrupt__"][0].value["args"] == {"cents": 90000}
    assert bench.run(agent, None)["__interrupt__"]
    assert bench.refunds == []
    assert paused["__interrupt__"][0].value["needs_interrupt_id"]
    bench.run(agent, Command(resume={paused["__interrupt__"][0].id: {"type": "approve"}}))
    assert bench.refunds == [90000]


def test_an_answer_does_not_cover_new_reasons(bench, office):
    bench.run(bench.agent(refunding(500)), GO)
    office.edit(
        "  gates:\n", "  gates:\n    - {id: new, why: Audit week., kind: words, words: [refund], effect: ask}\n"
    )
    paused = bench.run(bench.agent(refunding(500)), APPROVE)
    assert "Audit week." in paused["__interrupt__"][0].value["description"]
    assert bench.run(bench.agent(refunding(500)), None)["__interrupt__"]
    assert bench.refunds == []


@pytest.mark.parametrize(
    ("outside", "inside", "refunds"),
    [("approve", "approve", [500]), ("approve", "reject", []), ("reject", "approve", [])],
)
def test_an_answer_from_the_command_line_too(bench, office, outside, inside, refunds):
    agent = bench.agent(refunding(500))
    office.run(outside, bench.run(agent, GO)["__interrupt__"][0].value["approval"])
    assert bench.run(agent, Command(resume={"type": inside}))["messages"][-1].text == "done"
    assert bench.refunds == refunds


def test_an_unclear_answer_is_an_error_and_can_be_given_again(bench):
    agent = bench.agent(refunding(500))
    bench.run(agent, GO)
    with pytest.raises(ValidationError):
        bench.run(agent, Command(resume="no"))
    assert bench.refunds == []
    bench.run(agent, APPROVE)
    assert bench.refunds == [500]


def test_going_back_in_time_is_admitted_again(bench, office):
    agent = bench.agent(refunding(5))
    bench.run(agent, GO)
    before_tools = next(state for state in agent.get_state_history(THREAD) if state.next == ("tools",))
    bench.run(agent, None, before_tools.config)
    assert bench.refunds == [5, 5]
    assert office.spent() == 2 + 3 * MODEL_CALL_COST


def test_without_a_checkpointer_an_ask_is_the_result_and_each_run_is_a_task(bench, office):
    agent = bench.agent(refunding(5, 500), saves=False)
    for _ in range(2):
        assert "employee approve" in results(bench.run(agent, GO, {}))[1]
    assert bench.refunds == [5, 5]
    assert len(office.tasks()) == 2


def test_a_tool_that_pauses_gets_its_own_answer_and_is_paid_once(bench, office):
    office.edit("tools: [refund], when", "tools: [helper], when")

    @tool
    def helper(cents: int) -> str:
        """Ask."""
        return interrupt("which colour?")

    def agent():
        return bench.agent(Scripted(turns=[[("helper", {"cents": 500})]]), helper)

    bench.run(agent(), GO)
    assert bench.run(agent(), APPROVE)["__interrupt__"][0].value == "which colour?"
    assert results(bench.run(agent(), Command(resume="blue"))) == ["blue"]
    assert office.spent() == 2 + 2 * MODEL_CALL_COST


def test_an_ask_inside_a_subagent(bench, office):
    child = bench.agent(refunding(500), saves=False)

    @tool
    def helper() -> str:
        """Delegate."""
        return child.invoke(GO)["messages"][-1].text

    parent = bench.agent(Scripted(turns=[[("helper", {})]]), helper)
    question = bench.run(parent, GO)["__interrupt__"][0]
    assert results(bench.run(parent, Command(resume={question.id: {"type": "approve"}}))) == ["done"]
    assert bench.refunds == [500]
    assert office.spent() == 3 + 4 * MODEL_CALL_COST
    assert office.tasks() == {"ticket-1"}


def test_a_tool_that_failed_is_admitted_again_when_the_run_is_retried(bench, office):
    @tool
    def helper() -> str:
        """Fail."""
        raise OSError("no")

    agent = bench.agent(Scripted(turns=[[("helper", {})]]), helper)
    for input in [GO, None]:
        with pytest.raises(OSError, match="no"):
            bench.run(agent, input)
    assert office.spent() == 4 + MODEL_CALL_COST


def test_a_call_that_earlier_middleware_edits_is_judged_as_edited(bench):
    agent = bench.agent(refunding(5), before=[HumanInTheLoopMiddleware({"refund": True}, interrupt_mode="per_call")])
    bench.run(agent, GO)
    edit = {"type": "edit", "edited_action": {"name": "refund", "args": {"cents": 500}}}
    assert bench.run(agent, Command(resume=edit))["__interrupt__"][0].value["args"] == {"cents": 500}
    bench.run(agent, APPROVE)
    assert bench.refunds == [500]


def test_an_answer_to_earlier_middleware_is_not_taken_for_ours(bench):
    agent = bench.agent(refunding(500), before=[HumanInTheLoopMiddleware({"refund": True}, interrupt_mode="per_call")])
    bench.run(agent, GO)
    bench.run(agent, APPROVE)
    question = bench.run(agent, None)["__interrupt__"][0]
    assert bench.refunds == []
    bench.run(agent, Command(resume={question.id: {"type": "approve"}}))
    assert bench.refunds == [500]


def test_the_same_plain_answer_serves_the_asks_of_later_turns(bench):
    agent = bench.agent(Scripted(turns=[[("refund", {"cents": 500})], [("refund", {"cents": 600})]]))
    bench.run(agent, GO)
    bench.run(agent, APPROVE)
    assert bench.run(agent, None)["__interrupt__"]
    bench.run(agent, APPROVE)
    assert bench.refunds == [500, 600]


def test_a_subagents_second_ask_needs_a_second_answer(bench):
    child = bench.agent(Scripted(turns=[[("refund", {"cents": 500})], [("refund", {"cents": 600})]]), saves=False)

    @tool
    def helper() -> str:
        """Delegate."""
        return child.invoke(GO)["messages"][-1].text

    parent = bench.agent(Scripted(turns=[[("helper", {})]]), helper)
    bench.run(parent, GO)
    bench.run(parent, APPROVE)
    question = bench.run(parent, None)["__interrupt__"][0]
    assert bench.refunds == [500]
    bench.run(parent, Command(resume={question.id: {"type": "approve"}}))
    assert bench.refunds == [500, 600]


def test_suspending_the_contract_stops_a_running_agent(office):
    bench = Bench(office, "sync")
    employee = office.client()

    @tool
    def helper() -> str:
        """Stand for the time in which a person edits the contract."""
        office.edit("status: active", "status: suspended")
        for _ in range(600):
            if not employee.check(action="work"):
                break
            time.sleep(0.05)
        return "ok"

    model = Scripted(turns=[[("helper", {})]])
    with pytest.raises(Refused, match="suspended"):
        bench.run(create_agent(model, [helper], middleware=[EmployeeMiddleware(employee)]), GO)
    assert len(model.seen) == 1


def test_results_are_withheld_in_every_form(bench):
    @tool
    def lookup(form: str, runtime: ToolRuntime):
        """Look up."""
        if form == "error":
            raise ValueError("CODE-1")
        return {
            "text": "hello\nCODE-1",
            "json": {"code": "CODE-1"},
            "blocks": [{"type": "text", "text": "hello"}, {"type": "text", "text": "CODE-1"}],
            "command": Command(update={"messages": [ToolMessage("CODE-1", tool_call_id=runtime.tool_call_id)]}),
            "image": [{"type": "image", "base64": "CODE-1", "mime_type": "image/png"}],
        }[form]

    model = Scripted(
        turns=[[("lookup", {"form": form}) for form in ["text", "json", "blocks", "command", "error", "image"]]]
    )
    *withheld, image = results(bench.run(bench.agent(model, lookup, before=[ToolRetryMiddleware(max_retries=0)]), GO))
    assert ["withheld" in text and "CODE-1" not in text for text in withheld] == [True] * 5
    assert "withheld" not in image


def test_a_cap_that_is_used_up_stops_the_run(bench, office):
    office.edit("max_spend_per_task: 50", "max_spend_per_task: 0.001")
    model = refunding(5)
    with pytest.raises(Refused, match="used up"):
        bench.run(bench.agent(model), GO)
    assert (len(model.seen), bench.refunds, office.spent()) == (1, [], MODEL_CALL_COST)


def test_no_model_call_is_made_that_cannot_be_paid_for(bench, office):
    model = refunding(5, model_name="mystery")
    with pytest.raises(Refused, match="mystery"):
        bench.run(bench.agent(model), GO)
    office.edit("status: active", "status: suspended")
    with pytest.raises(Refused, match="suspended"):
        bench.run(bench.agent(model, model="scripted-2"), GO)
    assert model.seen == []


def test_a_model_that_reports_no_usage(bench, office):
    with pytest.raises(Refused, match="no token usage"):
        bench.run(bench.agent(refunding(usage=None), saves=False), GO)
    office.edit(", budget_limit: 100", "")
    office.edit("  max_spend_per_task: 50\n", "")
    with pytest.warns(UserWarning, match="no token usage"):
        bench.run(bench.agent(refunding(usage=None)), GO)


def test_a_condition_on_calls_does_not_stop_model_calls(bench, office):
    office.edit("tools: [refund], when", "when")
    assert results(bench.run(bench.agent(refunding(5)), GO)) == ["refunded"]


def test_what_cannot_be_guarded_is_an_error(bench, office):
    hosted = {"type": "web_search"}
    with pytest.raises(ValueError, match="web_search"):
        bench.run(bench.agent(refunding(), hosted, saves=False), GO)
    assert bench.run(bench.agent(refunding(), hosted, saves=False, unguarded=["web_search"]), GO)["messages"]
    for later in [ToolRetryMiddleware(), ModelRetryMiddleware()]:
        with pytest.raises(ValueError, match="last"):
            bench.run(bench.agent(refunding(5), after=[later], saves=False), GO)
    assert bench.refunds == []
    with pytest.raises(TypeError, match="takes an Employee"):
        EmployeeMiddleware(AsyncEmployee())


def test_the_example_holds_the_rule_at_all_five_mounts(office):
    environment = {
        **os.environ,
        "PYTHONPATH": str(PACKAGE / "src"),
        "PATH": f"{office.program.parent}{os.pathsep}{os.environ['PATH']}",
        "EMPLOYEE_STATE": str(office.state),
    }
    example = PACKAGE / "examples" / "five_mounts.py"
    done = subprocess.run([sys.executable, example], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    prompt, schema, middleware, retry, boundary = done.stdout.split("\n\n")
    assert "Money is integer cents." in prompt
    assert '"type": "integer"' in schema
    assert "Refused by the employee contract" in middleware
    assert "files written: 0" in middleware
    assert "passed on attempt 2" in retry
    assert "withheld" in boundary
    assert "0.03" not in boundary
