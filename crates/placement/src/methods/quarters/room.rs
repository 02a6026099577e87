//! The memory that a thread has left, and whether it should go on.

use menace_base::Cancel;

/// Why a portion of a task was not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Cancelled,
    OutOfRoom,
}

#[derive(Clone)]
pub(super) struct Room<'a> {
    pub(super) bytes: usize,
    pub(super) cancel: &'a Cancel,
}

impl Room<'_> {
    /// Whether so many more bytes fit.
    #[inline]
    pub(super) fn check(&self, bytes: usize) -> Result<(), Halt> {
        if self.cancel.is_cancelled() {
            Err(Halt::Cancelled)
        } else if bytes > self.bytes {
            Err(Halt::OutOfRoom)
        } else {
            Ok(())
        }
    }

    pub(super) fn take(&mut self, bytes: usize) -> Result<(), Halt> {
        self.check(bytes).map(|()| self.bytes -= bytes)
    }
}
