//! What a model sees of a position, in any variant. Models' files depend on it.

use menace_learn::{Features, Grid, Inputs, Terms};
use menace_piece::piece::Kind;

use crate::bitboard::Bitboard;
use crate::chess::{Chess, with};
use crate::man::SIDES;
use crate::position::Position;
use crate::variant::Variant;

/// More men of one kind in a hand than this look alike.
const MOST_IN_HAND: i64 = 7;

impl Features for Chess {
    const NAME: &'static str = "chess";

    fn write(&self, out: &mut Inputs<'_>) {
        with!(&self.0, it => write(it, out));
    }

    #[inline]
    fn terms() -> Option<Terms<Self>> {
        let terms = Terms::new(|game: &Self, out| with!(&game.0, it => it.list_terms(out)));
        let terms = terms.extending(|game| with!(&game.0, it => it.terms_without_details()));
        Some(terms.summed_by(|game, weights| with!(&game.0, it => it.sum_terms(weights))))
    }
}

fn write<B: Bitboard>(position: &Position<B>, out: &mut Inputs<'_>) {
    let (layout, variant) = (&position.layout, position.variant());
    let outline = layout.chart.outline.get_or_init(|| outline(variant));
    out.setting("with", format_args!("{outline}"));
    let (kinds, men, walls) = (
        2 * layout.men(SIDES[0]).count(),
        position.men(),
        position.walls(),
    );
    let (rows, columns) = (layout.board.rows(), layout.board.columns());
    out.grid(Grid::new(rows, columns), |out| {
        for at in layout.board.squares().map(B::index) {
            let state = if men.has(at) {
                2 + position.man(at).index()
            } else {
                walls.has(at).into()
            };
            out.choice(state, 2 + kinds);
        }
    });
    for side in SIDES {
        out.number(position.state.checks_left[side.index()].into(), 0..=7);
        if variant.drops.has_hands() {
            for man in layout.plain_men(side) {
                out.number(position.extra.hands[man.index()].into(), 0..=MOST_IN_HAND);
            }
        }
    }
}

impl Variant {
    /// Whether the sides start with different men.
    pub(crate) fn has_unlike_armies(&self) -> bool {
        let men = self.start.split_whitespace().next().unwrap_or_default();
        let count = |letter: char| men.matches(letter).count();
        ('a'..='z').any(|letter| count(letter) != count(letter.to_ascii_uppercase()))
    }
}

/// The pieces, the aims and the unusual rules, which tell most variants apart.
fn outline(variant: &Variant) -> String {
    let pieces = (variant.pieces()).map(|(letter, piece)| format!("{letter}={}", piece.moves()));
    let aims = [
        (variant.aims_to_lose(), "the aim to lose"),
        (variant.goal.applies(), "a goal to reach"),
        (variant.checks.to_win.is_some(), "checks that win"),
        (variant.extinction.outcome.is_some(), "extinction"),
        (variant.must_capture, "forced captures"),
        (variant.has_unlike_armies(), "unlike armies"),
    ];
    let aims = aims
        .into_iter()
        .filter_map(|(applies, name)| applies.then_some(name));
    let rules = (variant.extra_rules().chain(aims)).map(|rule| format!("and {rule}"));
    pieces.chain(rules).collect::<Vec<_>>().join(" ")
}
