"""Middleware that holds an agent from LangChain's `create_agent` to its contract.

agent = create_agent(model, tools, middleware=[EmployeeMiddleware(Employee("employee.md"))])
"""

import asyncio
import contextlib
import hashlib
import uuid
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import asdict
from functools import partial
from typing import Annotated, Any, Literal, NotRequired, cast

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse, ToolCallRequest
from langchain.agents.middleware.types import PrivateStateAttr
from langchain.agents.structured_output import StructuredOutputError
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_function
from langgraph.config import get_config
from langgraph.errors import GraphBubbleUp, is_invalid_resume
from langgraph.runtime import Runtime
from langgraph.types import Command, interrupt
from pydantic import BaseModel

from . import _adapter
from ._client import Employee
from ._decision import Decision, Reason, Refused, decision_of, denial
from ._langgraph_notes import Notes

__all__ = ["EmployeeMiddleware"]

_ToolResult = ToolMessage | Command[Any]

# An agent that runs inside a tool works on its caller's task.
_calling_task: ContextVar[str | None] = ContextVar("employee_calling_task", default=None)


class _State(AgentState[Any]):
    employee_run: NotRequired[Annotated[str, PrivateStateAttr]]


class PersonAnswer(BaseModel):
    """What a paused call is resumed with."""

    type: Literal["approve", "reject"]
    message: str | None = None
    by: str | None = None


