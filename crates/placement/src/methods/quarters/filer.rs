//! Turns lists of placements into [`Queries`]: bundles them list by list, and then sorts the bundles
//! into their files.

use super::list::Placement;
use super::queries::{
    Filing, LONGEST_BUNDLE, MOST_TABLES, Queries, SHELF, SLACK, bundle_bytes, set_line,
};
use super::shape::Role;
use super::sieve::Sieve;
use super::tables::{no_lanes, offsets};
use crate::simd::Vectors;

/// The queries of one colour.
#[derive(Clone, Copy)]
pub(super) struct Form<'a> {
    pub(super) sieve: &'a Sieve,
    pub(super) role: Role,
    pub(super) tables: usize,
    /// Of the quarter.
    pub(super) width: usize,
    pub(super) filing: Filing,
}

/// A bundle under construction, with room for writes of fixed length, which are far quicker.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Draft {
    bytes: [u8; bundle_bytes(MOST_TABLES, LONGEST_BUNDLE)],
    queries: u8,
}

/// One thread's room for filing.
#[derive(Default)]
pub(super) struct Filer {
    /// The bundles so far, end to end, and then spare room.
    bundles: Vec<u8>,
    len: usize,
    /// The band of each, and its bytes.
    labels: Vec<(u32, u32)>,
    /// For each pattern.
    drafts: Vec<Draft>,
    homes: Vec<u16>,
}

impl Filer {
    pub(super) fn start(&mut self, form: Form<'_>) {
        let (bytes, queries) = ([0; _], 0);
        self.drafts.clear();
        (self.drafts).resize(form.sieve.patterns(), Draft { bytes, queries });
        self.labels.clear();
        self.len = 0;
    }

    /// Those that it will take to finish.
    pub(super) fn bytes(&self) -> usize {
        2 * self.len + 2 * size_of_val(&*self.labels)
    }

    /// Groups must come in order.
    pub(super) fn add(
        &mut self,
        form: Form<'_>,
        vectors: Vectors,
        group: usize,
        list: &[Placement],
    ) {
        let most = self.len + list.len() * bundle_bytes(form.tables, LONGEST_BUNDLE);
        if self.bundles.len() < most + size_of::<Draft>() {
            self.bundles.resize(most + size_of::<Draft>(), 0);
        }
        form.sieve.homes(vectors, list, &mut self.homes);
        let mut opened = 0;
        for (index, placement) in list.iter().enumerate() {
            let home = self.homes[index];
            let draft = &mut self.drafts[usize::from(home)];
            let queries = usize::from(draft.queries);
            // The homes that have been read make room for those that have had a draft.
            self.homes[opened] = home;
            opened += usize::from(queries == 0);
            let query = offsets(placement.columns, form.width).to_le_bytes();
            draft.bytes[bundle_bytes(form.tables, queries)..][..query.len()]
                .copy_from_slice(&query);
            draft.queries += 1;
            if queries + 1 == LONGEST_BUNDLE {
                self.close(form, group, home.into());
            }
        }
        for index in 0..opened {
            let home = usize::from(self.homes[index]);
            if self.drafts[home].queries > 0 {
                self.close(form, group, home);
            }
        }
    }

    #[inline(always)]
    fn close(&mut self, form: Form<'_>, group: usize, pattern: usize) {
        let draft = &mut self.drafts[pattern];
        let mut queries = usize::from(std::mem::take(&mut draft.queries));
        let bundle = &mut self.bundles[self.len..][..size_of::<Draft>()];
        bundle[..draft.bytes.len()].copy_from_slice(&draft.bytes);
        set_line(bundle, group % SHELF);
        if form.role == Role::Light {
            for padding in queries..queries + LONGEST_BUNDLE - 1 {
                let query = &mut bundle[bundle_bytes(form.tables, padding)..];
                query[..2].copy_from_slice(&no_lanes(form.width).to_le_bytes());
            }
            queries = LONGEST_BUNDLE;
        }
        let (band, size) = (
            form.filing.band(pattern, group, queries),
            bundle_bytes(form.tables, queries),
        );
        self.labels.push((band as u32, size as u32));
        self.len += size;
    }

    pub(super) fn finish(&self, form: Form<'_>) -> Queries {
        assert!(u32::try_from(self.len).is_ok(), "a thread has under 4 GiB");
        // A counting sort. Each band's place moves from its start to its end, which is the next start.
        let mut places = vec![0; form.filing.run(form.sieve.patterns(), 0, LONGEST_BUNDLE) + 2];
        for &(band, size) in &self.labels {
            places[band as usize + 2] += size;
        }
        let mut total = 0;
        for place in &mut places {
            total += *place;
            *place = total;
        }
        let mut bundles = vec![0; self.len + SLACK];
        let mut left = &self.bundles[..];
        for &(band, size) in &self.labels {
            let (bundle, place) = (&left[..size as usize], &mut places[band as usize + 1]);
            bundles[*place as usize..][..bundle.len()].copy_from_slice(bundle);
            *place += size;
            left = &left[bundle.len()..];
        }
        places.pop();
        let mut queries = Queries::new(bundles, form.filing, &places);
        if form.role == Role::Light {
            queries.cut_into_parts(form.tables);
        }
        queries
    }
}
