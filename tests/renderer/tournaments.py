"""Tournaments of any size to draw."""

from itertools import cycle
from random import Random

from renderer.events import Bracket, Competitor, Mark, Standings, StandingsRow, Tie

NAMES = (
    "Ann", "Александр", "Bob", "Константин Преображенский", "محمد علي", "Гаянэ", "Թորոս",
    "Maximilian Featherstonehaugh", "Юля", "Tigran P.", "Дмитрий Ж.",
)  # fmt: skip
LEGEND = tuple((mark, mark.value) for mark in Mark if mark is not Mark.NONE)


def players(count):
    return tuple(map(Competitor, range(1, count + 1), cycle(NAMES)))


def knockout(count, paired=None, mishaps=0.0, seed=1):
    """A knock-out drawn afresh each round: all of it, or with round `paired` in play.

    `mishaps` is the chance that nobody comes to a tie, and also that its winner withdraws.
    """
    random, left, rounds = Random(seed), list(players(count)), []
    while len(left) > 1 and len(rounds) != paired:
        random.shuffle(left)
        playing = len(rounds) + 1 == paired
        pairs = (tuple(left[at : at + 2]) for at in range(0, len(left), 2))
        rounds.append(tuple(_tie(random, pair, playing, mishaps) for pair in pairs))
        winners = {tie.winner for tie in rounds[-1] if random.random() >= mishaps}
        left = [player for player in left if player.number in winners]
    headings = tuple(f"Round {at + 1}" for at in range((count - 1).bit_length() if count else 0))
    champion = left[0] if left and paired is None else None
    return Bracket("Friday cup", "Long nardy", tuple(rounds), headings, champion, "Player")


def _tie(random, pair, playing, mishaps):
    if len(pair) == 1:
        return Tie(pair, ("bye",), pair[0].number)
    if playing and random.random() < 0.6:
        return Tie(pair, live=random.random() < 0.6)
    if random.random() < mishaps:
        return Tie(pair, ("−", "−"))
    winner = random.choice(pair)
    return Tie(pair, tuple("3" if each is winner else "1" for each in pair), winner.number)


def table(count, rounds=5, lives=3):
    random = Random(count)
    marks = [*Mark, *(Mark.WON, Mark.LOST) * 4]
    rows = []
    for player in players(count):
        figure = round((lives or rounds) * (1 - player.number / count))
        results = tuple(random.choices(marks, k=rounds))
        rows.append(StandingsRow(player.number, player, results, figure, bool(lives) > figure))
    return Standings("Friday cup", "Long nardy", tuple(rows), lives, LEGEND, nameless="Player")
