//! What a piece attacks on each kind of board, and each board's symmetries.
//!
//! Triangles, hexagons and boxes are sets of points in three dimensions; hexagonal cells lie in the
//! plane x + y + z = constant. A symmetry then permutes the axes and turns some round, and so do the
//! steps of a move.

use crate::CountError;
use menace_base::sort::{distinct, sort, sort_by_key};
use menace_piece::board::{Shape, Square, Symmetry};
use menace_piece::piece::{Kind, Path};
use menace_piece::pieces::RuntimePiece;

type Point = [isize; 3];

/// A step, and the most times that a capture repeats it.
pub(crate) type Ride = (Point, usize);

/// Where a symmetry takes a square. Off the board, it is none of this board's.
pub(crate) type Motion = Box<dyn Fn(Square) -> Option<Square>>;

/// The 48 symmetries of a cube, the identity first.
fn turns() -> impl Iterator<Item = impl Fn(Point) -> Point> {
    const AXES: [[usize; 3]; 6] = [
        [0, 1, 2],
        [0, 2, 1],
        [1, 0, 2],
        [1, 2, 0],
        [2, 0, 1],
        [2, 1, 0],
    ];
    let with_signs = |axes: [usize; 3]| {
        let sign = |signs: u8, axis: usize| if signs >> axis & 1 == 1 { -1 } else { 1 };
        (0..8)
            .map(move |signs| move |point: Point| axes.map(|axis| point[axis] * sign(signs, axis)))
    };
    AXES.into_iter().flat_map(with_signs)
}

/// A box has its centre at the origin, and so its cells two apart.
fn point(shape: Shape, square: Square) -> Point {
    let (row, column) = (square.row() as isize, square.column() as isize);
    match shape {
        Shape::Triangle(side) => [row, column, side as isize - 1 - row - column],
        Shape::Hexagon(side) => {
            let (row, column) = (row + 1 - side as isize, column + 1 - side as isize);
            [row, column, -row - column]
        }
        Shape::Box(layers, rows, columns) => {
            let centred = |at: isize, length: usize| 2 * at + 1 - length as isize;
            let (layer, row) = (row / rows as isize, row % rows as isize);
            [
                centred(layer, layers),
                centred(row, rows),
                centred(column, columns),
            ]
        }
        Shape::Rectangle(_) | Shape::Mobius(..) => [row, column, 0],
    }
}

fn square_at(shape: Shape, at @ [x, y, z]: Point) -> Option<Square> {
    let (row, column) = match shape {
        Shape::Hexagon(side) => (x + side as isize - 1, y + side as isize - 1),
        Shape::Box(layers, rows, columns) => {
            let index = |at: isize, length: usize| (at + length as isize - 1) / 2;
            (
                index(x, layers) * rows as isize + index(y, rows),
                index(z, columns),
            )
        }
        Shape::Mobius(rows, columns) => {
            let is_flipped = y.div_euclid(columns as isize) % 2 != 0;
            let row = if is_flipped { rows as isize - 1 - x } else { x };
            let square = Square::new(
                row.try_into().ok()?,
                y.rem_euclid(columns as isize) as usize,
            );
            return shape.contains(square).then_some(square);
        }
        Shape::Rectangle(_) | Shape::Triangle(_) => (x, y),
    };
    let square = Square::new(row.try_into().ok()?, column.try_into().ok()?);
    (shape.contains(square) && point(shape, square) == at).then_some(square)
}

/// The piece's captures by one kind of path, as steps between the points of this board.
pub(crate) fn rides(
    piece: &RuntimePiece,
    shape: Shape,
    path: Path,
) -> Result<Vec<Ride>, CountError> {
    let name = piece.name();
    let rays = piece.moves().rays().iter();
    let rays = rays.filter(|ray| ray.path() == path && ray.capture_range() > 0);
    let mut flat = Vec::new();
    for ray in rays {
        flat.retain(|&(step, _)| step != ray.step());
        flat.push((ray.step(), ray.capture_range() as usize));
    }
    sort(&mut flat);
    let range_of = |step| flat.iter().find(|ray| ray.0 == step).map(|ray| ray.1);
    let keeps = |turn: fn(isize, isize) -> (isize, isize)| {
        flat.iter()
            .all(|&((rows, columns), range)| range_of(turn(rows, columns)) == Some(range))
    };
    let has_no_forward = keeps(|rows, columns| (-rows, columns));
    let is_symmetric = has_no_forward && keeps(|rows, columns| (columns, rows));
    let refuse = |reason| {
        let piece = name.to_owned();
        Err(CountError::Meaningless {
            piece,
            shape,
            reason,
        })
    };
    let atoms = flat
        .iter()
        .map(|&((rows, columns), range)| (rows, columns, range));
    let mut rides: Vec<Ride> = match shape {
        _ if path == Path::Lame && !flat.is_empty() && !matches!(shape, Shape::Rectangle(_)) => {
            return refuse("a lame move has its legs only on a rectangle");
        }
        Shape::Mobius(..) if !has_no_forward => return refuse("a Möbius strip has no forward"),
        Shape::Rectangle(_) | Shape::Mobius(..) => {
            return Ok(atoms
                .map(|(rows, columns, range)| ([rows, columns, 0], range))
                .collect());
        }
        _ if !is_symmetric => return refuse("a piece must move alike in every direction there"),
        Shape::Box(..) => {
            // With both of a king's steps, it also passes through the corners of its cube.
            let through_corners = range_of((0, 1)).zip(range_of((1, 1)));
            let through_corners = through_corners.map(|(one, other)| ([2; 3], one.min(other)));
            let in_planes = atoms.map(|(rows, columns, range)| ([0, 2 * rows, 2 * columns], range));
            in_planes.chain(through_corners).collect()
        }
        _ if atoms
            .clone()
            .any(|(rows, columns, _)| rows != 0 && columns != 0) =>
        {
            return refuse(
                "only moves along the three lines have, such as the rook's and the wazir's",
            );
        }
        _ => atoms
            .map(|(rows, columns, range)| ([rows + columns, -rows - columns, 0], range))
            .collect(),
    };
    rides = (turns().flat_map(|turn| rides.iter().map(move |&(step, range)| (turn(step), range))))
        .filter(|(step, _)| matches!(shape, Shape::Box(..)) || step.iter().sum::<isize>() == 0)
        .collect();
    Ok(distinct(rides))
}

