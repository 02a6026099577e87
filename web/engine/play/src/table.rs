//! Replays a game, and then shows it, reads a move, thinks or trains.

use std::time::Duration;

use menace::Cancel;
use menace::game::{Actor, Record, random_move};
use menace::games::ParseError;
use menace::learn::{CurvePoint, Model, Trainer};
use menace::prelude::*;
use menace_runtime::games::entrant::THINKING_TIME;
use menace_runtime::games::{Setup, Staged, Visitor};
use menace_web::{Answer, Blame, MEMORY, Refusal, filled, keep_model, progress_reporter, report};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value as Json, json};

use crate::spec::Spec;
use crate::view;

/// Longer than any game that people play, and still quick to replay.
const MOST_MOVES: usize = 10_000;

/// A second's search does not fill more.
const SEARCH_MEMORY: usize = 32 << 20;

pub enum Task {
    /// With the seats that people have.
    View(Vec<usize>),
    Read(String),
    /// At this level.
    Think(u8),
    /// For so many seconds.
    Train(u16),
}

type Clear = fn(&mut Setup);

/// The fields that set a game up, and how to leave each out. The position is not in a `Setup`.
const FIELDS: [(&str, Clear); 5] = [
    ("position", |_| {}),
    // Maxit has no size of its own, and every game with a size takes this one.
    ("size", |setup| setup.size = Some("4".to_owned())),
    ("goal", |setup| setup.goal = None),
    ("players", |setup| setup.players = None),
    ("piece", |setup| setup.piece.clear()),
];

type Reader<G, M> = fn(&G, &str) -> Result<M, ParseError>;

pub fn run(spec: &Spec, task: Task, model: &[u8]) -> Answer {
    let setup = &spec.setup()?;
    let seed = spec.seed()?;
    setup.visit(Table {
        spec,
        setup,
        seed,
        task,
        model,
    })?
}

struct Table<'a> {
    spec: &'a Spec,
    setup: &'a Setup,
    seed: u64,
    task: Task,
    model: &'a [u8],
}

impl Visitor for Table<'_> {
    type Output = Answer;

    fn visit<G: Staged<K>, K: 'static>(self, read: Reader<G, G::Move>) -> Answer {
        let record = self.replay(read)?;
        match self.task {
            Task::View(ref humans) => Ok(view::of(&record, self.setup, humans)),
            Task::Read(ref text) => Ok(json!(
                read_in(&record, read, text).blame("move")?.to_string()
            )),
            Task::Think(level) => self.think(&record, level),
            Task::Train(seconds) => self.train::<G, K>(seconds),
        }
    }
}

fn read_in<G: Staged<K>, K>(
    record: &Record<G, K>,
    read: Reader<G, G::Move>,
    text: &str,
) -> Result<G::Move, ParseError> {
    match record.actor() {
        Actor::Nobody => Err(ParseError::bad_move(text, "the game is over")),
        _ => read(record.position(), text),
    }
}

