//! The three strengths at ultimate. Each returns `None` once the game is over.

use fastrand::Rng;

use super::position::{Move, Position};
use super::score::Score;
use super::search::Search;

/// How often `easy` notices that it can win a small board.
const EASY_NOTICES: f32 = 0.4;
/// The most that `medium` misjudges a move by.
const MEDIUM_ERROR: Score = 350;

/// Ends the game if it can and often takes a small board, but never thinks about where that
/// sends its opponent.
pub fn easy(position: Position, random: &mut Rng) -> Option<Move> {
    let mut takers = position.moves();
    takers.retain(|m| position.winning_cells(position.mover(), m.board()) >> m.cell() & 1 == 1);
    let taker = random.choice(takers).filter(|_| random.f32() < EASY_NOTICES);
    position.winning_move().or(taker).or_else(|| random.choice(position.moves()))
}

/// Picks the move that the network scores highest, with random noise and no search. It sees a win
/// in one move for either side.
pub fn medium(search: &Search, position: Position, random: &mut Rng) -> Option<Move> {
    let misjudged = |&(_, score): &(Move, Score)| score + random.i32(0..=MEDIUM_ERROR);
    search.static_scores(position).into_iter().max_by_key(misjudged).map(|(chosen, _)| chosen)
}

/// Searches until `should_stop`, given the nodes visited, says so.
pub fn hard(
    search: &mut Search,
    position: Position,
    should_stop: &mut dyn FnMut(u64) -> bool,
) -> Option<Move> {
    match position.moves()[..] {
        [only] => Some(only),
        _ => search.run(position, should_stop).map(|finding| finding.best),
    }
}
