//! Foretells a sweep's cost from a sample of its states at a few steps.
//!
//! A state is the set of later vertices that some earlier pieces block. So:
//!
//! 1. Add earlier pieces at random, as long as each blocks something that no other does. The product
//!    of the choices estimates how many such *irredundant* sets there are of each size (Knuth, 1975).
//! 2. Several sets may block the same. Take a random way to rebuild a set from what it blocks, and
//!    weigh each set by the chance of being the one rebuilt. One state's sets then weigh about 1.
//!
//! Two rooks on a1 and b2 block the same as on b1 and a2. Both sets are drawn, and each weighs ½.

use rand::RngExt;

use super::Sweep;
use super::schedule::Schedule;
use crate::graph::Graph;
use crate::method::Need;
use crate::question::Goal;
use crate::random::{Random, estimator};
use menace_base::bits::BitSet;
use menace_base::sort::sort_by_key;

/// The steps to look at and the samples at each, by the seconds at stake from which they pay.
const EFFORTS: [(f64, usize, usize); 3] = [(0.0, 4, 3), (0.03, 8, 16), (2.0, 12, 96)];

/// Each two are compared, and far fewer already mean more states than any machine holds.
const MOST_BLOCKERS: usize = 2048;

const NEED: Need = "a narrower board";

/// A sweep's size. Time and memory follow from it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Forecast {
    vertices: f64,
    /// How many later vertices one blocks, on average.
    blocks_a_step: f64,
    /// Summed over the steps.
    visits: Load,
    peak: Load,
}

#[derive(Clone, Copy, Default)]
struct Load {
    states: f64,
    coefficients: f64,
    limbs: f64,
}

impl Forecast {
    pub(crate) fn seconds(&self) -> f64 {
        // Past about this many, the automaton's keys no longer fit the caches.
        const CACHED_KEYS: f64 = 250_000.0;
        let misses = self.keys_a_state() * (self.peak.states / CACHED_KEYS).min(1.0);
        let a_visit = 12.0 + 3.5 * self.blocks_a_step + 250.0 * misses;
        (self.visits.states * a_visit + self.visits.limbs * 0.7 + self.vertices * 3000.0) * 1e-9
    }

    pub(crate) fn bytes(&self) -> f64 {
        self.peak.states * (24.0 + 300.0 * self.keys_a_state()) + self.peak.limbs * 8.0
    }

    /// A leaper's states share a few keys of the automaton. A rider touches so many bits in a block
    /// that each state has a key of its own.
    fn keys_a_state(&self) -> f64 {
        ((self.blocks_a_step - 8.0) / 6.0).clamp(0.0, 1.0)
    }

    /// The same sweep with one limb to a coefficient.
    pub(super) fn of_a_residue(mut self) -> Self {
        self.visits.limbs = self.visits.coefficients;
        self.peak.limbs = self.peak.coefficients;
        self
    }
}

impl Sweep {
    /// It looks more closely the more time is at stake, which is no more than a rival's.
    pub(crate) fn forecast(&self, graph: &Graph, rival_seconds: f64) -> Result<Forecast, Need> {
        let mut forecast = Forecast::default();
        for (worthwhile_from, cuts, samples) in EFFORTS {
            let seconds = forecast.seconds();
            let is_decided = seconds > 1000.0 * rival_seconds || seconds > 1e14;
            if seconds.min(rival_seconds) < worthwhile_from || is_decided {
                break;
            }
            forecast = self.sample(graph, cuts, samples)?;
        }
        (forecast.peak.states < u64::MAX as f64)
            .then_some(forecast)
            .ok_or(NEED)
    }

    fn sample(&self, graph: &Graph, cuts: usize, samples: usize) -> Result<Forecast, Need> {
        let mut random = estimator();
        let mut forecast = Forecast {
            vertices: graph.len() as f64,
            blocks_a_step: graph.edges() as f64 / 2.0 / graph.len().max(1) as f64,
            ..Forecast::default()
        };
        // A long thin part says nothing of a short wide one, so the widest is sampled by itself.
        let mut schedules: Vec<_> = self.schedules.iter().collect();
        sort_by_key(&mut schedules, |schedule| schedule.key_bits);
        let (others, widest) = schedules.split_at(schedules.len().saturating_sub(1));
        for stratum in [others, widest] {
            let steps = || {
                stratum.iter().flat_map(|&schedule| {
                    (0..schedule.steps.len()).map(move |step| (schedule, step))
                })
            };
            let all = steps().count();
            let cuts = cuts.min(all);
            for cut in 0..cuts {
                let Some((schedule, step)) = steps().nth((2 * cut + 1) * all / (2 * cuts)) else {
                    continue;
                };
                let load =
                    Boundary::new(graph, schedule, step, &self.goal)?.load(samples, &mut random);
                let share = all as f64 / cuts as f64;
                forecast.visits.states += share * load.states;
                forecast.visits.coefficients += share * load.coefficients;
                forecast.visits.limbs += share * load.limbs;
                if load.limbs > forecast.peak.limbs {
                    forecast.peak = load;
                }
            }
        }
        Ok(forecast)
    }
}

