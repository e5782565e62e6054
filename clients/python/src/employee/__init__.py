"""Hold an agent to its employee.md contract, through the `employee` command.

The adapters are in `employee.langchain` and `employee.openai_agents`.
"""

from ._async_client import AsyncEmployee
from ._client import Employee
from ._decision import Decision, Effect, Reason, Refused
from ._request import Cost, Request, Usage

__all__ = ["AsyncEmployee", "Cost", "Decision", "Effect", "Employee", "Reason", "Refused", "Request", "Usage"]
