//! Betza notation either is refused at a letter, or prints as text that reads back the same.
#![no_main]

use menace::piece::MoveSet;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<MoveSet>() {
        Ok(moves) => {
            assert!(moves.rays().len() + moves.initial_rays().len() > 0);
            assert_eq!(moves.to_string().parse(), Ok(moves));
            assert_eq!(moves.union(&moves), Some(moves));
        }
        Err(error) => {
            assert!(text.is_char_boundary(error.position()));
            assert!(error.to_string().ends_with('^'));
        }
    }
});
