//! The programs are in `examples/`. Run one with `cargo run --release --example NAME`.