impl Table<'_> {
    fn start<G: Staged<K>, K>(&self, seed: u64) -> Answer<G> {
        let position = filled(&self.spec.position);
        G::set_up(self.setup, position, seed).map_err(|error| {
            // A field is at fault if the game can do without it.
            let can_do_without = |&(_, clear): &(_, Clear)| {
                let mut setup = self.setup.clone();
                clear(&mut setup);
                G::set_up(&setup, None, seed).is_ok()
            };
            let field = FIELDS.into_iter().find(can_do_without);
            let field = field.map_or("game", |(name, _)| name);
            // The command's messages name the flag, where a page has the field.
            let flag = format!("in --{field}: ");
            Refusal::of(field, format!("{error:#}").trim_start_matches(&flag))
        })
    }

    fn replay<G: Staged<K>, K>(&self, read: Reader<G, G::Move>) -> Answer<Record<G, K>> {
        let mut record = Record::new(self.start(self.seed)?)?;
        let mut dice = ChaCha8Rng::seed_from_u64(self.seed);
        let mut roll = |record: &mut Record<G, K>| {
            while record.actor() == Actor::Chance {
                let mut outcomes = record.moves();
                let index = random_move(record.position(), Actor::Chance, &outcomes, &mut dice)?;
                record.play(outcomes.swap_remove(index))?;
            }
            Answer::Ok(())
        };
        roll(&mut record)?;
        for (number, text) in (1..).zip(self.spec.moves.split_whitespace()) {
            if number > MOST_MOVES {
                return Err(Refusal::of(
                    "moves",
                    format!("a game here has at most {MOST_MOVES} moves"),
                ));
            }
            let chosen = read_in(&record, read, text).map_err(|error| error.in_sequence(number));
            record.play(chosen.blame("moves")?)?;
            roll(&mut record)?;
        }
        Ok(record)
    }

    fn model<G: Staged<K>, K>(&self, game: &G) -> Answer<Option<Model<G>>> {
        if self.model.is_empty() {
            return Ok(None);
        }
        let model = Model::from_bytes(self.model).blame("model")?;
        model.fits::<K>(game).blame("model")?;
        Ok(Some(model))
    }

    fn think<G: Staged<K>, K>(&self, record: &Record<G, K>, level: u8) -> Answer {
        let level =
            Level::new(level).ok_or_else(|| Refusal::of("level", "a level is from 1 to 10"))?;
        let (game, limits) = (record.position(), Limits::time(THINKING_TIME));
        let named = |chosen: &G::Move| json!({ "text": chosen.to_string(), "label": view::label(game, chosen) });
        if let [only] = &record.moves()[..] {
            return Ok(named(only));
        }
        let model = self.model(game)?;
        let seed = self.seed.wrapping_add(record.played().len() as u64);
        let mut opponent = Opponent::new().limits(limits).level(level).seed(seed);
        if let Some(model) = &model {
            opponent = opponent.evaluator(G::as_evaluator(model));
        }
        let prepared = (level == Level::FULL_STRENGTH)
            .then(|| G::prepared(record, limits, MEMORY, &Cancel::new()));
        let mut opponent = opponent.memory_limit(SEARCH_MEMORY);
        let search = opponent.analyse(prepared.as_ref().unwrap_or(game));
        let best = search.history(record.history()).run()?.best_move();
        Ok(named(
            &best.ok_or_else(|| Refusal::new("the game is over"))?,
        ))
    }

    /// Hands over the model at each point of its curve, so that stopping loses little.
    fn train<G: Staged<K>, K>(&self, seconds: u16) -> Answer {
        let start: G = self.start(self.seed)?;
        let (setup, is_dealt) = (
            self.setup,
            G::IS_DEALT && filled(&self.spec.position).is_none(),
        );
        let starts = |seed| {
            let dealt = is_dealt.then(|| G::set_up(setup, None, seed).ok());
            dealt.flatten().unwrap_or_else(|| start.clone())
        };
        let keep = |model: &Model<G>| hand_over(&model.to_bytes(), model.games(), model.curve());
        let mut trainer = Trainer::<G, K>::with_starts(starts)
            .time(Duration::from_secs(seconds.into()))
            .seed(self.seed)
            .memory_limit(MEMORY)
            .on_progress(progress_reporter())
            .on_curve(|_, model| keep(model));
        if let Some(earlier) = self.model(&start)? {
            trainer = trainer.resume(&earlier);
        }
        keep(&trainer.run()?);
        Ok(Json::Null)
    }
}

/// The model's file, and then what the page shows of it.
fn hand_over(bytes: &[u8], games: u64, curve: &[CurvePoint]) {
    let point =
        |it: &CurvePoint| json!({ "games": it.games(), "elo": it.elo(), "payoff": it.payoff() });
    keep_model(bytes);
    report(
        &json!({ "trained": { "games": games, "curve": curve.iter().map(point).collect::<Json>() } }),
    );
}
