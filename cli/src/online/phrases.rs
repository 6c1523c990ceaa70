//! The parts that several of the console's sentences share.

use std::time::Duration;

use tictactoe_core::Mark;
use tictactoe_core::protocol::State;

/// The player of `mark`, as the subject of a sentence.
pub fn who(state: &State, mark: Mark) -> String {
    if state.you == Some(mark) { "You".into() } else { name(state, mark) }
}

/// A player's name. A watcher also gets the mark, if that is all that tells the two apart.
pub fn name(state: &State, mark: Mark) -> String {
    let series = &state.series;
    let name = series.name(mark).unwrap_or(mark.as_str());
    let is_shared = state.you.is_none() && series.name(mark.opponent()) == Some(name);
    if is_shared { format!("{name} ({mark})") } else { name.to_owned() }
}

/// A name where it is introduced or listed.
pub fn labelled(name: &str, is_bot: bool) -> String {
    if is_bot { format!("{name} (bot)") } else { name.to_owned() }
}

/// Such as `1 point` or `2 points`.
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// Rounded up, as on a clock that is running down.
pub fn seconds(time: Duration) -> String {
    count(time.as_secs_f64().ceil() as u64, "second")
}
