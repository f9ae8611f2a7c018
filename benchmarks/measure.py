"""Times one process, from its start to its result, with its peak memory."""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import duckdb

COMMAND = (sys.executable, "-P", "-m", "cfduck")
LAUNCH = Path(__file__).with_name("launch.py")
LONG_RUN = 35
FIGURES = {
    "sweep": "SELECT recall FROM cf.sweep WHERE k IS NOT NULL ORDER BY k DESC LIMIT 1",
    "verdict": "SELECT recall FROM cf.verdict",
    "rmse": "SELECT rmse FROM cf.verdict",
    "item similarity": "SELECT avg(similarity) FROM cf.item_neighbours",
    "user similarity": "SELECT avg(similarity) FROM cf.user_neighbours",
    "lists": """
        SELECT avg(recall) FROM (
            SELECT count(rank) / count(*) AS recall
            FROM read_parquet(getvariable('test')) AS held (user_id, item_id)
            LEFT JOIN (FROM cf.recommendations WHERE source = 'neighbours') USING (user_id, item_id)
            GROUP BY user_id
        )""",
    "none": "SELECT NULL",
}


@dataclass(frozen=True)
class Result:
    seconds: float
    megabytes: float
    figure: float | None
    steps: dict | None = None


def process(*command):
    """Returns when it started, when it ended, its peak resident memory in MB, and what it printed."""
    with tempfile.TemporaryFile("w+") as record:
        words = [str(word) for word in (sys.executable, "-I", LAUNCH, record.fileno(), *command)]
        done = subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True, pass_fds=[record.fileno()])
        record.seek(0)
        return *map(float, record.read().split()), done.stdout


def typical(measure, *given):
    """The median of three results, since one can be a fifth off. A long run is its own average."""
    first = measure(*given)
    if first.seconds > LONG_RUN:
        return first
    return sorted([first, measure(*given), measure(*given)], key=lambda result: result.seconds)[1]


def ours(db, words, figure, test=None):
    db.unlink(missing_ok=True)
    started, ended, megabytes, _ = process(*COMMAND, *words, "--db", db)
    with duckdb.connect(db, read_only=True, config={"memory_limit": "1GB"}) as connection:
        connection.execute("SET VARIABLE test = ?", [str(test)])
        ((value,),) = connection.execute(FIGURES[figure]).fetchall()
        ((steps,),) = connection.execute("SELECT seconds FROM cf.run").fetchall()
    return Result(ended - started, megabytes, value, steps)


def theirs(python, *words):
    started, _, megabytes, output = process(python, Path(__file__).with_name("peers.py"), *words)
    reported = json.loads(output.splitlines()[-1])
    return Result(reported["finished"] - started, megabytes, reported["figure"])
