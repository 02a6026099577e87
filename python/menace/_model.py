"""A learnt evaluation, and its file."""

import json
import os
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _native
from ._encoding import Encoding
from ._errors import InputError

# The model of a Python game has two lines before the library's own file: this with a checksum of
# the second, and the JSON of its encoding.
HEADING = b"menace python model "
VERSION = 1

WIDTH, HEIGHT, MARGIN = 420, 220, 50


@dataclass(frozen=True)
class CurvePoint:
    """The strength after so many games: a mean payoff, and for two players the Elo gained."""

    games: int
    payoff: float
    elo: float | None


class Model:
    """What `learn` gives, for the `model` of `search`, `solve`, `balance` and a `Player`.

    It draws its learning curve in a notebook. A bundled game's file also serves the command.
    """

    def __init__(self, contents: bytes) -> None:
        """From the contents of a file."""
        self._contents = self._weights = contents
        self._encoding: Encoding | None = None
        if contents.startswith(HEADING):
            heading, stored, self._weights = [*contents.split(b"\n", 2), b"", b""][:3]
            if heading.split()[3:4] != [b"%d" % VERSION]:
                raise InputError("the model is of a later version; upgrade menace")
            if heading != heading_of(stored):
                raise InputError("the model is damaged: it was cut short or altered")
            self._encoding = Encoding.from_json(json.loads(stored))
        self._games, curve = _native.read_curve(self._weights)
        self._curve = tuple(CurvePoint(*point) for point in curve)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Model":
        """Reads what `save` or the command wrote."""
        return Model(Path(path).read_bytes())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Replaces the file whole, or not at all."""
        _native.save(path, self._contents)

    @property
    def games(self) -> int:
        """How many games it has learnt from."""
        return self._games

    @property
    def curve(self) -> tuple[CurvePoint, ...]:
        """Its strength as training went on."""
        return self._curve

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and self._contents == other._contents

    def __hash__(self) -> int:
        return hash(self._contents)

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self._contents,)

    def __repr__(self) -> str:
        plural = "" if self.games == 1 else "s"
        return f"<menace.Model of {self.games} game{plural}>"

    def _repr_svg_(self) -> str | None:
        if not self.curve:
            return None
        name = "payoff" if self.curve[0].elo is None else "Elo"
        heights = [it.payoff if it.elo is None else it.elo for it in self.curve]
        low, high = min(0, *heights), max(0, *heights)
        right, top, bottom = WIDTH - MARGIN, MARGIN // 2, HEIGHT - MARGIN

        def place(point: CurvePoint, height: float) -> str:
            x = MARGIN + (right - MARGIN) * point.games / max(self.games, 1)
            return f"{x:.0f},{bottom - (bottom - top) * (height - low) / (high - low or 1):.0f}"

        labels = [
            (MARGIN - 6, top + 4, f"{high:.4g}" if name == "payoff" else f"{high:+.0f}"),
            (MARGIN - 6, (top + bottom) // 2, name),
            (MARGIN - 6, bottom + 4, f"{low:.3g}"),
            (right, bottom + 20, f"{self.games:,} games"),
        ]
        points = " ".join(map(place, self.curve, heights))
        dot = '<circle cx="{}" cy="{}" r="3" fill="#c0392b"/>'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
            'font-family="sans-serif" font-size="13" text-anchor="end">'
            '<title>The learning curve</title><rect width="100%" height="100%" fill="white"/>'
            f'<path d="M{MARGIN} {top}V{bottom}H{right}" fill="none" stroke="#26221c"/>'
            f'<polyline points="{points}" fill="none" stroke="#c0392b" stroke-width="2"/>'
            + "".join(dot.format(*point.split(",")) for point in points.split())
            + "".join(f'<text x="{x}" y="{y}">{text}</text>' for x, y, text in labels)
            + "</svg>"
        )


def heading_of(stored: bytes) -> bytes:
    return HEADING + b"%d %08x" % (VERSION, zlib.crc32(stored))


def new_model(weights: bytes, encoding: Encoding | None) -> Model:
    if encoding is None:
        return Model(weights)
    stored = json.dumps(encoding.to_json()).encode()
    return Model(b"\n".join([heading_of(stored), stored, weights]))


def weights_of(model: Model | None) -> bytes | None:
    return None if model is None else model._weights
