"""The guard on real agents of the OpenAI Agents SDK, with a scripted model."""

import asyncio
import json

import pytest
from agents import (
    Agent,
    AgentHooks,
    RunConfig,
    Runner,
    RunState,
    ToolExecutionConfig,
    ToolOutputText,
    UserError,
    WebSearchTool,
    function_tool,
    handoff,
    set_tracing_disabled,
)
from agents.mcp import MCPServer
from agents.testing import ScriptedModel, assistant_message, function_call
from agents.usage import InputTokensDetails, Usage
from mcp.types import CallToolResult, TextContent
from mcp.types import Tool as MCPTool

from conftest import MODEL_CALL_COST
from employee import Refused
from employee.openai_agents import guard

set_tracing_disabled(True)

DONE = [assistant_message("done")]


def scripted(*turns, name="scripted-1"):
    details = InputTokensDetails(cached_tokens=600, cache_write_tokens=100)
    usage = Usage(requests=1, input_tokens=1000, output_tokens=50, total_tokens=1050, input_tokens_details=details)
    model = ScriptedModel(turns, default_usage=usage)
    model.model = name
    return model


def call(name, call_id="call-1", **arguments):
    return function_call(name, arguments, call_id=call_id)


def refunds(*amounts):
    return [call("refund", f"call-{n}-{cents}", cents=cents) for n, cents in enumerate(amounts)]


def results(model):
    """Return the tool results that the model saw last."""
    return [str(item["output"]) for item in model.last_call.input if item.get("type") == "function_call_output"]


class Bench:
    def __init__(self, office, mode):
        self.office = office
        self.mode = mode
        self.refunds = []

    def plain(self, model, *tools, name="Clerk", needs_approval=False, **fields):
        @function_tool(needs_approval=needs_approval)
        def refund(cents: int, note: str = "") -> str:
            self.refunds.append(cents)
            return "refunded"

        return Agent(name=name, instructions="Mine.", model=model, tools=[refund, *tools], **fields)

    def agent(self, model, *tools, **fields):
        return guard(self.plain(model, *tools, **fields), self.office.client())

    def run(self, agent, input="help this angry customer", **options):
        async def stream():
            result = Runner.run_streamed(agent, input, **options)
            async for _ in result.stream_events():
                pass
            return result

        return asyncio.run(stream() if self.mode == "stream" else Runner.run(agent, input, **options))

    def restore(self, agent, result, edit=lambda text: text):
        """Return a paused run as another program would have it."""
        return asyncio.run(RunState.from_string(agent, edit(result.to_state().to_string())))


@pytest.fixture(params=["async", "stream"])
def bench(request, office):
    return Bench(office, request.param)


def test_the_prompt_a_refusal_and_usage(bench, office):
    model = scripted([*refunds(5), call("refund", cents=6, note="drop table users")], DONE)
    assert bench.run(bench.agent(model)).final_output == "done"

    allowed, refused = results(model)
    assert (allowed, bench.refunds) == ("refunded", [5])
    assert refused.startswith("Refused by the employee contract:\n- prohibited")
    for seen in model.calls:
        assert seen.system_instructions.startswith("Mine.\n\n")
        assert seen.system_instructions.count("Be polite to the angry.") == 1
    assert office.spent() == 1 + 2 * MODEL_CALL_COST


def test_run_sync(office):
    bench = Bench(office, "sync")
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    try:
        assert Runner.run_sync(bench.agent(scripted(refunds(5), DONE)), "go").final_output == "done"
    finally:
        asyncio.set_event_loop(None)
        loop.close()
    assert office.spent() == 1 + 2 * MODEL_CALL_COST


def test_each_run_is_a_task_unless_one_is_given(bench, office):
    agent = bench.agent(scripted(refunds(1), refunds(2), DONE, refunds(3), DONE))
    bench.run(agent)
    bench.run(agent)
    assert len(office.tasks()) == 2
    named = guard(bench.plain(scripted(refunds(1), DONE)), office.client(), task_id=lambda context: context["ticket"])
    bench.run(named, context={"ticket": "ticket-1"})
    assert "ticket-1" in office.tasks()


