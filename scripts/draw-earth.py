#!/usr/bin/env python3
"""Draws assets/textures/earth.png from Natural Earth's outlines of the land.

    pip install numpy pillow scipy
    npm pack world-atlas@2.0.2
    scripts/draw-earth.py world-atlas-2.0.2.tgz
"""

import argparse
import json
import tarfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw
from scipy.ndimage import gaussian_filter

Field = NDArray[np.float64]
Color = tuple[int, int, int]

WIDTH, HEIGHT = 2048, 1024
OVERSAMPLING = 4
OUTPUT = Path(__file__).resolve().parent.parent / "assets/textures/earth.png"

LONGITUDE, LATITUDE = np.meshgrid(
    (np.arange(WIDTH) + 0.5) * 360 / WIDTH - 180, 90 - (np.arange(HEIGHT) + 0.5) * 180 / HEIGHT
)

DEEP, SHALLOW = (30, 96, 184), (84, 180, 226)
SAND, ICE, WHITE = (232, 204, 140), (244, 248, 252), (255, 255, 255)
# By distance from the equator, in degrees.
VEGETATION: dict[int, Color] = {
    0: (52, 142, 66), 12: (92, 162, 72), 24: (140, 178, 86), 42: (108, 168, 80),
    57: (70, 140, 84), 68: (150, 168, 128), 78: ICE,
}  # fmt: skip
# Rough ellipses: longitude, latitude, and the two radii.
DESERTS = [
    (8, 23, 30, 10), (48, 25, 16, 11), (64, 38, 16, 11), (96, 41, 22, 8), (130, -25, 17, 9),
    (19, -25, 8, 8), (-111, 33, 10, 10), (-69, -25, 4, 11), (-69, -44, 4, 8), (45, 7, 7, 6),
]  # fmt: skip
GREENLAND = (-41, 75, 24, 17)


def rings(archive: Path) -> Iterator[tuple[Field, bool]]:
    """Each outline in degrees, and whether it is a shore around land rather than around a lake."""
    with tarfile.open(archive) as package:
        file = package.extractfile("package/land-50m.json")
        assert file is not None
        topology = json.load(file)
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]
    for geometry in topology["objects"]["land"]["geometries"]:
        for polygon in geometry["arcs"]:
            outlines = [
                np.concatenate([arcs[i] if i >= 0 else arcs[~i][::-1] for i in ring])
                for ring in polygon
            ]
            for index, outline in enumerate(outlines):
                outline[:, 0] = np.unwrap(outline[:, 0], period=360)
                if abs(outline[0, 0] - outline[-1, 0]) > 180:
                    # It circles the south pole, which closes it on a flat map.
                    yield np.vstack([outline, [outline[-1, 0], -91], [outline[0, 0], -91]]), True
                else:
                    yield outline, index == 0


def land_cover(archive: Path) -> Field:
    size = np.array([WIDTH, HEIGHT]) * OVERSAMPLING
    mask = Image.new("L", tuple(size))
    pen = ImageDraw.Draw(mask)
    for outline, is_land in rings(archive):
        # An outline that crosses the antimeridian shows on both sides.
        for turn in (-360, 0, 360):
            pixels = (outline + [180 + turn, -90]) / [360, -180] * size
            pen.polygon(pixels.ravel().tolist(), fill=255 * is_land)
    return np.asarray(mask.reduce(OVERSAMPLING), dtype=np.float64) / 255


def blurred(field: Field, pixels: float) -> Field:
    return np.asarray(gaussian_filter(field, pixels, mode=("nearest", "wrap")))


def over(under: Field, color: Field | Color, cover: Field) -> Field:
    return np.asarray(under + (np.asarray(color) - under) * cover.clip(0, 1)[..., None])


def ellipse(longitude: float, latitude: float, wide: float, high: float) -> Field:
    """1 at the centre and 0 on the rim."""
    return np.asarray(1 - np.hypot((LONGITUDE - longitude) / wide, (LATITUDE - latitude) / high))


def ragged() -> Field:
    """Smooth noise that keeps the borders between climates from looking ruled."""
    noise = np.random.default_rng(1).normal(size=(HEIGHT, WIDTH))
    octaves = [blurred(noise, pixels) for pixels in (7, 22)]
    return np.asarray(sum(octave / octave.std() for octave in octaves) / 2)


def land_colors() -> Field:
    noise = ragged()
    zone = np.abs(LATITUDE) + 2 * noise
    channels = zip(*VEGETATION.values())
    land = np.stack([np.interp(zone, list(VEGETATION), channel) for channel in channels], axis=-1)
    dryness = np.max([ellipse(*desert) for desert in DESERTS], axis=0)
    land = over(land, SAND, dryness + 0.45 + 0.1 * noise)
    return over(land, ICE, np.maximum(6 * ellipse(*GREENLAND) + 0.5, -LATITUDE - 59))


def graticule() -> Field:
    """Lines every 30 degrees. Meridians fade before they crowd at the poles."""

    def lines(degrees: Field) -> Field:
        pixels_away = np.abs((degrees + 15) % 30 - 15) * WIDTH / 360
        return np.asarray(1.2 - pixels_away).clip(0, 1)

    from_pole = ((86 - np.abs(LATITUDE)) / 10).clip(0, 1)
    return np.asarray(np.maximum(lines(LONGITUDE), lines(LATITUDE)) * from_pole)


def earth(archive: Path) -> Image.Image:
    land = land_cover(archive)
    shallows = 0.9 * blurred(land, 3) + 0.7 * blurred(land, 14)
    picture = over(np.full((HEIGHT, WIDTH, 3), DEEP, dtype=np.float64), SHALLOW, shallows)
    picture = over(picture, ICE, (LATITUDE + ragged() * (90 - LATITUDE) / 20 - 80) / 4)
    picture = over(picture, land_colors(), land)
    picture = over(picture, WHITE, 0.2 * graticule())
    image = Image.fromarray(picture.round().astype(np.uint8))
    return image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("archive", type=Path, help="the world-atlas package, as npm packs it")
    centred = earth(parser.parse_args().archive)
    # With longitude 0 at u = 0, the sphere's angle φ is the longitude.
    ImageChops.offset(centred, WIDTH // 2, 0).save(OUTPUT, optimize=True)
