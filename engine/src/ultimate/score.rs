//! How well the mover stands: an estimate, or a win or loss that the search has proved.

/// Above zero is good for the mover, and its negative is the opponent's score.
pub type Score = i32;

/// An estimate is the log-odds of the mover's expected points, times this.
pub const LOGIT: Score = 256;
/// The largest estimate. Any score further from zero is a proved win or loss.
pub const BEST_ESTIMATE: Score = 10_000;
/// A proved win scores this, less the number of moves that lead to it.
pub const WIN: Score = 20_000;

/// Whether one side can force a win.
pub fn is_proved(score: Score) -> bool {
    score.abs() > BEST_ESTIMATE
}

/// In how many moves of both sides the game ends at the latest, if one side can force a win.
pub fn plies(score: Score) -> Option<i32> {
    is_proved(score).then(|| WIN - score.abs())
}

/// The mover's expected points, from 0 for a loss to 1 for a win.
pub fn expectation(score: Score) -> f32 {
    1.0 / (1.0 + (-score as f32 / LOGIT as f32).exp())
}

/// The same score, counted from `moves` further along the line.
pub(super) fn nearer(score: Score, moves: i32) -> Score {
    if is_proved(score) { score + score.signum() * moves } else { score }
}

/// An estimate moved by some amount. What is proved stays as it is.
pub(super) fn shifted(score: Score, by: Score) -> Score {
    if is_proved(score) { score } else { (score + by).clamp(-BEST_ESTIMATE, BEST_ESTIMATE) }
}

/// The `later` of two scores for one move, unless the `earlier` proved a win that it overlooks.
pub(super) fn keeping_a_win(earlier: Score, later: Score) -> Score {
    if earlier > BEST_ESTIMATE { earlier.max(later) } else { later }
}
