"""Answers stay in step whatever interrupts a request, and no process outlives its program."""

import asyncio
import gc
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from conftest import PACKAGE
from employee import AsyncEmployee, Employee


def process_of(client):
    return client._stream._process._child


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


def run_program(office, source, **more):
    settings = {key: str(value) for key, value in office.settings(**more).items()}
    head = f"import os, signal\nfrom employee import Employee\nemployee = Employee(**{settings!r})\n"
    environment = {**os.environ, "PYTHONPATH": str(PACKAGE / "src")}
    return subprocess.run([sys.executable, "-c", head + source], env=environment, capture_output=True, text=True)


def names_its_own_cost(decision, number):
    return f" {1000 + number} on top" in decision.explain()


def test_threads_get_their_own_answers(office):
    employee = office.client()
    with ThreadPoolExecutor(16) as pool:
        assert all(pool.map(lambda n: names_its_own_cost(employee.check(cost=1000 + n), n), range(500)))


def test_tasks_get_their_own_answers_while_others_are_cancelled(office):
    async def main():
        async with AsyncEmployee(**office.settings()) as employee:
            assert await employee.check(action="work")
            first = process_of(employee)
            tasks = [asyncio.create_task(employee.check(cost=1000 + n)) for n in range(300)]
            for n in range(0, 300, 2):
                await asyncio.sleep(0)
                tasks[n].cancel()
                assert names_its_own_cost(await tasks[n + 1], n + 1)
            assert process_of(employee) is first

    asyncio.run(main())


def test_a_cancelled_record_is_still_booked(office):
    async def main():
        async with AsyncEmployee(**office.settings()) as employee:
            task = asyncio.create_task(employee.record(3))
            await asyncio.sleep(0)
            task.cancel()

    asyncio.run(main())
    assert office.spent() == 3


def test_loops_in_many_threads_share_a_client(office):
    employee = AsyncEmployee(**office.settings())

    async def ask(start):
        numbers = range(start, start + 30)
        decisions = await asyncio.gather(*(employee.check(cost=1000 + n) for n in numbers))
        return all(map(names_its_own_cost, decisions, numbers))

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda start: asyncio.run(ask(start)), range(0, 240, 30)))
    asyncio.run(employee.close())


def test_a_loop_that_cannot_watch_a_socket(office):
    class Loop(asyncio.SelectorEventLoop):
        def add_reader(self, *_):
            raise NotImplementedError

    employee = AsyncEmployee(**office.settings())
    with asyncio.Runner(loop_factory=Loop) as runner:
        assert runner.run(employee.admit(action="work"))
        runner.run(employee.close())


def test_interrupts_at_any_moment_leave_answers_in_step(office):
    source = """
import random
is_armed = False
def interrupt(*_):
    if is_armed:
        raise KeyboardInterrupt
signal.signal(signal.SIGALRM, interrupt)
employee.check(action="work")
for n in range(300):
    try:
        is_armed = True
        signal.setitimer(signal.ITIMER_REAL, random.uniform(0.00001, 0.0003))
        employee.check(action="work")
        is_armed = False
    except KeyboardInterrupt:
        is_armed = False
    assert f" {1000 + n} on top" in employee.check(cost=1000 + n).explain()
"""
    done = run_program(office, source)
    assert done.returncode == 0, done.stderr


def test_a_process_that_died_while_idle_costs_no_request(office):
    employee = office.client()
    assert employee.admit(action="work")
    process_of(employee).kill()
    process_of(employee).wait()
    assert employee.admit(action="work")


def test_a_late_answer_is_not_given_to_the_next_request(office):
    employee = office.client(timeout=2)
    assert employee.check(action="work")
    stopped = process_of(employee)
    stopped.send_signal(signal.SIGSTOP)
    assert "no answer" in employee.admit(action="work").explain()
    assert not is_running(stopped.pid)
    assert employee.admit(action="drop table").reasons[0].rule == "prohibited"


def test_a_fork_has_its_own_process(office):
    source = """
assert employee.check(action="work")
first = employee._stream._process
with employee._stream.lock:
    child = os.fork()
for n in range(200):
    cost = 1000 + 2 * n + bool(child)
    assert f" {cost} on top" in employee.check(cost=cost).explain()
if child:
    assert os.waitpid(child, 0)[1] == 0
    assert employee.check(action="work") and employee._stream._process is first
"""
    done = run_program(office, source)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("ending", ["pass", "raise SystemExit(1)", "os.kill(os.getpid(), signal.SIGKILL)"])
def test_the_process_ends_with_the_program(office, ending):
    source = f"assert employee.check(action='a')\nprint(employee._stream._process._child.pid, flush=True)\n{ending}"
    pid = int(run_program(office, source).stdout)
    for _ in range(600):
        if not is_running(pid):
            break
        time.sleep(0.05)
    assert not is_running(pid)


def test_a_process_that_will_not_end_is_killed_at_exit(office, script):
    stubborn = script("""input(); print('{"effect":"allow","reasons":[]}', flush=True); time.sleep(600)""")
    source = "assert employee.check(action='a')\nprint(employee._stream._process._child.pid)"
    assert not is_running(int(run_program(office, source, program=stubborn).stdout))


def test_the_process_ends_with_its_client(office):
    employee = Employee(**office.settings())
    assert employee.check(action="work")
    pid = process_of(employee).pid
    del employee
    gc.collect()
    assert not is_running(pid)
