"""Generated files: an odd one gives the right result, and a damaged one a result or a clear error."""

import csv
import faulthandler
import gzip
import io
import json
import os
from collections import defaultdict
from datetime import datetime

import duckdb
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cfduck.errors import CfduckError

HANG_SECONDS = 120
EXAMPLES = int(os.environ.get("CFDUCK_EXAMPLES", "20"))
seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=EXAMPLES,
    suppress_health_check=list(HealthCheck),
)

HEADER = ["user", "item", "time", "rating"]
ids = st.sampled_from(["1", "2", "007", "1E5", "NA", "a,b", "a;b", 'say "x"', "two\n\nlines", "猫", "#", "\\", "'"])
times = st.none() | st.sampled_from([datetime(2024, 1, day, 9, 30) for day in (13, 14, 15)])
rows = st.lists(st.tuples(ids, ids, times, st.none() | st.sampled_from([1.0, 2.5, 4.0])), min_size=1, max_size=12)
edits = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 6),
        st.binary(max_size=3) | st.sampled_from([b'"', b",", b"\n", b"\r", b"\0", b"{", b"]", b"\xff\xfe", None]),
    ),
    min_size=1,
    max_size=3,
)


@pytest.fixture(autouse=True)
def time_cap():
    """Ends the run if a reader hangs, even outside Python. The engine's memory is capped by `connect`."""
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True, file=2)
    yield
    faulthandler.cancel_dump_traceback_later()


def collapsed(rows):
    groups = defaultdict(list)
    for user, item, time, rating in rows:
        groups[user, item].append((time, rating))
    pairs = set()
    for pair, events in groups.items():
        times = [time for time, _ in events if time]
        rated = [(time or datetime.min, rating) for time, rating in events if rating]
        rating = max(rated)[1] if rated else None
        pairs.add((*pair, len(events), min(times, default=None), max(times, default=None), rating))
    return pairs


@seeded
@given(
    rows=rows,
    delimiter=st.sampled_from(",;\t|"),
    line_end=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    time_format=st.sampled_from(["%Y-%m-%dT%H:%M:%SZ", "%d.%m.%Y %H:%M", "%m/%d/%y %I:%M %p"]),
    titles=st.lists(st.sampled_from([[], ["Orders"], ["a", "b"], ["", "", "", ""]]), max_size=3),
    blanks=st.sets(st.integers(0, 11)),
)
def test_an_odd_file_gives_the_reference_result(
    read, rows, delimiter, line_end, quoting, encoding, time_format, titles, blanks
):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=line_end, quoting=quoting)
    writer.writerows([*titles, HEADER])
    for place, (user, item, time, rating) in enumerate(rows):
        writer.writerow([user, item, time and time.strftime(time_format), rating])
        text.write(line_end * (place in blanks))
    result = read(text.getvalue().encode(encoding))
    pairs = result.pairs("count", "first_time", "last_time", "rating")
    assert {(str(user), str(item), *rest) for user, item, *rest in pairs} == collapsed(rows)
    counts = {"title or header line": len(titles), "blank line": len(blanks & set(range(len(rows))))}
    assert result.left_out() == {reason: lines for reason, lines in counts.items() if lines}


@pytest.fixture(scope="module")
def sound_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    rows = [[user, f"é {user % 3}", f"{user + 13}/01/2024", 4.5] for user in range(8)]
    text = "".join(",".join(map(str, row)) + "\n" for row in [HEADER, *rows]).encode()
    (folder / "log.csv").write_bytes(text)
    with duckdb.connect(folder / "log.duckdb") as connection:
        connection.execute("CREATE TABLE log AS FROM read_csv($path)", {"path": str(folder / "log.csv")})
        connection.execute("COPY log TO $path", {"path": str(folder / "log.parquet")})
    book = openpyxl.Workbook()
    for row in [HEADER, *rows]:
        book.active.append(row)
    book.save(folder / "log.xlsx")
    lines = "".join(json.dumps(dict(zip(HEADER, row, strict=True))) + "\n" for row in rows)
    files = {path.suffix[1:]: path.read_bytes() for path in folder.iterdir()}
    return files | {"gz": gzip.compress(text, mtime=0), "jsonl": lines.encode()}


@pytest.mark.parametrize("kind", ["csv", "gz", "jsonl", "xlsx", "parquet", "duckdb"])
@seeded
@given(edits=edits)
def test_a_damaged_file_gives_a_whole_account_or_one_clear_line(read, write, sound_files, kind, edits):
    content = sound_files[kind]
    for share, removed, inserted in edits:
        place = int(share * len(content))
        content = content[:place] + (b"" if inserted is None else inserted + content[place + removed :])
    try:
        result = read(write(content, f"log.{kind}"))
    except CfduckError as error:
        assert f"log.{kind}" in str(error)
        assert str(error).isprintable()
    else:
        assert len(result.pairs(of="events")) == result.loaded.rows_kept > 0
        if kind == "csv" and content.count(b'"') < 2:
            assert result.loaded.rows_kept + sum(result.left_out().values()) == len(content.splitlines()) - 1
