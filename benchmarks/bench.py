"""What every case works with: the options, and the processes of cfduck, its release and its peers."""

import json
import re
import sys
from functools import cache
from pathlib import Path

import duckdb
from measure import Result, process, skip

LONG_RUN = 35
RELEASE = "the release"
# The module that a peer needs, where that is not its name.
MODULES = {"plain_sql": "duckdb", "als": "implicit", "ease": "rectools", "popular": "rectools"}


class Bench:
    def __init__(self, options, folder):
        self.options, self.folder = options, folder

    def typical(self, measure):
        """The median of --repeats results, since one can be a fifth off. A long run is its own average."""
        results = [measure()]
        if results[0].seconds < LONG_RUN:
            results += [measure() for _ in range(self.options.repeats - 1)]
        return sorted(results, key=lambda result: result.seconds)[len(results) // 2]

    def db(self, work):
        return self.folder / f"{re.sub(r'[^a-z0-9]+', '-', work.lower()).strip('-')}.duckdb"

    def cfduck(self, work, *words, python=sys.executable):
        """Runs a command into a new database, which is named after `work` and stays in the folder."""
        db = self.db(work)

        def measure():
            db.unlink(missing_ok=True)
            started, ended, megabytes, _ = process(python, "-P", "-m", "cfduck", *words, "--db", db)
            return Result(ended - started, megabytes, db=db)

        return self.typical(measure)

    def released(self, work, *words):
        """The same under --released-python, or None without it."""
        python = self.options.released_python
        return python and self.cfduck(f"{work} released", *words, python=python)

    def peer(self, work, script, name, *words):
        """Runs a peer in the first Python that has it. Where there is none, says so and returns None."""
        if self.options.peers is not None and name not in self.options.peers:
            return skip(work, name, "not among --peers")
        module = MODULES.get(name, name)
        python = next((one for one in self.options.peers_python or [sys.executable] if _has(one, module)), None)
        if not python:
            return skip(work, name, f"{module} is not installed")

        def measure():
            started, _, megabytes, output = process(python, Path(__file__).with_name(script), name, *words)
            reported = json.loads(output.splitlines()[-1])
            return Result(
                reported["finished"] - started, megabytes, reported.get("figure"), setting=reported.get("setting", "")
            )

        return self.typical(measure)


def stored(db, query, *parameters):
    """The first row of a query on a finished database."""
    with duckdb.connect(db, read_only=True, config={"memory_limit": "1GB"}) as connection:
        return connection.execute(query, parameters).fetchall()[0]


@cache
def _has(python, module):
    *_, output = process(python, "-P", "-c", f"import importlib.util as u; print(bool(u.find_spec({module!r})))")
    return output.strip() == "True"
