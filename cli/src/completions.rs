//! `menace completions`.

use std::io::Write;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::failure::Failure;

/// Print a script that completes menace's arguments in a shell
#[derive(Args)]
#[command(after_help = "Example:\n  source <(menace completions bash)")]
pub(crate) struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Result<(), Failure> {
        // The generator panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "menace", &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}
