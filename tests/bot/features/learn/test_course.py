import re
from dataclasses import replace

import pytest

from bot.base.language import _, speaking
from bot.chat.buttons import width
from bot.chat.intents import Command
from bot.features.learn import course
from bot.features.learn.course_screens import learn_button
from bot.features.learn.lesson import BestPlay, Question
from bot.features.learn.lessons import CHAPTERS, COURSE, LESSONS, MAIN_CHAPTERS, PROGRESS, number_of
from bot.tables import picker
from bot.tables.dealer import turn_of
from bot.ui.game_choice import more_label
from bot.ui.guide import play_the_bot
from tests.fakes.club import ANN, BOB, GROUP, IVAN, private

BY_KEY = {lesson.key: lesson for lesson in LESSONS}


async def opened(club, words="", person=ANN):
    assert not await club.say(person, f"/learn {words}", private(person))
    return club.last


async def make(club, person, message, lesson, play):
    """Tap the move buttons that lead to a play."""
    turn = turn_of(lesson.game)

    def leads_there(label):
        draft = picker.drafted(lesson.game, message.buttons[label].rpartition(":")[2])
        return play.position in [whole.position for whole in turn.completions(draft)]

    while message.moves:
        assert not await club.tap(person, message, next(filter(leads_there, message.moves)))


async def answer(club, person, message, lesson, *, right):
    """Give an answer, and return the reason that it should get."""
    task = lesson.task
    if isinstance(task, Question):
        choice = next(choice for choice in task.choices if choice.right is right)
        assert not await club.tap(person, message, _(choice.label))
        return _(choice.reason)
    if right:
        await make(club, person, message, lesson, lesson.answer)
        return course._why_right(lesson, task)
    wrong = next(p for p in turn_of(lesson.game).plays if p.position != lesson.answer.position)
    wrong = lesson.read(task.tempting) if isinstance(task, BestPlay) else wrong
    await make(club, person, message, lesson, wrong)
    return course._why_wrong(lesson, task, wrong)


def check_on_a_phone(message, person):
    assert message.screen.scene, "Telegram cannot turn a picture back into text"
    for row in message.screen.buttons:
        assert all(width(button.label) <= 300 / len(row) for button in row)
    if person is IVAN:
        assert not re.search("[A-Za-z]", " ".join([message.text, *message.buttons]))


async def go_through(club, person, message, lessons):
    """Answer each lesson wrongly and then rightly, and return to the contents."""
    for lesson in lessons:
        assert _(lesson.teaching) in message.text
        check_on_a_phone(message, person)
        assert await answer(club, person, message, lesson, right=False) in message.text
        assert "❌" in message.text
        check_on_a_phone(message, person)
        await club.tap(person, message, _("Try again"))
        assert await answer(club, person, message, lesson, right=True) in message.text
        assert "✅" in message.text
        assert bool(message.screen.scene.arrows) == bool(lesson.play)
        check_on_a_phone(message, person)
        ends_a_chapter = any(lesson is chapter.lessons[-1] for chapter in CHAPTERS)
        assert (play_the_bot(lesson.rules.variant).label in message.buttons) == ends_a_chapter
        is_last = lesson is lessons[-1]
        assert (_("Next lesson") in message.buttons) != is_last
        await club.tap(person, message, _("Lessons") if is_last else _("Next lesson"))
    check_on_a_phone(message, person)
    await club.tap(person, message, _("All chapters"))


@pytest.mark.parametrize("person", [ANN, IVAN], ids=["en", "ru"])
async def test_the_whole_course_is_played_in_one_message_wrongly_and_then_rightly(club, person):
    with speaking(person.language):
        message = await opened(club, person=person)
        check_on_a_phone(message, person)
        await club.tap(person, message, _("Start learning"))
        await go_through(club, person, message, COURSE)
        assert message.text.count("✅") == len(MAIN_CHAPTERS)
        assert _("Continue") not in message.buttons
        for chapter in CHAPTERS[len(MAIN_CHAPTERS) :]:
            for label in (more_label(), _(chapter.title), str(number_of(chapter.lessons[0]))):
                await club.tap(person, message, label)
                check_on_a_phone(message, person)
            await go_through(club, person, message, chapter.lessons)
    assert len((await club.store.get(PROGRESS, person.id)).solved) == len(LESSONS)
    assert len(club.messages) == 1


async def test_the_further_games_stay_out_of_a_newcomers_way(club):
    before = (await opened(club)).screen
    assert "Fevga" not in club.last.text
    chapter = await opened(club, "февга")
    await club.tap(ANN, chapter, str(number_of(BY_KEY["first-checker"])))
    await club.tap(ANN, chapter, "1→3 10→15")
    assert "✅" in chapter.text
    assert (await opened(club)).screen == before


