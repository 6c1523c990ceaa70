//! What core's things are called.

use engine::Strength;
use tictactoe_core::protocol::Reaction;
use tictactoe_core::rules::{Point, Variant};
use tictactoe_core::series::Settings;
use tictactoe_core::{Cell, Mark};

use crate::text::{self, Text};

pub fn game(variant: Variant) -> Text {
    match variant {
        Variant::Classic => text::classic(),
        Variant::Vanishing => text::vanishing(),
        Variant::Ultimate => text::ultimate(),
        _ => variant.as_str().into(),
    }
}

/// A game's one line, and a sentence for each option that is on.
pub fn rules(settings: Settings) -> Text {
    let line = match settings.variant {
        Variant::Classic => text::classic_line(),
        Variant::Vanishing => text::vanishing_line(),
        Variant::Ultimate => text::ultimate_line(),
        _ => Text::NOTHING,
    };
    let turns = if settings.alternate { text::takes_turns() } else { Text::NOTHING };
    Text::several(&[line, turns, settings.move_seconds.map(text::clock_rule).unwrap_or_default()])
}

pub fn level(strength: Strength, variant: Variant) -> Text {
    match strength {
        Strength::Easy => text::level_easy(),
        Strength::Medium => text::level_medium(),
        Strength::Hard if variant == Variant::Ultimate => text::level_hard(),
        Strength::Hard => text::level_perfect(),
    }
}

pub fn reaction(reaction: Reaction) -> Text {
    match reaction {
        Reaction::Hello => text::react_hello(),
        Reaction::GoodMove => text::react_good_move(),
        Reaction::YourTurn => text::react_your_turn(),
        Reaction::Oops => text::react_oops(),
        Reaction::Wow => text::react_wow(),
        Reaction::GoodGame => text::react_good_game(),
        _ => reaction.words().into(),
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

/// What a cell holds.
pub fn content(mark: Option<Mark>) -> Text {
    mark.map_or_else(text::empty, |mark| mark.as_str().into())
}

/// A point's row and column, as a sentence takes them.
pub fn place(point: Point) -> (u32, u32) {
    (point.row().into(), point.col().into())
}

/// A time such as `9:05`, rounded up so that `0:00` means that it is over.
pub fn minutes(ms: u64) -> Text {
    let seconds = ms.div_ceil(1_000) as u32;
    Text::plain(&format!("{}:{}{}", seconds / 60, seconds % 60 / 10, seconds % 10))
}
