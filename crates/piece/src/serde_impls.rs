//! `serde` for the types whose form is their text, or is checked when it is read.

use menace_base::{deserialize_as_text, deserialize_checked, serialize_as_text};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Board, Network, ParseBoardError, Shape, Square, Wrap};
use crate::piece::{Kind, MoveSet};
use crate::pieces::RuntimePiece;

serialize_as_text!(Square, MoveSet);
deserialize_as_text!(Square);

impl<'de> Deserialize<'de> for MoveSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer)?.as_str() {
            "" => Ok(Self::EMPTY),
            betza => betza.parse().map_err(Error::custom),
        }
    }
}

deserialize_checked!(Board {
    rows: usize,
    columns: usize,
    wrap: Wrap,
});

impl Board {
    fn fault(self) -> Option<ParseBoardError> {
        self.to_string().parse::<Self>().err()
    }
}

#[derive(Deserialize)]
#[serde(remote = "Shape", rename = "Shape", rename_all = "lowercase")]
enum UncheckedShape {
    Rectangle(Board),
    Triangle(usize),
    Hexagon(usize),
    Box(usize, usize, usize),
    Mobius(usize, usize),
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let shape = UncheckedShape::deserialize(deserializer)?;
        shape.to_string().parse::<Self>().map_err(Error::custom)?;
        Ok(shape)
    }
}

#[derive(Serialize, Deserialize)]
struct NamedMoves {
    name: String,
    moves: MoveSet,
}

impl Serialize for RuntimePiece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, moves) = (self.name().to_owned(), *self.moves());
        NamedMoves { name, moves }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RuntimePiece {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        NamedMoves::deserialize(deserializer).map(|piece| Self::new(&piece.name, &piece.moves))
    }
}

#[derive(Serialize, Deserialize)]
struct NamesAndEdges {
    names: Vec<String>,
    edges: Vec<(usize, usize)>,
}

impl Serialize for Network {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = self.squares().filter_map(|square| self.name(square));
        let edges =
            (self.edges()).filter_map(|(one, other)| self.vertex(one).zip(self.vertex(other)));
        let (names, edges) = (names.map(str::to_owned).collect(), edges.collect());
        NamesAndEdges { names, edges }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Network {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let NamesAndEdges { names, edges } = NamesAndEdges::deserialize(deserializer)?;
        Self::with_names(names, edges).map_err(Error::custom)
    }
}
