"""The median time of one answer through each interface."""

import statistics
import time

import defaults
import duckdb
from measure import COMMAND, Result, process, show

import cfduck

# Users, each with the item that heads their list: mostly popular items, which are the slow ones to ask about.
SUBJECTS = """
    SELECT user_id, item_id FROM cf.recommendations WHERE rank = 1 AND source = 'neighbours'
    ORDER BY hash(user_id) LIMIT 29"""
COMMANDS = {"recommend": "recommend", "audience": "audience", "bought_together": "together"}
PROCESSES = 7


def questions(bench, data):
    """Asks the database that the case `run-DATA` left in the folder, and runs that case if there is none."""
    db = bench.db(defaults.title("run", data))
    if not db.exists():
        defaults.judged(bench, "run", data)
    ask_all(db, data)


def ask_all(db, data):
    with duckdb.connect(db, read_only=True) as connection:
        pairs = connection.execute(SUBJECTS).fetchall()
        users, items = ([pair[side] for pair in pairs] for side in (0, 1))
        calls = {
            "recommend": [(user,) for user in users],
            "explain": pairs,
            "recommend_for": [((items * 2)[start : start + 5],) for start in range(len(items))],
            "audience": [(item,) for item in items],
            "bought_together": [(item,) for item in items],
        }
        if not connection.execute("FROM cf.run WHERE map_contains(columns, 'order')").fetchall():
            del calls["bought_together"]
        commands = {name: command for name, command in COMMANDS.items() if name in calls}
        for name, given in calls.items():
            query = f"FROM cf.{name}({', '.join('?' * len(given[0]))})"
            _show(f"{data}: `cf.{name}` in SQL", lambda *one, q=query: connection.execute(q, one).fetchall(), given)
    with cfduck.open(db) as database:
        for name in commands:
            _show(f"{data}: `{name}` in Python", getattr(database, name), calls[name])
    for name, command in commands.items():
        work = f"{data}: `cfduck {command}`, whole process"
        _show(work, lambda one, command=command: process(*COMMAND, command, db, one), calls[name][:PROCESSES])


def _show(work, ask, calls):
    times = []
    for given in calls:
        started = time.perf_counter()
        ask(*given)
        times.append(time.perf_counter() - started)
    median = statistics.median(times)
    show(work, Result(median), check=f"median {1000 * median:.0f} ms, slowest {1000 * max(times):.0f} ms")
