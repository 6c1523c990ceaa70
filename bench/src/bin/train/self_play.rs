//! Games of the engine against itself, and what each position in them turned out to be worth.

use engine::ultimate::{Move, Position, Search, score};
use fastrand::Rng;

/// Games open with up to this many random moves, so that no two are alike.
const RANDOM_OPENING: usize = 8;
/// The share of later moves that are random: a search meets bad moves too.
const BLUNDERS: f32 = 0.04;
/// How much of a position's worth comes from how the game went on, and not from its own search.
const HINDSIGHT: f32 = 0.6;

pub struct Game {
    moves: Vec<Move>,
    /// The mover's expected points before each move.
    worth: Vec<f32>,
}

pub fn game(search: &mut Search, nodes: u64, random: &mut Rng) -> Game {
    let opening = random.usize(1..=RANDOM_OPENING);
    let mut position = Position::START;
    let mut moves = Vec::new();
    let mut worth = Vec::new();
    let mut was_best = Vec::new();
    // The search sees a win in one move for itself, so the network need not learn those.
    while position.winning_move().is_none()
        && let Some(finding) = search.run(position, &mut |visited| visited >= nodes)
    {
        let is_random = moves.len() < opening || random.f32() < BLUNDERS;
        let blunder = if is_random { random.choice(position.moves()) } else { None };
        let chosen = blunder.unwrap_or(finding.best);
        position.play(chosen);
        moves.push(chosen);
        worth.push(score::expectation(finding.score));
        was_best.push(chosen == finding.best);
    }
    for turn in (1..moves.len()).rev().filter(|turn| was_best[turn - 1]) {
        worth[turn - 1] += HINDSIGHT * (1.0 - worth[turn] - worth[turn - 1]);
    }
    Game { moves, worth }
}

impl Game {
    /// One of its positions, turned or mirrored at random, and what that is worth.
    pub fn lesson(&self, random: &mut Rng) -> Option<(Position, f32)> {
        let turn = random.choice(0..self.moves.len())?;
        let flip_rows = random.bool();
        let flip_columns = random.bool();
        let transpose = random.bool();
        let images: [usize; 9] = std::array::from_fn(|place| {
            let row = if flip_rows { 2 - place / 3 } else { place / 3 };
            let column = if flip_columns { 2 - place % 3 } else { place % 3 };
            if transpose { column * 3 + row } else { row * 3 + column }
        });
        let mut position = Position::START;
        for played in &self.moves[..turn] {
            position.play(Move::new(images[played.board()], images[played.cell()]));
        }
        Some((position, self.worth[turn]))
    }
}
