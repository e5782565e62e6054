"""Holds an agent of the OpenAI Agents SDK to its contract.

agent = guard(Agent(name="Clerk", tools=[refund]), Employee("employee.md"))
"""

import asyncio
import contextlib
import copy
import inspect
import json
import uuid
from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from dataclasses import asdict
from decimal import Decimal
from typing import Any, ClassVar, TypeVar

from agents import (
    Agent,
    AgentHookContext,
    AgentHooks,
    FunctionTool,
    Handoff,
    ModelResponse,
    RunContextWrapper,
    Tool,
    ToolGuardrailFunctionOutput,
    ToolInputGuardrail,
    ToolInputGuardrailData,
    ToolOutputFileContent,
    ToolOutputGuardrail,
    ToolOutputGuardrailData,
    ToolOutputImage,
    ToolOutputText,
    TResponseInputItem,
    UserError,
    handoff,
)
from agents.models import get_default_model
from agents.tool_context import ToolContext

from . import _adapter
from ._agents_notes import Notes
from ._client import Employee
from ._decision import Decision, Refused, decision_of, denial
from ._request import encode

__all__ = ["guard"]

_AgentT = TypeVar("_AgentT", bound=Agent[Any])
_Context = RunContextWrapper[Any]

# The contract knows a tool of this name as the start of a subagent.
_SUBAGENT_TOOL = "Agent"
_GUARDRAIL_NAME = "employee"

# An agent that runs inside a tool works on its caller's task.
_calling_task: ContextVar[str | None] = ContextVar("employee_calling_task", default=None)


def guard(
    agent: _AgentT,
    employee: Employee,
    *,
    task_id: str | Callable[[Any], str] | None = None,
    model: str | None = None,
    unguarded: Collection[str] = (),
) -> _AgentT:
    """Hold an agent to a contract, along with those that it hands off to or uses as tools.

    The agents are changed in place, and the first is returned. One that is guarded already keeps its own contract.

    Args:
        agent: The agent that runs start with.
        employee: The client, for both sync and async runs.
        task_id: The task, or a function from the run's context to it. The default is one for each run.
        model: The name that usage is priced by. The default is each agent's own model.
        unguarded: The names of tools that are not function tools, and may run with no decision.
    """
    if isinstance(agent, _GuardedAgent):
        raise UserError(f"the agent {agent.name!r} is guarded already")
    _Guard(_adapter.require_blocking(employee), task_id, model, frozenset(unguarded)).adopt(agent)
    return agent


