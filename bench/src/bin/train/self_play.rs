//! Games of the engine against itself.

use engine::ultimate::score::Score;
use engine::ultimate::{Move, Network, Position, Search, ending};
use fastrand::Rng;

/// Games open with up to this many random moves, so that no two are alike.
const RANDOM_OPENING: usize = 8;
/// The share of later moves that are random: a search meets bad moves too.
const BLUNDERS: f32 = 0.04;
/// Small enough to stay in the processor's cache.
const TABLE_BYTES: usize = 1 << 17;

/// For each move: its code, the search's score before it, and whether it was the search's own.
pub type Game = Vec<(u8, Score, bool)>;

/// It stops where the search would need no network to know the result.
pub fn game(network: &Network, nodes: u64, seed: u64) -> Game {
    let mut search = Search::new(network.clone(), TABLE_BYTES);
    let mut random = Rng::with_seed(seed);
    let opening = random.usize(1..=RANDOM_OPENING);
    let mut position = Position::START;
    let mut game = Game::new();
    while ending::certain_score(&position, network.no_line, 0).is_none()
        && let Some(best) = search.best(position, nodes)
    {
        let is_random = game.len() < opening || random.f32() < BLUNDERS;
        let blunder = if is_random { random.choice(position.moves()) } else { None };
        let chosen = blunder.unwrap_or(best.candidate);
        position.play(chosen);
        game.push((chosen.code(), best.score, chosen == best.candidate));
    }
    game
}

pub fn is_legal(game: &Game) -> bool {
    let mut moves = game.iter().map(|&(code, ..)| Move::from_code(code));
    let play = |position: Position, it| position.moves().contains(&it).then(|| position.after(it));
    moves.try_fold(Position::START, play).is_some()
}
