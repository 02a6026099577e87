//! The covering rules, the boards that are no rectangles, and graphs.

mod every_set;
mod known;
mod networks;
