"""Encode any kind of picture as the bytes that a chat takes."""

from renderer import board, chart
from renderer.cards import bracket, entries, highlights, leaderboard, podium, standings, stats
from renderer.encoding import encode
from renderer.events import Bracket, EntryList, EventPicture, Highlights, Podium, Standings
from renderer.scene import Chart, Leaderboard, Scene, StatsCard

Picture = Scene | Chart | Leaderboard | StatsCard | EventPicture


def jpeg(picture: Picture) -> bytes:
    match picture:
        case Scene():
            return board.jpeg(picture)
        case Chart():
            return encode(chart.draw(picture))
        case Leaderboard():
            return encode(leaderboard.draw(picture))
        case StatsCard():
            return encode(stats.draw(picture))
        case EntryList():
            return encode(entries.draw(picture))
        case Bracket():
            return encode(bracket.draw(picture))
        case Standings():
            return encode(standings.draw(picture))
        case Podium():
            return encode(podium.draw(picture))
        case Highlights():
            return encode(highlights.draw(picture))
