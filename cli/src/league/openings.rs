//! The positions that games start from, so that two repeatable bots do not play one game over and over.

use engine::Engine;
use fastrand::Rng;
use tictactoe_core::Mark;
use tictactoe_core::rules::{AnyGame, Rules, Variant};

/// Every game of two moves, in an order that follows from `seed`. In a solved game, only those that
/// are still a tie, so that a perfect bot never loses.
pub fn shuffled(variant: Variant, seed: u64) -> Vec<AnyGame> {
    let after_a_move = |game: AnyGame| {
        let moves = Vec::from_iter(game.legal());
        moves.into_iter().filter_map(move |point| {
            let mut next = game;
            next.advance(point).ok().map(|()| next)
        })
    };
    let mut engine = Engine::new(seed);
    let is_open = |game: &AnyGame| !variant.is_solved() || engine.assess(game, 0).x_share == 50;
    let all = after_a_move(AnyGame::new(variant, Mark::X)).flat_map(after_a_move);
    let mut openings = Vec::from_iter(all.filter(is_open));
    Rng::with_seed(seed).shuffle(&mut openings);
    openings
}
