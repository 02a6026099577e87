//! A file that games are added to.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::Context;

use crate::failure::Failure;

pub(super) struct PgnFile<'a> {
    file: File,
    path: &'a Path,
}

impl<'a> PgnFile<'a> {
    /// Comes before the game, so that none is played that cannot be saved.
    pub(super) fn open(path: &'a Path) -> Result<Self, Failure> {
        let file = File::options().create(true).append(true).open(path);
        let file = file
            .with_context(|| format!("cannot write {}", path.display()))
            .map_err(Failure::bad_input)?;
        Ok(Self { file, path })
    }

    /// If that fails, the error holds the game.
    pub(super) fn add(mut self, game: &str) -> Result<(), Failure> {
        let is_first = self.file.metadata().is_ok_and(|file| file.len() == 0);
        write!(self.file, "{}{game}", if is_first { "" } else { "\n" })
            .with_context(|| {
                format!(
                    "cannot add to {} the game\n  {}",
                    self.path.display(),
                    game.trim_end().replace('\n', "\n  ")
                )
            })
            .map_err(Failure::unfinished)
    }
}
