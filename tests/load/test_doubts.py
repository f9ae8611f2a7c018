"""Inputs that load, with a note, and the flags that the notes name."""

import pandas as pd
import pytest

CROWD = "user,item\n" + "".join(f"{user},a\nNULL,b\n" for user in range(100))


@pytest.mark.parametrize(
    ("log", "options", "note", "cure"),
    [
        ("user,item,Bestelldatum\n1,2,2024-01-01\n", {}, "If 'Bestelldatum' says when", {"time": "Bestelldatum"}),
        (pd.DataFrame({"user": [1], "item": [2], "signup_date": [3]}), {}, "If 'signup_date' says", {"time": "none"}),
        ("user,item,event_type\n1,2,remove\n", {}, "whatever its 'event_type'", {"event_weights": "remove=1"}),
        (CROWD, {}, "50% of the rows belong to the user 'NULL'", {"skip_users": "NULL"}),
        ("user,item,code\n1,5.01235E+12,7\n1,1E5,8\n", {}, "1 of the item ids look like", {"item": "code"}),
        (
            "user,item\n1,007\n",
            {"items": "item\n7\n"},
            "lacks 1 of the log's items, such as '007'",
            {"items": "item\n007\n"},
        ),
    ],
    ids=["time", "time in a frame", "events", "guests", "rounded ids", "catalogue"],
)
def test_a_doubtful_input_gets_a_note_until_it_is_settled(read, log, options, note, cure):
    (given,) = read(log, **options).notes
    assert note in given
    assert read(log, **options | cure).notes == []


def test_skipped_users_and_items_are_counted_and_never_offered(read):
    log = "user,item\n0,a\n0.0,b\nguest,a\n1,POST\n1,a\n10,a\n"
    result = read(log, skip_users=[0, "guest"], skip_items="POST", items="item\nPOST\na\n")
    assert (result.pairs(), result.items()) == ([(1, "a"), (10, "a")], [("a", None, None, 0)])
    assert result.left_out() == {"skipped user": 3, "skipped item": 1}
    assert result.left_out("catalogue") == {"skipped item": 1}


def test_several_frames_are_one_log(read):
    frames = [pd.DataFrame({"user": [user], "item": [2]}) for user in (1, 3)]
    assert read(frames).pairs() == [(1, 2), (3, 2)]
