//! A match or a game as a list shows it.

use engine::Strength;
use tictactoe_core::rules::{AnyGame, Variant};
use tictactoe_core::{Mark, PerMark};

use super::names;
use crate::model::event::Input;
use crate::model::navigation::Route;
use crate::text::{self, Text};

pub struct Row {
    pub title: Text,
    /// What a screen reader says in place of the title.
    pub label: Text,
    pub detail: Text,
    pub badge: Option<(Badge, Text)>,
    pub picture: AnyGame,
    pub route: Route,
    /// What pressing it does.
    pub input: Input,
}

/// How a row's badge is coloured, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Badge {
    YourTurn,
    Won,
    Plain,
}

/// Who a game was against: the computer at its level, a friend, or both players of one device.
pub fn opponents(
    players: &PerMark<String>,
    you: Option<Mark>,
    level: Option<Strength>,
    variant: Variant,
) -> Text {
    match (level, you) {
        (Some(level), _) => dot_separated(text::computer(), names::level(level, variant)),
        (None, Some(you)) => Text::name(&players[you.opponent()]),
        (None, None) => text::both_players(names::local(&players.x), names::local(&players.o)),
    }
}

/// Two texts with a `·` between them, or just one if the other is empty.
pub fn dot_separated(one: Text, other: Text) -> Text {
    if one.is_nothing() || other.is_nothing() {
        return one.then(other);
    }
    Text::several(&[one, "·".into(), other])
}
