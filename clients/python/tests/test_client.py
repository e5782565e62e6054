"""What both clients do when the command works, and when it does not."""

import asyncio
import inspect
import pickle
from decimal import Decimal

import pytest

from employee import AsyncEmployee, Decision, Employee, Refused, Usage, _process


class Awaited:
    """Calls an AsyncEmployee as if it blocked. Each call has a new loop, which the client must bear."""

    def __init__(self, **settings):
        self._client = AsyncEmployee(**settings)

    def __getattr__(self, name):
        return lambda *args, **keywords: asyncio.run(getattr(self._client, name)(*args, **keywords))


@pytest.fixture(params=[Employee, Awaited], ids=["sync", "async"])
def client(request, office):
    def make(**more):
        office.clients.append(request.param(**office.settings(**more)))
        return office.clients[-1]

    return make


def test_both_clients_have_the_same_methods():
    def methods(cls):
        return {name: inspect.signature(value) for name, value in vars(cls).items() if not name.startswith("_")}

    assert methods(Employee) == methods(AsyncEmployee)


def test_only_an_allow_is_true(client):
    employee = client()
    assert employee.admit(action="say hello")
    assert not employee.admit(tool="refund", input={"cents": 500})
    assert not Decision()

    denied = employee.admit(action="drop table users")
    assert not denied
    reason = denied.reasons[0]
    assert (denied.effect, reason.rule, reason.matched, reason.line) == ("deny", "prohibited", "drop table", 6)
    with pytest.raises(Refused, match="contract line 6 of employee") as raised:
        denied.require()
    assert pickle.loads(pickle.dumps(raised.value)).decision == denied


def test_costs_keep_every_digit(client, office):
    employee = client()
    for cost in [0.1, 0.2, "1.000000000000000001", Decimal("1E+1"), 2, 1e-7]:
        assert employee.admit(action="work", cost=cost)
    assert employee.check(action="work", cost=5)
    assert office.spent() == Decimal("13.300000100000000001")


def test_a_decimal_in_the_input_keeps_every_digit(client):
    employee = client()
    assert employee.check(tool="refund", input={"cents": Decimal("100.00000000000000000001"), 1: [2]}).effect == "ask"
    assert employee.check(tool="refund", input={"cents": Decimal("100.0")})


@pytest.mark.parametrize(
    "members",
    [
        {"cost": float("nan")},
        {"cost": "Infinity"},
        {"cost": '1,"x":2'},
        {"cost": True},
        {"cost": -1},
        {"tool": "t", "input": {"a": object()}},
        {"op": "check"},
        {"cots": 1},
    ],
)
def test_a_bad_request_is_denied_and_the_next_is_answered(client, members):
    employee = client()
    assert employee.admit(action="work", **members).effect == "deny"
    assert employee.admit(action="work")


def test_holds_and_records(client, office):
    employee = client()
    assert employee.reserve("a", 40, task_id="t")
    assert not employee.reserve("b", 40, task_id="t")
    assert employee.settle("a", "1.5").cost == Decimal("1.5")
    assert employee.reserve("c", usage=Usage("scripted-1", input=1000))
    assert employee.release("c")
    for _ in range(2):
        assert employee.record(usage=Usage("scripted-1", output=100_000), id="once").cost == 1
        assert employee.record(2)
    assert office.spent() == Decimal("6.5")
    assert "mystery" in employee.record(usage=Usage("mystery", input=1)).explain()


def test_prompt_schema_and_review(client):
    employee = client()
    assert "Be polite" not in employee.prompt()
    assert "Be polite" in employee.prompt("an angry customer")
    assert employee.schema("refund") == {"properties": {"cents": {"minimum": 1}}}
    assert employee.schema("other") is None
    assert not employee.review("CODE-1", tool="lookup", input={})
    assert not employee.review("you idiot")
    assert employee.review("", path="a.txt")


def test_approve_and_reject(client, office):
    employee = client()
    request = {"tool": "refund", "input": {"cents": 500}}
    asked = employee.admit(**request)
    assert f"employee approve {asked.approval}" in asked.explain()
    employee.approve(asked.approval, by="Ana")
    assert employee.admit(**request)
    employee.reject(employee.admit(**request).approval, why="--too much")
    assert "--too much" in employee.admit(**request).explain()
    with pytest.raises(Refused, match="ended with code"):
        employee.approve("--help")
    assert office.spent() == 1


