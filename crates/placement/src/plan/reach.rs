//! What would be in reach, for a question that is not.

use crate::question::{Pieces, Question, Subject};
use menace_piece::board::Board;

/// A clause that names the largest board, and the most pieces on this one, that are in reach.
pub(crate) fn advice(
    question: &Question,
    is_in_reach: &dyn Fn(Question) -> bool,
) -> Option<String> {
    let whole = question.board()?;
    let (rows, columns) = (whole.rows(), whole.columns());
    let width = rows.min(columns);
    let narrowed = |side: usize| {
        let [rows, columns] =
            [rows, columns].map(|length| if length == width { side } else { length });
        Board::new(rows, columns).wrapping(whole.wrap())
    };
    let side = last_below(width, |side| {
        let mut smaller = Question {
            shape: narrowed(side).into(),
            ..question.clone()
        };
        // Squares off the board would make the smallest boards seem out of reach.
        let board = smaller.shape;
        smaller.given.retain(|&(square, _)| board.contains(square));
        smaller.without.retain(|&square| board.contains(square));
        smaller.exempt.retain(|&square| board.contains(square));
        is_in_reach(smaller)
    });
    let wanted = match (&question.subject, question.pieces) {
        (Subject::Army(_), _) => 0,
        (_, Some(Pieces::Exactly(pieces))) => pieces,
        (_, None) if question.is_classic() => width,
        _ => 0,
    };
    let given = question.given.len();
    let more = last_below(wanted.saturating_sub(given), |more| {
        is_in_reach(Question {
            pieces: Some((given + more).into()),
            ..question.clone()
        })
    });
    let board = side.map(|side| format!("the {} board", narrowed(side)));
    let pieces = more.map(|more| format!("{} piece(s) on this one", given + more));
    let options: Vec<_> = board.into_iter().chain(pieces).collect();
    (!options.is_empty()).then(|| {
        format!(
            "within a core-hour you could have {}",
            options.join(", or ")
        )
    })
}

/// The last number from 1 that passes before they start to fail. It gallops, since large ones are
/// slow to test.
fn last_below(end: usize, passes: impl Fn(usize) -> bool) -> Option<usize> {
    let (mut low, mut high) = (0, end);
    while low + 1 < high {
        let probe = usize::midpoint(low, high).min(2 * low + 1);
        *(if passes(probe) { &mut low } else { &mut high }) = probe;
    }
    (low > 0).then_some(low)
}
