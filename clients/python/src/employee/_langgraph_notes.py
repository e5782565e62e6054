"""Notes that a tool call keeps across a pause, in LangGraph's checkpoint.

LangGraph resumes a call by running it again from the top, and hands each `interrupt` the answer that
is saved at its place in a list. We save what was already decided in that same list, so that it is not
decided and paid for again. LangGraph's public way to save a result is a task, which would add a chunk
to the caller's stream for each call, and can deadlock the threads that run parallel calls.
"""

from collections.abc import Callable
from typing import Any

from langgraph._internal._constants import CONFIG_KEY_CHECKPOINTER, CONFIG_KEY_SCRATCHPAD, CONFIG_KEY_SEND, RESUME
from langgraph.config import get_config

_KEY = "employee_note"


class Notes:
    def __init__(self) -> None:
        settings = get_config()["configurable"]
        self.can_pause = bool(settings.get(CONFIG_KEY_CHECKPOINTER))
        self._scratchpad = settings[CONFIG_KEY_SCRATCHPAD]
        self._send = settings[CONFIG_KEY_SEND]
        self._first: int | None = None
        self._last = -1

    def once(self, work: Callable[[], Any]) -> tuple[Any, bool]:
        """Return the result of some work, and whether it is from before a pause and so was not done again."""
        if not self.can_pause:
            return work(), False
        saved = self._scratchpad.resume
        place = self._scratchpad.interrupt_counter()
        self._last = place
        if self._first is None:
            self._first = place
        is_old = place < len(saved)
        if not is_old:
            saved.append({_KEY: work()})
        note = saved[place]
        if not isinstance(note, dict) or _KEY not in note:
            raise RuntimeError("this call was paused under other middleware, so it cannot be resumed")
        self._send([(RESUME, saved[: place + 1])])
        return note[_KEY], is_old

    def drop_earlier_answer(self) -> bool:
        """Keep an answer that is older than the next question from answering it, and report whether there is one.

        An answer that names no interrupt stays in the checkpoint after it is used, and LangGraph hands it to
        whichever question comes next. A new one with the same value cannot be told from it.
        """
        earlier, _ = self.once(lambda: self._scratchpad.get_null_resume(False))
        is_answered = self._last + 1 < len(self._scratchpad.resume)
        if not is_answered and self._scratchpad.get_null_resume(False) == earlier:
            self._scratchpad.get_null_resume(True)
        return earlier is not None

    def forget(self) -> None:
        """Have the call decided anew if it is tried again."""
        if self._first is not None:
            self._send([(RESUME, self._scratchpad.resume[: self._first])])
