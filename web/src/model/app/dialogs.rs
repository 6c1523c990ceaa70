//! Opens dialogs, takes their answers, and closes those that have lost their reason.

use tictactoe_core::{ErrorCode, Refusal};

use super::App;
use crate::model::dialog::{Confirmation, Dialog};
use crate::model::event::{Input, REACTION_TIME};
use crate::model::game::GameId;
use crate::model::storage::MOST_TYPED_CHARS;

impl App {
    pub(super) fn show_dialog(&mut self, dialog: Dialog) {
        let (navigator, context) = self.navigator_in_context();
        navigator.show_dialog(Some(dialog), context);
    }

    pub(super) fn dismiss_dialog(&mut self) {
        let (navigator, context) = self.navigator_in_context();
        navigator.dismiss_dialog(context);
    }

    pub(super) fn type_answer(&mut self, typed: &str) {
        if let Some(Dialog::Confirm(input, confirmation)) = &mut self.navigator.dialog {
            input.answer = typed.chars().take(MOST_TYPED_CHARS).collect();
            input.is_confirmed = false;
            confirmation.refusal = None;
        }
    }

    pub(super) fn say_yes(&mut self) {
        match self.navigator.dialog.clone() {
            Some(Dialog::Confirm(input, it)) if it.has_field && input.answer.trim().is_empty() => {}
            Some(Dialog::Confirm(input, confirmation)) => {
                let input = Input { is_confirmed: true, ..input };
                self.navigator.dialog = None;
                self.act(input.clone());
                if confirmation.has_field {
                    self.show_dialog(Dialog::Confirm(
                        input,
                        Confirmation { refusal: None, ..confirmation },
                    ));
                }
            }
            Some(Dialog::ConfirmAddress(entry, _)) => self.open_entry(entry),
            _ => {}
        }
    }

    /// Shows a refusal in the dialog whose answer it is about. Returns whether there is one.
    pub(super) fn refuse_answer(&mut self, refusal: &Refusal) -> bool {
        let Some(Dialog::Confirm(input, confirmation)) = &mut self.navigator.dialog else {
            return false;
        };
        let is_about_it = input.is_confirmed && refusal.code == ErrorCode::InvalidName;
        if is_about_it {
            input.is_confirmed = false;
            confirmation.refusal = Some(refusal.clone());
        }
        is_about_it
    }

    /// Closes a dialog that no longer applies. After that or a new game, the board briefly takes no
    /// move, since a tap was aimed at what was there before.
    pub(super) fn guard_against_changes(&mut self, game_before: Option<GameId>, had_dialog: bool) {
        let shown = self.navigator.screen.scene(self.context()).shown();
        let game = shown.and_then(|shown| shown.game_under_way());
        let has_game_gone = game_before.is_some() && game != game_before;
        let is_outdated = match &self.navigator.dialog {
            Some(Dialog::Rules) => {
                game != game_before && shown.is_some_and(|it| it.series.has_clock_to_run())
            }
            Some(Dialog::Nudge) => !shown.is_some_and(|shown| shown.needs_a_nudge()),
            Some(Dialog::Menu) => game != game_before && self.context().tournament().is_some(),
            Some(Dialog::RemovedEntrants) => {
                self.context().tournament().is_none_or(|it| it.removed.is_empty())
            }
            Some(Dialog::Confirm(input, _))
                if self.navigator.screen.is_moot(input, self.context()) =>
            {
                true
            }
            Some(dialog) => has_game_gone && dialog.is_about_the_game(),
            None => false,
        };
        if is_outdated {
            self.dismiss_dialog();
        }
        if (has_game_gone && game.is_some()) || (had_dialog && self.navigator.dialog.is_none()) {
            self.ignores_moves_until = self.moment.now + REACTION_TIME;
        }
    }

    /// Whether the player is being asked to end or resign a match on this device.
    pub(super) fn must_computer_wait(&self) -> bool {
        self.session.is_none()
            && self.navigator.dialog.as_ref().is_some_and(Dialog::is_about_the_game)
    }
}
