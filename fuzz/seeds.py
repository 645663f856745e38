"""Writes the texts that fuzzing a parser starts from: the project's own, and its tests' strings."""

import re
import sys
from pathlib import Path

SOURCES = {
    "formulas": ["src/formula/tests/*.rs"],
    "buffers": ["src/formats/tests/buffers.rs", "src/formats/tests/arrangements.rs"],
    "scenes": ["assets/*/*.toml", "tests/stored/*.toml"],
    "links": ["src/document/link/tests.rs", "tests/suite/commands/links.rs", "tests/stored/*.txt"],
    "shaders": ["src/shader/tests.rs", "tests/suite/commands/shaders.rs"],
}
STRING = re.compile(r'r#"(.*?)"#|"((?:[^"\\]|\\.)*)"', re.DOTALL)


def texts_in(path: Path) -> list[str]:
    text = path.read_text()
    if path.suffix != ".rs":
        return text.splitlines() if path.suffix == ".txt" else [text]
    unescaped = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}
    return [
        raw or re.sub(r"\\(.)", lambda sign: unescaped.get(sign[1], sign[1]), plain, flags=re.DOTALL)
        for raw, plain in STRING.findall(text)
    ]


def main(parser: str, folder: Path) -> None:
    texts = [text for pattern in SOURCES[parser] for path in Path().glob(pattern) for text in texts_in(path)]
    if parser == "links":
        scenes = [path.read_text() for path in Path("assets/scenes").glob("*.toml")]
        texts += [f"{len(scene.encode())} scene.toml\n\n{scene}" for scene in scenes]
    for number, text in enumerate(texts):
        (folder / f"seed-{number}").write_text(text)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
