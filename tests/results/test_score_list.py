import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore.results.read.score_list import MAX_SCORES, read_scores
from pycore.text.numbers import InputError, read_signed


@pytest.mark.parametrize(
    "text",
    [
        "4.5 3 2.25",
        "4.5,3,2.25",
        "4.5, 3, 2.25,",
        "4.5;3;2.25",
        "4,5; 3; 2,25",
        "4,5\t3\t2,25",
        "4,5\r\n3\r\n\r\n2,25\r\n",
        "\ufeffRun 2\nScore\n4.5\n3\n2.25",
        '"4.5"\n"3"\n"2.25"',
        "[4.5, 3, 2.25]",
        " +4.50\u00a03.\n225e-2 ",
        "(4.5, 3, 2.25)",
        "4.5% 3% 2.25%",
    ],
)
def test_lists_as_people_write_them(text):
    assert read_scores(text).scores == (4.5, 3, 2.25)


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("4,5,3", (4, 5, 3)),
        ("85\xa0100\xa090", (85, 100, 90)),
        ("0,73\n0,81", (0.73, 0.81)),
        ("−2 -1 -0", (-2, -1, 0)),
    ],
)
def test_commas_and_signs(text, scores):
    assert read_scores(text).scores == scores


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("4 five 3", "Score 2, “five”, is not a number"),
        ("1\t4\n2\t\n3\t", "table"),
        ("4\n5\nAverage\n4.5", "Delete it, and any number"),
        ("950\n1 250,5\n800", "one score or several"),
        ("Score\nabout 4.5\n3", "not a number"),
        ("4\n5\nSD\n0.7", "Delete it, and any number"),
        ("85,100.0, 90, 70", "thousands"),
        ("Latency\t1 250\t980", "one score or several"),
        ("4 inf", "not a number"),
        ("Rater 1 5 4 5", "not a number. Delete it"),
        ("950\n1 250\n800", "one score or several"),
        ("4/5", "not a number"),
        ("4,5", "one score or two"),
        ("1,5\n2,4\n3,5", "one score or two"),
        ("950\n1,200", "thousands"),
        ("950 1,000,000", "thousands"),
        ("1\t5\n2\t4", "table"),
        ("id;score\n1;5\n2;4", "table"),
        ("1 5\n2 4\n3 5", "table"),
        ("id,score\n1,4.5\n2,3.5", "table"),
        ("id,score\n1,4\n2,5\n3", "table"),
        ("1,4.5\n2,3.5", "table"),
        ("1,4,5\n2,3,5", "table"),
        ("1. 4\n2. 5", "table"),
        ("Ann\t4\nBob\t5\nCy\t3", "table"),
        ("item1 4\nitem2 5\n4", "“item1 4”, is not a number"),
        ("Scores: 1\n5\n5", "“Scores: 1”, is not a number"),
        ("[1] 4 5 4", "not a number"),
        ("[4][5][3]", "not a number"),
        ("[(1, 4), (2, 5)]", "not a number"),
        ("1e7", "limit"),
        ("1 " * (MAX_SCORES + 1), "5,001 scores, and the limit is 5,000"),
        ("1" * 10**6, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_scores(text)


@pytest.mark.parametrize(
    ("text", "scores", "said"),
    [
        ("Rater 1\n5\n4\n5\n4\n5", (5, 4, 5, 4, 5), "heading “Rater 1”"),
        ("Essay marks\r\n\r\nRun 2\r\n5\r\n4\r\n", (5, 4), "heading “Essay marks Run 2”"),
        ("N/A\n4\nnan\n3\n-", (4, 3), "3 marked as missing"),
        ("3,0833333", (3.0833333,), "decimal marks"),
        ("3,0833333\n4,25\n3,125", (3.0833333, 4.25, 3.125), "decimal marks"),
        ("Score\n1,250.50\n980.25", (1250.5, 980.25), "heading"),
        ("Score\n1\xa0250\n980", (1250, 980), "heading"),
        ('"Rater\n1"\n4\n5', (4, 5), "heading “Rater 1”"),
        ("Rater 1\t5\t4", (5, 4), "heading “Rater 1”"),
        ("Mark\n4,5\n3,5", (4.5, 3.5), "decimal marks"),
    ],
)
def test_a_spreadsheets_column(text, scores, said):
    assert read_scores(text).scores == scores
    assert said in " ".join(read_scores(text).steps_taken)


@pytest.mark.parametrize("text", ["4\n\n5\n \n3\n\n", "4,,5,,3,", "4;;;5;3", "4\t\t5\t\t3"])
def test_blanks_between_scores_are_counted(text):
    assert read_scores(text) == ((4, 5, 3), ("skipping 2 blanks",))


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("5 4\n3 5", (5, 4, 3, 5)),
        ("Rater 1\n5\nabsent\n4\nRater 2\n3", (5, 4, 3)),
        ("3,125\n4", (3.125, 4)),
        ("4,5\n4o\n3", (4.5, 3)),
        ("4,5", (4.5,)),
    ],
)
def test_the_offered_fix_works(text, scores):
    with pytest.raises(InputError) as refusal:
        read_scores(text)
    assert read_scores(refusal.value.mended).scores == scores


@given(
    st.lists(st.floats(-(10**6), 10**6).map(lambda x: round(x, 9)), min_size=1, max_size=30),
    st.sampled_from([" ", ", ", "\n", "\r\n", ";", "\t"]),
)
def test_any_list_comes_back_whole(scores, separator):
    assert list(read_scores(separator.join(map(repr, scores))).scores) == scores


@pytest.mark.parametrize(("text", "value"), [("5", 5), ("-2,5", -2.5), (" − 3", -3), (".5", 0.5)])
def test_an_end_of_the_scale(text, value):
    assert read_signed(text, "-9", "9") == value


@pytest.mark.parametrize("text", ["", "-", "--1", "1,000", "ten", "10"])
def test_a_bad_end_of_the_scale(text):
    with pytest.raises(InputError):
        read_signed(text, "-9", "9")
