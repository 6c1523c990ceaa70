//! The dialogs: a question, the menu, the rules and the private link.

use tictactoe_core::Phase;
use tictactoe_core::rules::Rules;

use super::painter::Painter;
use super::sharing::Sharing;
use crate::model::dialog::Dialog;
use crate::model::table::Role;
use crate::text;

part! {
    Dialogs {
        question question_title question_detail no yes menu menu_button reactions quiet resign menu_offers
        menu_transfer rules transfer
    }
    private: Sharing = Sharing::new("transfer");
}

impl Dialogs {
    pub fn paint(&mut self, p: &Painter) {
        let dialog = p.app.at.dialog.as_ref();
        let wording = dialog.and_then(Dialog::wording);
        if let Some(wording) = wording {
            p.say(&mut self.question_title, wording.title.clone());
            p.say(&mut self.question_detail, wording.detail.clone());
            p.say(&mut self.no, wording.no.clone());
            p.say(&mut self.yes, wording.yes.clone());
        }
        self.paint_menu(p);
        let is_transfer = matches!(dialog, Some(Dialog::Transfer));
        // Emptied when it closes, so that the secret is nowhere in the page.
        self.private.paint(
            p,
            text::private_link(),
            &p.app.link().filter(|_| is_transfer).unwrap_or_default(),
        );
        let dialogs = [
            (&self.question, wording.is_some()),
            (&self.menu, matches!(dialog, Some(Dialog::Menu))),
            (&self.rules, matches!(dialog, Some(Dialog::Rules))),
            (&self.transfer, is_transfer),
        ];
        // One closes before the next opens, so that the focus goes back to where it came from.
        for wanted in [false, true] {
            dialogs
                .iter()
                .filter(|(_, open)| *open == wanted)
                .for_each(|(node, _)| node.open(wanted));
        }
    }

    fn paint_menu(&mut self, p: &Painter) {
        let (room, table) = (p.app.at.page.room(), p.app.at.page.table());
        let choices = table.map(|table| table.choices()).unwrap_or_default();
        let is_online = table.is_some_and(|it| it.state.is_some() && it.series.game_number() > 0);
        let has_seat =
            room.is_some_and(|room| room.seating.token().is_some() && !room.seating.is_queued());
        self.menu_button.show(has_seat || is_online || choices.may_resign);
        let is_watching = table.is_some_and(|table| table.role == Role::Watcher);
        self.reactions.show(is_online).flag("data-watching", is_watching);
        self.quiet.check(p.app.cx.preferences.quiet);
        self.resign.show(choices.may_resign);
        self.menu_offers.show(
            choices.may_offer && table.is_some_and(|table| table.series.phase() == Phase::Finished),
        );
        self.menu_transfer.show(has_seat);

        let of_tournament = room.and_then(|room| Some(room.seating.tournament.as_ref()?.variant));
        let of_review = p.app.at.review.as_ref().map(|review| review.game.variant());
        let variant =
            of_review.or(of_tournament).or(table.map(|table| table.series.game().variant()));
        self.rules
            .set("data-game", variant.unwrap_or(p.app.cx.preferences.settings.variant).as_str());
    }
}
