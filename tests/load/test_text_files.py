"""Delimited files as people and programs save them."""

import gzip

import pytest

CLEAN = "user,item,rating\n1,Café crème,4.5\n2,Thé vert,3\n"
PAIRS = [(1, "Café crème", 4.5), (2, "Thé vert", 3.0)]
SAME = {
    "no last line end": CLEAN.strip(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "spaces around values": CLEAN.replace(",", " , "),
    "no-break spaces around values": CLEAN.replace(",", "\xa0,\xa0"),
    "quotes": '"user","item","rating"\n"1","Café crème","4,5"\n"2", "Thé vert","3"\n',
    "a delimiter ends every line": CLEAN.replace("\n", ",\n"),
    "a delimiter ends the header": CLEAN.replace("\n", ",\n", 1),
    "a delimiter ends the rows": CLEAN.replace("5\n", "5,\n").replace("3\n", "3,\n"),
    "an index column": ",user,item,rating\n0,1,Café crème,4.5\n1,2,Thé vert,3\n",
    "gzip": gzip.compress(CLEAN.encode()),
    "big-endian UTF-16": ("\ufeff" + CLEAN).encode("utf-16-be"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32")},
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_saved_another_way_gives_the_clean_result(read, form):
    result = read(SAME[form])
    assert result.pairs("rating") == PAIRS
    assert result.left_out() == {}


@pytest.mark.parametrize("rows_before", [0, 60_000])
@pytest.mark.parametrize(("encoding", "item", "seen"), [("cp1252", "Café", "Café"), ("cp1250", "Mąka", "M¹ka")])
def test_no_encoding_is_guessed(read, refusal, rows_before, encoding, item, seen):
    content = ("user,item\n" + "1,plain\n" * rows_before + f"2,{item}\n").encode(encoding)
    assert f"As cp1252, it has the word {seen!r}. If that is right, give --encoding" in refusal(content)
    assert read(content, encoding=encoding).pairs()[-1] == (2, item)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_named_encoding_does_not_spoil_a_unicode_file(read, encoding):
    assert read(CLEAN.encode(encoding), encoding="cp1250").pairs("rating") == PAIRS


def test_utf16_without_a_mark_needs_the_flag(read, refusal):
    assert "--encoding" in refusal(CLEAN.encode("utf-16-le"))
    assert read(CLEAN.encode("utf-16-le"), encoding="utf-16-le").pairs("rating") == PAIRS


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ('user\titem\n1\t"Heroes\n2\tx\n3\tSingle 12"\n', ['"Heroes', "x", 'Single 12"']),
        ('user,item,shelf\n1,"Heroes,a\n2,x,a\n3,12",a\n', ['"Heroes', "x", '12"']),
        ('user\titem\n1\t"Odd" Bob\n2\t"a ""b"""\n', ['"Odd" Bob', 'a "b"']),
        ('user\titem\n1\t"a\tb"\n2\t"c\nd"\n', ["a\tb", "c\nd"]),
        ('"user";"item"\n"1";"\\"a\\""\n"2";"b;c"\n', ['"a"', "b;c"]),
        ('user,item\n1,"a\\"\n2,"b"\n', ["a\\", "b"]),
    ],
    ids=["inch marks", "inch marks and commas", "a leading quote", "true quotes", "backslashes", "a true backslash"],
)
def test_quotes_that_are_not_the_standard_s_lose_no_row(read, text, items):
    result = read(text)
    assert (result.pairs(), result.left_out()) == (list(enumerate(items, 1)), {})


def test_the_encoding_can_be_named(read, refusal):
    assert read("user,item\n1,Łódź\n".encode("cp852"), encoding="cp852").pairs() == [(1, "Łódź")]
    assert "--encoding" in refusal(CLEAN.encode("cp1252"), encoding="utf-8")
    assert "--encoding cannot be 'zip'" in refusal(CLEAN, encoding="zip")


@pytest.mark.parametrize(
    "title",
    [
        "Orders\n",
        "Orders,,\n,,\n",
        "sep=,\n",
        "# a, b\n\n\n",
        '"Two\nlines",,\n',
        'The 12" range\n',
        '"Orders" of May\n',
    ],
)
def test_lines_above_the_header_are_counted(read, title):
    result = read(title + CLEAN)
    assert result.pairs("rating") == PAIRS
    assert result.left_out() == {"title or header line": title.count("\n")}


def test_every_line_is_accounted_for(read):
    result = read(
        "user,item,qty,note\n"
        '1,a,1,"two\n\nparagraphs"\n'
        "\n   \n,,,\n"
        ",a,1,\n,,,total\n"
        "2,,1,\n"
        '3,b,0,\n3,c,-0,\n3,d,"0,00",\n'
        "\ufeffuser,item,qty,note\n-,-,units,-\n"
        '4,a,"1,200",\n5,a,,\n\x1a'
    )
    assert result.pairs() == [(1, "a"), (4, "a"), (5, "a")]
    assert [item for item, *_ in result.items()] == ["a"]
    assert result.left_out() == {
        "blank line": 4,
        "no user": 2,
        "no item": 1,
        "quantity of zero": 3,
        "title or header line": 2,
    }
    assert (result.loaded.rows_read, result.loaded.rows_kept) == (9, 3)


def test_marks_inside_values_are_kept(read):
    text = "user,item\n" + "1,a\n" * 30_000 + "#2,it's\n3,12\" single\n" + '4,"x, ""y"""\n'
    assert read(text).pairs() == [("1", "a"), ("3", '12" single'), ("4", 'x, "y"'), ("#2", "it's")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("7,b,c", "found 3"), ("7", "found 1"), ('7,"b', "quote"), ('7,"b"c', "quote"), ("```", "'```'")],
)
def test_a_malformed_row_is_refused_with_its_line(refusal, line, cause):
    message = refusal('Title\n\nuser,item\n1,"a\nb"\n\n' + "2,a\n" * 500 + line + "\n3,a\n")
    assert "log.csv, line 507:" in message
    assert cause in message


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("u.data", "196\t242\t3\t881250949\n186\t302\t4\t891717742\n"),
        ("ratings.dat", "196::242::3::881250949\n186::302::4::891717742\n"),
        ("ratings.txt", "196 242 3 881250949\n186 302 4 891717742\n"),
        (
            "ml.inter",
            "user_id:token\titem_id:token\trating:float\ttimestamp:float\n"
            "196\t242\t3\t881250949\n186\t302\t4\t891717742.0\n",
        ),
    ],
)
def test_research_formats_load_as_they_are(read, write, name, text):
    pairs = read(write(text, name)).pairs("rating", "epoch(first_time)")
    assert pairs == [(186, 302, 4, 891717742), (196, 242, 3, 881250949)]


