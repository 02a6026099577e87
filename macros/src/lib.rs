//! The derive behind `menace::Piece`. Depend on `menace`, which re-exports it.
