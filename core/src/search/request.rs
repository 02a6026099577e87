use super::{Analysis, Limits};
use crate::Cancel;
use crate::game::{Game, GameError, Player, Record, Status, Value, is_drawn_after};

type Progress<'a, M> = Box<dyn FnMut(&Analysis<M>) + 'a>;

/// What a caller asks of any kind of search.
pub(super) struct Request<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) history: &'a [G],
    pub(super) limits: Limits,
    pub(super) cancel: Option<Cancel>,
    pub(super) progress: Option<Progress<'a, G::Move>>,
    pub(super) all_moves: bool,
}

/// The position that a search starts from.
pub(super) enum Root<M> {
    /// The player to move, and the legal moves, of which there is at least one.
    Open(Player, Vec<M>),
    /// The first player's value.
    Over(Value),
}

impl<'a, G: Game> Request<'a, G> {
    pub(super) fn new(game: &'a G) -> Self {
        Self {
            game,
            history: &[],
            limits: Limits::NONE,
            cancel: None,
            progress: None,
            all_moves: false,
        }
    }

    pub(super) fn root(&self) -> Result<Root<G::Move>, GameError> {
        let record = Record::new(self.game.clone())?;
        Ok(match record.status() {
            Status::Turn(_) if is_drawn_after(self.history, self.game) => Root::Over(Value::DRAW),
            Status::Turn(mover) => Root::Open(mover, record.moves()),
            end => Root::Over(Value::of_end(self.game, end)?),
        })
    }

    pub(super) fn report(&mut self, analysis: &Analysis<G::Move>) {
        if let Some(progress) = &mut self.progress {
            progress(analysis);
        }
    }
}
