//! A short match of the model against an earlier one, for a point of the learning curve.

use menace_search::game::{Actor, PayoffSpec, Rules, random_move};
use rand::Rng;

use super::self_play::{LONGEST_GAME, Player, Repetitions};
use crate::error::TrainError;
use crate::features::{Features, Layout};
use crate::model::weights::Weights;
use crate::source::Source;

/// The mean payoff of `new`, in each seat by turns, with `old` in the others. There is none if the
/// match was stopped. The first `opening` plies are random, so that the games differ.
pub(super) fn mean_payoff<G: Rules<K> + Features, K>(
    source: &Source<'_, G>,
    layout: &Layout,
    [new, old]: [&Weights; 2],
    (games, opening): (usize, usize),
    rng: &mut impl Rng,
) -> Result<Option<f64>, TrainError> {
    let (mut players, mut moves) = (
        [new, old].map(|it| Player::<G, K>::new(it, layout)),
        Vec::new(),
    );
    let (scale, mut total) = (new.scale, 0.0);
    let games = games.next_multiple_of(scale.seats);
    for own_seat in (0..scale.seats).cycle().take(games) {
        let (mut game, mut repetitions) = (source.start(rng), Repetitions::default());
        let spec = PayoffSpec::of(&game)?;
        let mut payoff = spec
            .range
            .map_or(scale.centre, |(least, most)| least.midpoint(most));
        for ply in 0..LONGEST_GAME {
            let chosen = match spec.list(&game, &mut moves)? {
                Actor::Nobody => {
                    payoff = spec.payoffs(&game)?[own_seat];
                    break;
                }
                _ if source.must_stop() => return Ok(None),
                _ if repetitions.is_drawn_by(&game) => break,
                Actor::Seat(seat) if ply >= opening => {
                    players[usize::from(seat != own_seat)]
                        .best(&game, seat, &moves)?
                        .0
                }
                actor => random_move(&game, actor, &moves, rng)?,
            };
            game.make_move(moves[chosen].clone());
        }
        total += payoff;
    }
    Ok(Some(total / games as f64))
}

/// The difference in rating at which one expects this share of the points. Two drawn games are added,
/// so that a short match does not show a huge gain.
pub(super) fn elo(share: f64, games: usize) -> f64 {
    let share = (share * games as f64 + 1.0) / (games as f64 + 2.0);
    400.0 * (share / (1.0 - share)).log10()
}
