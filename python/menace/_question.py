"""A question about placements, from Python's values to the text that the native half reads."""

import os
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Literal, Protocol, runtime_checkable

from . import _native, _types
from ._arguments import (
    Size,
    Time,
    flag,
    pair,
    refuse_unknown,
    seconds,
    size_text,
    text,
    text_or_none,
    whole,
    whole_or_none,
)
from ._errors import InputError
from ._job import Job, Resources
from ._piece import Piece, piece_text


@runtime_checkable
class Graph(Protocol):
    """As NetworkX has them."""

    @property
    def nodes(self) -> Any: ...
    @property
    def edges(self) -> Any: ...
    def is_directed(self) -> bool: ...


Army = Mapping[Any, int | str]
Men = Piece | str | Army
Squares = str | Iterable[Hashable]
Attackers = int | range | str


class Question(Resources, total=False):
    """The keywords of every question about placements.

    pieces: how many; or "any", or "max" or "min" for as many as fit or as few as do. The default
        is the shorter side for independent pieces on a rectangle, and else "any".
    rule: "independent" (the default), "maximal", "dominating", "total" or "minimal".
    wrap: "rows", "columns" or "both" joins those edges. `torus=True` is "both".
    distinct: count placements as one if a symmetry takes one to the other.
    given, without, exempt: squares that hold a piece, stay empty, or need not be covered. A square
        is "c2", a rectangle "a1:c3", a (row, column) from 0, or a graph's vertex. For an army,
        `given` maps each square to its piece.
    attacked, covered: how many pieces attack each piece, and each empty square: 1, range(3), "2..".
    blocking: a rider stops at the first man.
    obstacles: so many identical men also stand anywhere, and block.
    sides: so many armies; only enemies count for `attacked`.
    safe: leave just so many empty squares unattacked.
    method: overrule the planner's choice of algorithm.
    cut: an earlier version of that method's cut into tasks, to fit an earlier release's shards.
    checkpoint: keep progress in this file; the same call resumes.
    shard: (i, n) counts only the i-th of n parts, from 0. `merge` adds their checkpoints up.
    seed: for `sample`, and the local search that large boards need. The default is 0.
    time: raise `OutOfTime` after so many seconds.
    """

    pieces: int | str | None
    rule: Literal["independent", "maximal", "dominating", "total", "minimal"]
    wrap: Literal["rows", "columns", "both"] | None
    torus: bool
    distinct: bool
    given: Squares | Mapping[Any, Piece | str]
    without: Squares
    exempt: Squares
    attacked: Attackers | None
    covered: Attackers | None
    blocking: bool
    obstacles: int
    sides: int | None
    safe: int | str | None
    method: str | None
    cut: int | None
    checkpoint: str | os.PathLike[str] | None
    shard: tuple[int, int] | None
    seed: int
    time: Time | None


WRAPS = {
    None: (False, False),
    "rows": (True, False),
    "columns": (False, True),
    "both": (True, True),
}


def men_text(men: Men) -> str:
    if isinstance(men, Mapping):
        if not men:
            raise InputError("an army needs a kind of piece")
        return ",".join(f"{piece_text(kind)}={number}" for kind, number in men.items())
    return piece_text(men)


class Subject:
    """What stands where: men on a board, or a graph with its labels."""

    def __init__(self, men: Men | Graph, board: Size | None, n: int | None = None) -> None:
        self.labels: list[Hashable] | None = None
        self.native: _types.Subject
        if not isinstance(men, Graph):
            named = men_text(men)
            if board is None:
                raise TypeError("pieces need a board, such as 8 or (6, 9)")
            self.native = (named, size_text(board), n)
            return
        if board is not None:
            raise TypeError("a graph takes no board")
        if men.is_directed():
            raise InputError("the graph is directed; give graph.to_undirected()")
        self.labels = list(men.nodes)
        index = {label: place for place, label in enumerate(self.labels)}
        self.names = dict(zip(self.labels, distinct_names(self.labels), strict=True))
        edges = [(index[one], index[other]) for one, other, *_ in men.edges]
        self.native = (list(self.names.values()), edges)

    def squares(self, keyword: str, squares: Any) -> list[str]:
        if self.is_one_square(squares):
            squares = [squares]
        elif not isinstance(squares, Iterable):
            raise TypeError(f"`{keyword}` must be a list of squares, not {squares!r}")
        if isinstance(squares, Mapping) and keyword == "given" and self.labels is None:
            return [f"{piece_text(kind)}@{self.square(at)}" for at, kind in squares.items()]
        return [self.square(square) for square in squares]

    def is_one_square(self, value: Any) -> bool:
        if isinstance(value, str):
            return True
        if self.labels is not None:
            return any(type(label) is type(value) and label == value for label in self.labels)
        return isinstance(value, tuple) and [type(it) for it in value] == [int, int]

    def square(self, square: Any) -> str:
        if self.labels is not None:
            if square not in self.names:
                raise InputError(f"the graph has no vertex {square!r}")
            return self.names[square]
        if isinstance(square, str):
            return square
        if not isinstance(square, tuple | list) or len(square) != 2:
            raise TypeError(f'a square is such as "c2" or (1, 2), in a list; not {square!r}')
        return f"[{whole('row', square[0])},{whole('column', square[1])}]"


