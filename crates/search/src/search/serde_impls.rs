//! `serde` for an analysis, whose outcome is written even where the value implies it.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Analysis, Candidate};
use crate::game::{Outcome, Player, Value};

impl<M: Serialize> Serialize for Analysis<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Analysis", 10)?;
        fields.serialize_field("mover", &self.mover)?;
        fields.serialize_field("value", &self.value)?;
        fields.serialize_field("exact", &self.proven)?;
        fields.serialize_field("outcome", &self.outcome())?;
        fields.serialize_field("payoffs", &self.payoffs)?;
        fields.serialize_field("win_chance", &self.win_chance)?;
        fields.serialize_field("line", &self.line)?;
        fields.serialize_field("moves", &self.moves)?;
        fields.serialize_field("depth", &self.depth)?;
        fields.serialize_field("nodes", &self.nodes)?;
        fields.end()
    }
}

menace_base::deserialize_checked!(Analysis<M> {
    mover: Player,
    value: Value,
    #[serde(rename = "exact")]
    proven: bool,
    outcome: Option<Outcome>,
    payoffs: Vec<f64>,
    win_chance: Option<f64>,
    line: Vec<M>,
    moves: Vec<Candidate<M>>,
    depth: u32,
    nodes: u64,
});

impl<M> Analysis<M> {
    fn fault(&self) -> Option<&'static str> {
        let mut payoffs = (self.moves.iter().map(Candidate::payoff)).chain(self.payoffs.clone());
        if self.outcome.is_some_and(|it| it != self.value.outcome()) {
            Some("the outcome contradicts the value")
        } else if self.win_chance.is_some_and(|it| !(0.0..=1.0).contains(&it)) {
            Some("a chance of winning is from 0 to 1")
        } else {
            payoffs
                .any(f64::is_nan)
                .then_some("a payoff is not a number")
        }
    }
}
