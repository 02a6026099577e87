//! Describes a piece, and changes it by clicks on its diagram.

use menace::piece::{Kind, MoveSet, Path, Ray};
use menace::pieces::{self, RuntimePiece};
use menace_runtime::picture::Mark;
use menace_runtime::placements::diagram;
use menace_web::{Answer, Blame, Refusal, figure, filled};
use serde::Deserialize;
use serde_json::{Value, json};

type Step = (isize, isize);

/// The parents that a derive is written with, each before those that it contains.
const ELEMENTS: [&str; 14] = [
    "queen",
    "rook",
    "bishop",
    "king",
    "nightrider",
    "knight",
    "camel",
    "zebra",
    "giraffe",
    "wazir",
    "ferz",
    "dabbaba",
    "alfil",
    "threeleaper",
];

pub fn catalogue() -> Value {
    let entry = |(piece, aliases)| json!({ "figure": figure(&piece), "aliases": aliases });
    pieces::all().map(entry).collect()
}

pub fn describe(text: &str) -> Answer {
    let typed: RuntimePiece = text.parse().blame("piece")?;
    let known = in_catalogue(typed.moves());
    let name = known.as_ref().map_or("my_piece", Kind::name);
    let derive = format!(
        "#[derive(Piece)]\n#[moves({})]\nstruct {};",
        parents(typed.moves())?.join(", "),
        name.split('_').map(capitalised).collect::<String>()
    );
    let piece = known.unwrap_or(typed);
    // The first line of the key is that of the terminal's marks, and `#` is one of them.
    let notes = diagram::key(&piece).into_iter().skip(1);
    let notes: Vec<_> = notes.filter(|note| !note.starts_with('#')).collect();
    Ok(
        json!({ "figure": figure(&piece), "derive": derive, "marks": marks(&piece), "notes": notes }),
    )
}

