//! What can lie on top of a screen.

use tictactoe_core::Refusal;

use super::event::{HistoryEntry, Input};
use crate::text::{self, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    /// Asks before doing what a button says.
    Confirm(Input, Confirmation),
    /// Asks before following an address that Back, Forward or a link has already changed.
    ConfirmAddress(HistoryEntry, Confirmation),
    /// Reactions, offers, resigning and ending the match.
    Menu,
    Rules,
    /// The private link that moves a seat to another device.
    Transfer,
    /// The match's link, to remind an opponent who is away.
    Nudge,
    /// The entrants whom a tournament's host has removed.
    RemovedEntrants,
}

/// The words of a question with two answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Confirmation {
    pub title: Text,
    pub detail: Text,
    pub no: Text,
    pub yes: Text,
    /// Whether it is about the game under way, and so must close when that is over.
    pub is_about_the_game: bool,
    /// A question with a field stays open until the relay has accepted the answer.
    pub has_field: bool,
    /// What the relay has said against that answer.
    pub refusal: Option<Refusal>,
}

impl Dialog {
    pub fn confirmation(&self) -> Option<&Confirmation> {
        match self {
            Dialog::Confirm(_, confirmation) | Dialog::ConfirmAddress(_, confirmation) => {
                Some(confirmation)
            }
            Dialog::Menu
            | Dialog::Rules
            | Dialog::Transfer
            | Dialog::Nudge
            | Dialog::RemovedEntrants => None,
        }
    }

    pub fn is_about_the_game(&self) -> bool {
        self.confirmation().is_some_and(|confirmation| confirmation.is_about_the_game)
    }
}

impl Confirmation {
    pub fn new(title: Text, detail: Text, [no, yes]: [Text; 2]) -> Confirmation {
        Confirmation {
            title,
            detail,
            no,
            yes,
            is_about_the_game: false,
            has_field: false,
            refusal: None,
        }
    }

    /// The question behind "Not you?".
    pub fn before_forgetting() -> Confirmation {
        Confirmation::new(
            text::ask_forget(),
            text::ask_forget_detail(),
            [text::keep(), text::forget()],
        )
    }

    pub fn with_field(self) -> Confirmation {
        Confirmation { has_field: true, ..self }
    }

    pub fn about_the_game(self) -> Confirmation {
        Confirmation { is_about_the_game: true, ..self }
    }
}
