"""Read a match file into a checked record of its match."""

from collections.abc import Iterator
from itertools import takewhile

from core.actions import Action, Forfeit, Start
from core.dice import Run
from core.errors import IllegalPlay, mark
from core.game import Game, Result
from core.house_rules import CubeUse
from core.mat.formats import read_outline
from core.mat.headers import SITE, Status, count_entries, full_name, player_names, unrated
from core.mat.notes import Note
from core.mat.outline import Cell, CellKind, Outline, ScoreSheet, Setup
from core.mat.record import Edit, GameRecord, MatchRecord
from core.mat.replay import Replay, first_moment
from core.mat.results import StatedResult, fair_points, read_result, resignation
from core.mat.sheets import unreadable
from core.mat.text import BadMatchFile, Place, blame
from core.match import Match
from core.position import Position, Seat
from core.position_ids import read_position

_GALAXY_STAKES = (4, 8, 16)
"""Backgammon Galaxy exports one money game as a match of such a length."""
_MOST_NOTES = 50
_UNFINISHED = mark("the match is unfinished: the file ends at {detail}")
_UNFINISHED_GAME = mark("the match is unfinished: the file ends during game {game}, at {detail}")


def read_match(data: bytes, lenient: bool = False) -> MatchRecord:
    """Read a `.mat`, `.sgf` or `.xg` file. Raise `BadMatchFile` unless it is whole and legal.

    A `lenient` reading also takes an unfinished match, an illegal play that stood and a board
    that was changed by hand, and notes each in the record's `passed_over`.
    """
    outline = read_outline(data)
    reader = _MatchReader(outline, lenient)
    for sheet, following in zip(outline.sheets, [*outline.sheets[1:], None], strict=False):
        reader.add(sheet, following)
    return reader.finish(outline.end)


