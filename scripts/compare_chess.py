#!/usr/bin/env python3
"""Compare menace's legal moves and results with Fairy-Stockfish's, over whole random games.

The games are of the bundled variants and of variants with random custom pieces, or else of the
variants in a file.

    pip install pyffish
    cargo build --release
    scripts/compare_chess.py target/release/menace [--variants variants.ini]
"""

import argparse
import json
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pyffish  # type: ignore[import-not-found, import-untyped, unused-ignore]

LEAPS = "W F D N A H C Z G K"
# Fairy-Stockfish rides only these atoms, and lames only these.
BLOCKABLE = "R B Q NN R2 B3 nN nA nD pR pB pQ gR gB gQ"
BOARDS = [
    "rxbqkyzr/pppppppp/8/8/8/8/PPPPPPPP/RXBQKYZR w KQkq - 0 1",
    "r1x1kyzr/pp1zx1pp/8/8/8/8/PP1ZX1PP/R1X1KYZR w KQkq - 0 1",
    "xyzkyx/pppppp/6/6/PPPPPP/XYZKYX w - - 0 1",
    "rxyzbqkzyxnr/pppppppppppp/12/12/12/12/12/12/PPPPPPPPPPPP/RXYZBQKZYXNR w - - 0 1",
]
PLIES = 400
SAMPLE = 9


class Position(NamedTuple):
    fen: str
    moves: list[str]
    outcome: str | None
    """For the side to move, once the game is over."""


def random_piece(rng: random.Random) -> str:
    """Betza notation for a random piece.

    It has at most one blockable atom to move with and one to capture with. Of two, Fairy-Stockfish
    applies each one's way of travelling to the directions of both.
    """
    modes = rng.choice([["mc"], ["mc"], ["m", "c"], ["m", "c"], ["c"], []])
    parts = [(mode, rng.choice(BLOCKABLE.split())) for mode in modes]
    # It also takes a leap for lame if the piece has the lame one too.
    leaps = [leap for leap in LEAPS.split() if all(atom != f"n{leap}" for _, atom in parts)]
    for leap in rng.sample(leaps, rng.randint(0 if parts else 1, 2)):
        parts.insert(0, (rng.choice(["mc", "mc", "m", "c"]), leap))
    # A prefix on each part also keeps two atoms from reading as one rider.
    return "".join(mode + rng.choice(["", "", "", *"fblr"]) + atom for mode, atom in parts)


def define_variant(name: str, fen: str, pieces: dict[str, str]) -> None:
    """Teach Fairy-Stockfish ordinary chess with more pieces, on the board of `fen`."""
    ranks = fen.split(maxsplit=1)[0].split("/")
    settings = {
        "maxRank": len(ranks),
        "maxFile": len(ranks[0].replace("1", "x")),
        "startFen": fen,
        "promotionPieceTypes": "qrbn" + "".join(pieces),
        "promotionRegionWhite": f"*{len(ranks)}",
        "doubleStepRegionBlack": f"*{len(ranks) - 1}",
    }
    for number, (letter, betza) in enumerate(pieces.items(), 1):
        settings[f"customPiece{number}"] = f"{letter}:{betza}"
    lines = [f"[{name}:chess]", *(f"{key} = {value}" for key, value in settings.items())]
    pyffish.load_variant_config("\n".join(lines))


def judge(variant: str, fen: str, is_960: bool) -> Position:
    """A position's moves, or its result. A FEN has no history, so nothing is a repetition."""
    moves = sorted(pyffish.legal_moves(variant, fen, [], is_960))
    is_over, value = pyffish.is_immediate_game_end(variant, fen, [], is_960)
    if not is_over and not moves:
        is_over, value = True, pyffish.game_result(variant, fen, [], is_960)
    if not is_over:
        is_over, value = pyffish.is_optional_game_end(variant, fen, [], is_960)
    if not is_over:
        return Position(fen, moves, None)
    return Position(fen, [], "win" if value > 0 else "loss" if value < 0 else "draw")


def random_game(variant: str, rng: random.Random) -> Iterator[tuple[Position, str | None]]:
    """Each position of a random game, with the move that is played in it."""
    is_960 = variant == "fischerandom"
    # Written out again, the start loses any rights that a variant without castling has inherited.
    fen = pyffish.get_fen(variant, pyffish.start_fen(variant), [], is_960)
    for _ in range(PLIES):
        position = judge(variant, fen, is_960)
        move = rng.choice(position.moves) if position.moves else None
        yield position, move
        if move is None:
            return
        fen = pyffish.get_fen(variant, fen, [move], is_960)