class _Guard:
    """The contract and the settings that some agents share."""

    def __init__(
        self,
        employee: Employee,
        task_id: str | Callable[[Any], str] | None,
        model: str | None,
        unguarded: frozenset[str],
    ) -> None:
        self.employee = employee
        self.model = model
        self._task_id = task_id
        self._unguarded = unguarded

    def adopt(self, agent: Agent[Any]) -> None:
        if isinstance(agent, _GuardedAgent):
            return
        # Handoffs and agent tools hold on to the agent itself, so a guarded copy would not be the one that runs.
        # A class, unlike an attribute, also carries over to the agent's clones.
        original = type(agent)
        agent.__class__ = type(original.__name__, (_GuardedAgent, original), {"_guard": self})
        self.cover(agent)
        agent.tools = [self.guarded_tool(agent, tool) for tool in agent.tools]

    def cover(self, agent: Agent[Any]) -> None:
        """Guard an agent's hooks and handoffs, which may have been replaced since the last turn."""
        if agent.prompt is not None:
            self._require_accepted("prompt", "a stored prompt may bring tools that the contract cannot stop")
        if not isinstance(agent.hooks, _Hooks):
            agent.hooks = _Hooks(self, agent.hooks)
        agent.handoffs = [self._guarded_handoff(agent, target) for target in agent.handoffs]

    def guarded_tool(self, agent: Agent[Any], tool: Tool) -> Tool:
        if not isinstance(tool, FunctionTool):
            self._require_accepted(tool.name, f"{tool.name!r} is not a function tool, so the contract cannot stop it")
            return tool
        owners = [getattr(rail.guardrail_function, "__self__", None) for rail in tool.tool_input_guardrails or ()]
        for owner in owners:
            if isinstance(owner, _GuardedTool):
                if owner.guard is self and owner is owners[-1]:
                    return tool
                raise UserError(f"the tool {tool.name!r} was taken from a guarded agent; use the original tool")
        if tool._agent_instance is not None:
            self.adopt(tool._agent_instance)
        return _GuardedTool(self, agent, tool).build()

    def model_of(self, agent: Agent[Any]) -> str:
        return self.model or _adapter.model_name(agent.model or get_default_model())

    def task_of(self, context: _Context, agent: Agent[Any]) -> str:
        if callable(self._task_id):
            return self._task_id(context.context)
        if self._task_id:
            return self._task_id
        with _notes(context, agent) as notes:
            return notes.task_id

    async def pass_on_rejections(self, context: _Context, agent: Agent[Any]) -> None:
        """Close the questions that a person rejected. The SDK tells nobody of those."""
        with _notes(context, agent) as notes:
            questions = dict(notes.questions)
        for call_id, question in questions.items():
            if context.is_tool_approved(question["tool"], call_id) is not False:
                continue
            with _notes(context, agent) as notes:
                notes.questions.pop(call_id, None)
            why = context.get_rejection_message(question["tool"], call_id)
            with contextlib.suppress(Refused):  # It was answered elsewhere or has lapsed, and the call did not run.
                await asyncio.to_thread(self.employee.reject, question["approval"], why=why)

    def _require_accepted(self, name: str, problem: str) -> None:
        if name not in self._unguarded:
            raise UserError(f"{problem}; remove it, or accept that with unguarded=[{name!r}]")

    def _guarded_handoff(self, agent: Agent[Any], target: Agent[Any] | Handoff[Any, Any]) -> Handoff[Any, Any]:
        original = target if isinstance(target, Handoff) else handoff(target)
        if isinstance(getattr(original.on_invoke_handoff, "__self__", None), _GuardedHandoff):
            return original
        # A saved run can resume in the target with no handoff, so it is guarded now if it is known.
        known_target = original._agent_ref() if original._agent_ref else None
        if isinstance(known_target, Agent):
            self.adopt(known_target)
        return _GuardedHandoff(self, agent, original).build()


class _GuardedAgent(Agent[Any]):
    _guard: ClassVar[_Guard]

    async def get_all_tools(self, run_context: _Context) -> list[Tool]:
        # The SDK calls this before each turn, and it is the only place where the tools of MCP servers appear.
        self._guard.cover(self)
        return [self._guard.guarded_tool(self, tool) for tool in await super().get_all_tools(run_context)]

    async def get_system_prompt(self, run_context: _Context) -> str | None:
        own = await super().get_system_prompt(run_context)
        prompt = await asyncio.to_thread(self._guard.employee.prompt, _user_text(run_context.turn_input))
        return f"{own}\n\n{prompt}" if own else prompt


class _Hooks(AgentHooks[Any]):
    """Checks before each model call and books after it, and calls the agent's own hooks."""

    def __init__(self, guard: _Guard, own: AgentHooks[Any] | None) -> None:
        self._guard = guard
        self._own = own or AgentHooks()

    async def on_llm_start(
        self, context: _Context, agent: Agent[Any], system_prompt: str | None, input_items: list[TResponseInputItem]
    ) -> None:
        guard = self._guard
        await guard.pass_on_rejections(context, agent)
        task_id = guard.task_of(context, agent)
        await asyncio.to_thread(_adapter.require_model_call, guard.employee, guard.model_of(agent), task_id)
        await self._own.on_llm_start(context, agent, system_prompt, input_items)

    async def on_llm_end(self, context: _Context, agent: Agent[Any], response: ModelResponse) -> None:
        guard = self._guard
        usage = response.usage
        await asyncio.to_thread(
            _adapter.book,
            guard.employee,
            guard.model_of(agent),
            guard.task_of(context, agent),
            input=usage.input_tokens,
            output=usage.output_tokens,
            read=usage.input_tokens_details.cached_tokens or 0,
            written=getattr(usage.input_tokens_details, "cache_write_tokens", None) or 0,
        )
        await self._own.on_llm_end(context, agent, response)

    async def on_start(self, context: AgentHookContext[Any], agent: Agent[Any]) -> None:
        await self._own.on_start(context, agent)

    async def on_end(self, context: AgentHookContext[Any], agent: Agent[Any], output: Any) -> None:
        await self._guard.pass_on_rejections(context, agent)
        await self._own.on_end(context, agent, output)

    async def on_handoff(self, context: _Context, agent: Agent[Any], source: Agent[Any]) -> None:
        await self._own.on_handoff(context, agent, source)

    async def on_tool_start(self, context: _Context, agent: Agent[Any], tool: Tool) -> None:
        await self._own.on_tool_start(context, agent, tool)

    async def on_tool_end(self, context: _Context, agent: Agent[Any], tool: Tool, result: object) -> None:
        await self._own.on_tool_end(context, agent, tool, result)


