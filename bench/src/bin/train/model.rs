//! The engine's network in floating point, learning by gradient descent with Adam.

use engine::grid;
use engine::ultimate::Position;
use engine::ultimate::inputs::{destination, facts};
use engine::ultimate::network::{
    HIDDEN_ONE, OUTPUT_ONE, ROWS, WIDTH, bias_row, fact_row, output_row,
};
use fastrand::Rng;

/// Within this, the engine's 16-bit products cannot overflow.
const WEIGHT_LIMIT: f32 = 1.98;
const MOMENTUM_KEPT: f32 = 0.9;
const VARIANCE_KEPT: f32 = 0.999;
/// Draws weights that no lesson holds up back to zero.
const DECAY: f32 = 0.01;

type Row = [f32; WIDTH];

pub struct Model {
    weights: Vec<Row>,
    gradient: Vec<Row>,
    momentum: Vec<Row>,
    variance: Vec<Row>,
}

impl Model {
    pub fn random(random: &mut Rng) -> Model {
        let row = |_| std::array::from_fn(|_| (random.f32() - 0.5) * 0.15);
        let zeros = vec![[0.0; WIDTH]; ROWS];
        Model {
            weights: (0..ROWS).map(row).collect(),
            gradient: zeros.clone(),
            momentum: zeros.clone(),
            variance: zeros,
        }
    }

    /// The weights as the engine reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rows = self.weights.iter().enumerate().flat_map(|(index, row)| {
            let one = if index < output_row(0, 0) { HIDDEN_ONE } else { OUTPUT_ONE };
            row.map(|weight| (weight * f32::from(one)).round() as i16)
        });
        rows.flat_map(i16::to_le_bytes).collect()
    }

    /// Takes one step towards what the positions are worth, and returns their squared error.
    pub fn learn(&mut self, batch: impl Iterator<Item = (Position, f32)>, rate: f32) -> f32 {
        let error = batch.map(|(position, worth)| self.add_gradient(&position, worth)).sum();
        let averages = self.momentum.as_flattened_mut().iter_mut();
        let averages = averages.zip(self.variance.as_flattened_mut());
        let weights = self.weights.as_flattened_mut().iter_mut();
        let weights = weights.zip(self.gradient.as_flattened_mut());
        for ((weight, gradient), (momentum, variance)) in weights.zip(averages) {
            // The nudge keeps an idle weight's averages from becoming slow subnormal numbers.
            let gradient = std::mem::take(gradient) + 1e-12;
            *momentum += (1.0 - MOMENTUM_KEPT) * (gradient - *momentum);
            *variance += (1.0 - VARIANCE_KEPT) * (gradient * gradient - *variance);
            let step = *momentum / (variance.sqrt() + 1e-6) + DECAY * *weight;
            *weight = (*weight - rate * step).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
        error
    }

    /// The loss is the cross-entropy, whose slope at the output is simply the error.
    fn add_gradient(&mut self, position: &Position, worth: f32) -> f32 {
        let views = [0, 1].map(|view| {
            let rows = summed_rows(position, view);
            let mut sums = [0.0; WIDTH];
            rows.iter().for_each(|&row| add(&mut sums, &self.weights[row]));
            (rows, sums.map(|sum| sum.clamp(0.0, 1.0)), output_row(destination(position), view))
        });
        let outputs =
            views.iter().flat_map(|(_, active, row)| active.iter().zip(self.weights[*row]));
        let logit: f32 = outputs.map(|(active, weight)| active * active * weight).sum();
        let error = 1.0 / (1.0 + (-logit).exp()) - worth;
        for (rows, active, output) in views {
            add(&mut self.gradient[output], &active.map(|active| error * active * active));
            let slopes = std::array::from_fn(|unit| {
                let slope = if active[unit] < 1.0 { 2.0 * active[unit] } else { 0.0 };
                error * slope * self.weights[output][unit]
            });
            rows.iter().for_each(|&row| add(&mut self.gradient[row], &slopes));
        }
        error * error
    }
}

/// The rows that add up to the hidden layer of the mover (`view` is 0) or their opponent (1).
fn summed_rows(position: &Position, view: usize) -> Vec<usize> {
    let mut rows = Vec::with_capacity(WIDTH);
    rows.push(bias_row(destination(position), view));
    for board in 0..9 {
        for whose in 0..2 {
            let facts = facts(position, position.mover() ^ view ^ whose, board);
            rows.extend(grid::members(facts).map(|fact| fact_row(whose, board, fact)));
        }
    }
    rows
}

fn add(sums: &mut Row, row: &Row) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
}