def run(command: list[str], text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def difference(menace: str, flags: list[str], game: list[tuple[Position, str | None]]) -> str:
    """The first way in which menace sees a game otherwise, or nothing."""
    solve = [menace, "solve", "chess", *flags, "--depth=1", "--positions=-"]
    solved = run([*solve, "--all-moves", "--json"], "\n".join(it.fen for it, _ in game))
    for (position, _), line in zip(game, solved.stdout.splitlines(), strict=False):
        answer = json.loads(line)
        ours, theirs = {entry["move"] for entry in answer["moves"]}, set(position.moves)
        if ours != theirs:
            return f"{position.fen}: extra {sorted(ours - theirs)}, missing {sorted(theirs - ours)}"
        if not ours and answer["outcome"] != position.outcome:
            return f"{position.fen}: {answer['outcome']}, not {position.outcome}"
    if solved.returncode != 0:
        return solved.stderr.strip()
    # The FENs were Fairy-Stockfish's. Playing the moves shows whether menace keeps the same state.
    moves = [move for _, move in game if move]
    start = f"position fen {game[0][0].fen} moves"
    # Each line replays the game from its start, so only some plies are looked at.
    plies = range(len(game) - 1, 0, -SAMPLE)
    script = "".join(f"{start} {' '.join(moves[:ply])}\nd\n" for ply in plies)
    shown = re.findall("Fen: (.*)", run([menace, "uci", *flags], script).stdout)
    if len(shown) != len(plies):
        return f"only {len(shown)} of {len(plies)} positions were reached"
    for (position, _), fen in zip((game[ply] for ply in plies), shown, strict=True):
        # The two differ on when to write an en passant square.
        ours_kept, theirs_kept = ([*it.split()[:3], *it.split()[4:]] for it in (fen, position.fen))
        if ours_kept != theirs_kept:
            return f"{position.fen}: reached {fen}"
    return ""


def bundled_and_custom(menace: str, custom: int, rng: random.Random) -> dict[str, list[str]]:
    """The flags for each bundled variant, and for so many with random pieces."""
    offer = re.findall("UCI_Variant.*", run([menace, "uci"], "uci\n").stdout)[0]
    variants = {name: [f"--variant={name}"] for name in re.findall(r" var (\S+)", offer)}
    wanted = len(variants) + custom
    while len(variants) < wanted:
        pieces = {letter: random_piece(rng) for letter in "xyz"}
        name, fen = f"custom{rng.getrandbits(64)}", rng.choice(BOARDS)
        define_variant(name, fen, pieces)
        # With these pieces, the start may already be a check.
        if not any(pyffish.gives_check(name, it, []) for it in (fen, fen.replace(" w ", " b "))):
            variants[name] = [f"--piece={key}={betza}" for key, betza in pieces.items()]
    return variants


def from_file(menace: str, path: Path) -> dict[str, list[str]]:
    """The flags for each variant of a file that menace loads. It prints why it refuses the rest."""
    text = path.read_text(encoding="utf-8")
    pyffish.load_variant_config(text)
    variants = {}
    for name in re.findall(r"(?m)^\[([^]:]+)", text):
        flags = [f"--variants={path}", f"--variant={name}"]
        loaded = run([menace, "perft", "chess", "0", *flags])
        if loaded.returncode == 0:
            variants[name] = flags
        else:
            print(loaded.stderr.strip())
    return variants


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("menace", help="the menace binary")
    parser.add_argument("--variants", type=Path, help="a variants.ini to compare instead")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--custom", type=int, default=60, help="variants to make up")
    parser.add_argument("--games", type=int, default=2, help="games of each variant")
    arguments = parser.parse_args()
    menace, rng = arguments.menace, random.Random(arguments.seed)
    if arguments.variants:
        variants = from_file(menace, arguments.variants)
    else:
        variants = bundled_and_custom(menace, arguments.custom, rng)

    positions = ended = differing = 0
    for name, flags in variants.items():
        games = [list(random_game(name, rng)) for _ in range(arguments.games)]
        positions += sum(map(len, games))
        ended += sum(game[-1][1] is None for game in games)
        if found := next(filter(None, (difference(menace, flags, game) for game in games)), ""):
            print(" ".join(flags), found, sep="\n    ")
            differing += 1
    print(f"{len(variants)} variants, {positions} positions, {ended} results, {differing} differ")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
