"""Writes resources/sample/film/*.png: the scenery of the sample's cutscene, at 320 x 180 and in one palette."""

import math
import random
from pathlib import Path

from PIL import Image, ImageDraw

Colour = str
FOLDER = Path(__file__).resolve().parent.parent / "resources" / "sample" / "film"

SKY = ("#171738", "#232153", "#372b6b", "#563680", "#83478e", "#b85c8e", "#e57f86", "#f9ad88")
INK, PINE, LEAF, GRASS, DEW = "#120f24", "#182c45", "#1f4a55", "#2f7561", "#63b071"
SOIL, BARK, WOOD, GRAIN = "#2b1e38", "#4a2f47", "#7a4a50", "#b0755c"
WINE, RED, CORAL = "#6b2148", "#b3344d", "#e3595a"
STONE, ASH, MOON = "#6f6291", "#a99bb8", "#fff3d6"
AMBER, GOLD, CREAM = "#f29e44", "#ffd96b", "#e8cdb0"
BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


class Sheet:
    """A picture that is drawn on without smoothing. Single pixels wrap round sideways."""

    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGBA", (width, height))
        self.draw = ImageDraw.Draw(self.image)
        self.width, self.height = width, height

    def dot(self, x: float, y: float, colour: Colour) -> None:
        self.draw.point((round(x) % self.width, round(y)), colour)

    def box(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        self.draw.rectangle((x, y, x + width - 1, y + height - 1), colour)

    def disc(self, x: float, y: float, across: float, down: float, colour: Colour, cover: float = 1) -> None:
        for row in range(math.floor(y - down), math.ceil(y + down) + 1):
            for column in range(math.floor(x - across), math.ceil(x + across) + 1):
                if math.hypot((column - x) / across, (row - y) / down) < 1 and is_covered(column, row, cover):
                    self.dot(column, row, colour)

    def save(self, name: str) -> None:
        self.image.save(FOLDER / f"{name}.png", optimize=True)


def is_covered(x: int, y: int, cover: float) -> bool:
    return BAYER[y % 4][x % 4] < 16 * cover


def waves(x: float, width: int, *terms: tuple[int, float, float]) -> float:
    """Each term is (turns in the width, height, phase), so that the sum repeats."""
    return sum(height * math.sin(2 * math.pi * turns * x / width + phase) for turns, height, phase in terms)


def sky() -> Sheet:
    sheet, chance = Sheet(440, 200), random.Random(3)
    edges = (34, 60, 80, 96, 109, 120, 130)
    for y in range(sheet.height):
        for x in range(sheet.width):
            sheet.dot(x, y, SKY[sum(is_covered(x, y, (y - edge + 4) // 2 / 4) for edge in edges)])
    for number in range(110):
        x, y = chance.randrange(sheet.width), int(100 * chance.random() ** 1.4)
        if number % 14 == 0 and y < 75:
            for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                sheet.dot(x + across, y + down, STONE)
        sheet.dot(x, y, MOON if number % 7 == 0 else chance.choice((ASH, STONE)))
    sheet.disc(282, 60, 23.5, 23.5, SKY[2], 0.5)
    sheet.disc(282, 60, 18.5, 18.5, SKY[2])
    sheet.disc(282, 60, 14.5, 14.5, CREAM)
    sheet.disc(283, 59, 13, 13, MOON)
    for x, y, size in ((277, 56, 3.2), (287, 65, 2.4), (286, 53, 1.6), (279, 66, 1.5)):
        sheet.disc(x, y, size, size, CREAM)
    for x, y, length in ((50, 96, 40), (170, 89, 30), (250, 99, 44), (370, 88, 36)):
        for lift, colour in ((1, SKY[6]), (0, SKY[5] if y > 90 else SKY[4])):
            sheet.disc(x, y + lift, length, 2.6, colour)
            sheet.disc(x - 8, y - 3 + lift, length / 2, 3.6, colour)
    return sheet


def mountains() -> Sheet:
    sheet = Sheet(480, 130)
    for x, top in ((150, 22), (330, 26), (60, 4), (245, 14), (420, 8)):
        for y in range(top, sheet.height):
            fall = y - top
            ridge = 0.25 * fall + 3 * math.sin(fall / 4 + x) * min(1, fall / 8)
            left, right = (fall * 1.5 + 2 * math.sin(fall / 3 + x + side) * min(1, fall / 6) for side in (0, 2))
            for step in range(-round(left), round(right) + 1):
                is_snow = fall < 12 + 2.5 * math.sin(step * 0.9)
                lit, shaded = (CREAM, STONE) if is_snow else (SKY[4], SKY[3])
                sheet.dot(x + step, y, lit if step > ridge and is_covered(x + step, y, (62 - y) / 12) else shaded)
    return sheet


def add_pine(sheet: Sheet, x: int, top: int, height: int, colour: Colour, rim: Colour) -> None:
    tier = max(4, height // 6)
    for row in range(height):
        half = round(row * 0.17 + row % tier * 0.42)
        for step in range(-half, half + 1):
            sheet.dot(x + step, top + row, rim if step > half - 2 and step > 0 else colour)


def pines(seed: int, gap: int, tall: int, colour: Colour, rim: Colour) -> Sheet:
    sheet, chance = Sheet(400, tall + 70), random.Random(seed)
    ground = [round(tall + 6 + waves(x, sheet.width, (2, 4, seed), (5, 2, 1))) for x in range(sheet.width)]
    for x in range(0, sheet.width, gap):
        height = round(tall * chance.uniform(0.5, 1))
        add_pine(sheet, x + chance.randrange(gap), ground[x] - height + 3, height + 4, colour, rim)
    for x, y in enumerate(ground):
        sheet.box(x, y, 1, sheet.height, colour)
    return sheet


def oak() -> Sheet:
    sheet, chance = Sheet(150, 150), random.Random(8)
    for y in range(50, 150):
        half, middle = round(7 + 9 * max(0, (y - 125) / 25) ** 2), round(75 + 3 * math.sin(y / 17))
        sheet.box(middle - half, y, 2 * half, 1, SOIL)
        sheet.box(middle + half - 5, y, 4, 1, BARK)
    sheet.draw.line((74, 95, 48, 62), SOIL, 5)
    sheet.draw.line((78, 88, 106, 58), SOIL, 5)
    sheet.disc(74, 108, 4, 6, INK)
    for x in (72, 75):
        sheet.dot(x, 108, GOLD)
    boughs = ((75, 28, 24), (44, 40, 21), (106, 38, 22), (25, 58, 17), (125, 57, 17), (58, 58, 19), (94, 59, 18))
    for x, y, size in boughs:
        for shift, share, colour in ((0, 1.0, PINE), (3, 0.72, LEAF), (7, 0.3, GRASS)):
            sheet.disc(x + shift, y - shift, size * share, size * share * 0.75, colour)
            for turn in range(14):
                angle, small = turn * math.tau / 14, chance.uniform(2.5, 5) * (0.4 + 0.6 * share)
                reach = size * share
                sheet.disc(x + shift + reach * math.cos(angle), y - shift + 0.75 * reach * math.sin(angle),
                           small, small * 0.8, colour)
    return sheet


def add_soil(sheet: Sheet, left: int, top: int, chance: random.Random) -> None:
    sheet.box(left, top, 16, 16, SOIL)
    for _ in range(3):
        x, y = left + chance.randrange(13), top + chance.randrange(14)
        sheet.box(x, y, chance.randint(2, 3), chance.randint(1, 2), chance.choice((BARK, BARK, INK)))


def add_turf(sheet: Sheet, left: int, chance: random.Random) -> None:
    add_soil(sheet, left, 0, chance)
    for x in range(left, left + 16):
        depth = 5 + round(1.4 * math.sin(x * math.tau / 8) + chance.random())
        sheet.box(x, 0, 1, depth + 2, PINE)
        sheet.box(x, 0, 1, depth, LEAF)
        sheet.box(x, 0, 1, depth - 2, GRASS)
        sheet.box(x, 0, 1, chance.randint(1, 2), DEW)


def tiles() -> Sheet:
    """Rows: turf twice, its ends, soil twice, its ends; then planks, rail, post, water twice, and three plants."""
    sheet, chance = Sheet(128, 32), random.Random(5)
    for column in range(4):
        add_turf(sheet, 16 * column, chance)
        add_soil(sheet, 64 + 16 * column, 0, chance)
    for x in (47, 48, 111, 112):
        sheet.box(x, 4 * (x < 64), 1, 16, INK)
    sheet.box(0, 16, 128, 16, "#00000000")
    sheet.box(0, 16, 16, 6, SOIL)
    for x in range(0, 16, 8):
        sheet.box(x, 16, 7, 4, WOOD)
        sheet.box(x, 16, 7, 1, GRAIN)
    for x in range(32):
        sag = round(3 * math.sin(math.pi * ((x - 24) % 32) / 32))
        sheet.dot(16 + x, 19 + sag, GRAIN)
        sheet.dot(16 + x, 20 + sag, BARK)
    sheet.box(38, 17, 4, 15, BARK)
    sheet.box(40, 17, 2, 15, WOOD)
    sheet.box(39, 16, 2, 1, GRAIN)
    sheet.box(48, 16, 32, 16, SKY[1])
    for x, y, length, shade in ((1, 1, 7, 5), (9, 4, 5, 3), (2, 8, 4, 2), (8, 12, 6, 2), (20, 2, 6, 4), (26, 6, 4, 6),
                                (17, 9, 6, 3), (24, 14, 5, 2)):
        sheet.box(48 + x, 16 + y, length, 1, SKY[shade])
    for x, height in ((83, 3), (85, 6), (87, 4), (91, 3), (93, 5), (99, 7), (104, 10), (108, 5)):
        sheet.box(x, 32 - height, 1, height, GRASS)
        sheet.dot(x, 32 - height, DEW)
    for x, y, colour in ((99, 24, ASH), (104, 21, SKY[6]), (108, 26, ASH)):
        sheet.disc(x, y, 1.2, 1.2, colour)
        sheet.dot(x, y, GOLD)
    for x, y, size in ((118, 25, 4.4), (125, 28, 2.6)):
        sheet.disc(x, y, size, size * 0.8, RED)
        sheet.box(x - 5 + 2 * (size < 3), y + 1, 11 - 5 * (size < 3), 32 - y, "#00000000")
        sheet.box(x - 1, y + 1, 2 + (size > 3), 32 - y, CREAM)
        sheet.dot(x + 1, y - 1, MOON)
    return sheet


def ferns() -> Sheet:
    sheet, chance = Sheet(380, 30), random.Random(2)
    for x in (20, 48, 170, 265, 290):
        for lean in (-1.3, -0.7, -0.2, 0.4, 1.1):
            length = chance.uniform(18, 27)
            for step in range(40):
                way = step / 40
                size = 0.7 + 2 * math.sin(math.pi * way) * (0.6 + 0.4 * (step // 3 % 2))
                rise = length * way * (1.2 - 0.4 * abs(lean) * way)
                sheet.disc(x + lean * length * way * (0.4 + 0.5 * way), 31 - rise, size, size, LEAF)
    return sheet


def house(is_lit: bool) -> Sheet:
    """A toadstool with a lantern by its path. The lantern's middle is at (27, 76)."""
    sheet = Sheet(200, 136)
    glass, glint = (AMBER, GOLD) if is_lit else (SKY[1], SKY[2])
    wall, shade = (CREAM, GRAIN) if is_lit else (ASH, STONE)
    if is_lit:
        for size, cover, colour in ((26.0, 1 / 16, AMBER), (19, 0.25, AMBER), (12, 0.5, GOLD)):
            sheet.disc(27, 76, size, size, colour, cover)
    sheet.box(43, 58, 4, 78, BARK)
    sheet.box(43, 58, 1, 78, GRAIN if is_lit else WOOD)
    sheet.box(23, 60, 27, 3, BARK)
    sheet.draw.line((36, 63, 43, 70), BARK, 2)
    sheet.box(27, 63, 1, 5, INK)
    sheet.draw.polygon(((27, 66), (33, 71), (21, 71)), INK)
    sheet.box(22, 71, 11, 12, INK)
    sheet.box(23, 72, 9, 9, glass)
    sheet.disc(27, 76, 3.6, 3.6, glint)
    if is_lit:
        sheet.disc(27, 76, 1.8, 2.6, MOON)

    for y in range(56, 136):
        half = round(36 + 8 * math.sin((y - 56) / 80 * 2.1))
        sheet.box(127 - half, y, 2 * half + 2, 1, INK)
        for x in range(128 - half, 128 + half):
            cover = max((x - 128 - half + 18) / 10, (78 - y) / 8)
            sheet.dot(x, y, shade if is_covered(x, y, cover) else wall)
    sheet.box(152, 4, 11, 26, INK)
    sheet.box(153, 5, 9, 25, STONE)
    sheet.box(150, 3, 15, 4, INK)
    sheet.box(151, 4, 13, 2, ASH)
    for grow, colour in ((1, INK), (0, WINE)):
        sheet.disc(128, 57, 66 + grow, 9 + grow, colour)
    cap = Sheet(200, 58)
    cap.disc(128, 57, 67.4, 50.4, INK)
    cap.disc(128, 57, 66.4, 49.4, WINE)
    cap.disc(124, 54, 61, 45.5, RED)
    cap.disc(114, 32, 34, 19, CORAL, 0.5)
    cap.disc(113, 30, 27, 14, CORAL)
    for x, y, size in ((100, 30, 7), (134, 19, 6), (156, 40, 8), (122, 45, 6), (80, 48, 5), (178, 50, 3.5)):
        cap.disc(x, y + 1, size, size * 0.75, ASH)
        cap.disc(x, y, size, size * 0.75, MOON if is_lit else CREAM)
    sheet.image.alpha_composite(cap.image)

    for grow, colour in ((2, SOIL), (0, WOOD)):
        sheet.disc(113, 94, 15.5 + grow, 15.5 + grow, colour)
        sheet.box(98 - grow, 94, 31 + 2 * grow, 42, colour)
    for x in (105, 113, 121):
        sheet.box(x, 82, 1, 54, BARK)
    sheet.disc(124, 113, 1.8, 1.8, GOLD)
    for x, y, size in ((113, 95, 5.5), (150, 99, 8.5)):
        sheet.disc(x, y, size + 2, size + 2, SOIL)
        sheet.disc(x, y, size, size, glass)
        sheet.disc(x - 1, y - 1, size - 2, size - 2, glint)
        sheet.box(x, round(y - size), 1, round(2 * size) + 1, SOIL)
        sheet.box(round(x - size), y, round(2 * size) + 1, 1, SOIL)
    sheet.box(140, 110, 21, 4, BARK)
    for x in range(142, 160, 4):
        sheet.disc(x, 108, 2.2, 1.8, GRASS)
        sheet.dot(x, 107, SKY[6])
    sheet.box(93, 133, 41, 3, STONE)
    return sheet


def firefly() -> Sheet:
    sheet = Sheet(15, 15)
    sheet.disc(7, 7, 7, 7, AMBER, 0.25)
    sheet.disc(7, 7, 4.4, 4.4, GOLD, 0.5)
    sheet.disc(7, 7, 2.9, 2.9, GOLD)
    sheet.disc(7, 7, 1.5, 1.5, MOON)
    return sheet


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    sheets = {"sky": sky(), "mountains": mountains(), "far-pines": pines(1, 7, 20, SKY[2], SKY[2]),
              "near-pines": pines(4, 25, 50, PINE, LEAF), "oak": oak(), "tiles": tiles(), "ferns": ferns(),
              "house": house(False), "lit-house": house(True), "firefly": firefly()}
    for name, sheet in sheets.items():
        sheet.save(name)


if __name__ == "__main__":
    main()