async def test_a_wrong_answer_is_told_what_was_wrong_with_that_very_play(club):
    message = await opened(club, "3")
    await club.tap(ANN, message, "1→6 10→14")
    assert "Point 14 stops a 1" in message.text
    message = await opened(club, number_of(BY_KEY["shots"]))
    await club.tap(ANN, message, "13→10 13→8")
    assert "no shots instead of 17" in message.text


def test_no_reason_is_made_up_where_the_coach_has_none():
    position = "8:1,6:4,5:4,4:3,3:3/2:1,1:1"
    lesson = replace(BY_KEY["save"], position=position, roll="4-3", play="17/21 22/off")
    assert "no single reason" in course._why_wrong(lesson, lesson.task, lesson.read("17/20 21/off"))


async def test_a_play_of_several_taps_can_be_taken_back(club):
    message = await opened(club, number_of(BY_KEY["doubles-rule"]))
    start = message.screen
    await club.tap(ANN, message, "1→6")
    assert [die.used for die in message.screen.scene.dice] == [True, False, False, False]
    await club.tap(ANN, message, "Back")
    assert message.screen == start


@pytest.mark.parametrize(("number", "wrong", "right"), [(1, "1→9", "4→12"), (8, "4", "2")])
async def test_being_shown_the_answer_earns_no_tick(club, number, wrong, right):
    message = await opened(club, number)
    for label in (wrong, "Show me"):
        await club.tap(ANN, message, label)
    assert f"The answer: {right}" in message.text
    assert await club.store.get(PROGRESS, ANN.id) is None
    for label in ("Try it myself", right, "Lessons"):
        await club.tap(ANN, message, label)
    assert f"✅ {number}." in message.text
    assert message.text.count("✅") == 1


async def test_progress_is_personal_and_continues_from_the_latest_lesson_solved(club):
    for _time in range(2):
        await club.tap(ANN, await opened(club, "3"), "10→19")
    assert (await club.store.get(PROGRESS, ANN.id)).solved == ("closed-points",)
    assert "0/8" in (await opened(club, person=BOB)).text
    contents = await opened(club)
    assert "1/8" in contents.text
    await club.tap(ANN, contents, "Continue")
    assert "Lesson 4." in contents.text


async def test_after_the_last_lesson_the_course_continues_with_those_skipped(club):
    await club.tap(ANN, await opened(club, len(COURSE)), "23→off 24→off")
    assert "Next is lesson 1:" in (await opened(club)).text


async def test_the_end_of_a_chapter_starts_a_game_of_its_kind_with_the_bot(club):
    message = await opened(club, number_of(BY_KEY["taking"]))
    for label in ("Take the cube", "Play the bot: backgammon"):
        await club.tap(ANN, message, label)
    assert club.last is not message
    assert club.last.screen.scene.variant == "short"


@pytest.mark.parametrize("words", ["7", " 7 ", "#7", "Lesson 7", "УРОК №7", "07."])
async def test_a_lesson_is_opened_by_its_number(club, words):
    assert "Lesson 7." in (await opened(club, words)).text


@pytest.mark.parametrize("words", ["0", "999", "-1", "²", "fences", "chapter 10", "1:show"])
async def test_other_words_are_told_the_numbers(club, words):
    assert f"1 to {len(LESSONS)}" in await club.say(ANN, f"/learn {words}", private(ANN))


@pytest.mark.parametrize("words", ["1:zz-", "1:y", "1:ytyv-", "1:vqqnni-", "1:7", "2:3", "11:yt-"])
async def test_an_altered_button_is_refused(club, words):
    message = await opened(club)
    assert "no longer works" in await club.press(ANN, message, learn_button("", words).data)
    assert await club.store.get(PROGRESS, ANN.id) is None


async def test_in_a_group_a_lesson_is_whispered_or_else_moved_to_a_private_chat(club):
    whispered = await club.handle(Command("1", GROUP, ANN, "learn", "1"))
    assert whispered.private
    assert whispered.screen.scene
    club.private_replies = False
    await club.say(ANN, "/learn 1")
    assert club.last.buttons == {"Open the lessons": club.link("learn")}


async def test_the_picture_shows_a_run_only_once_the_question_on_it_is_answered(club):
    lesson = await opened(club, number_of(BY_KEY["running-double"]))
    assert lesson.screen.scene.run is None
    await club.tap(ANN, lesson, "12")
    assert lesson.screen.scene.run.later == (5, 6)


@pytest.mark.parametrize("person", [ANN, IVAN], ids=["en", "ru"])
async def test_the_contents_are_short_enough_for_a_phone_and_lead_to_each_chapter(club, person):
    contents = await opened(club, person=person)
    assert len(contents.text.splitlines()) <= 7
    assert len(contents.screen.buttons) == 2
    await club.tap(person, contents, "4")
    with speaking(person.language):
        assert contents.text.startswith(f"🎓 {_(CHAPTERS[3].title)}")
