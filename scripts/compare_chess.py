#!/usr/bin/env python3
"""Compare menace's legal moves with Fairy-Stockfish's, over random games.

The games are of the ten bundled variants, and of variants with random custom pieces.

    pip install pyffish
    cargo build --release
    scripts/compare_chess.py target/release/menace
"""

import argparse
import json
import random
import subprocess
import sys
from collections.abc import Iterator

import pyffish  # type: ignore[import-not-found, import-untyped, unused-ignore]

BUNDLED = (
    "chess amazon capablanca chancellor gardner grasshopper hoppelpoppel knightmate "
    "losalamos nightrider"
)
LEAPS = "W F D N A H C Z G K"
# Fairy-Stockfish rides only these atoms, and lames only these.
BLOCKABLE = "R B Q NN R2 B3 nN nA nD pR pB pQ gR gB gQ"
BOARDS = [
    "rxbqkyzr/pppppppp/8/8/8/8/PPPPPPPP/RXBQKYZR w KQkq - 0 1",
    "r1x1kyzr/pp1zx1pp/8/8/8/8/PP1ZX1PP/R1X1KYZR w KQkq - 0 1",
    "xyzkyx/pppppp/6/6/PPPPPP/XYZKYX w - - 0 1",
    "rxyzbqkzyxnr/pppppppppppp/12/12/12/12/12/12/PPPPPPPPPPPP/RXYZBQKZYXNR w - - 0 1",
]
# Short of the fifty-move rule, after which menace lists no moves.
PLIES = 99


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


def random_game(variant: str, rng: random.Random) -> Iterator[tuple[str, list[str]]]:
    """Each position of a random game, with its legal moves."""
    fen = pyffish.start_fen(variant)
    for _ in range(PLIES):
        moves = sorted(pyffish.legal_moves(variant, fen, []))
        yield fen, moves
        if not moves:
            return
        fen = pyffish.get_fen(variant, fen, [rng.choice(moves)])


def compare(menace: str, flags: list[str], expected: list[tuple[str, list[str]]]) -> int:
    """Print the first difference, if any, and return how many there are."""
    command = [menace, "solve", "chess", *flags, "--positions=-", "--depth=1"]
    run = subprocess.run(
        [*command, "--all-moves", "--json"],
        input="\n".join(fen for fen, _ in expected),
        capture_output=True,
        text=True,
        check=False,
    )
    differences = [] if run.returncode == 0 else [run.stderr.strip()]
    answers = run.stdout.splitlines()
    for (fen, moves), answer in zip(expected, answers, strict=not differences):
        ours = sorted(entry["move"] for entry in json.loads(answer)["moves"])
        if ours != moves:
            extra, missing = set(ours) - set(moves), set(moves) - set(ours)
            differences.append(f"{fen}: extra {sorted(extra)}, missing {sorted(missing)}")
    if differences:
        print(" ".join(flags), differences[-1], sep="\n    ")
    return len(differences)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("menace", help="the menace binary")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--custom", type=int, default=60, help="variants to make up")
    parser.add_argument("--games", type=int, default=2, help="games of each variant")
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)

    variants = {name: [f"--variant={name}"] for name in BUNDLED.split()}
    while len(variants) < len(BUNDLED.split()) + arguments.custom:
        pieces = {letter: random_piece(rng) for letter in "xyz"}
        name, fen = f"custom{rng.getrandbits(64)}", rng.choice(BOARDS)
        define_variant(name, fen, pieces)
        # With these pieces, the start may already be a check.
        if not pyffish.gives_check(name, fen, []) and not pyffish.gives_check(
            name, fen.replace(" w ", " b "), []
        ):
            variants[name] = [f"--piece={key}={betza}" for key, betza in pieces.items()]

    positions = differences = 0
    for name, flags in variants.items():
        games = (random_game(name, rng) for _ in range(arguments.games))
        expected = [position for game in games for position in game]
        positions += len(expected)
        differences += compare(arguments.menace, flags, expected)
    print(f"{len(variants)} variants, {positions} positions, {differences} differences")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
