//! Models that weigh the terms of a game's own evaluation.

use menace::games::Breakthrough;
use menace::learn::{Features, Inputs, Model, Terms, TrainError, Trainer};
use menace::prelude::*;

const SOUND: u8 = 0;
const NOT_FINITE: u8 = 1;
const GROWING: u8 = 2;
const WRONG_SUM: u8 = 3;

/// Breakthrough with no evaluation, but with a term that would make a good one. The numbers are its
/// plies so far, and its fault.
#[derive(Clone, Hash)]
struct Blind(Breakthrough, usize, u8);

impl Game for Blind {
    type Move = <Breakthrough as Game>::Move;

    fn status(&self) -> Status {
        self.0.status()
    }

    fn moves(&self, out: &mut Vec<Self::Move>) {
        self.0.moves(out);
    }

    fn play(&mut self, chosen: Self::Move) {
        self.0.play(chosen);
        self.1 += 1;
    }

    fn no_moves(&self) -> Option<Status> {
        self.0.no_moves()
    }
}

impl Features for Blind {
    const NAME: &'static str = "Blind";

    fn write(&self, _: &mut Inputs<'_>) {}

    fn terms() -> Option<Terms<Self>> {
        let terms = Terms::new(|&Blind(ref game, plies, fault), out| {
            out.extend([
                if fault == NOT_FINITE { f32::NAN } else { 0.0 },
                game.evaluate() as f32,
            ]);
            out.resize(2 + plies * usize::from(fault == GROWING), 0.0);
        });
        Some(terms.summed_by(|Blind(game, _, fault), weights| {
            weights[1] * game.evaluate() as f32 + 50.0 * f32::from(*fault == WRONG_SUM)
        }))
    }
}

fn blind(fault: u8) -> Blind {
    Blind(Breakthrough::new(), 0, fault)
}

fn share<G>(start: &G, model: Model<G>, games: usize) -> f64
where
    G: Game<Move: std::hash::Hash + Send> + Features + Send + Sync,
{
    let learnt = Contestant::engine_with(Limits::nodes(300), model).selective();
    let own = Contestant::engine(Limits::nodes(300)).selective();
    Arena::new(|_| start.clone())
        .games(games)
        .run(&learnt, &own)
        .unwrap()
        .share()
}

#[test]
fn a_term_that_the_evaluation_lacks_is_learnt_saved_and_gone_on_from() {
    let first = Trainer::new(blind(SOUND)).games(150).run().unwrap();
    let loaded = Model::from_bytes(&first.to_bytes()).unwrap();
    let model = Trainer::new(blind(SOUND))
        .resume(&loaded)
        .games(50)
        .run()
        .unwrap();
    assert_eq!(model.games(), 200);
    let share = share(&blind(SOUND), model, 30);
    assert!(share > 0.7, "{share}");
}

#[test]
fn a_seed_gives_the_same_weights_on_any_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            Trainer::new(blind(SOUND))
                .games(12)
                .run()
                .unwrap()
                .to_bytes()
        })
    });
    assert_eq!(one, three);
}

#[test]
fn unsound_terms_and_too_little_memory_are_refused() {
    for (fault, cause) in [
        (NOT_FINITE, "not finite"),
        (GROWING, "number of terms"),
        (WRONG_SUM, "quick sum"),
    ] {
        let error = Trainer::new(blind(fault)).games(1).run().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let error = Trainer::new(blind(SOUND))
        .memory_limit(100)
        .run()
        .unwrap_err();
    assert!(matches!(error, TrainError::Memory { .. }));
}

#[cfg(feature = "chess")]
mod chess {
    use menace::game::{Evaluator, Record};
    use menace::games::chess::Variant;

    use super::*;

    /// Training itself compares the quick sum with the list, once a first run has set the weights.
    #[test]
    fn any_variant_is_learnt_and_keeps_its_own_evaluation_until_that_is_beaten() {
        for name in ["chess", "horde", "crazyhouse", "minishogi", "xiangqi"] {
            let start = name.parse::<Variant>().unwrap().new_game().unwrap();
            let trainer = || Trainer::new(start.clone());
            let first = trainer().games(1).run().unwrap();
            assert_eq!(trainer().resume(&first).games(1).run().unwrap().games(), 2);

            let (untested, mut record) = (
                trainer().games(0).run().unwrap(),
                Record::new(start.clone()).unwrap(),
            );
            for ply in 0..6 {
                record
                    .play(record.moves()[ply % record.moves().len()])
                    .unwrap();
                assert_eq!(
                    untested.evaluate(record.position()),
                    record.position().evaluate(),
                    "{name}"
                );
            }
        }
    }

    /// Every later release must open this file.
    #[test]
    fn a_model_of_version_2_opens_and_beats_the_evaluation_that_it_corrects() {
        let start = "antichess".parse::<Variant>().unwrap().new_game().unwrap();
        let model = Model::from_bytes(include_bytes!("stored/antichess-2.model")).unwrap();
        assert_eq!(model.games(), 2000);
        // It has fewer terms than a new model, and gains the others.
        let resumed = Trainer::new(start.clone()).resume(&model).games(1).run();
        assert!(resumed.unwrap().to_bytes().len() > model.to_bytes().len() + 1000);
        let share = share(&start, model, 100);
        assert!(share > 0.55, "{share}");
    }
}
