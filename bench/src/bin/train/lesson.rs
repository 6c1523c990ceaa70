//! A game as the model learns from it: each position, and what that turned out to be worth.

use engine::ultimate::{Move, Position, score};
use fastrand::Rng;

use crate::self_play::Game;

/// How much of a position's worth comes from how the game went on, and not from its own search.
const HINDSIGHT: f32 = 0.85;

pub struct Turn {
    pub position: Position,
    /// The mover's expected points.
    pub worth: f32,
    pub played: Move,
}

/// The game, in one of the board's eight symmetries.
pub fn of(game: &Game, random: &mut Rng) -> Vec<Turn> {
    let images = symmetry(random);
    let mut position = Position::START;
    let mut turns = Vec::with_capacity(game.len());
    for &(code, score, _) in game {
        let played = Move::from_code(code);
        let played = Move::new(images[played.board()], images[played.cell()]);
        turns.push(Turn { position, worth: score::expectation(score), played });
        position.play(played);
    }
    for later in (1..game.len()).rev() {
        let (.., was_best) = game[later - 1];
        if was_best {
            let in_hindsight = 1.0 - turns[later].worth;
            let worth = &mut turns[later - 1].worth;
            *worth += HINDSIGHT * (in_hindsight - *worth);
        }
    }
    turns
}

/// Where each place of a 3×3 grid goes, when that is turned or mirrored at random.
fn symmetry(random: &mut Rng) -> [usize; 9] {
    let flip_rows = random.bool();
    let flip_columns = random.bool();
    let transpose = random.bool();
    std::array::from_fn(|place| {
        let row = if flip_rows { 2 - place / 3 } else { place / 3 };
        let column = if flip_columns { 2 - place % 3 } else { place % 3 };
        if transpose { column * 3 + row } else { row * 3 + column }
    })
}
