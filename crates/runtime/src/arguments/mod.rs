//! Reads what users type.

pub mod family;
pub mod lists;
pub mod numbers;
pub mod positions;
pub mod suite;
pub mod uci;
pub mod variants;
