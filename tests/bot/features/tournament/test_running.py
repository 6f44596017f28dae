import asyncio
import random
from collections import Counter

import pytest

from bot.chat.intents import Membership, Press
from bot.chat.platform import ChatForbidden, Outage
from bot.chat.text import Code
from bot.features.club.careers import tag
from bot.features.tournament.event import EVENT, Event, Phase, Status
from bot.store.records import fingerprint
from bot.store.transaction import RecordReader
from bot.tables.pairing import PAIRING
from core.dice import seed_hash
from tests.bot.features.account.test_forgetting import HIS, ZED, everything, forgotten
from tests.fakes.club import ANN, BOB, EVE, GROUP, IVAN, private
from tests.fakes.events import FOUR, Evening, bears_off, people

DAN = FOUR[3]


async def test_a_knock_out_ends_with_a_champion_a_title_and_ratings(club):
    evening = await Evening.begin(club)
    await evening.play_out()
    card, last = [each for each in club.messages.values() if each.chat == GROUP]
    assert last.text.startswith("🏆 Champion: Ann\n🥈")
    assert last.pinged == [ANN]
    assert card.screen.scene.champion.name == "Ann"
    assert card.text.count("✅") == 3
    assert "You have won it" in evening.notice(ANN).text
    await club.say(ANN, "/stats")
    assert "1 title" in club.last.text
    await club.say(BOB, "/stats")
    assert "title" not in club.last.text
    await club.say(ANN, "/top")
    assert "Ann · 1520? · won 2, lost 0" in club.last.text

    await club.say(IVAN, "/tournament past")
    assert "🏆 Ann" in club.last.text
    await club.tap(IVAN, club.last, "1")
    assert club.last.text == card.text
    await club.tap(IVAN, club.last, "All results")
    assert "1. Ann · 2–0" in club.last.text


async def test_the_hash_comes_first_and_the_last_ready_salts_the_dice(club):
    evening = await Evening.begin(club)
    one, other = (await evening.pairs())[0]
    pairing = evening.pairing(other)
    [promised] = [span.text for span in pairing.screen.caption if isinstance(span, Code)]
    assert "no longer open" in await club.tap(people(5)[4], pairing, "Ready")
    await evening.ready(one)
    await club.send(Press("the-salt", pairing.chat, other, data := pairing.buttons["Ready"]))
    await club.send(Press("again", pairing.chat, other, data))
    table = await club.table_of(one)
    assert table.salt == fingerprint("the-salt", 16)
    assert seed_hash(table.seed).startswith(promised)


async def test_the_group_can_look_at_a_match_under_way(club):
    evening = await Evening.begin(club)
    one, other = (await evening.pairs())[0]
    await evening.ready(one, other)
    card = await evening.card()
    await club.tap(ANN, card, "More ▾")  # The organiser's panel hides nothing from the others.
    await club.tap(IVAN, card, label := f"👁 {one.name} – {other.name}")
    assert " to play " in club.last.text
    data = card.buttons[label]
    await bears_off(club, one, other)
    assert label not in (await evening.card()).buttons
    await club.press(EVE, card, data)
    assert f"{one.name} wins" in club.last.text


async def test_a_no_show_loses_by_an_unrated_walkover(club, later):
    evening = await Evening.begin(club)
    (came, away), both_away = await evening.pairs()
    await evening.ready(came)
    await later(minutes=2, seconds=50)
    assert evening.pairing(away)
    await later(seconds=20)
    assert not any(map(evening.pairing, (away, *both_away)))
    assert club.last_in(GROUP).text.startswith(f"🏆 Champion: {came.name}\n\n")  # and no podium
    assert "walkover" in (text := (await evening.card()).text)
    assert "neither came" in text
    await club.say(ANN, "/top")
    assert "Nobody is on it yet" in club.last.text
    assert "walkovers alone earn no title" in evening.notice(came).text
    await club.say(came, "/stats")
    assert "title" not in club.last.text


