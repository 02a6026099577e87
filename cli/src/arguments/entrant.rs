//! A PLAYER of the arena.

use std::str::FromStr;

use menace::search::Limits;

use super::numbers::{parse_depth, parse_time};

#[derive(Clone)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    pub(crate) style: Style,
}

#[derive(Clone, Copy)]
pub(crate) enum Style {
    Random,
    Engine(Limits),
    ByScore(Limits),
    Mcts(Limits),
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let nodes = |text: &str| match text.parse() {
            Ok(count @ 1..) => Ok(Limits::nodes(count)),
            _ => Err(format!("`{text}` is not a positive whole number")),
        };
        let (rest, engine): (_, fn(_) -> _) = match name.strip_suffix(",eval=score") {
            Some(rest) => (rest, Style::ByScore),
            None => (name, Style::Engine),
        };
        let style = match rest.split_once('=').filter(|_| !rest.contains(',')) {
            None if name == "random" => Style::Random,
            Some(("depth", depth)) => engine(Limits::depth(parse_depth(depth)?)),
            Some(("time", time)) => engine(Limits::time(parse_time(time)?)),
            Some(("nodes", count)) => engine(nodes(count)?),
            Some(("mcts", count)) if rest == name => Style::Mcts(nodes(count)?),
            _ => Err(
                "a player is random, depth=4, time=50ms, nodes=100000 or mcts=10000; only `,eval=score` may follow",
            )?,
        };
        let name = name.to_owned();
        Ok(Self { name, style })
    }
}
