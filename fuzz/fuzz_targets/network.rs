//! A graph file gives a graph or a reason, and a small graph is counted alike by two methods.
#![no_main]

use menace::board::Network;
use menace::placement::{Method, Rule};
use menace::prelude::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let network = match Network::read(bytes) {
        Ok(network) => network,
        Err(error) => return assert_ne!(error.to_string(), ""),
    };
    if network.squares().len() <= 12 {
        for square in network.squares() {
            assert_eq!(network.square(network.name(square).unwrap()), Some(square));
        }
        let rule = [Rule::Maximal, Rule::Total, Rule::Minimal][bytes.len() % 3];
        let question = Placements::of_network(&network).rule(rule);
        let by = |method| question.clone().method(method).count().unwrap();
        assert_eq!(by(Method::Guards), by(Method::Needs));
    }
});
