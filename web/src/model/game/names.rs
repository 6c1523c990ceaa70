//! What the page calls a level, a board, an entrant and the like.

use engine::Strength;
use tictactoe_core::rules::{Point, Variant};
use tictactoe_core::series::{Clock, Ending, Settings, minutes_and_seconds};
use tictactoe_core::{Cell, Mark};

use crate::text::{self, Text};

/// A one-line description of the game, and a sentence for each option that is on.
pub fn rules(settings: Settings) -> Text {
    let turns = if settings.alternate { text::takes_turns() } else { Text::NOTHING };
    Text::several(&[
        text::game_line(settings.variant),
        turns,
        settings.clock.map(clock_rule).unwrap_or_default(),
    ])
}

pub fn clock_rule(clock: Clock) -> Text {
    match clock {
        Clock::Move(seconds) => text::clock_rule(seconds),
        Clock::Game(it) => text::game_clock_rule(minutes(clock.first_ms().into()), it.increment),
    }
}

pub fn level(strength: Strength, variant: Variant) -> Text {
    match strength {
        Strength::EASY => text::level_easy(),
        Strength::MEDIUM => text::level_medium(),
        Strength::HARD if variant.is_solved() => text::level_perfect(),
        Strength::HARD => text::level_hard(),
        _ => text::level_numbered(u32::from(strength.number())),
    }
}

/// Who lost a game off the board, and how. With no name, it was the player.
pub fn forfeit(ending: Ending, loser: Option<Text>) -> Text {
    match ending {
        Ending::Time => loser.map_or_else(text::you_timed_out, text::they_timed_out),
        Ending::Resigned => loser.map_or_else(text::you_resigned, text::they_resigned),
        Ending::Removed => loser.map_or_else(text::you_were_removed, text::they_were_removed),
        _ => Text::NOTHING,
    }
}

/// One of ultimate's small boards.
pub fn board(board: Cell) -> Text {
    let names = [
        [text::top_left, text::top_middle, text::top_right],
        [text::middle_left, text::centre, text::middle_right],
        [text::bottom_left, text::bottom_middle, text::bottom_right],
    ];
    names[usize::from(board.row() - 1)][usize::from(board.col() - 1)]()
}

/// A tournament's entrant, with the number that tells them from a namesake.
pub fn entrant(name: &str, namesake: Option<u32>, is_bot: bool) -> Text {
    let mut name = Text::name(name);
    if let Some(number) = namesake {
        name = text::numbered(name, number);
    }
    if is_bot { text::bot_named(name) } else { name }
}

/// One of two players on one device, of whom the second need give no name.
pub fn local(name: &str) -> Text {
    if name.is_empty() { text::second_player() } else { Text::name(name) }
}

/// What a cell holds.
pub fn content(mark: Option<Mark>) -> Text {
    mark.map_or_else(text::empty, |mark| mark.as_str().into())
}

/// A point's row and column, as a sentence takes them.
pub fn row_and_column(point: Point) -> (u32, u32) {
    (point.row().into(), point.col().into())
}

pub fn minutes(ms: u64) -> Text {
    Text::plain(&minutes_and_seconds(ms))
}
