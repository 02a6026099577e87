//! What each term of the evaluation is worth. `scripts/tune-chess` prints this table anew.

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident $weight:expr,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Term {
            $($(#[$doc])* $name,)*
        }

        pub(super) const TERMS: &[Term] = &[$(Term::$name),*];
        pub(super) const WEIGHTS: Weights = [$($weight),*];
    };
}

/// In hundredths of a pawn: with all the pieces on the board, and with none.
pub(super) type Weights = [[i32; 2]; TERMS.len()];

terms! {
    /// A pawn's worth of the other pieces, by their estimated values.
    Pieces [100, 104],
    Pawn [78, 105],
    /// What is added for a piece worth less than a rook, and for one worth well over.
    MinorPiece [10, 0],
    GreatPiece [-30, -30],
    /// Pairs of neighbouring squares that a piece attacks by different rays.
    Compactness [7, 7],
    /// Pieces that keep their colours, on both colours.
    BothColours [25, 45],
    /// A pawn on the colour that one of its side's pieces keeps to.
    PawnOnColour [-2, -4],
    /// How much more a piece reaches from its square than from the average one.
    Square [36, 20],
    /// The squares that a piece reaches and no pawn guards, against what is usual for it.
    Mobility [11, 11],
    /// A piece with under a third of the usual.
    Cramped [-8, -8],
    /// The squares reached in the other side's half.
    Reach [1, 1],
    /// A piece on the first rank that is worth less than a rook.
    Undeveloped [-8, -2],
    /// A piece in the other half, guarded by a pawn, that no pawn can ever attack.
    Outpost [22, 10],
    /// A piece that rides forward along a file without a pawn of its own side.
    HalfOpenFile [12, 5],
    /// What is added if the other side has none there either.
    OpenFile [15, 3],
    /// A minor piece's distance from its own royal piece, and a great one's from the other.
    GuardDistance [-3, -2],
    RaiderDistance [-2, -2],
    AttackedByPawn [-45, -30],
    AttackedByLesser [-30, -25],
    Hanging [-15, -15],
    CentralPawn [7, 0],
    Advance [0, 2],
    GuardedPawn [7, 6],
    PawnAbreast [6, 4],
    /// Either of those two, by the square of its advance.
    ConnectedAdvance [2, 2],
    BlockedPawn [-2, -4],
    /// A pawn that no other can ever guard, where it is or on its next square.
    WeakPawn [-8, -10],
    DoubledPawn [-8, -18],
    Passer [0, 8],
    /// This and the next four grow with the square of a passed pawn's nearness to promotion.
    NearPasser [5, 7],
    FreePasser [1, 2],
    ClearPasser [1, 3],
    EscortDistance [0, -1],
    PursuerDistance [0, 2],
    /// A pawn in front of the royal piece.
    Shelter [16, 0],
    RoyalAdvance [-22, 3],
    /// The royal piece's distance from the nearer side, and from the nearer end.
    RoyalFile [-9, 9],
    RoyalRank [0, 9],
    CastlingRight [12, 0],
    /// Attacks next to the other royal piece, times the pieces that make them.
    Pressure [2, 0],
    /// The same again with a great piece on the board.
    GreatPressure [2, 1],
    /// Attacked squares next to the other royal piece that only it guards.
    WeakSquare [8, 0],
    /// A piece that can give check from a square that is not guarded.
    SafeCheck [18, 6],
    /// The same, times the pieces that attack next to the royal one.
    SupportedCheck [10, 0],
    Tempo [14, 8],
}
