"""Turn scenes into a looping GIF.

All frames share one palette, with no dithering, so whatever has not moved is the same from one
frame to the next, and each frame holds only the pixels that differ from the last.
"""

from collections.abc import Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

from renderer.board import draw
from renderer.scene import Scene

LARGEST = 2_900_000  # bytes
# By how much the board is reduced: to 520 and to 347 pixels.
_LARGE, _SMALL = 2, 3
_MOST_LARGE_FRAMES = 140
_MOST_FRAMES = 220
_SAMPLES = 8
_TRANSPARENT = 255  # the colour that lets the previous frame show through
_KEEP = 1  # GIF's code for leaving a frame in place under the next
# In milliseconds.
_TOTAL_TIME = 75_000
_SLOWEST = 1100
_FASTEST = 500
_HOLD = 4000


def gif(scenes: Sequence[Scene], largest: int = LARGEST) -> bytes:
    """Animate a game. A long one is drawn smaller, and a longer one skips turns evenly."""
    palette = _palette(scenes)
    if len(scenes) <= _MOST_LARGE_FRAMES:
        content = b"".join(_blocks(scenes, palette, _LARGE))
        if len(content) <= largest:
            return content
    count = min(len(scenes), _MOST_FRAMES)
    while True:
        content = b"".join(_blocks(_spread(scenes, count), palette, _SMALL))
        if len(content) <= largest or count <= 2:
            return content
        # Frames that lie further apart differ more, hence the margin.
        count = max(2, int(0.85 * count * largest / len(content)))


def _spread(scenes: Sequence[Scene], count: int) -> Sequence[Scene]:
    if len(scenes) <= count:
        return scenes
    return [scenes[at * (len(scenes) - 1) // (count - 1)] for at in range(count)]


def _palette(scenes: Sequence[Scene]) -> Image.Image:
    # Marks of a hit and the offered cube are rare, and have colours of their own.
    hits = [scene for scene in scenes if any(arrow.hit for arrow in scene.arrows)]
    doubles = [scene for scene in scenes if scene.cube and scene.cube.offered]
    samples = *_spread(scenes, _SAMPLES), *hits[:2], *doubles[:1]
    frames = [draw(scene).reduce(_SMALL) for scene in samples]
    width, height = frames[0].size
    sheet = Image.new("RGB", (width, height * len(frames)))
    for at, frame in enumerate(frames):
        sheet.paste(frame, (0, at * height))
    return sheet.quantize(_TRANSPARENT, Image.Quantize.FASTOCTREE)


def _blocks(scenes: Sequence[Scene], palette: Image.Image, reduction: int) -> Iterator[bytes]:
    """Yield the file frame by frame, as `Image.save` would hold all the frames in memory."""
    frame_time = max(_FASTEST, min(_SLOWEST, _TOTAL_TIME // len(scenes)))
    shown: Image.Image | None = None
    for at, scene in enumerate(scenes, 1):
        frame = draw(scene).reduce(reduction).quantize(palette=palette, dither=Image.Dither.NONE)
        duration = _HOLD if at == len(scenes) else frame_time
        if shown is None:
            yield from _header(frame)
            yield from GifImagePlugin.getdata(frame, duration=duration, disposal=_KEEP)
        else:
            yield from _change(shown, frame, duration)
        shown = frame
    assert shown, "an animation needs a scene"
    # Chats turn a GIF into a video, which may end as soon as its last frame begins.
    yield from _change(shown, shown, _FASTEST)
    yield b";"


def _header(frame: Image.Image) -> list[bytes]:
    full = frame.copy()
    full.putpalette(bytes(frame.getpalette() or ()).ljust(3 * (_TRANSPARENT + 1), b"\0"))
    header, _ = GifImagePlugin.getheader(full, info={"loop": 0})
    return header


def _change(shown: Image.Image, frame: Image.Image, duration: int) -> list[bytes]:
    before, after = (Image.frombytes("L", each.size, each.tobytes()) for each in (shown, frame))
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = after.crop(box)
    patch.paste(_TRANSPARENT, mask=difference.crop(box).point([255] + [0] * 255))
    return GifImagePlugin.getdata(
        patch, box[:2], duration=duration, disposal=_KEEP, transparency=_TRANSPARENT
    )
