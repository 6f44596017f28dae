import re
from dataclasses import replace

import pytest

from bot.base.language import catalogue, speaking
from bot.base.time import DAY, HOUR
from bot.chat.buttons import width
from bot.chat.intents import Person
from bot.chat.text import Code, Link
from bot.engine.levels import Level
from bot.rooms.profiles import Profile
from bot.rooms.terms import Terms
from bot.ui.labels import duration, points, short_name
from bot.ui.parse_terms import amended, bot_words
from core import SHORT, Seat
from tests.fakes.club import ANN, BOB, GROUP, IVAN, plain, private
from tests.fakes.events import Evening, bears_off, pairing_of

# As long as a name can be.
OLGA = Person("club:Olga", "Ольга" + "ж" * 59, language="ru")
PETR = Person("club:Petr", "Пётр" + "щ" * 60, language="ru-RU")
OPENING = SHORT.setups["standard"]
NOT_ENGLISH = re.compile(r"/[a-z]+|\.mat|Nardy|Telegram|Discord|PR|XGID|GNU ID")


async def test_a_private_chat_follows_its_user(club):
    await club.say(IVAN, "/start", private(IVAN))
    assert "Играть с ботом: длинные нарды" in club.last.buttons
    await club.say(replace(IVAN, language="en"), "/start", private(IVAN))
    assert "Play the bot: long nardy" in club.last.buttons


async def test_a_language_chosen_in_private_outlasts_the_app_s(club):
    await club.say(ANN, "/settings русский", private(ANN))
    await club.say(replace(ANN, language="en"), "/help", private(ANN))
    assert club.last.text.startswith("За доской")


async def test_a_group_follows_its_setting_whoever_speaks(club):
    board = await club.start(guest=IVAN)
    await club.say(IVAN, "/help")
    assert club.last.text.startswith("At the board")
    assert "admins" in await club.say(IVAN, "/settings русский")

    await club.say(ANN, "/settings")
    await club.tap(ANN, club.last, "🌐 English ⇄")
    assert "🌐 Русский ⇄" in club.last.buttons
    assert "Длинные нарды" in board.text
    assert "не ваша партия" in await club.tap(BOB, board, board.moves[0])


async def test_each_player_of_an_invitation_reads_their_own_language(club):
    await club.say(IVAN, "/play", private(IVAN))
    code = re.search(r"/join (\S+)", club.last.text)[1]
    await club.say(ANN, f"/join {code}", private(ANN))
    await club.tap(ANN, club.last, "Accept")
    boards = {m.chat: m.text for m in club.messages.values() if m.screen.scene}
    assert "Длинные нарды" in boards[private(IVAN)]
    assert "Long nardy" in boards[private(ANN)]


@pytest.mark.parametrize(
    ("n", "words"),
    [
        (1, "очко день час"),
        (2, "очка дня часа"),
        (5, "очков дней часов"),
        (11, "очков дней часов"),
        (21, "очко день час"),
    ],
)
def test_plurals(n, words):
    with speaking("ru"):
        said = [points(n), duration(n * DAY), duration(n * HOUR)]
    assert said == [f"{n} {word}" for word in words.split()]


@pytest.mark.parametrize(
    ("russian", "english"),
    [
        ("короткие 5", "short 5"),
        ("КОРОТКИЕ нарды до 7 очков без куба", "short 7 nocube"),
        ("матч в длинные до 3, с кубом, по турнирным правилам", "long 3 cube tournament"),
        ("5 минут на ход", "5min"),
        ("10мин", "10min"),
        ("короткие 1 день", "short 1day"),
        ("3 дня", "3days"),
        ("блиц с подсказками", "live hints"),
        ("без  часов, заказные зары", "noclock named"),
        ("нэкгаммон тёмная", "nack night"),
        ("стопкой темная", "stack night"),
    ],
)
def test_terms_are_typed_as_they_are_said(russian, english):
    assert amended(Terms(), russian) == amended(Terms(), english) != Terms()


@pytest.mark.parametrize(
    ("words", "level", "coach"),
    [
        ("разрядник с тренером", Level.CLUB, True),
        ("уровень 5 без тренера", Level.MASTER, False),
        ("Лёгкий тренер", Level.BEGINNER, True),
    ],
)
def test_levels_have_russian_names(words, level, coach):
    profile, rest = bot_words(Profile(coach=not coach), words)
    assert (profile.level, profile.coach, rest) == (level, coach, "")


@pytest.mark.parametrize("context", ["typed", "command"])
def test_no_spelling_has_two_meanings(context):
    typed = [message.string for message in catalogue("ru") if message.context == context]
    spellings = ", ".join(typed).split(", ")
    assert len(set(spellings)) == len(spellings) > len(typed)


async def test_the_russian_words_offered_after_a_typo_all_work(club):
    await club.say(IVAN, "/bot коротике")
    typo, *lists = (span.text for span in club.last.screen.caption if isinstance(span, Code))
    assert typo == "коротике"
    offered = [word for word in ", ".join(lists).split(", ") if re.search("[а-я]", word)]
    assert {"короткие", "без куба", "разрядник", "5мин", "3дня"} <= set(offered)
    for word in offered:
        amended(Terms(), bot_words(Profile(), word)[1])