class EmployeeMiddleware(AgentMiddleware[_State, Any, Any]):
    """Adds the prompt, admits tool calls, reviews their results and books token usage. List it last."""

    state_schema = _State

    def __init__(
        self,
        employee: Employee,
        *,
        task_id: str | None = None,
        model: str | None = None,
        unguarded: Collection[str] = (),
    ) -> None:
        """Make the middleware.

        Args:
            employee: The client, for both sync and async runs.
            task_id: The task of every run. The default is the thread's id, or else one for each run.
            model: The name that usage is priced by. The default is the one that the model was made with.
            unguarded: The names or types of the provider's own tools that may run with no decision.
        """
        super().__init__()
        self._employee = _adapter.require_blocking(employee)
        self._task_id = task_id
        self._model = model
        self._unguarded = frozenset(unguarded)

    def before_agent(self, state: _State, runtime: Runtime[Any]) -> dict[str, Any] | None:
        if self._task_id or _thread_id():
            return None
        return {"employee_run": _calling_task.get() or uuid.uuid4().hex}

    async def abefore_agent(self, state: _State, runtime: Runtime[Any]) -> dict[str, Any] | None:
        return self.before_agent(state, runtime)

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        _require_last(handler)
        request = self._prepare(request)
        try:
            response = handler(request)
        except StructuredOutputError as error:  # The model did answer, and that has its price.
            self._book(request, [error.ai_message])
            raise
        self._book(request, response.result)
        return response

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]]
    ) -> ModelResponse[Any]:
        _require_last(handler)
        request = await asyncio.to_thread(self._prepare, request)
        try:
            response = await handler(request)
        except StructuredOutputError as error:
            await asyncio.to_thread(self._book, request, [error.ai_message])
            raise
        await asyncio.to_thread(self._book, request, response.result)
        return response

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _ToolResult]
    ) -> _ToolResult:
        _require_last(handler)
        call = _Call(self._employee, request, self._task_of(request.state))
        refusal = call.admit()
        if refusal is not None:
            return refusal
        try:
            with call.running():
                result = handler(request)
        except GraphBubbleUp:
            raise
        except Exception as error:
            replacement = call.review_error(error)
            if replacement is None:
                raise
            return replacement
        return call.review(result)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_ToolResult]]
    ) -> _ToolResult:
        _require_last(handler)
        call = _Call(self._employee, request, self._task_of(request.state))
        refusal = await asyncio.to_thread(call.admit)
        if refusal is not None:
            return refusal
        try:
            with call.running():
                result = await handler(request)
        except GraphBubbleUp:
            raise
        except Exception as error:
            replacement = await asyncio.to_thread(call.review_error, error)
            if replacement is None:
                raise
            return replacement
        return await asyncio.to_thread(call.review, result)

    def _task_of(self, state: Mapping[str, Any]) -> str:
        return self._task_id or _thread_id() or str(state["employee_run"])

    def _model_of(self, request: ModelRequest[Any]) -> str:
        return self._model or request.model_settings.get("model") or _adapter.model_name(request.model)

    def _prepare(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        self._refuse_hosted_tools(request)
        _adapter.require_model_call(self._employee, self._model_of(request), self._task_of(request.state))
        task = "\n".join(message.text for message in request.messages if isinstance(message, HumanMessage))
        system_message = _with_prompt(request.system_message, self._employee.prompt(task))
        return request.override(system_message=system_message, tools=[self._narrow(tool) for tool in request.tools])

    def _refuse_hosted_tools(self, request: ModelRequest[Any]) -> None:
        tools = list(request.tools)
        for attribute in ("kwargs", "model_kwargs"):  # Tools may have been bound to the model beforehand.
            settings = getattr(request.model, attribute, None)
            if isinstance(settings, dict):
                tools.extend(settings.get("tools") or ())
        for tool in tools:
            if not isinstance(tool, dict) or _is_function(tool):
                continue
            names = [tool[key] for key in ("name", "type") if key in tool] or list(tool) or [""]
            if self._unguarded.isdisjoint(names):
                raise ValueError(
                    f"the tool {names[0]!r} runs at the model's provider, where the contract cannot stop it; "
                    f"remove it, or accept that with unguarded=[{names[0]!r}]"
                )

    def _narrow(self, tool: BaseTool | dict[str, Any]) -> BaseTool | dict[str, Any]:
        """Return the tool as the model should see it. The tool that runs is still the original."""
        if not isinstance(tool, BaseTool):
            return tool
        required = self._employee.schema(tool.name)
        if required is None:
            return tool
        parameters = convert_to_openai_function(tool).get("parameters", {})
        return tool.model_copy(update={"args_schema": _narrowed(parameters, required)})

    def _book(self, request: ModelRequest[Any], messages: list[BaseMessage]) -> None:
        for message in messages:
            if not isinstance(message, AIMessage):
                continue
            usage: Mapping[str, Any] = message.usage_metadata or {}
            details = usage.get("input_token_details") or {}
            _adapter.book(
                self._employee,
                self._model_of(request),
                self._task_of(request.state),
                input=usage.get("input_tokens", 0),
                output=usage.get("output_tokens", 0),
                read=_sum_ending(details, "cache_read"),
                written=_sum_ending(details, "cache_creation") or _sum_ending(details, "_input_tokens"),
            )


class _Call:
    """One tool call on its way through the contract."""

    def __init__(self, employee: Employee, request: ToolCallRequest, task_id: str) -> None:
        self._employee = employee
        self._request = request
        self._id = request.tool_call["id"]
        self._name = request.tool_call["name"]
        self._args = request.tool_call["args"]
        self._task_id = task_id
        self._notes = Notes()

    def admit(self) -> ToolMessage | None:
        """Return the refusal, or None if the tool may run. It pauses the graph to ask."""
        digest = hashlib.sha256(repr((self._name, self._args, self._task_id)).encode(errors="replace")).hexdigest()
        earlier_digest, _ = self._notes.once(lambda: digest)
        decision, is_old = self._decide_once(self._admit)
        while decision.effect == "ask" and decision.approval and self._notes.can_pause:
            answer = self._ask(decision)
            decide = partial(self._pass_on, answer, decision.approval) if earlier_digest == digest else _changed
            decision, is_old = self._decide_once(decide)
        if earlier_digest != digest:
            decision = _changed()
        elif decision.allowed and is_old:
            # The tool itself paused. It has been paid for, but the agent may have been suspended since.
            decision = _adapter.check_standing(self._employee, self._task_id)
        return None if decision.allowed else self._error(decision.explain())

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        token = _calling_task.set(self._task_id)
        try:
            yield
        except BaseException as error:
            is_paused = isinstance(error, GraphBubbleUp) or is_invalid_resume(error)
            if not is_paused:
                self._notes.forget()
            raise
        finally:
            _calling_task.reset(token)

    def review(self, result: _ToolResult) -> _ToolResult:
        history = self._request.state.get("messages", ())
        replacement = self._withheld(_contents(result, {id(message) for message in history}))
        return result if replacement is None else replacement

    def review_error(self, error: Exception) -> ToolMessage | None:
        """Review an error's text, which other middleware may show to the model."""
        return self._withheld(str(error))

    def _admit(self) -> Decision:
        return self._employee.admit(tool=self._name, input=self._args, task_id=self._task_id)

    def _decide_once(self, decide: Callable[[], Decision]) -> tuple[Decision, bool]:
        members, is_old = self._notes.once(lambda: asdict(decide()))
        return decision_of(members), is_old

    def _ask(self, decision: Decision) -> PersonAnswer:
        needs_id = self._notes.drop_earlier_answer()
        question = {
            "type": "tool_approval",
            "tool_call_id": self._id,
            "name": self._name,
            "args": self._args,
            "description": "\n".join(map(str, decision.reasons)),
            "approval": decision.approval,
            "needs_interrupt_id": needs_id,
        }
        return interrupt(question, response_schema=PersonAnswer)

    def _pass_on(self, answer: PersonAnswer, approval: str) -> Decision:
        # Passing it on fails if it was answered elsewhere or has lapsed. A rejection here stands even so.
        if answer.type == "reject":
            with contextlib.suppress(Refused):
                self._employee.reject(approval, why=answer.message, by=answer.by)
            message = f"a person rejected this: {answer.message}" if answer.message else "a person rejected this"
            return Decision("deny", (Reason("approval", "deny", message),))
        try:
            self._employee.approve(approval, by=answer.by)
        except Refused as failure:
            decision = self._admit()
            is_still_open = decision.effect == "ask" and decision.approval == approval
            return failure.decision if is_still_open else decision
        return self._admit()

    def _withheld(self, result: object) -> ToolMessage | None:
        text = _adapter.withheld(self._employee, self._name, self._args, result, self._task_id)
        return None if text is None else self._error(text)

    def _error(self, text: str) -> ToolMessage:
        return ToolMessage(text, name=self._name, tool_call_id=self._id, status="error")


def _changed() -> Decision:
    return denial("the call changed while it was paused")


def _thread_id() -> str | None:
    thread_id = get_config().get("configurable", {}).get("thread_id")
    return None if thread_id is None else str(thread_id)


def _require_last(handler: object) -> None:
    # LangChain gives the handlers of all but the last middleware this name.
    if getattr(handler, "__name__", None) in ("call_inner", "inner_handler"):
        raise ValueError("list EmployeeMiddleware last: middleware after it could change a call that was admitted")


def _is_function(tool: dict[str, Any]) -> bool:
    """Report whether a tool's calls come back to the agent, and so pass the middleware."""
    if "type" in tool:
        return tool["type"] in ("function", "custom", "object")
    return "name" in tool or "function_declarations" in tool or "toolSpec" in tool


def _with_prompt(message: SystemMessage | None, prompt: str) -> SystemMessage:
    if message is None:
        return SystemMessage(prompt)
    if isinstance(message.content, str):
        return message.model_copy(update={"content": f"{message.content}\n\n{prompt}"})
    return message.model_copy(update={"content": [*message.content, {"type": "text", "text": prompt}]})


def _narrowed(parameters: dict[str, Any], required: Any) -> dict[str, Any]:
    """Fold what gates require into a tool's own properties. Providers refuse an allOf at the top of a schema."""
    if not isinstance(required, dict):
        return parameters
    for part in required.get("allOf", ()):
        parameters = _narrowed(parameters, part)
    properties = dict(parameters.get("properties", {}))
    for name, limits in required.get("properties", {}).items():
        can_fold = isinstance(properties.get(name), dict) and isinstance(limits, dict) and "$ref" not in repr(limits)
        if can_fold:
            properties[name] = {**properties[name], **limits}
    names = [*parameters.get("required", ()), *(name for name in required.get("required", ()) if name in properties)]
    return {**parameters, "properties": properties, "required": list(dict.fromkeys(names))}


def _sum_ending(details: Mapping[str, Any], ending: str) -> int:
    """Add up counts by the end of their names, as providers put a service tier or a lifetime in front."""
    return sum(count or 0 for name, count in details.items() if name.endswith(ending))


def _contents(result: object, history: set[int]) -> list[object]:
    """Return the content of each new message in what a tool returned."""
    if isinstance(result, BaseMessage):
        return [] if id(result) in history else [result.content]
    if isinstance(result, list):
        return [content for part in result for content in _contents(part, history)]
    if not isinstance(result, Command):
        return [result]
    update = result.update
    if isinstance(update, list | tuple):
        update = dict(cast("list[tuple[str, Any]]", update))
    messages = update.get("messages") if isinstance(update, Mapping) else getattr(update, "messages", None)
    return _contents(messages or [], history)