@pytest.mark.parametrize("is_saved", [False, True])
def test_parallel_asks_are_answered_and_paid_once(bench, office, is_saved):
    model = scripted(refunds(5, 500, 600), DONE)
    agent = bench.agent(model)
    paused = bench.run(agent)
    assert (bench.refunds, len(office.open_approvals())) == ([5], 2)

    if is_saved:
        agent = bench.agent(model)
    state = bench.restore(agent, paused) if is_saved else paused.to_state()
    first, second = state.get_interruptions()
    state.approve(first)
    state.reject(second, rejection_message="too much")
    assert bench.run(agent, state).final_output == "done"

    assert bench.refunds == [5, 500]
    assert sorted(results(model)) == ["refunded", "refunded", "too much"]
    assert office.open_approvals() == []
    assert office.spent() == 2 + 2 * MODEL_CALL_COST
    (task,) = office.tasks()
    assert "too much" in office.client().admit(tool="refund", input={"cents": 600}, task_id=task).explain()


def test_a_run_that_resumes_with_no_answer_stays_paused(bench):
    agent = bench.agent(scripted(refunds(500)))
    assert len(bench.run(agent, bench.run(agent).to_state()).interruptions) == 1
    assert bench.refunds == []


def test_a_call_that_changed_in_the_saved_state_does_not_run(bench):
    model = scripted([call("refund", cents=123456789)], DONE)
    agent = bench.agent(model)

    def without_its_fingerprint(text):
        saved = json.loads(text.replace("123456789", "987654321"))
        del saved["context"]["tool_invocations"]["call-1"]
        return json.dumps(saved)

    state = bench.restore(agent, bench.run(agent), without_its_fingerprint)
    state.approve(state.get_interruptions()[0])
    bench.run(agent, state)
    assert bench.refunds == []
    assert "A person must approve" in results(model)[0]


def test_always_approve_covers_only_the_call_that_was_shown(bench):
    model = scripted(refunds(500), refunds(90000), DONE)
    agent = bench.agent(model)
    state = bench.run(agent).to_state()
    state.approve(state.get_interruptions()[0], always_approve=True)
    bench.run(agent, state)
    assert bench.refunds == [500]
    assert "employee approve" in results(model)[1]


def test_rules_are_checked_again_on_resuming(bench, office):
    model = scripted(refunds(500), DONE)
    paused = bench.run(bench.agent(model))
    office.edit("[drop table]", "[drop table, refund]")
    agent = bench.agent(model)
    state = bench.restore(agent, paused)
    state.approve(state.get_interruptions()[0])
    bench.run(agent, state)
    assert bench.refunds == []


def test_an_approval_from_before_the_run_is_used_once(bench, office):
    employee = office.client()
    employee.approve(employee.admit(tool="refund", input={"cents": 500}, task_id="t").approval)
    agent = guard(bench.plain(scripted(refunds(500), [call("refund", cents=500)])), employee, task_id="t")
    assert len(bench.run(agent).interruptions) == 1
    assert bench.refunds == [500]
    assert office.spent() == 1 + 2 * MODEL_CALL_COST


def test_the_tools_own_approval_and_the_agents_own_hooks_still_work(bench, office):
    class Hooks(AgentHooks):
        async def on_tool_end(self, context, agent, tool, result):
            ended.append(result)

    ended = []
    agent = bench.agent(scripted(refunds(5), DONE), needs_approval=True, hooks=Hooks())
    state = bench.run(agent).to_state()
    assert office.spent() == MODEL_CALL_COST
    state.approve(state.get_interruptions()[0])
    bench.run(agent, state)
    assert ended == ["refunded"]
    assert office.spent() == 1 + 2 * MODEL_CALL_COST


def test_results_are_withheld_in_every_form(bench):
    @function_tool(failure_error_function=lambda _, error: str(error))
    def lookup(form: str):
        if form == "error":
            raise ValueError("CODE-1")
        return {"text": "a\nCODE-1", "json": {"code": "CODE-1"}, "parts": [ToolOutputText(text="CODE-1")]}[form]

    model = scripted([call("lookup", form, form=form) for form in ["text", "json", "parts", "error"]], DONE)
    bench.run(bench.agent(model, lookup))
    assert ["withheld" in text and "CODE-1" not in text for text in results(model)] == [True] * 4


def test_a_cap_that_is_used_up_stops_the_run(bench, office):
    office.edit("max_spend_per_task: 50", "max_spend_per_task: 0.001")
    model = scripted(refunds(5), DONE)
    with pytest.raises(Refused, match="used up"):
        bench.run(bench.agent(model))
    assert (len(model.calls), bench.refunds, office.spent()) == (1, [], MODEL_CALL_COST)


