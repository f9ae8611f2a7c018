"""Ids that a spreadsheet has saved with thousands marks."""

import duckdb
import pandas as pd
import pytest

import cfduck
from cfduck.errors import CfduckError
from cfduck.load import Reading
from cfduck.load.id_files import IdFiles


def log_of(*ids, delimiter=","):
    return f"user{delimiter}item\n" + "".join(f'"{one}"{delimiter}"{one}"\n' for one in ids)


@pytest.mark.parametrize(
    ("written", "options", "ids"),
    [
        (["1,001", "1001", "999", "1,001.00", "1001.0", "1,234,567", "12,34,567"], {}, [999, 1001, 1234567]),
        (["1 001", "1\u00a0001", "1\u202f001,00", "1'001", "1\u2019001", "1001"], {}, [1001]),
        (["1.001", "1001", "1.234.567"], {}, [1001, 1234567]),
        (["1.001,00", "1001"], {}, [1001]),
        (["1.001", "1001"], {"decimal": "comma"}, [1001]),
        (["1,000", "1000", "1,0", "1,00", "1"], {}, [1, 1000]),
        (["1,001", "1001", "A1"], {"decimal": "point"}, ["1001", "A1"]),
        (["1,001", "1001", "1,2"], {}, ["1001", "1,001", "1,2"]),
        (["1,000", "1000", "1001,000"], {}, ["1000", "1,000", "1001,000"]),
        (["1.001", "1001"], {"decimal": "point"}, ["1001", "1.001"]),
        (["1,001", "1001"], {"decimal": "comma"}, ["1001", "1,001"]),
        (["0,001", "1", "1,0001", "10001"], {}, ["1", "10001", "0,001", "1,0001"]),
    ],
)
def test_marks_go_only_where_they_are_thousands_marks(read, written, options, ids):
    result = read(log_of(*written), **options)
    assert result.pairs() == [(one, one) for one in ids]
    assert sum(result.values("count")) == len(written)
    assert not result.notes


@pytest.mark.parametrize(
    ("marked", "plain", "others", "delimiter", "flag"),
    [("1.001", "1001", [], ",", "comma"), ("1,000", "1000", [], ";", "point"), ("1,001", "1001", ["A1"], ",", "point")],
)
def test_marks_in_doubt_stay_or_stop_a_log_with_both_spellings(read, refusal, marked, plain, others, delimiter, flag):
    way_out = f"thousands marks, give --decimal {flag}"
    assert way_out in refusal(log_of(marked, plain, *others, delimiter=delimiter))
    result = read(log_of(marked, *others, delimiter=delimiter))
    assert result.users() == [marked, *others]
    assert way_out in result.notes[0]


def test_a_column_that_is_text_by_its_type_keeps_its_marks(read, write):
    assert read(pd.DataFrame({"user": ["1,001", "1001"], "item": 1})).users() == ["1001", "1,001"]
    assert read([pd.DataFrame({"user": ["1001"], "item": 1}), write('user,item\n"1,001",2\n')]).users() == ["1001"]


def test_the_catalogue_the_test_log_and_ids_to_skip_meet_the_log(read):
    result = read(
        'user,item\n"1,001",2002\n"1,002",2002\nguest,2002\n1003,2002\n"1,003",2002\n',
        items='item,name\n"2,002",Mug\n2002,Cup\n',
        test='user,item\n1001,"3,003"\n',
        skip_users=["1002", "guest", "1,003"],
    )
    assert result.pairs(of="events") == [(1001, 2002), (1001, 3003)]
    assert result.items() == [(2002, "Mug", None, 0), (3003, None, None, None)]
    assert result.left_out() == {"skipped user": 4}


def test_an_overlap_counts_once_though_one_export_has_marks(read, write):
    logs = [write("user,item,order\n" + row) for row in ("1001,a,5005\n", '"1,001",a,"5,005"\n')]
    assert read(logs).pairs("count") == [(1001, "a", 1)]


@pytest.mark.parametrize(
    ("given", "known"),
    [
        (["1,001", "1,000"], 2),
        (["1.001", "1.000"], 2),
        (["1 001,00"], 1),
        (["1.000", "2.000"], 0),
        (["1,001", "1,2"], 0),
    ],
)
def test_a_file_of_ids_finds_the_logs_users(read, write, tmp_path, given, known):
    files = IdFiles(read(log_of(1, 1000, 1001)).scope, {}, Reading(), tmp_path)
    assert files.read(write("".join(f'"{one}"\n' for one in given)), "--users", "user").known("user") == known


def test_an_update_meets_the_stored_ids(write, tmp_path):
    db = tmp_path / "shop.duckdb"

    def users(command, *ids, **options):
        log = write("user,item\n" + "".join(f'"{one}",{item}\n' for one in ids for item in ("a", f"b{len(ids)}")))
        (command(db, log) if command is cfduck.update else command(log, db=db, **options)).close()
        with duckdb.connect(db, read_only=True) as stored:
            return [one for (one,) in stored.sql("SELECT user_id FROM cf.users ORDER BY user_index").fetchall()]

    assert users(cfduck.fit, "1001", "1002") == [1001, 1002]
    assert users(cfduck.update, "1,001", "1,002", "1,003") == [1001, 1002, 1003]
    assert users(cfduck.update, "1,003", "guest") == ["1001", "1002", "1003", "guest"]
    with pytest.raises(CfduckError, match="stored had thousands marks"):
        users(cfduck.update, "1,2")
    # Ids that were stored as written are never spelt anew.
    assert users(cfduck.fit, "1,001", "guest", replace=True) == ["1,001", "guest"]
    assert users(cfduck.update, "1,001", "1,002", "7") == ["7", "1,001", "1,002", "guest"]
    with pytest.raises(CfduckError, match="another spelling"):
        users(cfduck.update, "1001")
    cfduck.rerun(db).close()
    assert users(cfduck.update, "8") == ["7", "8", "1,001", "1,002", "guest"]


@pytest.mark.parametrize(
    ("column", "delimiter", "written", "merits"),
    [
        ("score", ",", ["2,000", "1,234.5", "3.125"], [2000, 1234.5, 3.125]),
        ("score", ";", ["2.000", "1.234,5", "3,125"], [2000, 1234.5, 3.125]),
        ("score", ";", ["2.000", "0.5", "1e-7"], [2, 0.5, 1e-7]),
        ("score", ",", ["0,25", "4,125", "2\u00a0000"], [0.25, 4.125, 2000]),
        ("rank", ",", ["999", "1,000", "n/a"], [-999, -1000, None]),
    ],
)
def test_another_models_scores_are_read_as_a_logs_numbers_are(
    read, write, tmp_path, column, delimiter, written, merits
):
    rows = [["user", "item", column], *(["1", str(item), f'"{text}"'] for item, text in enumerate(written))]
    scope = read(log_of(0, 1, 2)).scope
    lists = write("\n".join(map(delimiter.join, rows)))
    found = IdFiles(scope, {}, Reading(), tmp_path).read(lists, "--compare", "user", "item", ranked=True)
    assert [row["merit"] for row in scope.engine.execute(f"{found.table.select} ORDER BY item_key")] == merits
