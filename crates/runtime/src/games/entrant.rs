//! A PLAYER of the arena.

use std::str::FromStr;
use std::time::Duration;

use menace::search::{Level, Limits};

use super::ModelFile;
use crate::arguments::numbers::{parse_depth, parse_time};

/// For each move, unless the computer is told otherwise.
pub const THINKING_TIME: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub style: Style,
    pub is_selective: bool,
    pub model: Option<ModelFile>,
}

#[derive(Clone, Copy)]
pub enum Style {
    Random,
    Engine(Limits),
    ByScore(Limits),
    Mcts(Limits),
    Level(Level),
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let nodes = |text: &str| match text.parse() {
            Ok(count @ 1..) => Ok(Limits::nodes(count)),
            _ => Err(format!("`{text}` is not a positive whole number")),
        };
        let mut words = name.split(',');
        let player = words.next().unwrap_or_default();
        let (models, options): (Vec<_>, Vec<_>) =
            words.partition(|word| word.starts_with("model="));
        if models.len() + usize::from(options.contains(&"eval=score")) > 1 {
            return Err("a player has only one evaluation".to_owned());
        }
        let are_known = (options.iter()).all(|option| ["eval=score", "selective"].contains(option));
        let engine = if options.contains(&"eval=score") {
            Style::ByScore
        } else {
            Style::Engine
        };
        let style = match player.split_once('=').filter(|_| are_known) {
            None if name == "random" => Style::Random,
            Some(("depth", depth)) => engine(Limits::depth(parse_depth(depth)?)),
            Some(("time", time)) => engine(Limits::time(parse_time(time)?)),
            Some(("nodes", count)) => engine(nodes(count)?),
            Some(("level", level)) if options.is_empty() => Style::Level(parse_level(level)?),
            Some(("mcts", budget)) if options.is_empty() => {
                let time = parse_time(budget).map(Limits::time);
                Style::Mcts(nodes(budget).or_else(|error| time.map_err(|_| error))?)
            }
            _ => Err(
                "a player is random, depth=4, time=50ms, nodes=100000, level=3, mcts=10000 or mcts=50ms; only `,eval=score`, `,selective` and `,model=FILE` may follow",
            )?,
        };
        Ok(Self {
            name: name.to_owned(),
            style,
            is_selective: options.contains(&"selective"),
            model: models
                .first()
                .map(|word| ModelFile::new(&word["model=".len()..])),
        })
    }
}

/// The two differences in Elo of a sequential test.
pub fn parse_hypotheses(text: &str) -> Result<(f64, f64), String> {
    let read = |elo: &str| {
        elo.trim()
            .parse()
            .ok()
            .filter(|elo: &f64| elo.abs() <= 1000.0)
    };
    (text.split_once(','))
        .and_then(|(lower, higher)| read(lower).zip(read(higher)))
        .filter(|(lower, higher)| lower < higher)
        .ok_or_else(|| {
            "give two differences in Elo within ±1000, the lower first, such as 0,20".to_owned()
        })
}

pub fn parse_level(text: &str) -> Result<Level, String> {
    (text.trim().parse().ok().and_then(Level::new))
        .ok_or_else(|| "a level is a whole number from 1 to 10".to_owned())
}
