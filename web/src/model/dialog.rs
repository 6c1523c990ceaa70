//! What can lie on top of a screen.

use super::event::{ArenaControl, Control, Entry};
use super::names;
use super::room::Room;
use super::table::Table;
use crate::text::{self, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    /// Asks before doing what a button says.
    Confirm(Control, Box<Wording>),
    /// Asks before following an address that Back, Forward or a link has already changed.
    Follow(Entry, Box<Wording>),
    /// What a match has less need of: reactions, resigning, a new match.
    Menu,
    Rules,
    /// The private link that moves a seat to another device.
    Transfer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wording {
    pub title: Text,
    pub detail: Text,
    pub no: Text,
    pub yes: Text,
}

impl Dialog {
    /// The question that a button raises, if it cannot be undone or would give a secret away.
    pub fn before(control: Control, table: Option<&Table>, room: Option<&Room>) -> Option<Dialog> {
        let tournament = room.and_then(|room| room.seating.tournament.as_deref());
        let is_mid_game =
            table.is_some_and(|table| table.is_under_way() && table.series.to_move().is_some());
        let wording = match control {
            Control::Home => leaving(table)?,
            Control::FunTimes if is_mid_game => {
                wording(text::ask_end(), text::ask_end_detail, text::keep_playing, text::end_match)
            }
            Control::Resign => wording(
                text::ask_resign(),
                text::ask_resign_detail,
                text::keep_playing,
                text::resign,
            ),
            Control::Clear => {
                wording(text::ask_clear(), text::ask_clear_detail, text::keep, text::clear)
            }
            Control::Transfer if tournament?.host => {
                wording(text::ask_reveal(), text::ask_reveal_detail, text::cancel, text::reveal)
            }
            Control::Arena(ArenaControl::Finish) => wording(
                text::ask_finish(),
                text::ask_finish_detail,
                text::keep_playing,
                text::finish_now,
            ),
            Control::Arena(ArenaControl::Again) => wording(
                text::ask_again(),
                text::ask_again_detail,
                text::cancel,
                text::play_tournament_again,
            ),
            Control::Arena(ArenaControl::Remove(id)) => {
                let it = tournament?.standings.iter().find(|standing| standing.id == id)?;
                let title = text::ask_remove(names::entrant(&it.name, it.namesake, it.bot));
                wording(title, text::ask_remove_detail, text::keep, text::remove)
            }
            _ => return None,
        };
        Some(Dialog::Confirm(control, wording))
    }

    /// The question that another address raises, if following it would walk out on a match.
    pub fn before_following(entry: &Entry, table: Option<&Table>) -> Option<Dialog> {
        Some(Dialog::Follow(entry.clone(), leaving(table)?))
    }

    pub fn wording(&self) -> Option<&Wording> {
        match self {
            Dialog::Confirm(_, wording) | Dialog::Follow(_, wording) => Some(wording),
            Dialog::Menu | Dialog::Rules | Dialog::Transfer => None,
        }
    }

    /// Whether it asks about a game in progress, and so would only hide that game's result.
    pub fn needs_a_game(&self) -> bool {
        matches!(
            self,
            Dialog::Follow(..)
                | Dialog::Confirm(Control::Home | Control::FunTimes | Control::Resign, _)
        )
    }
}

fn leaving(table: Option<&Table>) -> Option<Box<Wording>> {
    let table = table.filter(|table| table.is_under_way())?;
    Some(match table.series.to_move() {
        Some(_) => wording(text::ask_leave(), text::ask_leave_detail, text::stay, text::leave),
        None => {
            wording(text::ask_leave_match(), text::ask_leave_match_detail, text::stay, text::leave)
        }
    })
}

fn wording(title: Text, detail: fn() -> Text, no: fn() -> Text, yes: fn() -> Text) -> Box<Wording> {
    Box::new(Wording { title, detail: detail(), no: no(), yes: yes() })
}
