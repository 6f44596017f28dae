"""What turns a flat mask into a thing: colour, bevels and shadows, lit from the upper left."""

from PIL import Image, ImageChops, ImageFilter, ImageOps

from renderer.layout import Spot
from renderer.shapes import Size
from renderer.theme import Colour, Material

LIGHT = (255, 246, 224)
SHADE = (14, 6, 2)


def faded(mask: Image.Image, strength: float) -> Image.Image:
    return mask.point([min(255, round(level * strength)) for level in range(256)])


def sheen(size: Size, material: Material) -> Image.Image:
    """A polished surface, lightest at the top."""
    return ImageOps.colorize(Image.linear_gradient("L").resize(size), material.light, material.dark)


def cut(surface: Image.Image | Colour, mask: Image.Image) -> Image.Image:
    """A sprite in the shape of the mask."""
    if isinstance(surface, tuple):
        surface = Image.new("RGB", mask.size, surface)
    sprite = surface.convert("RGBA")
    sprite.putalpha(mask)
    return sprite


def _rim(mask: Image.Image, shift: int, blur: float) -> Image.Image:
    """The inside of the upper left edge, or of the lower right for a negative shift."""
    moved = ImageOps.expand(mask, 24).filter(ImageFilter.GaussianBlur(blur))
    x, y = 24 - round(shift * 0.6), 24 - shift
    outside = ImageChops.invert(moved.crop((x, y, x + mask.width, y + mask.height)))
    return ImageChops.multiply(mask, outside)


def raised(surface: Image.Image, mask: Image.Image, depth: int = 2) -> Image.Image:
    """A sprite with a bevelled edge."""
    surface = surface.copy()
    surface.paste(SHADE, mask=faded(_rim(mask, -depth, depth * 0.6), 0.55))
    surface.paste(LIGHT, mask=faded(_rim(mask, depth, depth * 0.3), 0.45))
    return cut(surface, mask)


def sunk(surface: Image.Image, mask: Image.Image, depth: int) -> Image.Image:
    """A sprite that lies below what surrounds it."""
    surface = surface.copy()
    surface.paste(SHADE, mask=faded(_rim(mask, depth, depth * 1.3), 0.8))
    surface.paste(LIGHT, mask=faded(_rim(mask, -1, 0.4), 0.3))
    return cut(surface, mask)


def shadowed(sprite: Image.Image, height: int, strength: float = 0.7) -> Image.Image:
    """The sprite above its shadow, with the same centre."""
    margin = 3 * height
    mask = Image.new("L", (sprite.width + 2 * margin, sprite.height + 2 * margin))
    mask.paste(sprite.getchannel("A"), (margin + height // 3, margin + height))
    result = cut(SHADE, faded(mask.filter(ImageFilter.GaussianBlur(height * 0.8)), strength))
    result.alpha_composite(sprite, (margin, margin))
    return result


def put(image: Image.Image, sprite: Image.Image, centre: Spot | None = None) -> None:
    """Lay a sprite on a picture or on another sprite, by default in its middle."""
    x, y = centre or (image.width // 2, image.height // 2)
    corner = x - sprite.width // 2, y - sprite.height // 2
    if image.mode == "RGBA":
        image.alpha_composite(sprite, corner)
    else:
        image.paste(sprite, corner, sprite)