async def test_a_rematch_waits_for_the_end_of_the_event(club):
    evening = await Evening.begin(club)
    one, other = (await evening.pairs())[0]
    await evening.beats(one, other)
    [board] = [m for m in club.messages.values() if m.chat == private(other) and m.is_a_result]
    assert "until the tournament is over" in await club.tap(other, board, "Rematch")
    await evening.play_out()
    assert not await club.tap(other, board, "Rematch")


async def test_a_match_reads_no_other_pairing_and_its_result_wakes_no_job(club, monkeypatch):
    evening = await Evening.begin(club)
    pair, (_own, another) = (await evening.pairs())[0], (await evening.event()).undecided
    reads, fetch = [], RecordReader.fetch

    async def recording(reader, keys):
        reads.append(keys)
        await fetch(reader, keys)

    monkeypatch.setattr(RecordReader, "fetch", recording)
    await evening.ready(*pair)
    assert not any(PAIRING.key(another.table) in keys for keys in reads)
    reads.clear()
    await bears_off(club, *pair)
    assert reads.count([EVENT.key(evening.id)]) == 1


async def test_if_nobody_comes_there_is_no_champion(club, later):
    evening = await Evening.begin(club, "2 lives", FOUR[:3])
    for _round in range(3):
        await later(minutes=4)
    assert "no champion" in club.last_in(GROUP).text
    assert not any("Place" in evening.notice(person).text for person in FOUR[:3])


async def test_a_champion_whom_the_group_could_not_be_told_of_is_named_later(club, monkeypatch):
    evening = await Evening.begin(club)
    post = club.post

    async def muted(chat, screen):
        if chat == GROUP:
            raise ChatForbidden
        return await post(chat, screen)

    monkeypatch.setattr(club, "post", muted)
    await evening.play_out()
    monkeypatch.setattr(club, "post", post)
    await club.say(ANN, "/start")
    assert club.last.text.startswith("🏆 Champion: Ann")


async def test_only_the_one_whose_turn_it_was_is_blamed_for_an_unplayed_match(club, later):
    evening = await Evening.begin(club, players=FOUR[:3])
    [pair] = await evening.pairs()
    await evening.ready(*pair)
    table = await club.table_of(pair[0])
    await later(minutes=4)
    waited, idle = table.person(table.game.actor.other), table.person(table.game.actor)
    assert f"✅ {waited.name} beat {idle.name} by walkover" in (await evening.card()).text
    assert evening.pairing(waited)
    assert evening.notice(idle).text.endswith("You are out of this tournament.")


async def test_our_downtime_forfeits_nobody(club, later):
    evening = await Evening.begin(club)
    await later(minutes=1)
    await later(down=True, hours=5)
    await later(minutes=1)
    assert all(map(evening.pairing, FOUR))
    await later(minutes=2)
    assert (await evening.event()).phase is Phase.FINISHED


async def test_the_time_to_be_ready_starts_when_the_pairing_arrives(club, later):
    evening = await Evening.announce(club, players=FOUR)
    settle, club.settle, club.failure = club.settle, lambda: asyncio.sleep(0), Outage()
    await evening.press(ANN, "start")
    await club.refused.wait()
    await later(minutes=10, settle=False)
    club.settle, club.failure = settle, None
    await later(minutes=1)
    await later(minutes=2)
    assert all(map(evening.pairing, FOUR))


async def test_a_player_who_blocks_us_is_a_no_show(club, later, monkeypatch):
    evening = await Evening.announce(club, players=FOUR)
    post = club.post

    async def blocked(chat, screen):
        if chat == private(DAN):
            raise ChatForbidden
        return await post(chat, screen)

    monkeypatch.setattr(club, "post", blocked)
    await evening.press(ANN, "start")
    await evening.ready(ANN, BOB, EVE)
    await later(minutes=3, seconds=10)
    assert "beat Dan by walkover" in (await evening.card()).text


async def test_a_no_show_costs_one_life_even_if_it_closes_the_round(club, later):
    evening = await Evening.begin(club, "2 lives")
    (came, away), others = await evening.pairs()
    await evening.ready(came)
    await evening.beats(*others)
    await later(minutes=3, seconds=10)
    assert {away, others[1]} in map(set, await evening.pairs())