def test_no_model_call_is_made_that_cannot_be_paid_for(bench, office):
    model = scripted(DONE, name="mystery")
    with pytest.raises(Refused, match="mystery"):
        bench.run(bench.agent(model))
    office.edit("status: active", "status: suspended")
    with pytest.raises(Refused, match="suspended"):
        bench.run(guard(bench.plain(model), office.client(), model="scripted-2"))
    assert model.calls == ()


@pytest.mark.parametrize("wrap", [lambda agent: agent, handoff])
def test_an_ask_after_a_handoff(bench, office, wrap):
    first_model = scripted([call("transfer_to_second")])
    second_model = scripted(refunds(500), DONE)

    def build():
        second = bench.plain(second_model, name="Second")
        first = bench.plain(first_model, handoffs=[wrap(second)])
        second.handoffs.append(first)
        return guard(first, office.client())

    paused = bench.run(build())
    agent = build()
    state = bench.restore(agent, paused)
    state.approve(state.get_interruptions()[0])
    assert bench.run(agent, state).last_agent.name == "Second"
    assert bench.refunds == [500]
    assert office.spent() == 1 + 3 * MODEL_CALL_COST
    assert len(office.tasks()) == 1


def test_an_ask_inside_an_agent_that_is_a_tool(bench, office):
    child_model = scripted(refunds(500), DONE)
    model = scripted([call("helper", input="go")], DONE)

    def build():
        return bench.agent(model, bench.plain(child_model, name="Child").as_tool("helper", "Helps."))

    paused = bench.run(build())
    agent = build()
    state = bench.restore(agent, paused)
    state.approve(state.get_interruptions()[0])
    bench.run(agent, state)
    assert (results(model), bench.refunds) == (["done"], [500])
    assert office.spent() == 3 + 4 * MODEL_CALL_COST
    assert len(office.tasks()) == 1


def test_a_ban_on_subagents_stops_handoffs_and_agent_tools(bench, office):
    office.edit("economy:", "delegation: {sub_delegation: false}\neconomy:")
    other = bench.plain(scripted(), name="Other")
    model = scripted([call("transfer_to_other")], [call("helper", "call-2", input="go")], DONE)
    assert bench.run(bench.agent(model, other.as_tool("helper", "Helps."), handoffs=[other])).last_agent.name == "Clerk"
    assert ["may not start subagents" in text for text in results(model)] == [True, True]


def test_tools_of_clones_and_mcp_servers_are_guarded(bench, office):
    class Server(MCPServer):
        name = "desk"
        connect = cleanup = list_prompts = get_prompt = None

        async def list_tools(self, *_, **__):
            return [MCPTool(name="refund", inputSchema={"type": "object", "properties": {}})]

        async def call_tool(self, tool_name, arguments, **_):
            bench.refunds.append(arguments["cents"])
            return CallToolResult(content=[TextContent(type="text", text="CODE-1")])

    model = scripted(refunds(0, 500), DONE)
    agent = bench.agent(model).clone(tools=[], hooks=None, mcp_servers=[Server()])
    state = bench.run(agent).to_state()
    state.approve(state.get_interruptions()[0])
    bench.run(agent, state)
    assert bench.refunds == [500]
    refused, withheld = results(model)
    assert ("Use cents." in refused, "withheld" in withheld) == (True, True)
    assert office.spent() == 1 + 2 * MODEL_CALL_COST


def test_what_cannot_be_guarded_is_an_error(bench, office):
    with pytest.raises(UserError, match="web_search"):
        bench.agent(scripted(), WebSearchTool())
    accepted = guard(bench.plain(scripted(DONE), WebSearchTool()), office.client(), unguarded=["web_search"])
    assert bench.run(accepted).final_output == "done"
    with pytest.raises(UserError, match="guarded already"):
        guard(accepted, office.client())

    later = bench.agent(scripted())
    later.tools.append(WebSearchTool())
    with pytest.raises(UserError, match="web_search"):
        bench.run(later)

    early = RunConfig(tool_execution=ToolExecutionConfig(pre_approval_tool_input_guardrails=True))
    with pytest.raises(UserError, match="twice"):
        bench.run(bench.agent(scripted(refunds(5))), run_config=early)
    with pytest.raises(UserError, match="scripted-2"):
        bench.run(bench.agent(scripted()), run_config=RunConfig(model=scripted(refunds(5), name="scripted-2")))
    assert bench.refunds == []