class _MatchReader:
    def __init__(self, outline: Outline, lenient: bool) -> None:
        headers, length, sheets, _ = outline
        self._headers = headers
        self._rules = headers.rules
        self._length = length
        self._lenient = lenient
        self._names = player_names(headers.names, sheets[0].names) if sheets else headers.names
        galaxy = headers.site.lower() == "backgammongalaxy"
        self._for_money = not length or (galaxy and length in _GALAXY_STAKES and len(sheets) == 1)
        self._games: list[GameRecord] = []
        self._notes: list[Note] = []
        self._score = sheets[0].score if sheets else (0, 0)
        self._forfeited: Seat | None = None
        self._given: Match | None = None
        """This is the match as Nardy started it from a position."""
        if headers.position:
            with blame(headers.position.number):
                self._given = read_position(headers.position.text).to_match()
            if (self._given.rules.variant, self._given.length) != (self._rules.variant, length):
                raise BadMatchFile("this position is of another match", headers.position.number)
            self._score = self._given.score

    def add(self, sheet: ScoreSheet, following: ScoreSheet | None) -> None:
        if self._is_over:
            raise BadMatchFile("the match is already over", sheet.place)
        if sheet.score != self._score:
            raise BadMatchFile(
                "the score is {right}, not {stated}",
                sheet.place,
                right=_dashed(self._score),
                stated=_dashed(sheet.score),
            )
        if following and unrated(following.names) != unrated(sheet.names):
            raise BadMatchFile("these are not the players of the game before", following.place)
        if game := self._game(sheet, following):
            self._games.append(game)
            self._score = game.score_after
        if sheet.footer and not self._is_over:
            raise unreadable(sheet.footer.text, sheet.footer.number)

    def finish(self, end: Place) -> MatchRecord:
        headers, games = self._headers, tuple(self._games)
        record = MatchRecord(
            self._rules,
            self._length,
            self._names,
            games,
            is_ours=headers.site.lower() == SITE.lower(),
            pledge=headers.pledge,
            passed_over=tuple(self._notes),
            position=headers.position.text if headers.position else "",
        )
        if headers.status is None:
            if self._is_over or (games and self._for_money and self._last_winner is not None):
                return record._replace(forfeited=self._forfeited)
            if self._lenient and games:
                return self._unfinished(record)
            raise BadMatchFile(
                "the file is cut off: it ends at {score}, before the match is over",
                end,
                score=_dashed(self._score),
            )
        actions = (action for game in games for action in game.actions)
        entries = count_entries(actions, sum(game.winner is not None for game in games))
        if entries != headers.entries:
            if self._lenient and games and entries < (headers.entries or 0) and not self._is_over:
                return self._unfinished(record)
            raise BadMatchFile(
                "the file is cut off or altered: it has {found} entries,"
                " and its header says {stated}",
                end,
                found=entries,
                stated=headers.entries,
            )
        forfeited, between_games, stopped = headers.status
        if forfeited is None or between_games:
            fits = not self._is_over
        else:
            fits = forfeited is self._forfeited
        if not fits:
            raise BadMatchFile(
                "the games do not bear out the Status '{status}'", end, status=headers.status
            )
        running = forfeited is None and not stopped
        return record._replace(running=running, stopped=stopped, forfeited=forfeited)

    def _unfinished(self, record: MatchRecord) -> MatchRecord:
        note = Note(_UNFINISHED, detail=_dashed(self._score))
        if self._last_winner is None:
            note = note._replace(text=_UNFINISHED_GAME, game=len(self._games))
        return record._replace(running=True, passed_over=(*record.passed_over, note))

    @property
    def _is_over(self) -> bool:
        return self._forfeited is not None or max(self._score) >= self._length > 0

    @property
    def _is_undecided(self) -> bool:
        """Return whether the header calls the match undecided, so that a result may be missing."""
        return self._headers.status in (Status(), Status(stopped=True))

    @property
    def _last_winner(self) -> Seat | None:
        return self._games[-1].winner if self._games else None

    def _is_crawford(self, sheet: ScoreSheet) -> bool:
        behind, ahead = sorted(self._score)
        if not (self._headers.crawford and behind < ahead == self._length - 1):
            return False
        if self._last_winner is not None:
            return self._score[self._last_winner] == ahead
        if sheet.crawford is not None:
            return sheet.crawford
        # The record starts here, and only a double shows that the Crawford game is past.
        return all(cell.kind is not CellKind.DOUBLE for cell in sheet.cells)

    def _start(self, sheet: ScoreSheet, turns: list[Cell]) -> tuple[Game, bool]:
        """Return a game before its first action, and whether it is the Crawford game."""
        if self._given and self._given.first and not self._games:
            first, roll = self._given.first, self._given.first.roll
            # A run that came with the position is no roll, and the replay checks its cells.
            rolled = roll and not isinstance(roll, Run) and turns
            if roll and rolled and sorted(turns[0].number) != [str(roll.low), str(roll.high)]:
                raise BadMatchFile("the position's roll is {roll}", turns[0].place, roll=roll)
            return first.at_start_of_turn(), self._given.crawford
        before = turns[0].before if turns and not self._games else None
        if before and (setup := self._setup_name(before.position)):
            self._rules = self._rules.with_options({"setup": setup})
        crawford = self._is_crawford(sheet)
        cube = self._rules.cube is CubeUse.ON and self._length != 1 and not crawford
        return first_moment(self._rules, turns, self._last_winner, cube), crawford

    def _setup_name(self, position: Position | None) -> str | None:
        setups = self._rules.setups.items()
        return next((name for name, text in setups if text == str(position)), None)

    def _turns(self, cells: list[Cell]) -> list[Cell]:
        """DailyGammon sets up Nackgammon by an illegal play, which is no turn of the game."""
        if len(cells) > 1 and self._setup_name(cells[0].after):
            return [cells[1]._replace(before=Setup(cells[0].after)), *cells[2:]]
        return cells

    def _game(self, sheet: ScoreSheet, following: ScoreSheet | None) -> GameRecord | None:
        """Check one game. A lenient reading leaves out a last one that has not begun."""
        # The word for a resignation is in either player's column, so it is the result that counts.
        kept = (cell for cell in sheet.cells if cell.kind is not CellKind.RESIGN)
        cells = [cell.counted_for(self._rules) for cell in kept]
        gave_up = any(cell.rest for cell in sheet.cells if cell.kind is CellKind.RESIGN)
        turns = list(takewhile(lambda cell: not cell.is_result, cells))
        turns, results = self._turns(turns), cells[len(turns) :]
        start, crawford = self._start(sheet, turns)
        note = self._note if self._lenient else None
        replay = Replay(start, crawford=crawford, for_money=self._for_money, note=note)
        replay.play_out(turns)
        game, number = replay.game, len(self._games) + 1
        actions: list[Action | Edit] = [Start(start.turn), *replay.actions]
        begun = bool(turns or (self._given and number == 1))
        if results:
            stated = read_result(results)
            stated = stated._replace(ends_match=stated.ends_match or (gave_up and not game.result))
            winner, points = self._winner(stated, game, following), stated.points
            actions += self._end(stated, game, winner, last=not following)
        elif begun and self._is_undecided and not (following or game.result):
            winner, points = None, 0
        elif sheet.footer:
            raise unreadable(sheet.footer.text, sheet.footer.number)
        elif following or not self._lenient:
            place = sheet.end if isinstance(sheet.end, int) else None
            raise BadMatchFile("game {game} is cut off before its result", place, game=number)
        elif not turns:
            return None
        else:
            winner, points = (game.result.winner, game.result.points) if game.result else (None, 0)
        jacoby = self._for_money and bool(self._headers.jacoby)
        return GameRecord(self._score, crawford, start, tuple(actions), winner, points, jacoby)

    def _note(self, note: Note) -> None:
        """Keep a note on a row of the game that is being read."""
        if len(self._notes) == _MOST_NOTES:
            raise IllegalPlay(
                "over {most} plays are illegal, so the file is damaged", most=_MOST_NOTES
            )
        assert note.seat is not None
        player = full_name(self._names[note.seat] or f"Player {note.seat + 1}")
        self._notes.append(note._replace(game=len(self._games) + 1, player=player))

    def _winner(self, stated: StatedResult, game: Game, following: ScoreSheet | None) -> Seat:
        if game.result:
            self._check_result(stated, game.result, game.stake)
            return game.result.winner
        if stated.winner is not None:
            return stated.winner
        if following:
            fits = [seat for seat in Seat if following.score[seat] > self._score[seat]]
        elif self._headers.status in [Status(seat) for seat in Seat]:
            fits = [seat for seat in Seat if self._headers.status == Status(seat.other)]
        else:
            fits = [seat for seat in Seat if stated.ends_match and self._decides(stated, seat)]
        if len(fits) != 1:
            raise BadMatchFile("the columns are lost, so it is not clear who won", stated.place)
        return fits[0]

    def _check_result(self, stated: StatedResult, result: Result, stake: int) -> None:
        if stated.winner not in (None, result.winner):
            raise BadMatchFile("the other player won this game", stated.place)
        jacoby = self._headers.jacoby is not False and self._for_money
        score = self._score[result.winner]
        if stated.points not in fair_points(result, stake, score, self._length, jacoby):
            raise BadMatchFile(
                "the game as played is worth {right}, not {stated}",
                stated.place,
                right=result.points,
                stated=stated.points,
            )

    def _decides(self, stated: StatedResult, winner: Seat) -> bool:
        return self._score[winner] + stated.points >= self._length

    def _end(self, stated: StatedResult, game: Game, winner: Seat, last: bool) -> Iterator[Action]:
        loser = winner.other
        if last and not game.result and self._headers.status == Status(loser):
            self._forfeited = loser
            yield Forfeit(loser)
            return
        if stated.ends_match and not self._decides(stated, winner):
            if game.result:
                raise BadMatchFile("this game is not enough to win the match", stated.place)
            self._forfeited = loser
        if not game.result:
            yield from resignation(game, loser, stated.points)


def _dashed(score: tuple[int, int]) -> str:
    return "{}-{}".format(*score)
