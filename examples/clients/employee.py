"""A client for `employee admit --stream`. Copy it: it needs only the standard library.

    python3 employee.py CONTRACT ACTION...
"""

import json
import queue
import subprocess
import sys
import threading


class Employee:
    """Decides requests. Once the process dies or falls silent, it denies them all."""

    def __init__(self, contract="employee.md", timeout=30):
        self._timeout, self._lock, self._answers = timeout, threading.Lock(), queue.Queue()
        self._process, self._failure = None, None
        try:
            self._process = subprocess.Popen(
                ["employee", "admit", "--stream", "-c", contract], stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except OSError as error:
            self._failure = f"employee cannot be started: {error}"
        else:
            threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self._process.stdout:
            self._answers.put(line)
        self._answers.put(b"")

    def admit(self, **request):
        """Return {"effect": "allow" | "ask" | "deny", "reasons": [...]}."""
        line = json.dumps(request).encode() + b"\n"
        with self._lock:
            if self._failure is None:
                # Until its answer is read, a later request would get this one's.
                self._failure = "a request was interrupted"
                watchdog = threading.Timer(self._timeout, self._process.kill)
                watchdog.start()
                try:
                    self._process.stdin.write(line)
                    self._process.stdin.flush()
                    decision = json.loads(self._answers.get(timeout=self._timeout))
                    if decision["effect"] in ("allow", "ask", "deny"):
                        self._failure = None
                        return decision
                except (OSError, ValueError, KeyError, TypeError, queue.Empty):
                    pass
                finally:
                    watchdog.cancel()
                self._failure = "employee ended or gave no answer"
                self._process.kill()
            return {"effect": "deny", "reasons": [{"rule": "request", "message": self._failure}]}

    def close(self):
        with self._lock:
            self._failure = "the client is closed"
            if self._process:
                self._process.kill()
                self._process.wait()


if __name__ == "__main__":
    employee = Employee(sys.argv[1])
    for action in sys.argv[2:]:
        decision = employee.admit(action=action)
        print(": ".join([decision["effect"], *(reason["message"] for reason in decision["reasons"])]))
    employee.close()