def test_columns_of_a_file_without_a_header_go_by_number(read, refusal):
    text = "5,6,7\n1,2,3\n"
    assert "--user from: '1', '2', '3'" in refusal(text)
    assert read(text, user=1, item=2).pairs() == [(1, 2), (5, 6)]
    assert read("ann,mug\nbob,hat\n", no_header=True).pairs() == [("ann", "mug"), ("bob", "hat")]


def test_a_path_is_no_pattern_and_no_partition(read, write):
    path = write("user,item\n1,2\n", "user=9/a[1].csv")
    path.with_name("a1.csv").write_text("user,item\n3,4\n")
    assert read(path).pairs() == [(1, 2)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("\n \n", "is empty"),
        ("user,item\n", "No usable rows in log.csv"),
        ("user,item\n,a\n", "no user: 1"),
        ("user,item\n1,a\0b\n", "zero bytes"),
        ("user,item\n1," + "a" * 3_000_000 + "\n", "2,000,000"),
        ("user,item" + ",x" * 3_000 + "\n", "2,000 columns"),
        (gzip.compress(CLEAN.encode())[:-12], "Cannot read log.csv"),
    ],
    ids=range(8),
)
def test_an_unusable_file_is_refused_with_the_cause(refusal, content, cause):
    assert cause in refusal(content)


@pytest.mark.parametrize("space", [" ", "\t", "\u00a0"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_space_after_one_late_value_is_trimmed(read, space, line_end):
    lines = ["user,item", *["1,tea"] * 50_000, f"1{space},tea{space}"]
    result = read(line_end.join(lines))
    assert result.pairs("count") == [(1, "tea", 50_001)]
    assert result.left_out() == {}
