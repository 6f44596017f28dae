"""Encode any kind of picture as the bytes that a chat takes."""

from renderer import board, chart
from renderer.cards import leaderboard, stats
from renderer.encoding import encode
from renderer.scene import Chart, Leaderboard, Scene, StatsCard

Picture = Scene | Chart | Leaderboard | StatsCard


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