/// The squares along one ride. On a Möbius strip they may repeat, and include the start.
pub(crate) fn ride(
    shape: Shape,
    from: Square,
    (step, range): Ride,
) -> Box<dyn Iterator<Item = Square>> {
    let range = match shape {
        Shape::Rectangle(board) => {
            return Box::new(board.ride(from, (step[0], step[1])).take(range));
        }
        Shape::Mobius(_, columns) if step[0] == 0 => range.min(2 * columns),
        _ => range,
    };
    let start = point(shape, from);
    let after =
        move |steps: usize| std::array::from_fn(|axis| start[axis] + steps as isize * step[axis]);
    Box::new((1..=range).map_while(move |steps| square_at(shape, after(steps))))
}

/// All that could be a symmetry of a board that has cells, the identity first.
pub(crate) fn motions(shape: Shape) -> Box<dyn Iterator<Item = Motion>> {
    match shape {
        Shape::Rectangle(board) => {
            let all = Symmetry::turns(board).flat_map(move |turn| turn.with_shifts(board));
            Box::new(all.map(move |own| -> Motion {
                Box::new(move |square| Some(own.apply(board, square)))
            }))
        }
        // Going round once turns the rows over, so that needs no motion of its own.
        Shape::Mobius(_, columns) => {
            Box::new((0..4 * columns as isize).map(move |index| -> Motion {
                let (shift, sign) = (index / 2, 1 - index % 2 * 2);
                Box::new(move |square| {
                    let [row, column, _] = point(shape, square);
                    square_at(shape, [row, sign * column + shift, 0])
                })
            }))
        }
        _ => Box::new(turns().map(move |turn| -> Motion {
            Box::new(move |square| square_at(shape, turn(point(shape, square))))
        })),
    }
}

/// Ways to sweep the board line by line, the usual one first. Each gives a square's place.
pub(crate) fn sweeps(shape: Shape) -> Vec<Box<dyn Fn(Square) -> Point>> {
    let by = |place: fn(Point, isize) -> Point, length: usize| -> Box<dyn Fn(Square) -> Point> {
        Box::new(move |square| place(point(shape, square), length as isize))
    };
    let by_rows = by(|point, _| point, 0);
    let by_columns = by(|[row, column, _], _| [column, row, 0], 0);
    match shape {
        Shape::Rectangle(board) => {
            // A sweep toward an edge that wraps must also remember its first lines.
            let width = |side: usize, toward_a_wrap: bool| side << u8::from(toward_a_wrap);
            let is_wide = width(board.rows(), board.wraps_columns())
                < width(board.columns(), board.wraps_rows());
            let mut sweeps = vec![if is_wide { by_columns } else { by_rows }];
            if !board.wraps_rows() && !board.wraps_columns() {
                sweeps.push(by(|[row, column, _], _| [row + column, row, 0], 0));
            }
            sweeps
        }
        Shape::Mobius(rows, columns) if rows < columns => vec![by_columns],
        // A row and its mirror image are one ring.
        Shape::Mobius(rows, _) => vec![by(
            |[row, column, _], rows| [row.min(rows - 1 - row), row, column],
            rows,
        )],
        Shape::Box(layers, rows, columns) => {
            let mut axes = [0, 1, 2];
            sort_by_key(&mut axes, |&axis| {
                std::cmp::Reverse([layers, rows, columns][axis])
            });
            let longest_first = Box::new(move |square| axes.map(|axis| point(shape, square)[axis]));
            vec![longest_first, by(|[x, y, z], _| [x + y + z, x, y], 0)]
        }
        Shape::Triangle(_) | Shape::Hexagon(_) => {
            vec![by_rows, by(|[x, y, _], _| [x - y, x, 0], 0)]
        }
    }
}