def distinct_names(labels: list[Hashable]) -> list[str]:
    """Each label's text, and its place too if the text alone would not tell it apart."""
    texts = [str(label).strip().replace("#", "♯") for label in labels]
    times = Counter(texts)
    return [
        name if name and times[name] == 1 else f"{name}#{place}" for place, name in enumerate(texts)
    ]


def attackers_text(keyword: str, attackers: Attackers | None) -> str | None:
    if not isinstance(attackers, range):
        return text_or_none(attackers)
    if not attackers or attackers.step != 1:
        raise InputError(f"`{keyword}` must be a range without gaps, not {attackers}")
    return f"{attackers[0]}..{attackers[-1]}"


def ask(
    subject: Subject, question: Mapping[str, Any], *, shard_is_saved: bool = True
) -> tuple[_native.Asked, Job]:
    refuse_unknown(question, Question.__optional_keys__)
    get = question.get
    wrap = get("wrap") or ("both" if flag("torus", get("torus")) else None)
    if wrap not in WRAPS or (get("torus") and wrap != "both"):
        raise InputError(f'`wrap` is "rows", "columns" or "both", and a torus "both"; not {wrap!r}')
    shard = pair("shard", get("shard"))
    if shard is not None:
        if shard_is_saved and get("checkpoint") is None:
            raise InputError("a shard needs a `checkpoint`, for `merge` to add up")
        index, parts = shard
        shard = (whole("shard", index, most=whole("shard", parts, least=1) - 1), parts)
    if get("cut") is not None and get("method") is None:
        raise InputError("a `cut` needs the `method` whose cut it is")
    arguments = {
        "rule": text("rule", get("rule") or "independent"),
        "wrap": WRAPS[wrap],
        "obstacles": whole("obstacles", get("obstacles", 0)),
        "sides": whole_or_none("sides", get("sides")),
        "cut": whole_or_none("cut", get("cut"), most=2**32 - 1),
        "seed": whole("seed", get("seed", 0)),
        "checkpoint": get("checkpoint"),
        "shard": shard,
        **{key: flag(key, get(key)) for key in ("distinct", "blocking")},
        **{key: text_or_none(get(key)) for key in ("pieces", "safe", "method")},
        **{key: attackers_text(key, get(key)) for key in ("attacked", "covered")},
        **{key: subject.squares(key, get(key, [])) for key in ("given", "without", "exempt")},
    }
    resources = {key: question[key] for key in question.keys() & Resources.__optional_keys__}
    return _native.Asked(subject.native, arguments), Job(resources, seconds(get("time")))


def unsaved(question: Mapping[str, Any]) -> Mapping[str, Any]:
    for keyword in ("shard", "checkpoint"):
        if question.get(keyword) is not None:
            raise InputError(f"`{keyword}` is only for a single count")
    return question


def one_count(question: Mapping[str, Any]) -> Mapping[str, Any]:
    """Refuses the words that ask for something other than a number of placements."""
    for keyword, suffix in [("pieces", ""), ("safe", "_safe")]:
        word = str(question.get(keyword)).lower()
        if word in ("most", "fewest") or (word, keyword) == ("each", "pieces"):
            function = "count_each" if word == "each" else word + suffix
            raise InputError(f"{keyword}={word!r} is no count; call menace.{function}")
    return question
