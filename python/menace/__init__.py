"""Count placements of chess pieces, and solve, play and learn board games.

>>> import menace
>>> menace.count("queen", 8)
92
>>> menace.solve(menace.game("tictactoe")).outcome
'draw'

Start with `count`, `Piece`, `Game` or `Chess`. Every function that may take long also takes
the keywords of `Resources`, releases the GIL, and stops on Ctrl-C.
"""

from ._bundled import BundledGame, Chess, game, games, variants
from ._counting import (
    Bounds,
    Plan,
    SpotCheck,
    count,
    count_each,
    fewest,
    fewest_safe,
    merge,
    most,
    most_safe,
    plan,
    spot_check,
    verify,
)
from ._designer import Solution, Variation, Worth, problem, value
from ._endgame import Endgame, Mate, endgame
from ._errors import InputError, InternalError, MenaceError, OutOfReach, OutOfTime, RulesError
from ._formula import Formula, formula
from ._game import Game, GeneralGame, Status
from ._job import Resources
from ._learning import learn
from ._matches import Balance, Match, Player, arena, balance
from ._model import CurvePoint, Model
from ._native import VERSION as _VERSION
from ._piece import Piece, catalogue
from ._placements import Placement, placements, sample
from ._question import Question
from ._search import Analysis, Coverage, MoveValue, check, search, solve
from ._table import Table, table

__version__ = _VERSION

__all__ = [
    "Analysis",
    "Balance",
    "Bounds",
    "BundledGame",
    "Chess",
    "Coverage",
    "CurvePoint",
    "Endgame",
    "Formula",
    "Game",
    "GeneralGame",
    "InputError",
    "InternalError",
    "Match",
    "Mate",
    "MenaceError",
    "Model",
    "MoveValue",
    "OutOfReach",
    "OutOfTime",
    "Piece",
    "Placement",
    "Plan",
    "Player",
    "Question",
    "Resources",
    "RulesError",
    "Solution",
    "SpotCheck",
    "Status",
    "Table",
    "Variation",
    "Worth",
    "arena",
    "balance",
    "catalogue",
    "check",
    "count",
    "count_each",
    "endgame",
    "fewest",
    "fewest_safe",
    "formula",
    "game",
    "games",
    "learn",
    "merge",
    "most",
    "most_safe",
    "placements",
    "plan",
    "problem",
    "sample",
    "search",
    "solve",
    "spot_check",
    "table",
    "value",
    "variants",
    "verify",
]
