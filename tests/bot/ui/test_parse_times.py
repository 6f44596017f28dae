from datetime import datetime

import pytest

from bot.ui.parse_terms import tidy
from bot.ui.parse_times import start_in

NOW = datetime.fromisoformat("2026-12-31T12:00+00:00").timestamp()  # a Thursday


@pytest.mark.parametrize(
    ("words", "utc"),
    [
        ("19:00", "2026-12-31T19:00"),
        ("9:00", "2027-01-01T09:00"),
        ("tonight at 8", "2026-12-31T20:00"),
        ("next thursday 8pm EST", "2027-01-08T01:00"),
        ("в эту пятницу в 8 вечера", "2027-01-01T20:00"),
        ("послезавтра в 20 часов", "2027-01-02T20:00"),
        ("завтра в 9 утра мск+2", "2027-01-01T04:00"),
        ("пт 20-00", "2027-01-01T20:00"),
        ("через полчаса", "2026-12-31T12:30"),
        ("19.30", "2026-12-31T19:30"),
        ("today 10:00", "2026-12-31T10:00"),
        ("Friday at 7 PM", "2027-01-01T19:00"),
        ("thu 11:00", "2027-01-07T11:00"),
        ("tomorrow 12am", "2027-01-01T00:00"),
        ("в пятницу в 19:00 по Москве", "2027-01-01T16:00"),
        ("завтра в 20.30 Ереван", "2027-01-01T16:30"),
        ("сб 18:00 мск", "2027-01-02T15:00"),
        ("8 января 19:00", "2027-01-08T19:00"),
        ("Fri, Jan 8th 7:15pm New York", "2027-01-09T00:15"),
        ("08.01 19.00", "2027-01-08T19:00"),
        ("8/1/2027 19:00 UTC+5:30", "2027-01-08T13:30"),
        ("2027-01-08 19:00 gmt-3", "2027-01-08T22:00"),
        ("2027-07-02 19:00 Europe/Berlin", "2027-07-02T17:00"),
        ("30.12 19:00", "2026-12-30T19:00"),
        ("in 30 min", "2026-12-31T12:30"),
        ("in an hour", "2026-12-31T13:00"),
        ("in 1h 30m", "2026-12-31T13:30"),
        ("через час", "2026-12-31T13:00"),
        ("через 2 дня", "2027-01-02T12:00"),
    ],
)
def test_a_start_is_read_as_people_write_it(words, utc):
    start, rest = start_in(tidy(f"10 min short {words} 5"), NOW, "UTC")
    assert start.at == datetime.fromisoformat(f"{utc}+00:00").timestamp()
    assert rest.replace(",", " ").replace("match", " ").split() == ["10", "min", "short", "5"]


@pytest.mark.parametrize("words", ["short 5", "3 days", "10 min", "6:15/6:15", "cube on"])
def test_terms_are_not_taken_for_a_start(words):
    assert start_in(words, NOW, "UTC") == (None, words)
