//! `variants.ini`. Whatever loads can be played.
#![no_main]

mod playable;

use menace::games::chess::VariantFile;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(file) = text.parse::<VariantFile>() else {
        return;
    };
    for name in file.names().take(4) {
        match file.variant(name) {
            Ok(variant) => playable::check(&variant.new_game().unwrap(), name),
            Err(error) => assert_ne!(error.to_string(), ""),
        }
    }
});
