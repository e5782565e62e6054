"""Posts each question that waits for a person to a Slack incoming webhook.

employee approvals --follow --json | WEBHOOK_URL=... python3 to_chat.py
"""

import json
import os
import sys
import time
import urllib.error
import urllib.request
from html import escape
from typing import Any

ATTEMPTS = 5


def message(question: dict[str, Any]) -> str:
    lines = [question["call"], f"{question['agent']} needs approval:"]
    lines += ["- " + reason["message"] for reason in question["reasons"]]
    if question.get("call_is_cut"):
        lines.append(f"See all of the call first: employee approvals {question['id']}")
    lines.append(f"employee approve {question['id']}")
    # The agent wrote the call. Unescaped, it could ping a channel or disguise a link.
    return escape("\n".join(lines), quote=False)


def post(url: str, text: str) -> None:
    body = json.dumps({"text": text, "mrkdwn": False}).encode()
    request = urllib.request.Request(url, body, {"Content-Type": "application/json"})
    for attempt in range(1, ATTEMPTS + 1):
        try:
            urllib.request.urlopen(request, timeout=10).close()
        except urllib.error.HTTPError as error:
            if error.code != 429 or attempt == ATTEMPTS:
                raise
            time.sleep(int(error.headers.get("Retry-After", "1")))
        else:
            return


def main() -> None:
    url = os.environ["WEBHOOK_URL"]
    for line in sys.stdin.buffer:
        question = json.loads(line)
        try:
            post(url, message(question))
        except OSError as error:
            print(f"{question['id']} was not posted: {error}", file=sys.stderr)


if __name__ == "__main__":
    main()