/// A vertex that has been swept, and can block one that has not.
struct Blocker {
    vertex: usize,
    kind: usize,
    weight: usize,
    /// Later vertices, numbered among those that can be blocked.
    blocks: BitSet,
    /// Blockers, itself among them.
    excludes: BitSet,
}

/// A sweep just after one step.
struct Boundary<'a> {
    graph: &'a Graph,
    goal: &'a Goal,
    blockers: Vec<Blocker>,
    blockable: usize,
    /// A bound on the pieces that fit on the other swept vertices.
    inner_room: usize,
    /// The degrees that can still reach the goal.
    lowest: usize,
    highest: usize,
    limbs: f64,
}

/// An irredundant set of blockers.
struct Chosen {
    /// Each with what it alone blocks.
    members: Vec<(usize, BitSet)>,
    blocked: BitSet,
    /// By kind.
    pieces: Vec<usize>,
}

impl<'a> Boundary<'a> {
    fn new(
        graph: &'a Graph,
        schedule: &Schedule,
        step: usize,
        goal: &'a Goal,
    ) -> Result<Self, Need> {
        let swept = schedule.steps[..=step].iter().map(|step| step.vertex);
        let last = schedule.steps[step].vertex;
        let later = |vertex| {
            graph
                .neighbours(vertex)
                .rev()
                .take_while(move |&other| other > last)
        };
        let (outer, inner): (Vec<_>, Vec<_>) =
            swept.partition(|&vertex| later(vertex).next().is_some());
        if outer.len() > MOST_BLOCKERS {
            return Err(NEED);
        }
        let mut blockable: Vec<_> = outer.iter().flat_map(|&vertex| later(vertex)).collect();
        blockable.sort_unstable();
        blockable.dedup();
        let blocker = |&vertex: &usize| {
            let among = |list: &[usize]| {
                let conflicts = graph.neighbours(vertex).chain([vertex]);
                BitSet::of(
                    list.len(),
                    conflicts.filter_map(|other| list.binary_search(&other).ok()),
                )
            };
            Blocker {
                vertex,
                kind: graph.vertices[vertex].man.kind,
                weight: graph.vertices[vertex].weight,
                blocks: among(&blockable),
                excludes: among(&outer),
            }
        };
        Ok(Self {
            graph,
            goal,
            blockers: outer.iter().map(blocker).collect(),
            blockable: blockable.len(),
            inner_room: graph.room(&inner)[0],
            lowest: schedule.steps[step].lowest,
            highest: schedule.degrees.highest,
            limbs: (typical_bits(graph, step + 1, goal) / 64.0).ceil().max(1.0),
        })
    }

    fn load(&self, samples: usize, random: &mut Random) -> Load {
        let (mut states, mut coefficients) = (0.0, 0.0);
        for _ in 0..samples {
            let (mut chosen, mut sets) = (self.none_chosen(), 1.0 / samples as f64);
            let mut candidates: Vec<_> = (0..self.blockers.len()).collect();
            loop {
                let terms = self.terms(&chosen);
                if terms > 0.0 {
                    let own = sets * self.chance_of_rebuilding(&chosen);
                    states += own;
                    coefficients += own * terms;
                }
                candidates.retain(|&blocker| self.can_join(&chosen, blocker));
                if candidates.is_empty() || states > u64::MAX as f64 {
                    break;
                }
                sets *= candidates.len() as f64 / (chosen.members.len() + 1) as f64;
                self.join(
                    &mut chosen,
                    candidates[random.random_range(0..candidates.len() as u32) as usize],
                );
            }
        }
        let coefficients = f64::max(coefficients, 1.0);
        Load {
            states: f64::max(states, 1.0),
            coefficients,
            limbs: coefficients * self.limbs,
        }
    }

    /// The length of the polynomial of a state with these blockers.
    fn terms(&self, chosen: &Chosen) -> f64 {
        let pieces: usize = chosen.pieces.iter().sum();
        match self.goal {
            Goal::Any | Goal::Top | Goal::Most => 1.0,
            Goal::Exactly(wanted) if wanted.len() > 1 => (self.highest + 1) as f64 / 2.0,
            Goal::Exactly(_) | Goal::Each | Goal::Least | Goal::Fewest => {
                let mut most = pieces + self.inner_room;
                if most < self.lowest {
                    most = self.lowest.min(most + self.redundant_room(chosen));
                }
                let end = most.min(self.highest) + 1;
                end.saturating_sub(pieces.max(self.lowest)) as f64
            }
        }
    }

