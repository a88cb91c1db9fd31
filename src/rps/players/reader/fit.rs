//! Fits the reader's prior, and measures such a fit on people whom it has not seen.
//!
//! These functions serve `outwit rps fit-reader`, for the project's own use: they are no part of the stable API.
//! All require classic games.

use serde::Serialize;

use super::Reader;
use super::features::{FEATURES, Memory};
use super::net::Net;
use crate::arena::batch;
use crate::rps::players::Strategy;
use crate::rps::players::math::real;
use crate::rps::replay::Total;
use crate::rps::{Evaluation, RecordedGame, Round, Rules, within};
use crate::{Control, Result, Rng};

const EPOCHS: usize = 12;
const BATCH: usize = 128;
const PEAK_RATE: f32 = 0.004;
const WEIGHT_DECAY: f32 = 0.15;
/// Openings are few, so each game also gives so many excerpts of so many rounds, each taken for a new game.
const EXCERPTS: (usize, usize) = (4, 15);

const HEADING: &str = "\
# The weights of the reader's net, in thousandths. Made by: outwit rps fit-reader adaptive_bots.csv fixed_bots.csv --out prior.txt
# The games are those of Brockbank and Vul (2024), Cognitive Psychology 151, 101654 (CC0).
";

type Example = ([[f32; FEATURES]; 3], usize);

/// Replay scores of readers on people that they were not fitted on.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Scores {
    /// Over whole games.
    pub whole: Evaluation,
    /// Over the first nine rounds.
    pub opening: Evaluation,
}

/// The text of `prior.txt` for these games: the same on any machine.
#[must_use]
pub fn fit_reader(games: &[RecordedGame]) -> String {
    format!("{HEADING}{}", fit(games))
}

/// Fits on some games and scores on others, of which there must be some.
#[must_use]
pub fn test_reader(fitted: &[RecordedGame], judged: &[RecordedGame]) -> Scores {
    let net = fit(fitted);
    Scores::of(judged.iter().map(|game| replay(&net, &game.rounds)).collect())
}

/// Scores each of the `judged` by a fit on all `others`, and on the judged of the other folds.
///
/// # Errors
/// If `folds` is not from 2 to the number judged, or the work is cancelled.
pub fn cross_validate_reader(
    judged: &[RecordedGame],
    others: &[RecordedGame],
    folds: usize,
    control: &Control,
) -> Result<Scores> {
    within("--folds", folds, 2..=judged.len())?;
    let totals = batch::map(folds, control, |fold| {
        let fitted = judged.iter().enumerate().filter(|(place, _)| place % folds != fold).map(|(_, game)| game);
        let net = fit(fitted.chain(others));
        Ok(judged.iter().skip(fold).step_by(folds).map(|game| replay(&net, &game.rounds)).collect::<Vec<_>>())
    })?;
    Ok(Scores::of(totals.concat()))
}

impl Scores {
    fn of(totals: Vec<(Total, Total)>) -> Self {
        let (whole, opening) = totals.into_iter().unzip();
        Self { whole: Evaluation::of(whole), opening: Evaluation::of(opening) }
    }
}

fn replay(net: &Net, game: &[Round]) -> (Total, Total) {
    let total = |rounds: &[Round]| {
        let (mut reader, mut rng, mut total) = (Reader::<3>::new(net), Rng::new(0), Total::default());
        for round in rounds {
            total.add_round(reader.choose(&mut rng).points_against(round.own));
            reader.observe(round.flipped());
        }
        total
    };
    (total(game), total(&game[..game.len().min(Rules::default().rounds as usize)]))
}

fn examples<'a>(games: impl IntoIterator<Item = &'a RecordedGame>, rng: &mut Rng) -> Vec<Example> {
    let mut examples = Vec::new();
    for RecordedGame { rounds, .. } in games {
        let length = EXCERPTS.1.min(rounds.len());
        let excerpts = (0..EXCERPTS.0).map(|_| &rounds[rng.index(rounds.len() - length + 1)..][..length]);
        for game in excerpts.chain([&rounds[..]]) {
            let mut memory = Memory::new();
            for round in game {
                examples.push((memory.features(), round.own.index()));
                memory.observe(round.own.index(), round.opponent.index());
            }
        }
    }
    examples
}

/// Maximises the likelihood of the people's moves, by Adam with weight decay.
fn fit<'a>(games: impl IntoIterator<Item = &'a RecordedGame>) -> Net {
    let mut rng = Rng::new(1);
    let examples = examples(games, &mut rng);
    let mut order: Vec<&Example> = examples.iter().collect();
    let (mut net, mut means, mut squares) = (Net::ZERO, Net::ZERO, Net::ZERO);
    net.rows.as_flattened_mut().fill_with(|| real(rng.index(2001)) / 10_000.0 - 0.1);
    let (mut step, steps) = (0, EPOCHS * examples.len().div_ceil(BATCH));
    for _ in 0..EPOCHS {
        rng.shuffle(&mut order);
        for batch in order.chunks(BATCH) {
            let mut gradient = Net::ZERO;
            for (features, played) in batch {
                let forecast = net.forecast(features);
                gradient.ascend(features, &forecast, &net.slopes(&forecast, *played), 1.0);
            }
            // The rate rises for 100 steps, then falls to nothing.
            let rate = PEAK_RATE * (real(step + 1) / 100.0).min(1.0) * (1.0 - real(step) / real(steps));
            step += 1;
            let moments = means.rows.as_flattened_mut().iter_mut().zip(squares.rows.as_flattened_mut());
            let weights = net.rows.as_flattened_mut().iter_mut().zip(gradient.rows.as_flattened());
            for ((weight, slope), (mean, square)) in weights.zip(moments) {
                *mean = 0.9 * *mean + 0.1 * slope;
                *square = 0.99 * *square + 0.01 * slope * slope;
                *weight += rate * (*mean / (square.sqrt() + 1e-6) - WEIGHT_DECAY * *weight);
            }
        }
    }
    net
}