def test_paths_follow_the_program_when_it_changes_directory(client, office, monkeypatch):
    employee = client()
    write = {"tool": "Write", "input": {"file_path": "employee.md", "content": "x"}}
    assert employee.check(**write)
    monkeypatch.chdir(office.directory)
    assert employee.check(**write).reasons[0].rule == "protected"


def test_a_long_request_is_sent_whole(client):
    decision = client().review("word\n" * 400_000 + "CODE-1", tool="lookup", input={})
    assert decision.reasons[0].rule == "private"


def test_a_closed_client_denies(client):
    employee = client()
    assert employee.admit(action="work")
    employee.close()
    assert "closed" in employee.admit(action="work").explain()


def test_a_missing_program_is_named(client, office):
    employee = client(program=office.directory / "nowhere")
    assert "nowhere" in employee.admit(action="work").explain()
    for call in [employee.prompt, lambda: employee.schema("t"), lambda: employee.approve("a")]:
        with pytest.raises(Refused, match="cannot be started"):
            call()


def test_a_missing_contract_denies_until_it_is_back(client, office):
    moved = office.contract.rename(office.directory / "aside")
    employee = client()
    assert "employee.md" in employee.admit(action="work").explain()
    employee = client()
    assert not employee.admit(action="work")
    moved.rename(office.contract)
    assert employee.admit(action="work")


ALLOW = '{"effect":"allow","reasons":[]}'


@pytest.mark.parametrize(
    "output",
    [
        "hello\n",
        "\n",
        "[]\n",
        "null\n",
        '{"effect":"allow"}\n',
        '{"effect":"ALLOW","reasons":[]}\n',
        '{"effect":"allow","reasons":[1]}\n',
        '{"effect":"allow","reasons":[],"cost":"x"}\n',
        f"{ALLOW}\n{ALLOW}\n",
        ALLOW,
    ],
)
def test_nonsense_is_denied(client, script, output):
    employee = client(program=script(f"input(); os.write(2, b'oh dear'); os.write(1, {output.encode()!r})"))
    decision = employee.admit(action="work")
    assert decision.effect == "deny"
    assert "not a decision: oh dear" in decision.explain()


def test_a_crash_is_denied_with_the_end_of_its_errors(client, script):
    employee = client(program=script("input(); sys.stderr.write('x' * 500_000 + 'disk on fire'); sys.exit(7)"))
    message = employee.admit(action="work").reasons[0].message
    assert "code 7" in message
    assert message.endswith("disk on fire")
    assert len(message) < 3000


@pytest.mark.parametrize("size", [1, 5_000_000], ids=["reading", "writing"])
def test_a_hang_is_denied(client, script, size):
    employee = client(program=script("time.sleep(600)"), timeout=0.2)
    assert "no answer in 0.2 s" in employee.admit(action="x" * size).explain()


def losing_the_first_answer(script, office):
    """Return a command that acts on its first line ever, and dies before it answers."""
    mark = str(office.directory / "died")
    return script(
        f"import subprocess\n"
        f"command = [{str(office.program)!r}, *sys.argv[1:]]\n"
        f"if os.path.exists({mark!r}): os.execv(command[0], command)\n"
        f"open({mark!r}, 'w').close()\n"
        f"subprocess.run(command, input=input().encode(), capture_output=True)"
    )


def test_a_lost_admit_is_not_sent_again(client, script, office):
    employee = client(program=losing_the_first_answer(script, office))
    assert not employee.admit(action="work", cost=3)
    assert office.spent() == 3
    assert employee.admit(action="work")


def test_a_lost_record_is_sent_again_and_booked_once(client, script, office):
    assert client(program=losing_the_first_answer(script, office)).record(3)
    assert office.spent() == 3


def test_the_pipes_that_windows_needs(client, monkeypatch, script):
    monkeypatch.setattr(_process, "_start", _process.start_on_pipes)
    employee = client()
    assert employee.admit(action="work " * 50_000)
    assert employee.admit(action="drop table").reasons[0].rule == "prohibited"
    assert "gone" in client(program=script("sys.exit('gone')")).admit(action="work").explain()


def test_the_store_is_not_among_the_arguments(client, script):
    employee = client(program=script("sys.exit(f\"{sys.argv[1:]} | {os.environ['EMPLOYEE_STORE']}\")"), store="URL")
    arguments, store = employee.admit(action="work").explain().split(" | ")
    assert ("URL" in arguments, store) == (False, "URL")
