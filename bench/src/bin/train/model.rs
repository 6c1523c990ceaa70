//! The engine's network in floating point, learning by gradient descent with Adam.
//!
//! It learns a whole game at a time. The sums then follow the moves as they do in the search, and the
//! gradient follows them back, so that a fact costs two additions however long it holds.

use engine::ultimate::inputs::{Changes, as_seen_by};
use engine::ultimate::network::{
    FIRST_OUTPUT_ROW, HIDDEN_ONE, OUTPUT_ONE, ROWS, WIDTH, bias_rows, output_row,
};
use fastrand::Rng;

use crate::lesson::{self, Turn};
use crate::self_play::Game;

const GAMES_A_STEP: usize = 16;
/// Adam's averages mean little at first, so the rate rises over this many steps.
const WARMING_STEPS: f32 = 300.0;
/// Within this, the engine's 16-bit products cannot overflow.
const WEIGHT_LIMIT: f32 = 1.98;
const MOMENTUM_KEPT: f32 = 0.9;
const VARIANCE_KEPT: f32 = 0.995;
/// Draws weights that no game holds up back to zero.
const DECAY: f32 = 0.06;

type Row = [f32; WIDTH];
/// One for each side's view.
type Sums = [Row; 2];

pub struct Model {
    weights: Vec<Row>,
    gradient: Vec<Row>,
    momentum: Vec<Row>,
    variance: Vec<Row>,
}

impl Model {
    pub fn random() -> Model {
        let mut random = Rng::with_seed(1);
        let mut weights = vec![[0.0; WIDTH]; ROWS];
        weights.as_flattened_mut().fill_with(|| (random.f32() - 0.5) * 0.15);
        Model::of(weights)
    }

    /// Takes what [`Model::parameters`] gave, if the network still has that shape.
    pub fn with(parameters: Vec<f32>) -> Option<Model> {
        (parameters.len() == ROWS * WIDTH).then(|| Model::of(parameters.as_chunks().0.to_vec()))
    }

    fn of(weights: Vec<Row>) -> Model {
        let zeros = vec![[0.0; WIDTH]; ROWS];
        Model { weights, gradient: zeros.clone(), momentum: zeros.clone(), variance: zeros }
    }

    pub fn parameters(&self) -> &[f32] {
        self.weights.as_flattened()
    }

    /// The weights as the engine reads them.
    pub fn to_weights(&self) -> Vec<u8> {
        let rows = self.weights.iter().enumerate().flat_map(|(index, row)| {
            let one = if index < FIRST_OUTPUT_ROW { HIDDEN_ONE } else { OUTPUT_ONE };
            row.map(|weight| (weight * f32::from(one)).round() as i16)
        });
        rows.flat_map(i16::to_le_bytes).collect()
    }

    /// Goes through the games so many times. Returns the mean squared error of the last pass.
    pub fn learn(&mut self, games: &[Game], passes: usize, rate: f32, random: &mut Rng) -> f32 {
        *self = Model::of(std::mem::take(&mut self.weights));
        let mut games = Vec::from_iter(games);
        let positions: usize = games.iter().map(|game| game.len()).sum();
        let steps = (passes * games.len().div_ceil(GAMES_A_STEP)) as f32;
        let mut step = 0.0;
        let mut error = 0.0;
        for _ in 0..passes {
            random.shuffle(&mut games);
            error = 0.0;
            for batch in games.chunks(GAMES_A_STEP) {
                error += batch.iter().map(|it| self.add_game(&lesson::of(it, random))).sum::<f32>();
                self.step(rate * (1.0 - step / steps).min(step / WARMING_STEPS));
                step += 1.0;
            }
        }
        error / positions.max(1) as f32
    }