async def start(club, words="", host=OLGA, guest=PETR):
    await club.say(host, f"/play {words}")
    board = club.last
    await club.tap(guest, board, "Принять")
    return board


async def test_moves_are_typed_and_shown_with_russian_words(club):
    board = await start(club, "короткие", host=IVAN)
    await club.arrange(board, "bar:1,13:14/6:15", "3-1")
    assert any(label.startswith("бар→") for label in board.moves)
    assert "с бара" in await club.say(IVAN, "/move 13-10 13-12")
    assert not await club.say(IVAN, "/move Бар-22 13-12")
    assert "3-1: бар→22 13→12" in board.text

    await club.arrange(board, "6:5,3:5,1:5/6:15", "3-1")
    assert not await club.say(IVAN, "3-выход 1-выброс", reply_to=board)
    assert "3-1: 3→выход 1→выход" in board.text


@pytest.fixture
def sweep(club, monkeypatch):
    """`sweep("…")` checks all that was shown, which must include those words."""
    screens, toasts = [], []
    deliver, send = club._deliver, club.send

    def delivering(screen):
        screens.append(screen)
        deliver(screen)

    async def sending(*args):
        toasts.append(await send(*args))
        return toasts[-1]

    monkeypatch.setattr(club, "_deliver", delivering)
    monkeypatch.setattr(club, "send", sending)

    def sweep(*expected):
        texts = [*toasts, *(text for screen in screens for text in words_of(screen))]
        assert not [text for text in texts if re.search("[A-Za-z{<]", NOT_ENGLISH.sub("", text))]
        assert not [text for text in texts if re.search(r"\d\.\d", text)], "a decimal point"
        assert not [words for words in expected if words not in "\n".join(texts)]
        assert not {
            button.label
            for screen in screens
            for row in screen.buttons
            for button in row
            if (width(button.label) + 10) * len(row) > 300
        }

    return sweep


def words_of(screen):
    yield plain(span for span in screen.caption if not isinstance(span, Code | Link))
    yield from (button.label for row in screen.buttons for button in row)
    yield from (getattr(screen.scene, part, "") for part in ("banner", "subtitle"))


async def test_help_and_settings(club, sweep):
    club.admins.add(OLGA.id)
    for chat in (private(OLGA), GROUP):
        for command in ("/start", "/help", "/prefs сукно", "/level", "/games", "/settings"):
            await club.say(OLGA, command, chat)
    panel = club.last
    for label in ("Одна партия ▾", "25", "Свои правила ▾", "Традиционные ⇄", "‹ Назад"):
        await club.tap(OLGA, panel, label)
    for words in ("короткие стопкой 3 дня", "длинные заказные 6:5/6:5 без часов", "26", "61 мин"):
        await club.say(OLGA, f"/settings {words}")
    sweep("За доской", "✓ Сукно", "3. Разрядник", "турнирные правила", "своя позиция")


async def test_challenges_and_invitations(club, sweep):
    await club.say(OLGA, "/play короткие 5 блиц", named=PETR)
    card = club.last
    await club.tap(IVAN, card, "Принять")
    await club.tap(OLGA, card, "3 мин на ход ▾")
    await club.tap(PETR, card, f"Отклонить ({short_name(PETR.name)})")
    await club.say(OLGA, "/play")
    await club.tap(OLGA, club.last, f"Отменить ({short_name(OLGA.name)})")
    await club.say(OLGA, "/play", private(OLGA))
    code = re.search(r"/join (\S+)", club.last.text)[1]
    await club.say(OLGA, "/games", private(OLGA))
    await club.say(PETR, f"/join {code}", private(PETR))
    await club.tap(PETR, club.last, "Принять")
    await club.say(IVAN, f"/join {code}", private(IVAN))
    await club.say(PETR, "/games")
    sweep("не для вас", "Вызов отклонён", "приглашает", "уже использовано", "ещё 1 партия")


async def test_a_game_of_long_nardy_to_its_review(club, sweep):
    board = await start(club, "длинные 9:2,8:2,7:2/9:2,8:2,7:2")
    await club.say(OLGA, "/games")
    while "Реванш" not in board.buttons:
        await club.tap(board.screen.awaits, board, board.moves[-1])
    await club.tap(OLGA, board, "Разбор")
    review = club.last
    await club.tap(OLGA, review, next(iter(review.buttons)))
    for label in ("Ход из партии", "Цифры"):
        await club.tap(OLGA, review, label)
    await club.tap(OLGA, board, "Реванш")
    sweep("ходит", "выигрывает 1 очко", "Побеждает", "везение", "Ошибка 1", "Текущие партии")


