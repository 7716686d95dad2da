"""Lays out a game's picture and its GIF. It knows no Django, as it runs in a process of its own."""

from functools import cache
from io import BytesIO
from typing import Literal, NamedTuple, cast

from PIL import Image

from game.engine.cards import CENTRE, DECK, MARKS, Board, Card
from game.engine.rules import LIVES
from game.showing import lettering, sprites
from game.showing.sprites import BAD, DANGER, FELT, GOLD, LAST, MUTED, ON_FELT

#: The picture's size. All lengths in this file are in its pixels.
WIDTH, HEIGHT = 1200, 630
_GIF_SCALE = 2 / 3
_FLAT_COLOURS = 80
_CARD_WIDTH, _NEXT_CARD_WIDTH = 105, 150
_BOARD_LEFT, _BOARD_TOP, _COLUMN, _ROW = 48, 22, 114, 149
_TEXT_LEFT, _TEXT_RIGHT = 555, 1160


class Caption(NamedTuple):
    """What stays the same throughout a game. Its texts are translated."""

    site: str
    player: str
    #: What the game is called. The first that the fonts can write is used.
    headings: tuple[str, ...]
    #: What follows the score, as "of 52".
    out_of: str
    #: Each rank, with what a card's corner says for it.
    indices: tuple[tuple[str, str], ...]


class Scene(NamedTuple):
    """One moment of a game."""

    board: Board
    card: Card | None
    stock: int
    score: int
    lives: int | None
    verdict: str
    sentence: str
    tone: Literal["playing", "won", "lost"]
    #: The cells that were just played, that are about to be cleared, and that block the card.
    played: tuple[int, ...] = ()
    leaving: tuple[int, ...] = ()
    blocking: tuple[int, ...] = ()
    #: How long a GIF shows it.
    duration_ms: int = 0


