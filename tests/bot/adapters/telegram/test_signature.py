"""Who Telegram says has opened the Mini App."""

import json
from dataclasses import astuple

import pytest

from bot.adapters.passes import BadSignature, Expired
from bot.adapters.telegram import Telegram
from bot.app.features import MENU
from bot.base.time import HOUR
from tests.fakes.telegram.host import settings


@pytest.fixture
def signed_in(api, store):
    yield Telegram(settings(api), store, MENU).signed_in
    assert api.calls == []


def test_the_signed_user_and_link_are_read(signed_in, ann):
    ann.json |= {"first_name": "Аня & <b>", "last_name": "a=b+c%20", "language_code": "ru"}
    person, table = signed_in(ann.init_data("0123abcd4567"))
    assert astuple(person) == (f"telegram:{ann.id}", "Аня & <b> a=b+c%20", "ann", False, "ru")
    assert table == "0123abcd4567"
    assert signed_in(ann.init_data())[1] == ""


def test_a_field_that_we_do_not_read_may_be_anything(signed_in, ann):
    ann.json["photo_url"] = {"new": "shape"}
    odd = ann.init_data(chat='{"id":"none"}', receiver="{broken}", can_send_after="soon", new="1")
    assert signed_in(odd)[0].name == "Ann"


def test_a_signature_lasts_an_hour(signed_in, ann, clock):
    clock.stopped_at = 1_800_000_000
    data = ann.init_data(now=clock())
    clock.skip(HOUR)
    assert signed_in(data)[0].name == "Ann"
    clock.skip(1)
    with pytest.raises(Expired):
        signed_in(data)


SPOILT = {
    "empty": lambda ann: "",
    "no query": lambda ann: "hello",
    "no hash": lambda ann: ann.init_data().partition("&hash=")[0],
    "hash not ASCII": lambda ann: ann.init_data()[:-1] + "я",
    "half a character": lambda ann: ann.init_data() + "&x=\ud800",
    "another user": lambda ann: ann.init_data().replace(f"%3A{ann.id}%2C", "%3A999%2C"),
    "another table": lambda ann: ann.init_data("aaaa").replace("=aaaa", "=bbbb"),
    "a table added": lambda ann: ann.init_data() + "&start_param=bbbb",
    "another bot": lambda ann: ann.init_data(token="7001:another"),
    "old and altered": lambda ann: ann.init_data(age=2 * HOUR).replace("Ann", "Bob"),
    "no user": lambda ann: ann.init_data(user=None),
    "user with no id": lambda ann: ann.init_data(user=json.dumps({"first_name": "Ann"})),
    "no date": lambda ann: ann.init_data(auth_date=None),
}


@pytest.mark.parametrize("spoilt", SPOILT.values(), ids=SPOILT)
def test_anything_else_is_refused(signed_in, ann, spoilt):
    with pytest.raises(BadSignature):
        signed_in(spoilt(ann))


def test_an_unsigned_blank_field_hides_nothing(signed_in, ann):
    assert signed_in(ann.init_data("aaaa") + "&start_param=")[1] == "aaaa"