fn in_catalogue(moves: &MoveSet) -> Option<RuntimePiece> {
    (pieces::all().map(|(piece, _)| piece)).find(|piece| piece.moves() == moves)
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// The diagram's marks, each with its rows forward and columns to the right.
fn marks(piece: &RuntimePiece) -> Value {
    let picture = diagram::picture(piece);
    let centre = (picture.backdrop.cells().isqrt() / 2) as isize;
    let marks = picture.marks.iter().filter_map(|(at, mark)| {
        let step = (at.row() as isize - centre, at.column() as isize - centre);
        let kind = match mark {
            _ if step == (0, 0) => return None,
            Mark::MoveOrCapture => "both",
            Mark::Move => "move",
            Mark::Capture => "capture",
            _ => "hurdle",
        };
        Some(json!({ "step": step, "kind": kind }))
    });
    marks.collect()
}

/// Named pieces as far as they go, and Betza notation for the rest.
fn parents(moves: &MoveSet) -> Answer<Vec<String>> {
    let (mut parents, mut rest) = (Vec::new(), BetzaTerm::all(moves));
    for name in ELEMENTS {
        let element: RuntimePiece = name.parse()?;
        let terms = BetzaTerm::all(element.moves());
        if element.moves() != moves && terms.iter().all(|term| rest.contains(term)) {
            rest.retain(|term| !terms.contains(term));
            parents.push(name.to_owned());
        }
    }
    let has_all = |rest: &MoveSet| rest.captures_en_passant() == moves.captures_en_passant();
    match unite(&rest)? {
        Some(rest) if has_all(&rest) => parents.push(format!("betza = \"{rest}\"")),
        None if !moves.captures_en_passant() => {}
        _ => return Ok(vec![format!("betza = \"{moves}\"")]),
    }
    Ok(parents)
}

/// One direction, either to move or to capture.
#[derive(Clone, PartialEq)]
struct BetzaTerm {
    step: Step,
    range: u32,
    /// All its letters but those of the direction.
    modifiers: String,
}

impl BetzaTerm {
    fn all(moves: &MoveSet) -> Vec<Self> {
        let ordinary = moves.rays().iter().map(|ray| (ray, false));
        let rays = ordinary.chain(moves.initial_rays().iter().map(|ray| (ray, true)));
        let terms = rays.flat_map(|(ray, is_initial)| {
            let path = match ray.path() {
                Path::Leap => "",
                Path::Lame => "n",
                Path::Cannon => "p",
                Path::Grasshopper => "g",
            };
            let purposes = match (is_initial, moves.captures_en_passant()) {
                (true, _) => ["im", "ic"],
                (false, true) => ["m", "ce"],
                (false, false) => ["m", "c"],
            };
            let ranges = [ray.quiet_range(), ray.capture_range()];
            purposes
                .into_iter()
                .zip(ranges)
                .map(move |(mode, range)| Self {
                    step: ray.step(),
                    range,
                    modifiers: format!("{mode}{path}"),
                })
        });
        terms.filter(|term| term.range > 0).collect()
    }

    fn betza(&self) -> String {
        let (rows, columns) = self.step;
        let vertical = ["b", "", "f"][(rows.signum() + 1) as usize];
        let sideways = ["l", "", "r"][(columns.signum() + 1) as usize];
        // Of two letters, the second names the longer part.
        let direction = if rows.abs() > columns.abs() {
            [sideways, vertical].concat()
        } else {
            [vertical, sideways].concat()
        };
        let range = Some(self.range).filter(|&range| range != Ray::UNLIMITED);
        let (modifiers, range) = (&self.modifiers, range.unwrap_or(0));
        format!(
            "{direction}{modifiers}({},{}){range}",
            rows.abs(),
            columns.abs()
        )
    }

    /// After how many steps it comes to an offset, if it does.
    fn steps_to(&self, (rows, columns): Step) -> Option<u32> {
        let most = rows.abs().max(columns.abs());
        let steps = (1..=most).find(|n| (n * self.step.0, n * self.step.1) == (rows, columns))?;
        Some(steps as u32).filter(|&steps| steps <= self.range)
    }

    /// Whether the diagram shows it as marks along its line.
    fn is_plain(&self) -> bool {
        !self.modifiers.contains(['i', 'p', 'g'])
    }
}

fn unite(terms: &[BetzaTerm]) -> Answer<Option<MoveSet>> {
    let text: String = terms.iter().map(BetzaTerm::betza).collect();
    let moves = filled(&text).map(str::parse).transpose();
    moves.map_err(|_| Refusal::of("piece", "a piece has at most 256 directions"))
}

/// A click on the diagram. It takes away the moves to a marked square, or adds some to an empty one.
#[derive(Deserialize)]
pub struct Click {
    piece: String,
    step: (i8, i8),
    rides: bool,
    symmetry: Symmetry,
    purpose: Purpose,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Symmetry {
    All,
    Mirror,
    None,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Purpose {
    Both,
    Move,
    Capture,
}

impl Click {
    /// The new piece's name, or else its Betza notation. It is empty if no move is left.
    pub fn apply(&self) -> Answer {
        let piece = filled(&self.piece).map(str::parse::<RuntimePiece>);
        let piece = piece.transpose().blame("piece")?;
        let mut terms = piece.map_or(Vec::new(), |piece| BetzaTerm::all(piece.moves()));
        let step = (self.step.0.into(), self.step.1.into());
        let reaches =
            |term: &BetzaTerm| term.steps_to(step).is_some() && !term.modifiers.contains('i');
        if terms.iter().any(reaches) {
            self.images(step).for_each(|image| cut(&mut terms, image));
        } else {
            terms.extend(self.images(step).flat_map(|image| self.terms(image)));
        }
        Ok(json!(unite(&terms)?.map_or(String::new(), |moves| {
            in_catalogue(&moves).map_or(moves.to_string(), |piece| piece.name().to_owned())
        })))
    }

    fn images(&self, (rows, columns): Step) -> impl Iterator<Item = Step> {
        let images = [
            (rows, columns),
            (-rows, columns),
            (columns, rows),
            (-columns, rows),
        ];
        let images = images.into_iter().flat_map(|it| [it, (it.0, -it.1)]);
        images.take(match self.symmetry {
            Symmetry::All => 8,
            Symmetry::Mirror => 2,
            Symmetry::None => 1,
        })
    }

    fn terms(&self, (rows, columns): Step) -> impl Iterator<Item = BetzaTerm> {
        // A rider passes through the square by its shortest step.
        let divides = |n: &isize| self.rides && rows % n == 0 && columns % n == 0;
        let steps = (1..=rows.abs().max(columns.abs())).rfind(divides);
        let steps = steps.unwrap_or(1);
        let modes = match self.purpose {
            Purpose::Both => &["m", "c"][..],
            Purpose::Move => &["m"],
            Purpose::Capture => &["c"],
        };
        modes.iter().map(move |&mode| BetzaTerm {
            step: (rows / steps, columns / steps),
            range: if self.rides { Ray::UNLIMITED } else { 1 },
            modifiers: mode.to_owned(),
        })
    }
}

/// Stops each ride short of an offset. A hop along that line goes altogether.
fn cut(terms: &mut Vec<BetzaTerm>, offset: Step) {
    for term in terms.iter_mut().filter(|it| !it.modifiers.contains('i')) {
        if let Some(steps) = term.steps_to(offset) {
            term.range = if term.is_plain() { steps - 1 } else { 0 };
        }
    }
    terms.retain(|term| term.range > 0);
}