def png(caption: Caption, scenes: tuple[Scene, ...]) -> bytes:
    """The last of the scenes."""
    canvas = _Canvas(sprites.felt((WIDTH, HEIGHT)))
    _draw(canvas, caption, scenes[-1])
    canvas.image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def gif(caption: Caption, scenes: tuple[Scene, ...]) -> bytes:
    """All frames share their colours and are not dithered, so each stores only what has changed."""
    frames = []
    for scene in scenes:
        _draw(canvas := _Canvas(_plain_felt()), caption, scene)
        frames.append(canvas.image.quantize(palette=_palette(), dither=Image.Dither.NONE))
    # Pillow takes no list for a single frame.
    durations = [scene.duration_ms for scene in scenes] if scenes[1:] else scenes[0].duration_ms
    frames[0].save(file := BytesIO(), "GIF", append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()


class _Canvas:
    """Takes lengths in the picture's pixels, whatever the size of its ground."""

    def __init__(self, ground: Image.Image) -> None:
        self.image = ground.convert("RGB")

    def pixels(self, length: float) -> int:
        return round(length * self.image.width / WIDTH)

    def put(self, sprite: Image.Image, x: float, y: float) -> None:
        self.image.paste(sprite, (self.pixels(x), self.pixels(y)), sprite)

    def stack(self, layers: list[Image.Image], x: int, y: int, card_width: int) -> None:
        margin = sprites.MARGIN * card_width / 150
        for layer in layers:
            self.put(layer, x - margin, y - margin)

    def write(
        self, text: str, x: float, baseline: int, size: int, colour: str, *, is_bold: bool = False
    ) -> float:
        """Returns where the text ends."""
        room, scaled = self.pixels(_TEXT_RIGHT - x), self.pixels(size)
        line = lettering.line(text, size=scaled, colour=colour, is_bold=is_bold, room=room)
        self.put(line, x, baseline - size * lettering.BASELINE)
        return x + line.width * WIDTH / self.image.width


def _draw(canvas: _Canvas, caption: Caption, scene: Scene) -> None:
    indices = dict(caption.indices)
    _draw_board(canvas, scene, indices)
    _draw_caption(canvas, caption)
    colour = {"playing": ON_FELT, "won": GOLD, "lost": DANGER}[scene.tone]
    canvas.write(scene.verdict, _TEXT_LEFT, 318, 76, colour, is_bold=True)
    canvas.write(scene.sentence, _TEXT_LEFT, 368, 30, ON_FELT)
    _draw_next_card(canvas, scene, indices)
    left, baseline = _TEXT_LEFT + 189, 555 if scene.lives is None else 520
    end = canvas.write(str(scene.score), left, baseline, 132, ON_FELT, is_bold=True)
    canvas.write(caption.out_of, end + 21, baseline, 45, MUTED)
    for life in range(0 if scene.lives is None else LIVES):
        heart = sprites.heart(canvas.pixels(57), is_lost=life >= (scene.lives or 0))
        canvas.put(heart, left + life * 63, 546)


def _draw_board(canvas: _Canvas, scene: Scene, indices: dict[str, str]) -> None:
    width = canvas.pixels(_CARD_WIDTH)
    rings = dict.fromkeys(scene.played, LAST) | dict.fromkeys(scene.leaving, GOLD)
    rings |= dict.fromkeys(scene.blocking, BAD)
    for cell, (card, mark) in enumerate(zip(scene.board, MARKS, strict=True)):
        if card is None:
            layers = [sprites.empty_cell(mark, indices.get(mark, ""), width)]
        else:
            layers = [sprites.card(card, indices[card[0]], width)]
        if card and scene.tone == "lost" and scene.blocking and cell not in scene.blocking:
            layers.append(sprites.shade(width))
        if cell in rings:
            layers.append(sprites.ring(rings[cell], width))
        row, column = divmod(cell, 4)
        canvas.stack(layers, _BOARD_LEFT + column * _COLUMN, _BOARD_TOP + row * _ROW, _CARD_WIDTH)


def _draw_caption(canvas: _Canvas, caption: Caption) -> None:
    canvas.put(sprites.logo(canvas.pixels(48)), _TEXT_LEFT, 24)
    canvas.write(caption.site, _TEXT_LEFT + 63, 59, 30, MUTED, is_bold=True)
    heading = next(filter(lettering.can_write, caption.headings), "")
    if lettering.can_write(caption.player):
        canvas.write(caption.player, _TEXT_LEFT, 156, 54, ON_FELT, is_bold=True)
        canvas.write(heading, _TEXT_LEFT, 204, 30, MUTED)
    else:
        canvas.write(heading, _TEXT_LEFT, 186, 45, ON_FELT, is_bold=True)


def _draw_next_card(canvas: _Canvas, scene: Scene, indices: dict[str, str]) -> None:
    width = canvas.pixels(_NEXT_CARD_WIDTH)
    if scene.card:
        layers = [sprites.card(scene.card, indices[scene.card[0]], width)]
    elif scene.tone == "won":
        layers = [sprites.crown(width)]
    elif scene.stock:
        layers = [sprites.back(width)]
    else:
        layers = [sprites.empty_cell(CENTRE, "", width)]
    if scene.blocking:
        layers.append(sprites.ring(BAD, width))
    canvas.stack(layers, _TEXT_LEFT, 408, _NEXT_CARD_WIDTH)


@cache
def _plain_felt() -> Image.Image:
    """A gradient would show as rings in a GIF's few colours."""
    return Image.new("RGB", (round(WIDTH * _GIF_SCALE), round(HEIGHT * _GIF_SCALE)), FELT)


@cache
def _palette() -> Image.Image:
    """Chosen from scenes that have every face card, ring and colour of text."""
    caption = Caption("Kings", "Kings", ("Kings",), "of 52", tuple((r, r) for r in "A9JQK"))
    board = (*DECK[-12:], "AS", "9H", None, None)
    lit = Scene(board, None, 9, 0, 2, "Won", "Kings", "playing", (0,), (1, 2))
    lost = lit._replace(card="KH", tone="lost", blocking=(3,))
    scenes = [lit, lost, lit._replace(tone="won")]
    width, height = _plain_felt().size
    sample = Image.new("RGB", (width, height * len(scenes)))
    for number, scene in enumerate(scenes):
        _draw(canvas := _Canvas(_plain_felt()), caption, scene)
        sample.paste(canvas.image, (0, number * height))
    # Flat areas keep their exact colours, and the others are spread evenly for the edges.
    counted = sorted(sample.getcolors(sample.width * sample.height) or [], reverse=True)
    flat = [
        part for _count, colour in counted[:_FLAT_COLOURS] for part in cast(tuple[int, ...], colour)
    ]
    # One of the 256 is left to stand for the pixels that have not changed.
    spread = sample.quantize(255 - _FLAT_COLOURS, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(flat + spread)
    return palette