async def test_someone_who_withdrew_with_lives_left_can_come_back(club):
    evening = await Evening.begin(club, "2 lives")
    (_stays, leaves), others = await evening.pairs()
    await evening.withdraw(leaves)
    await club.tap(leaves, evening.notice(leaves), "I'm back")
    await evening.beats(*others)
    assert {leaves, others[1]} in map(set, await evening.pairs())


async def test_late_entry_costs_a_life_a_round_and_closes_as_stated(club):
    evening = await Evening.begin(club, "2 lives")
    assert "open until round 2 begins" in (await evening.card()).text
    await evening.tap(IVAN, "Join")
    await evening.play_round()
    [row] = [row for row in (await evening.card()).screen.scene.rows if row.player.name == "Иван"]
    assert (row.marks[0], row.figure) == ("late", 1)
    assert "closed when round 2 began" in await evening.press(people(5)[4], "join")


async def test_a_knock_out_takes_no_late_entry_and_no_change(club):
    evening = await Evening.begin(club)
    assert "no late entries" in await evening.press(IVAN, "join")
    assert "can no longer change" in await evening.press(ANN, "set  short")


async def test_withdrawing_loses_the_match_under_way(club):
    evening = await Evening.begin(club)
    one, other = (await evening.pairs())[0]
    pairing = evening.pairing(one)
    data = pairing.buttons["Withdraw"]
    await evening.ready(one, other)
    table = await club.table_of(one)
    await club.press(one, pairing, data)
    await club.tap(one, club.last, "Yes, withdraw")
    assert f"✅ {other.name} beat {one.name}" in (await evening.card()).text
    boards = [each for each in club.messages.values() if each.screen.table == table.id]
    assert [f"{other.name} wins" in board.text for board in boards] == [True, True]


async def test_removing_a_player_leaves_their_match_an_ordinary_game(club):
    evening = await Evening.begin(club)
    one, other = next(pair for pair in await evening.pairs() if ANN not in pair)
    await evening.ready(one, other)
    await club.say(ANN, "/tournament remove", named=one)
    await evening.tap(ANN, f"Yes, remove {one.name}")
    assert "has removed you" in evening.notice(one).text
    assert "out of this tournament" in await evening.press(one, "join")
    assert (await bears_off(club, one, other)).players[0].rating
    await evening.play_round()
    assert evening.pairing(other)


@pytest.mark.parametrize("announced", [True, False])
async def test_leaving_the_group_is_a_withdrawal(club, announced):
    evening = await Evening.begin(club)
    one, other = (await evening.pairs())[0]
    if announced:
        await club.send(Membership(GROUP, one, present=False))
    else:
        club.members[one.id] = False
        assert "left that group" in await club.tap(one, evening.pairing(one), "Ready")
    assert not evening.pairing(other)
    assert f"✅ {other.name} beat {one.name} by walkover" in (await evening.card()).text


async def test_cancelling_calls_off_pairings_and_lets_matches_finish(club):
    evening = await Evening.begin(club)
    playing, waiting = await evening.pairs()
    await evening.ready(*playing)
    await club.say(ANN, "/tournament cancel")
    await evening.tap(ANN, "Yes, cancel it")
    assert not any(map(evening.pairing, waiting))
    assert (await bears_off(club, *playing)).players[0].rating
    assert "cancelled" in (card := await evening.card()).text
    assert "⏳" not in card.text


@pytest.mark.parametrize("when", ["joined", "paired", "playing", "champion"])
async def test_being_forgotten_leaves_no_trace_and_stalls_nothing(club, redis_url, when):
    await club.say(ZED, "/start", HIS)
    evening = await Evening.announce(club, "knockout", (ZED, ANN, BOB, EVE), organiser=ZED)
    if when != "joined":
        await evening.press(ZED, "start")
    if when == "playing":
        await evening.ready(*next(pair for pair in await evening.pairs() if ZED in pair))
    if when == "champion":
        await evening.play_out(lambda person: person != ZED)
    await forgotten(club, ZED, HIS)
    traces = (b"Zebulon", b"zebby", b"4815162342", tag(ZED).encode())
    assert not [item for item in everything(redis_url) if any(trace in item for trace in traces)]
    if when == "joined":
        await evening.press(ANN, "start")
    await evening.play_out()
    assert f"Champion: {'?' if when == 'champion' else 'Ann'}" in (await evening.card()).text


