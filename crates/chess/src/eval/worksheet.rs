//! Where a model's terms are written: into a list for training, or straight into their weighted sum.

const LANES: usize = 8;

/// A term is known by its place in the list.
pub(super) trait Worksheet {
    fn add<const N: usize>(&mut self, terms: [(usize, f32); N]);

    /// Each count times `factor`, from the term `first` on. They must fill whole lanes.
    fn add_counts<const N: usize>(&mut self, first: usize, counts: &[i32; N], factor: f32);
}

pub(super) struct List<'a> {
    pub(super) amounts: &'a mut [f32],
    pub(super) sign: f32,
}

impl Worksheet for List<'_> {
    fn add<const N: usize>(&mut self, terms: [(usize, f32); N]) {
        for (at, amount) in terms {
            self.amounts[at] += self.sign * amount;
        }
    }

    fn add_counts<const N: usize>(&mut self, first: usize, counts: &[i32; N], factor: f32) {
        for (at, &count) in (first..).zip(counts) {
            self.add([(at, factor * count as f32)]);
        }
    }
}

/// A term beyond the weights has none, since an older model knew fewer.
pub(super) struct Sum<'a> {
    weights: &'a [f32],
    lanes: [f32; LANES],
    rest: f32,
}

impl<'a> Sum<'a> {
    #[inline(always)]
    pub(super) fn new(weights: &'a [f32]) -> Self {
        Self {
            weights,
            lanes: [0.0; LANES],
            rest: 0.0,
        }
    }

    #[inline(always)]
    pub(super) fn total(&self) -> f32 {
        self.lanes.iter().sum::<f32>() + self.rest
    }
}

impl Worksheet for Sum<'_> {
    #[inline(always)]
    fn add<const N: usize>(&mut self, terms: [(usize, f32); N]) {
        let mut sum = -0.0;
        for (at, amount) in terms {
            if let Some(weight) = self.weights.get(at) {
                sum += weight * amount;
            }
        }
        self.rest += sum;
    }

    #[inline(always)]
    fn add_counts<const N: usize>(&mut self, first: usize, counts: &[i32; N], factor: f32) {
        const { assert!(N.is_multiple_of(LANES)) };
        let Some(weights) = self.weights.get(first..first + N) else {
            return;
        };
        let mut lanes = [0.0; LANES];
        for (counts, weights) in
            (counts.as_chunks::<LANES>().0.iter()).zip(weights.as_chunks::<LANES>().0)
        {
            for at in 0..LANES {
                lanes[at] += counts[at] as f32 * weights[at];
            }
        }
        for (sum, lane) in self.lanes.iter_mut().zip(lanes) {
            *sum += factor * lane;
        }
    }
}
