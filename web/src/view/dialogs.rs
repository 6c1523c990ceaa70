//! The dialogs: a question, the menu, the rules and the private link.

use tictactoe_core::Phase;
use tictactoe_core::rules::Rules;

use super::painter::Painter;
use crate::model::dialog::Dialog;
use crate::model::game::{Play, Role, ShownMatch, narration};
use crate::text::{self, Text};

section! {
    Dialogs {
        question question_title question_detail answering answer answer_note use_answer no yes menu menu_button reactions quiet resign menu_offers
        menu_transfer menu_end confirming confirm_moves rules transfer nudge removed
    }
}

impl Dialogs {
    pub fn paint(&mut self, p: &Painter) {
        let dialog = p.app.navigator.dialog.as_ref();
        let confirmation = dialog.and_then(Dialog::confirmation);
        if let Some(confirmation) = confirmation {
            p.say(&mut self.question_title, confirmation.title.clone());
            p.say(&mut self.question_detail, confirmation.detail.clone());
            p.say(&mut self.no, confirmation.no.clone());
            p.say(&mut self.yes, confirmation.yes.clone());
        }
        self.paint_field(p, dialog);
        self.paint_menu(p);
        let is_transfer = matches!(dialog, Some(Dialog::Transfer));
        // A clock's warning shows over a dialog, and leaves it open.
        let yours = p.shown().map(|it| it.0).filter(|it| it.you() == it.series.to_move());
        let warning = yours.and_then(|it| narration::time_warning(&it, p.app.moment.now));
        for dialog in [
            &mut self.question,
            &mut self.menu,
            &mut self.rules,
            &mut self.transfer,
            &mut self.nudge,
        ] {
            p.offer(dialog.part("hurry"), warning.clone());
        }
        let dialogs = [
            (&self.question, confirmation.is_some()),
            (&self.menu, matches!(dialog, Some(Dialog::Menu))),
            (&self.rules, matches!(dialog, Some(Dialog::Rules))),
            (&self.transfer, is_transfer),
            (&self.nudge, matches!(dialog, Some(Dialog::Nudge))),
            (&self.removed, matches!(dialog, Some(Dialog::RemovedEntrants))),
        ];
        // One closes before the next opens, so that the focus goes back to where it came from.
        for wanted in [false, true] {
            dialogs
                .iter()
                .filter(|(_, open)| *open == wanted)
                .for_each(|(node, _)| node.open(wanted));
        }
    }

    fn paint_field(&mut self, p: &Painter, dialog: Option<&Dialog>) {
        let Some(Dialog::Confirm(input, confirmation)) = dialog else {
            self.answering.show(false);
            return;
        };
        let refusal = confirmation.refusal.as_ref();
        self.answering.show(confirmation.has_field);
        self.answer.set_value(&input.answer).state("aria-invalid", refusal.is_some());
        let note = refusal.map(text::refusal).or(input.is_confirmed.then(text::on_its_way));
        p.say(&mut self.answer_note, note.into()).flag("data-alert", refusal.is_some());
        let repair = refusal.and_then(|it| it.suggestion.as_deref());
        p.offer(&mut self.use_answer, repair.map(|name| text::use_name(Text::name(name))))
            .maybe("data-value", repair);
    }

    fn paint_menu(&mut self, p: &Painter) {
        let preferences = &p.app.storage.preferences;
        let session = p.app.session.as_ref();
        let shown = p.frame.screen.shown();
        let choices = shown.map(|it| it.choices()).unwrap_or_default();
        let is_online = shown.is_some_and(|it| it.state.is_some() && it.series.game_number() > 0);
        let has_seat =
            session.is_some_and(|it| it.connection().token().is_some() && !it.is_searching());
        let is_playing = p.frame.game_under_way().is_some();
        self.menu_button.show(has_seat || is_online || is_playing);
        self.menu_end.show(choices.may_end && is_playing);
        let is_player = |it: &(ShownMatch, &Play)| {
            it.0.role != Role::Watcher && it.0.series.game().variant().has_small_boards()
        };
        let ultimate = p.frame.screen.board.filter(is_player);
        self.confirming.show(ultimate.is_some());
        self.confirm_moves
            .check(ultimate.is_some_and(|(shown, play)| play.confirms_moves(&shown, preferences)));
        self.reactions
            .show(is_online)
            .flag("data-watching", shown.is_some_and(|it| it.role == Role::Watcher));
        self.quiet.check(preferences.are_reactions_muted);
        self.resign.show(choices.may_resign);
        self.menu_offers.show(
            choices.may_offer && shown.is_some_and(|it| it.series.phase() == Phase::Finished),
        );
        self.menu_transfer.show(has_seat);

        let in_room = session.and_then(|it| Some(*it.state()?.series.game()));
        let game =
            p.frame.picture().map(|it| it.game).or(shown.map(|it| *it.series.game())).or(in_room);
        let variant = game.map(|it| it.variant()).or(p.tournament().map(|it| it.variant));
        self.rules.set("data-game", variant.unwrap_or(preferences.variant).as_str());
    }
}