    fn step(&mut self, rate: f32) {
        let averages = self.momentum.as_flattened_mut().iter_mut();
        let averages = averages.zip(self.variance.as_flattened_mut());
        let weights = self.weights.as_flattened_mut().iter_mut();
        let weights = weights.zip(self.gradient.as_flattened_mut());
        for ((weight, gradient), (momentum, variance)) in weights.zip(averages) {
            // The nudge keeps an idle weight's averages from becoming slow subnormal numbers.
            let gradient = std::mem::take(gradient) + 1e-12;
            *momentum += (1.0 - MOMENTUM_KEPT) * (gradient - *momentum);
            *variance += (1.0 - VARIANCE_KEPT) * (gradient * gradient - *variance);
            let step = *momentum / (variance.sqrt() + 1e-5) + DECAY * *weight;
            *weight = (*weight - rate * step).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }

    /// Adds a game's gradient, and returns its squared error.
    fn add_game(&mut self, turns: &[Turn]) -> f32 {
        let mut changes = Changes::default();
        let mut sums = [[0.0; WIDTH]; 2];
        let mut slopes = vec![sums; turns.len()];
        let mut error = 0.0;
        for (index, turn) in turns.iter().enumerate() {
            for (fact, sign) in changes_before(index, turns, &mut changes) {
                for (side, sum) in sums.iter_mut().enumerate() {
                    add(sum, sign, &self.weights[as_seen_by(side, fact)]);
                }
            }
            error += self.add_position(turn, &sums, &mut slopes[index]);
        }
        let mut later_slopes = [[0.0; WIDTH]; 2];
        for (index, slopes) in slopes.iter().enumerate().rev() {
            (0..2).for_each(|side| add(&mut later_slopes[side], 1.0, &slopes[side]));
            for (fact, sign) in changes_before(index, turns, &mut changes) {
                for (side, slope) in later_slopes.iter().enumerate() {
                    add(&mut self.gradient[as_seen_by(side, fact)], sign, slope);
                }
            }
        }
        error
    }

    /// Adds the gradient of a position's biases and outputs, and fills in the `slopes` of its sums.
    /// The loss is the cross-entropy, whose slope at the output is simply the error.
    fn add_position(
        &mut self,
        Turn { position, worth, .. }: &Turn,
        sums: &Sums,
        slopes: &mut Sums,
    ) -> f32 {
        let mut units = [0, 1].map(|view| sums[position.mover() ^ view]);
        let mut terms = [0.0; WIDTH];
        for (view, units) in units.iter_mut().enumerate() {
            bias_rows(position, view).iter().for_each(|&row| add(units, 1.0, &self.weights[row]));
            let weights = &self.weights[output_row(position, view)];
            for it in 0..WIDTH {
                units[it] = units[it].clamp(0.0, 1.0);
                terms[it] += units[it] * units[it] * weights[it];
            }
        }
        let error = 1.0 / (1.0 + (-sum(&terms)).exp()) - worth;
        for (view, units) in units.iter().enumerate() {
            let slopes = &mut slopes[position.mover() ^ view];
            let weights = &self.weights[output_row(position, view)];
            let gradient = &mut self.gradient[output_row(position, view)];
            for it in 0..WIDTH {
                gradient[it] += error * units[it] * units[it];
                let slope_of_square = if units[it] < 1.0 { 2.0 * units[it] } else { 0.0 };
                slopes[it] = error * weights[it] * slope_of_square;
            }
            bias_rows(position, view)
                .iter()
                .for_each(|&row| add(&mut self.gradient[row], 1.0, slopes));
        }
        error * error
    }
}

/// The facts that the move before a turn changed: each with 1 if it was gained, and -1 if lost.
fn changes_before<'a>(
    index: usize,
    turns: &[Turn],
    changes: &'a mut Changes,
) -> impl Iterator<Item = (u16, f32)> + 'a {
    match index.checked_sub(1).map(|before| &turns[before]) {
        Some(before) => {
            changes.find(&before.position, &turns[index].position, before.played.board())
        }
        None => *changes = Changes::since_nothing(&turns[index].position),
    }
    let gained = changes.gained.iter().map(|&fact| (fact, 1.0));
    gained.chain(changes.lost.iter().map(|&fact| (fact, -1.0)))
}

/// In 16 lanes, since the compiler may not reorder a sum of floats to use vectors.
fn sum(values: &[f32]) -> f32 {
    let mut lanes = [0.0; 16];
    values.as_chunks::<16>().0.iter().for_each(|chunk| add(&mut lanes, 1.0, chunk));
    lanes.iter().sum()
}

fn add<const N: usize>(sums: &mut [f32; N], factor: f32, row: &[f32; N]) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}