async def test_a_drill(club, sweep):
    board = await start(club, "короткие 16:2,13:2,8:2/16:2,13:2,8:2")
    while "Реванш" not in board.buttons:
        await club.tap(board.screen.awaits, board, board.moves[-1])
    await club.tap(OLGA, board, "Разбор")
    for person in (OLGA, PETR):
        await club.say(person, "/drill", private(person))
        if "Решать" in (message := club.last).buttons:
            for label in ("Решать", "Показать ответ", "Цифры"):
                await club.tap(person, message, label)
    sweep("Работа над ошибками", "Найдите лучший ход", "Поражение")


async def test_named_dice_a_confirmed_move_and_a_clock_that_runs_out(club, sweep, later):
    board = await start(club, "заказные 1 мин")
    await club.say(board.screen.awaits, "/prefs confirm")
    await club.tap(board.screen.awaits, board, "2-1")
    await club.arrange(board, "24:14,20:1/24:15", "2-1")
    await club.say(OLGA, "/prefs confirm")
    await club.tap(OLGA, board, board.moves[0])
    await later(minutes=2)
    sweep("закажите бросок", "Подтверждаете?", "просрочка времени, 4 очка", "По времени")


async def test_a_match_of_backgammon_with_the_cube_and_resignations(club, sweep, later):
    board = await start(club, "короткие 7 блиц")
    await club.arrange(board, OPENING)
    await club.tap(OLGA, board, "Удвоить до 2")
    await club.tap(PETR, board, "Принять")
    await club.arrange(board, OPENING, turn=Seat.BLACK)
    await club.tap(PETR, board, "Удвоить до 4")
    await club.tap(OLGA, board, "Пас")
    await club.tap(OLGA, board, "Да, пас")
    await club.say(OLGA, "/resign")
    await club.tap(OLGA, club.last, "Предложить 1 очко")
    await club.tap(PETR, board, f"Играть дальше ({short_name(PETR.name)})")
    await club.say(OLGA, "/resign")
    await club.tap(OLGA, club.last, "Сдаться и отдать 3 очка")
    await later(minutes=2.5)
    await club.say(PETR, "/resign")
    await club.tap(PETR, club.last, "Сдать весь матч")
    sweep("пас на удвоение, 2 очка", "хочет сдать партию", "кокс, 3 очка", "Матч сдан", "рейтинг")


async def test_a_hint_and_the_coach(club, sweep):
    await club.say(OLGA, "/bot короткие новичок с тренером", private(OLGA))
    board = club.last
    await club.arrange(board, OPENING, "3-1")
    await club.say(OLGA, "/move 6-2", private(OLGA))
    await club.tap(OLGA, board, "Вернуть ход")
    await club.tap(OLGA, board, "Подсказка")
    await club.tap(OLGA, board, "Показать №2")
    await club.say(OLGA, "/bot короткие 5", GROUP)
    match = club.last
    await club.arrange(match, OPENING)
    await club.tap(OLGA, match, "Подсказка")
    sweep(
        "Лучше не удваивать",
        "Сильнее: 8→5 6→5",
        "Почему №1: ход",
        "с подсказками · с возвратом ходов",
    )


async def test_a_tournament_from_its_card_to_its_champion(club, sweep, later, monkeypatch):
    monkeypatch.setattr("bot.features.tournament.entering.JOINS_GATHER_FOR", 0)
    club.admins.add(OLGA.id)
    players = [OLGA, PETR, IVAN, Person("club:Vera", "Вера", language="ru")]
    await club.say(OLGA, "/timezone Москва")
    evening = await Evening.announce(club, "две жизни завтра в 19:00", players, OLGA)
    for panel in (
        "format",
        "when",
        "manage",
        "remove=0",
        "cancel",
        "clock",
        "rules",
        " roundrobin",
    ):
        await evening.press(OLGA, f"set {panel}")
    await club.say(OLGA, "/турнир 2 жизни через 30 минут")
    await later(minutes=16)
    await club.tap(OLGA, evening.notice(OLGA), "Я на месте")
    await club.say(OLGA, "/турнир сейчас")
    await evening.tap(OLGA, "Начать")
    came, _away = (pairs := await evening.pairs())[0]
    await evening.ready(came, *pairs[1])
    await evening.card()
    await later(minutes=3, seconds=10)
    await evening.card()
    await evening.press(came, "leave")
    await club.say(OLGA, "/турнир через неделю")
    await evening.play_out()
    for command in ("/турнир прошлые", "/weekly", "/daily", "/stats", "/help all"):
        await club.say(OLGA, command)
    await club.tap(OLGA, await evening.card(), "Результаты")
    sweep("Идёт перекличка", "19:00 (Москва)", "тех. победа", "Чемпион", "Рывок недели")


async def test_the_lobby(club, sweep):
    for person in (OLGA, PETR):
        await club.say(person, "/find короткие", private(person))
    for person in (OLGA, PETR):
        await club.tap(person, pairing_of(club, person), "Играю")
    await bears_off(club, OLGA, PETR)
    await club.say(OLGA, "/top", private(OLGA))
    await club.tap(OLGA, club.last, "Показать меня")
    sweep("Ищу соперника", "Больше нас не сводить", "Ваш рейтинг")
