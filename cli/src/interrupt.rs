//! Ctrl-C and SIGTERM: they cancel the work that is being watched, or else end the process.
//! A second one always ends it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use menace::Cancel;

use crate::failure::{Failure, INTERRUPTED_STATUS};

static WATCHED: Mutex<Option<Cancel>> = Mutex::new(None);

fn watched() -> MutexGuard<'static, Option<Cancel>> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn install() -> Result<(), Failure> {
    ctrlc::set_handler(|| match &*watched() {
        Some(cancel) if !cancel.is_cancelled() => cancel.cancel(),
        _ => std::process::exit(INTERRUPTED_STATUS.into()),
    })
    .map_err(Failure::unfinished)
}

/// Runs `work` with a flag that an interrupt raises.
pub(crate) fn watch<T>(work: impl FnOnce(&Cancel) -> T) -> T {
    let cancel = Cancel::new();
    *watched() = Some(cancel.clone());
    let result = work(&cancel);
    *watched() = None;
    result
}
