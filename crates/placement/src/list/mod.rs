//! Lists placements, looks one up by its index, and draws them at random.

#[cfg(feature = "conditions")]
mod conditioned;
mod index;
mod placement;
mod plain;
mod ranking;
mod sampling;

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

pub(crate) use self::index::Index;
pub use self::placement::Placement;
pub(crate) use self::placement::with_given;
pub use self::sampling::Samples;
use crate::CountError;
use crate::graph::Cells;
use crate::run::Session;

/// The iterator of [`Placements::list`](crate::Placements::list). It ends after an error.
#[must_use]
pub struct Listing {
    cells: Arc<dyn Cells>,
    lister: Lister,
}

enum Lister {
    Plain(Box<plain::Lister>),
    #[cfg(feature = "conditions")]
    Conditioned(Box<conditioned::Lister>),
    Ended,
}

impl Listing {
    pub(crate) fn new(
        cells: Arc<dyn Cells>,
        session: Session,
        seed: u64,
    ) -> Result<Self, CountError> {
        #[cfg(feature = "conditions")]
        if let Some(own) = cells.conditioned() {
            let lister = conditioned::Lister::new(&cells, own, session, seed)?;
            let lister = Lister::Conditioned(lister.into());
            return Ok(Self { cells, lister });
        }
        let lister = Lister::Plain(plain::Lister::new(Arc::clone(&cells), session, seed)?.into());
        Ok(Self { cells, lister })
    }
}

impl Iterator for Listing {
    type Item = Result<Placement, CountError>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = match &mut self.lister {
            Lister::Plain(lister) => lister.next(),
            #[cfg(feature = "conditions")]
            Lister::Conditioned(lister) => lister.next(),
            Lister::Ended => return None,
        };
        if !matches!(found, Ok(Some(_))) {
            self.lister = Lister::Ended;
        }
        Some(
            found
                .transpose()?
                .map(|men| Placement::new(&*self.cells, &men)),
        )
    }
}

impl FusedIterator for Listing {}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listing").finish_non_exhaustive()
    }
}
