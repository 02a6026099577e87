"""Counts, the most and the fewest, plans and checkpoints."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Unpack

from . import _native
from ._arguments import Size
from ._job import Job, Resources, Result, leave
from ._placements import Placement, read_placement
from ._question import Graph, Men, Question, Subject, ask, one_count


@dataclass(frozen=True)
class Bounds:
    """What a search for the most or the fewest knew when it was stopped."""

    at_least: int
    at_most: int
    best: Placement


@dataclass(frozen=True)
class Plan:
    """How a count would be done, with its estimated seconds on one thread, and bytes."""

    method: str
    seconds: float
    memory: int


@dataclass(frozen=True)
class SpotCheck:
    """A sample of one task, on which `quarters` and plain backtracking agree.

    `task` is the shard that is that task alone.
    """

    task: tuple[int, int]
    minors: int
    placements: int


def integers(counts: list[bytes]) -> list[int]:
    return [int.from_bytes(count, "little") for count in counts]


def first(numbers: list[int]) -> int | None:
    return numbers[0] if numbers else None


def answer(
    subject: Subject, question: Mapping[str, Any], read: Callable[[list[int]], Result]
) -> Result:
    asked, job = ask(subject, question)
    try:
        return job.run(asked.answer, lambda counts: read(integers(counts)))
    except BaseException as stop:
        if bounds := job.native.take_bounds():
            at_least, at_most, best = json.loads(bounds)
            leave(stop, Bounds(at_least, at_most, read_placement(subject, best)))
        raise


def asking(question: Mapping[str, Any], keyword: str, word: str) -> dict[str, Any]:
    if question.get(keyword) is not None:
        raise TypeError(f"`{keyword}` is what this function asks about, so it cannot be given")
    return {**one_count(question), keyword: word}


def count(men: Men | Graph, board: Size | None = None, **question: Unpack[Question]) -> int:
    """The number of ways to place pieces, by default so that none attacks another.

    `men` is a piece, an army such as {"king": 2, "rook": 1}, or a NetworkX graph. `board` is a
    side, (rows, columns), (layers, rows, columns), or text such as "hexagon:4". `Question` has
    the keywords.

    >>> count("knight", (6, 9), pieces=2)
    1297
    """
    return answer(Subject(men, board), one_count(question), lambda numbers: numbers[0])


def count_each(
    men: Men | Graph, board: Size | None = None, **question: Unpack[Question]
) -> list[int]:
    """The counts for 0, 1, 2 … pieces.

    >>> count_each("king", 3)
    [1, 9, 16, 8, 1]
    """
    return answer(Subject(men, board), asking(question, "pieces", "each"), list)


def most(men: Men | Graph, board: Size | None = None, **question: Unpack[Question]) -> int | None:
    """The most pieces that any placement has, or None if there is no placement.

    If it is stopped, or `time` runs out, the exception's `partial` has the `Bounds`.
    """
    return answer(Subject(men, board), asking(question, "pieces", "most"), first)


def fewest(men: Men | Graph, board: Size | None = None, **question: Unpack[Question]) -> int | None:
    """The fewest pieces that any placement has, as `most` gives the most.

    >>> fewest("queen", 8, rule="dominating")
    5
    """
    return answer(Subject(men, board), asking(question, "pieces", "fewest"), first)


def most_safe(
    men: Men | Graph, board: Size | None = None, **question: Unpack[Question]
) -> int | None:
    """The most empty squares that any placement leaves unattacked."""
    return answer(Subject(men, board), asking(question, "safe", "most"), first)


def fewest_safe(
    men: Men | Graph, board: Size | None = None, **question: Unpack[Question]
) -> int | None:
    """The fewest empty squares that any placement leaves unattacked."""
    return answer(Subject(men, board), asking(question, "safe", "fewest"), first)


def plan(men: Men | Graph, board: Size | None = None, **question: Unpack[Question]) -> Plan:
    """What a count would cost. `pieces` may also be "each", "most" or "fewest"."""
    asked, job = ask(Subject(men, board), question)
    return job.run(asked.plan, lambda fields: Plan(*fields))


def verify(men: Men | Graph, board: Size | None = None, **question: Unpack[Question]) -> int:
    """Counts the finished tasks of a `checkpoint` again, and gives their number if all agree."""
    asked, job = ask(Subject(men, board), one_count(question))
    return job.run(asked.verify, int)


def spot_check(men: Men, board: Size, **question: Unpack[Question]) -> SpotCheck:
    """Counts a sample of one task of `quarters` in a second way, and raises if they differ.

    Each `shard` gives another sample. No `checkpoint` is needed or read.
    """
    asked, job = ask(Subject(men, board), one_count(question), shard_is_saved=False)
    return job.run(asked.spot_check, lambda it: SpotCheck(*it[:2], int.from_bytes(it[2], "little")))


def merge(
    checkpoints: Iterable[str | os.PathLike[str]], **resources: Unpack[Resources]
) -> int | list[int]:
    """The total of a count, or of `count_each`, from the checkpoint of every shard."""
    files = [checkpoints] if isinstance(checkpoints, str | os.PathLike) else list(checkpoints)
    return Job(resources).run(
        lambda job: _native.merge(job, files),
        lambda merged: integers(merged[0]) if merged[1] else integers(merged[0])[0],
    )