    /// A bound on the further blockers that fit and would block nothing new. Where nearly every
    /// line must hold a piece, most states have some.
    fn redundant_room(&self, chosen: &Chosen) -> usize {
        let is_redundant = |blocker: &&Blocker| {
            let spares = |(member, _): &(usize, _)| !blocker.excludes.contains(*member);
            blocker.blocks.is_subset(&chosen.blocked) && chosen.members.iter().all(spares)
        };
        let redundant = self.blockers.iter().filter(is_redundant);
        let vertices: Vec<_> = redundant.map(|blocker| blocker.vertex).collect();
        self.graph.room(&vertices)[0]
    }

    fn none_chosen(&self) -> Chosen {
        let kinds = if let Goal::Exactly(wanted) = self.goal {
            wanted.len()
        } else {
            1
        };
        Chosen {
            members: Vec::new(),
            blocked: BitSet::empty(self.blockable),
            pieces: vec![0; kinds],
        }
    }

    /// Once it cannot, it cannot join any larger set either.
    fn can_join(&self, chosen: &Chosen, blocker: usize) -> bool {
        let Blocker {
            kind,
            weight,
            blocks,
            excludes,
            ..
        } = &self.blockers[blocker];
        let is_too_many = matches!(self.goal, Goal::Exactly(wanted) if chosen.pieces[*kind] + weight > wanted[*kind]);
        let spares =
            |(member, own): &(usize, BitSet)| !excludes.contains(*member) && !own.is_subset(blocks);
        !is_too_many && !blocks.is_subset(&chosen.blocked) && chosen.members.iter().all(spares)
    }

    fn join(&self, chosen: &mut Chosen, blocker: usize) {
        let Blocker {
            kind,
            weight,
            blocks,
            ..
        } = &self.blockers[blocker];
        chosen
            .members
            .iter_mut()
            .for_each(|(_, own)| own.subtract(blocks));
        let mut own = blocks.clone();
        own.subtract(&chosen.blocked);
        chosen.members.push((blocker, own));
        chosen.blocked.unite(blocks);
        chosen.pieces[*kind] += weight;
    }

    /// The rebuilding takes the vertex that the fewest candidates block, and picks one of those at
    /// random. It drops the ones before its pick, so that no set is built in two ways.
    fn chance_of_rebuilding(&self, target: &Chosen) -> f64 {
        let blocks = |blocker: usize| &self.blockers[blocker].blocks;
        let is_member =
            |blocker: usize| target.members.iter().any(|&(member, _)| member == blocker);
        let all = 0..self.blockers.len();
        let mut candidates: Vec<_> = all
            .filter(|&blocker| blocks(blocker).is_subset(&target.blocked))
            .collect();
        let (mut built, mut chance) = (self.none_chosen(), 1.0);
        let mut choices = vec![0u32; self.blockable];
        while built.members.len() + candidates.len() > target.members.len() {
            choices.fill(0);
            for vertex in candidates
                .iter()
                .flat_map(|&blocker| blocks(blocker).iter())
            {
                choices[vertex] += 1;
            }
            let waiting = target
                .blocked
                .iter()
                .filter(|&vertex| !built.blocked.contains(vertex));
            let Some(vertex) = waiting.min_by_key(|&vertex| choices[vertex]) else {
                break;
            };
            chance /= f64::from(choices[vertex]);
            let serves = |blocker: usize| blocks(blocker).contains(vertex);
            let pick = candidates
                .iter()
                .copied()
                .find(|&blocker| serves(blocker) && is_member(blocker));
            let pick = pick.expect("the members block all that the set does");
            self.join(&mut built, pick);
            candidates
                .retain(|&other| (other > pick || !serves(other)) && self.can_join(&built, other));
        }
        chance
    }
}

/// About the bits of the largest count on so many vertices.
fn typical_bits(graph: &Graph, vertices: usize, goal: &Goal) -> f64 {
    let degree = graph.edges() as f64 / graph.len() as f64;
    // Fitted to the wazir, the king and the queen.
    let of_all = vertices as f64 * (1.3 * (2.0 + degree).log2() / (1.5 + degree)).min(1.0);
    let of_so_many = |pieces: usize| {
        let choices = (0..pieces.min(vertices / 2))
            .map(|placed| (vertices - placed) as f64 / (placed + 1) as f64);
        choices.map(f64::log2).sum::<f64>()
    };
    match goal.pieces() {
        Some(pieces) => of_all.min(of_so_many(pieces)),
        None if goal.is_top() => of_all / 4.0,
        None => of_all,
    }
}