async def test_a_slow_league_opens_its_next_round_while_a_match_goes_on(club, later):
    evening = await Evening.begin(club, "league 3days")
    first, second = await evening.pairs()
    await evening.ready(*first)
    await later(hours=47)
    await evening.ready(*second)
    await later(hours=2)
    assert len(await evening.pairs()) == 4
    await bears_off(club, *first)
    assert f"✅ {first[0].name} 1–0 {first[1].name}" in (await evening.card()).text


async def test_a_pairing_that_has_scrolled_away_can_be_fetched(club):
    evening = await Evening.begin(club)
    old = evening.pairing(BOB)
    await club.say(BOB, "/tournament", private(BOB))
    assert club.last is evening.pairing(BOB) is not old


async def test_everybody_can_press_at_once(club):
    crowd = people(16)
    evening = await Evening.announce(club)
    await asyncio.gather(*(evening.press(person, "join") for person in crowd))
    await evening.press(ANN, "start")
    await asyncio.gather(*map(evening.ready, crowd))
    await asyncio.gather(*(bears_off(club, *pair) for pair in await evening.pairs()))
    assert len(await evening.pairs()) == 4


@pytest.mark.parametrize(
    ("words", "lives", "size"),
    [
        ("knockout", 1, 13),
        ("2 lives", 2, 7),
        ("3 lives", 3, 4),
        ("roundrobin", 0, 5),
        ("league", 0, 4),
    ],
)
async def test_a_seeded_event_with_no_shows_and_leavers_ends_rightly(
    club, later, words, lives, size
):
    chance, players = random.Random(words), people(size)
    evening = await Evening.begin(club, words, players)
    wins, losses = Counter(), Counter()
    while (event := await evening.event()).is_live:
        stalled = False
        for pair in await evening.pairs():
            winner, loser = chance.sample(sorted(pair, key=lambda each: each.name), 2)
            wins[winner], losses[loser] = wins[winner] + 1, losses[loser] + 1
            if (fate := chance.random()) < 0.15:
                await evening.ready(winner)
                stalled = True
            elif fate < 0.25:
                await evening.withdraw(loser)
            else:
                await evening.beats(winner, loser)
        if stalled:
            await later(seconds=event.ready_within + 10)
    stayed = [each.person for each in event.entrants if each.status is Status.IN]
    name = club.last_in(GROUP).text.partition("\n")[0].removeprefix("🏆 Champion: ")
    [champion] = [person for person in stayed if person.name == name]
    if lives:
        assert [person for person in stayed if losses[person] < lives] == [champion]
    else:
        assert losses[champion] == min(losses[person] for person in stayed)


async def test_nobody_withdraws_by_answering_anothers_question(club):
    evening = await Evening.begin(club)
    await club.say(BOB, "/tournament Withdraw")
    assert "someone else" in await club.tap(EVE, club.last, "Yes, withdraw")
    assert evening.pairing(EVE)


async def test_an_event_that_empties_before_its_first_round_ends(club, monkeypatch):
    evening = await Evening.announce(club, players=FOUR[:3])
    monkeypatch.setattr(Event, "next_round_at", None)
    await evening.press(ANN, "start")
    for person in (BOB, EVE):
        await club.send(Membership(GROUP, person, present=False))
    assert "no champion" in club.last_in(GROUP).text


@pytest.mark.parametrize(("private_replies", "shown"), [(False, 7), (True, 20)])
async def test_an_onlooker_cannot_use_up_a_groups_messages(club, clock, private_replies, shown):
    evening = await Evening.begin(club)
    card, onlooker = await evening.card(), people(5)[4]
    clock.skip(60 - clock() % 60)  # The count begins anew with each minute.
    club.private_replies, before = private_replies, len(club.messages)
    toasts = [await club.tap(onlooker, card, "All results") for _ in range(20)]
    assert len(club.messages) - before == shown
    assert sum("a minute" in toast for toast in toasts) == 20 - shown
    await club.tap(IVAN, card, "All results")
    assert len(club.messages) - before == shown + 1
