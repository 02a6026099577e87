//! Questions about placements.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use menace::board::{Network, Square, Wrap};
use menace::piece::Kind;
use menace::placement::{self, Count, CountError, Placement, Placements};
use menace_runtime::arguments::family::{Family, parse_strips};
use menace_runtime::arguments::numbers::{parse_amount, parse_safe};
use menace_runtime::games::Host;
use menace_runtime::placements::{Bounds, Legend, Question, Subject};
use pyo3::prelude::*;
use serde_json::json;

use crate::error::{guarded, in_argument};
use crate::job::{Job, State, locked};
use crate::piece::{Drawing, drawing};

#[derive(FromPyObject)]
pub(crate) enum SubjectArguments {
    /// A piece or an army, a board, and which of a family that is.
    Board(String, String, Option<u16>),
    Graph(Vec<String>, Vec<(usize, usize)>),
}

impl SubjectArguments {
    fn read(self) -> anyhow::Result<Subject> {
        Ok(match self {
            Self::Board(piece, size, n) => {
                let shape = size.parse()?;
                Subject::Board { piece, shape, n }
            }
            Self::Graph(names, edges) => Subject::Graph {
                network: Network::with_names(names, edges)?,
                title: "a graph".to_owned(),
            },
        })
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Arguments {
    rule: String,
    pieces: Option<String>,
    wrap: (bool, bool),
    distinct: bool,
    given: Vec<String>,
    without: Vec<String>,
    exempt: Vec<String>,
    attacked: Option<String>,
    covered: Option<String>,
    blocking: bool,
    obstacles: usize,
    sides: Option<usize>,
    safe: Option<String>,
    method: Option<String>,
    cut: Option<u32>,
    checkpoint: Option<PathBuf>,
    shard: Option<(u64, u64)>,
    seed: u64,
}

impl Arguments {
    fn question(&self) -> anyhow::Result<Question> {
        let range = |name, text: &Option<String>| {
            in_argument(name, text.as_deref().map(str::parse).transpose())
        };
        Ok(Question {
            rule: in_argument("rule", self.rule.parse())?,
            pieces: in_argument(
                "pieces",
                self.pieces.as_deref().map(parse_amount).transpose(),
            )?,
            wrap: match self.wrap {
                (false, false) => Wrap::Neither,
                (true, false) => Wrap::Rows,
                (false, true) => Wrap::Columns,
                (true, true) => Wrap::Both,
            },
            distinct: self.distinct,
            given: self.given.clone(),
            without: self.without.clone(),
            exempt: self.exempt.clone(),
            attacked: range("attacked", &self.attacked)?,
            covered: range("covered", &self.covered)?,
            blocking: self.blocking,
            obstacles: self.obstacles,
            sides: self.sides,
            safe: in_argument("safe", self.safe.as_deref().map(parse_safe).transpose())?,
        })
    }
}

/// A question that has been read, with all that it takes to answer it.
#[pyclass(frozen, module = "menace._native")]
pub(crate) struct Asked {
    subject: Arc<Subject>,
    question: Question,
    placements: Placements,
}

/// Least significant first. Python refuses to read an integer of very many digits.
fn bytes_of(counts: &[Count]) -> Vec<Vec<u8>> {
    counts.iter().map(Count::to_le_bytes).collect()
}

#[pymethods]
impl Asked {
    #[new]
    fn new(subject: SubjectArguments, arguments: Arguments) -> PyResult<Self> {
        guarded(|| {
            let (subject, question) = (Arc::new(subject.read()?), arguments.question()?);
            let mut placements = question.placements(&subject)?.seed(arguments.seed);
            if let Some(method) = arguments.method {
                let method = in_argument("method", method.parse())?;
                placements = match arguments.cut {
                    Some(version) => placements.cut(method, version),
                    None => placements.method(method),
                };
            }
            if let Some(file) = arguments.checkpoint {
                placements = placements.checkpoint(file);
            }
            if let Some((index, of)) = arguments.shard {
                placements = placements.shard(index, of);
            }
            Ok(Self {
                subject,
                question,
                placements,
            })
        })
    }

    fn answer(&self, py: Python<'_>, job: &Job) -> PyResult<Vec<Vec<u8>>> {
        self.run(py, job, |question, placements| {
            let answer = question.answer(&menace_cli::with_autosave(placements, "menace"))?;
            Ok(bytes_of(answer.numbers()))
        })
    }

    /// The method, the seconds on one thread, and the bytes.
    fn plan(&self, py: Python<'_>, job: &Job) -> PyResult<(String, f64, u64)> {
        self.run(py, job, |question, placements| {
            let plan = question.plan(&placements)?;
            Ok((
                plan.method().to_string(),
                plan.time().as_secs_f64(),
                plan.memory(),
            ))
        })
    }

    fn verify(&self, py: Python<'_>, job: &Job) -> PyResult<u64> {
        self.run(py, job, |_, placements| Ok(placements.verify()?))
    }

    /// The task, the minors in the sample, and their placements.
    fn spot_check(&self, py: Python<'_>, job: &Job) -> PyResult<((u64, u64), usize, Vec<u8>)> {
        self.run(py, job, |_, placements| {
            let check = placements.spot_check()?;
            Ok((
                check.task(),
                check.minors(),
                check.placements().to_le_bytes(),
            ))
        })
    }

    /// Its JSON and its text.
    fn formula(&self, py: Python<'_>, job: &Job, board: String) -> PyResult<(String, String)> {
        self.run(py, job, move |question, placements| {
            let family = in_argument("board", parse_strips(&board))?.wrapping(question.wrap);
            let formula = placements.formula(family)?;
            Ok((json!(formula).to_string(), formula.to_string()))
        })
    }

    fn listing(&self, py: Python<'_>, job: &Job, at_random: bool) -> PyResult<Listing> {
        let subject = Arc::clone(&self.subject);
        self.run(py, job, move |question, placements| {
            let placements = question.to_list(placements)?;
            let rest: Rest = if at_random {
                Box::new(placements.sample()?)
            } else {
                Box::new(placements.list()?)
            };
            let rest = Arc::new(Mutex::new(rest));
            Ok(Listing { subject, rest })
        })
    }
}

impl Asked {
    fn run<T: for<'py> IntoPyObject<'py> + Send + 'static>(
        &self,
        py: Python<'_>,
        job: &Job,
        work: impl FnOnce(&Question, Placements) -> anyhow::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (subject, question) = (Arc::clone(&self.subject), self.question.clone());
        let placements = self.placements.clone();
        job.run(py, move |state: &Arc<State>| {
            let (shown, told, asked) = (Arc::clone(state), Arc::clone(state), question.clone());
            let placements = (placements.memory_limit(state.memory_limit()))
                .cancel_with(&state.cancel)
                .on_progress(move |done| shown.set_fraction(done.fraction()))
                .on_bounds(move |best, bound| {
                    let bounds = Bounds::new(best, bound, &subject, &asked);
                    let best = described(best, &subject);
                    told.set_bounds(json!([bounds.at_least, bounds.at_most, best]).to_string());
                });
            work(&question, placements)
        })
    }
}

type Rest = Box<dyn Iterator<Item = Result<Placement, CountError>> + Send>;

/// The placements that are still to come.
#[pyclass(frozen, module = "menace._native")]
pub(crate) struct Listing {
    subject: Arc<Subject>,
    rest: Arc<Mutex<Rest>>,
}

#[pymethods]
impl Listing {
    /// The JSON of so many, or of fewer at the end.
    fn take(&self, py: Python<'_>, job: &Job, count: usize) -> PyResult<String> {
        let (subject, rest) = (Arc::clone(&self.subject), Arc::clone(&self.rest));
        job.run(py, move |_| {
            let mut rest = locked(&rest);
            let taken = rest
                .by_ref()
                .take(count)
                .map(|it| Ok(described(&it?, &subject)));
            Ok(taken
                .collect::<anyhow::Result<serde_json::Value>>()?
                .to_string())
        })
    }
}

/// Its squares, pieces, sides and obstacles, and then what [`draw_placement`] takes.
fn described(placement: &Placement, subject: &Subject) -> serde_json::Value {
    let place = |square: &Square| json!([subject.name(*square), square.row(), square.column()]);
    let places = |squares: &[Square]| squares.iter().map(place).collect::<Vec<_>>();
    let pieces = placement.pieces().map(|it| it.kind().name().to_owned());
    json!([
        places(placement.squares()),
        pieces.collect::<Vec<_>>(),
        placement.sides().collect::<Vec<_>>(),
        places(placement.obstacles()),
        json!(placement).to_string(),
    ])
}

#[pyfunction]
pub(crate) fn draw_placement(subject: SubjectArguments, stored: &str) -> PyResult<Drawing> {
    guarded(|| {
        let subject = subject.read()?;
        let mut legend = Legend::new(&subject);
        let (text, svg) = drawing(
            &subject.title(),
            legend.picture(&serde_json::from_str(stored)?),
        )?;
        Ok((text + &legend.key().unwrap_or_default(), svg))
    })
}

/// The board that a family such as `6xn` has at `n`.
#[pyfunction]
pub(crate) fn board_of(family: &str, n: u16) -> PyResult<String> {
    guarded(|| {
        Ok(in_argument("board", family.parse::<Family>())?
            .board(n)?
            .to_string())
    })
}

/// The counts, and whether they are those of each number of pieces.
#[pyfunction]
pub(crate) fn merge(
    py: Python<'_>,
    job: &Job,
    files: Vec<PathBuf>,
) -> PyResult<(Vec<Vec<u8>>, bool)> {
    job.run(py, move |state: &Arc<State>| {
        let shown = Arc::clone(state);
        let merged = (placement::Shards::new(&files).cancel_with(&state.cancel))
            .on_progress(move |done| shown.set_fraction(done.fraction()))
            .merge()?;
        Ok((bytes_of(merged.counts()), merged.is_each()))
    })
}
