//! Passes that keep only some states: to find a small cover, and to foretell the full pass.

use rand::Rng;

use super::super::prices::price_of;
use super::pass::Pass;
use super::step::Step;
use crate::CountError;
use crate::method::Context;
use crate::method::ways::Format;
use crate::random::Random;

/// The states of a sample. Two of them tell apart layers of up to about its square.
const SAMPLE: usize = 700;

/// The layers over which chance meetings are added up.
const WINDOW: usize = 12;

/// No machine holds so many states.
const HOPELESS: f64 = 1e16;

/// The pieces of a cover within the limit, if a beam of the cheapest states finds one.
pub(super) fn beam<const WORDS: usize>(
    steps: &[Step<WORDS>],
    width: usize,
    limit: Option<usize>,
    context: &Context<'_>,
) -> Result<Option<usize>, CountError> {
    let mut pass = Pass::new(Format::PIECES_ALONE, limit.map(price_of));
    for step in steps {
        pass.advance(step, context)?;
        pass.thin_out(width, &mut |cost| cost);
    }
    Ok(pass.result().degree())
}

/// About how many states each layer has.
///
/// Two passes go side by side, each with a random sample. How often they meet gives a number that
/// is too low, since both favour the states with many ways. How fast a sample grows gives one that
/// is too high, since it misses most merges. The forecast lies between them.
pub(super) fn states<const WORDS: usize>(
    steps: &[Step<WORDS>],
    limit: Option<usize>,
    random: &mut Random,
    context: &Context<'_>,
) -> Result<Vec<f64>, CountError> {
    let mut passes = [(); 2].map(|()| Pass::new(Format::PIECES_ALONE, limit.map(price_of)));
    let (mut by_growth, mut meetings, mut layers) = (1.0, Vec::new(), Vec::new());
    let is_unpruned = limit.is_none() && steps.iter().all(|step| step.own.is_empty());
    for step in steps {
        let before = passes[0].layer.len().max(1);
        passes
            .iter_mut()
            .try_for_each(|pass| pass.advance(step, context))?;
        let [one, other] = passes.each_ref().map(|pass| &pass.layer);
        let met = one.states().filter(|&(key, _)| other.contains(key)).count();
        meetings.push(((one.len() * other.len()) as f64, met as f64));
        let recent = meetings.iter().rev().take(if met < 8 { WINDOW } else { 1 });
        let (pairs, met) =
            recent.fold((0.0, 0.0), |sum, (pairs, met)| (sum.0 + pairs, sum.1 + met));
        let by_meetings = pairs / f64::max(met, 0.5);
        by_growth *= one.len() as f64 / before as f64;
        by_growth = f64::min(by_growth, step.most_states);
        // By a square root, which every machine rounds alike.
        let mean = (by_meetings.min(by_growth) * by_growth).sqrt();
        // The more a piece covers, the more the ways crowd into a few states.
        let crowding = f64::max(step.covers.len().pow(2) as f64 / 6.0, 1.0);
        // With nothing to end a state they crowd far more. This power is right within a factor of 3
        // for dominating kings, knights and queens, from 30,000 states to 3 million.
        let excess = by_meetings / SAMPLE as f64;
        let crowding = if is_unpruned {
            crowding.max(excess * excess.sqrt())
        } else {
            crowding
        };
        layers.push(if met < 1.0 {
            mean
        } else {
            mean.min(by_meetings * crowding)
        });
        if met < 1.0 && mean > HOPELESS {
            layers.resize(steps.len(), mean);
            break;
        }
        for pass in &mut passes {
            pass.thin_out(SAMPLE, &mut |_| random.next_u64());
        }
    }
    Ok(layers)
}