class _GuardedTool:
    """The three points at which a function tool meets the contract: the pause, the admission and the result."""

    def __init__(self, guard: _Guard, agent: Agent[Any], original: FunctionTool) -> None:
        self.guard = guard
        self._employee = guard.employee
        self._agent = agent
        self._original = original

    def build(self) -> FunctionTool:
        tool = copy.copy(self._original)
        # Ours comes last, so that a call that another guardrail stops is not paid for.
        admit = ToolInputGuardrail[Any](self._admit, _GUARDRAIL_NAME)
        tool.tool_input_guardrails = [*(tool.tool_input_guardrails or ()), admit]
        review = ToolOutputGuardrail[Any](self._review, _GUARDRAIL_NAME)
        tool.tool_output_guardrails = [review, *(tool.tool_output_guardrails or ())]
        if not callable(tool.needs_approval):
            # Once needs_approval is a function, the SDK pauses any call to an invoker of its own
            # whose arguments gain a default or a type. The contract did not ask for that pause.
            tool.on_invoke_tool = self._invoke
        tool.needs_approval = self._needs_approval
        return tool

    async def _invoke(self, context: ToolContext[Any], arguments: str) -> Any:
        return await self._original.on_invoke_tool(context, arguments)

    async def _needs_approval(self, context: _Context, input: dict[str, Any], call_id: str) -> bool:
        name = self._original.name
        task_id = self.guard.task_of(context, self._agent)
        decision = await asyncio.to_thread(self._check, input, task_id)
        if decision.effect == "ask":
            # Only an admit stores the question. It gives another effect if a person has answered it before.
            decision = await asyncio.to_thread(self._employee.admit, tool=name, input=input, task_id=task_id)
            with _notes(context, self._agent) as notes:
                if decision.effect == "ask" and decision.approval:
                    notes.questions[call_id] = {"tool": self._original.qualified_name, "approval": decision.approval}
                    return True
                notes.decided[call_id] = {"input": encode(input), "decision": asdict(decision)}
        own = self._original.needs_approval
        return bool(await _resolved(own(context, input, call_id)) if callable(own) else own)

    def _check(self, input: dict[str, Any], task_id: str) -> Decision:
        delegation = self._check_delegation(task_id)
        if not delegation.allowed:
            return delegation
        return self._employee.check(tool=self._original.name, input=input, task_id=task_id)

    def _check_delegation(self, task_id: str) -> Decision:
        """Ask whether an agent may be used as a tool at all. The call itself is judged under the tool's own name."""
        if self._original._agent_instance is None:
            return Decision("allow")
        decision = self._employee.check(tool=_SUBAGENT_TOOL, input={}, task_id=task_id)
        reasons = tuple(reason for reason in decision.reasons if reason.rule in ("tool", "client"))
        return Decision("deny", reasons) if reasons else Decision("allow")

    async def _admit(self, data: ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
        context = data.context
        self._require_known_settings(context, data.agent)
        task_id = self.guard.task_of(context, data.agent)
        call_id = context.tool_call_id
        with _notes(context, data.agent) as notes:
            question = notes.questions.pop(call_id, None)
            decided = notes.decided.pop(call_id, None)
        is_approved = question is not None and context.is_tool_approved(question["tool"], call_id) is True
        approval = question["approval"] if question is not None and is_approved else None
        decision = await asyncio.to_thread(self._decide, context.tool_arguments, task_id, approval, decided)
        if not decision.allowed:
            return ToolGuardrailFunctionOutput.reject_content(decision.explain(), decision)
        # The SDK gives each call a task of its own, so this reaches only the tool.
        _calling_task.set(task_id)
        return ToolGuardrailFunctionOutput.allow(decision)

    def _decide(self, arguments: str, task_id: str, approval: str | None, decided: dict[str, Any] | None) -> Decision:
        try:
            input = _parse_arguments(arguments)
        except ValueError as error:
            return denial(f"the call's arguments cannot be read: {error}")
        delegation = self._check_delegation(task_id)
        if not delegation.allowed:
            return delegation
        if decided is not None and decided["input"] == encode(input):
            earlier = decision_of(decided["decision"])
            return _adapter.check_standing(self._employee, task_id) if earlier.allowed else earlier
        decision = self._employee.admit(tool=self._original.name, input=input, task_id=task_id)
        # Another id means another call or other reasons than the person approved.
        if approval is None or decision.effect != "ask" or decision.approval != approval:
            return decision
        with contextlib.suppress(Refused):  # Whether it counted, or another answer came first, the admit will say.
            self._employee.approve(approval)
        return self._employee.admit(tool=self._original.name, input=input, task_id=task_id)

    async def _review(self, data: ToolOutputGuardrailData) -> ToolGuardrailFunctionOutput:
        text = await asyncio.to_thread(
            _adapter.withheld,
            self._employee,
            self._original.name,
            _parse_arguments(data.context.tool_arguments),
            _readable(data.output),
            self.guard.task_of(data.context, data.agent),
        )
        return ToolGuardrailFunctionOutput.allow() if text is None else ToolGuardrailFunctionOutput.reject_content(text)

    def _require_known_settings(self, context: ToolContext[Any], agent: Agent[Any]) -> None:
        config = context.run_config
        if config is None:
            return
        if config.tool_execution and config.tool_execution.pre_approval_tool_input_guardrails:
            raise UserError("pre_approval_tool_input_guardrails would admit a call twice; turn it off")
        if config.model is not None and self.guard.model is None:
            name = _adapter.model_name(config.model)
            if name != self.guard.model_of(agent):
                raise UserError(f"RunConfig.model is hidden from hooks, so give its name to guard: model={name!r}")


class _GuardedHandoff:
    """Admits a handoff as the start of a subagent, and guards the agent that takes over."""

    def __init__(self, guard: _Guard, agent: Agent[Any], original: Handoff[Any, Any]) -> None:
        self._guard = guard
        self._agent = agent
        self._original = original

    def build(self) -> Handoff[Any, Any]:
        guarded = copy.copy(self._original)
        guarded.on_invoke_handoff = self._invoke
        guarded.failure_error_function = self._explain
        return guarded

    async def _invoke(self, context: _Context, arguments: str) -> Any:
        input = {"subagent_type": self._original.agent_name, "prompt": arguments or ""}
        task_id = self._guard.task_of(context, self._agent)
        decision = await asyncio.to_thread(
            self._guard.employee.admit, tool=_SUBAGENT_TOOL, input=input, task_id=task_id
        )
        decision.require()
        target = await self._original.on_invoke_handoff(context, arguments)
        self._guard.adopt(target)
        return target

    async def _explain(self, context: _Context, error: Exception) -> str:
        if isinstance(error, Refused):
            return str(error)
        if self._original.failure_error_function is None:
            raise error
        return str(await _resolved(self._original.failure_error_function(context, error)))


@contextlib.contextmanager
def _notes(context: _Context, agent: Agent[Any]) -> Iterator[Notes]:
    """Open the run's notes and save them after. Nothing may be awaited in between, as parallel calls share them."""
    notes = Notes.load(context) or Notes(_calling_task.get() or uuid.uuid4().hex)
    yield notes
    notes.save(context, agent)


async def _resolved(value: Any) -> Any:
    return await value if inspect.isawaitable(value) else value


def _parse_arguments(arguments: str) -> dict[str, Any]:
    input = json.loads(arguments or "{}", parse_float=_exact_number)
    if not isinstance(input, dict):
        raise ValueError("they are not a JSON object")
    return input


def _exact_number(text: str) -> float | Decimal:
    """Read a number as the SDK does, so that a question's id stays the same, unless that would lose digits."""
    exact = Decimal(text)
    rounded = float(text)
    return rounded if Decimal(repr(rounded)) == exact else exact


def _readable(output: object) -> object:
    if isinstance(output, list | tuple):
        return [_readable(part) for part in output]
    if isinstance(output, ToolOutputText):
        return output.text
    if isinstance(output, ToolOutputImage | ToolOutputFileContent):
        return output.model_dump(exclude_none=True)
    return output


def _user_text(items: list[TResponseInputItem]) -> str:
    texts: list[str] = []
    for item in items:
        content = item.get("content") if item.get("role") == "user" else None
        if isinstance(content, str):
            texts.append(content)
        elif isinstance(content, list):
            texts.extend(part.get("text", "") for part in content)
    return "\n".join(texts)
