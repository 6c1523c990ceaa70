//! A club's rounds: the choice of one, and the table of all of them.

use tictactoe_core::protocol::{Stage, Tournament};

use super::list::List;
use super::painter::Painter;
use crate::model::tournament::narration;
use crate::text::{self, Text};

section! {
    RoundsView { rounds round_date overall overall_cut save_rounds }
    choices: List = List::new("round", "option");
    rows: List = List::new("overall-rows", "overall-row");
}

impl RoundsView {
    /// `shown` is the round on screen, and `chosen` an earlier one that has been asked for.
    pub fn paint(
        &mut self,
        p: &Painter,
        latest: &Tournament,
        shown: &Tournament,
        chosen: Option<u32>,
    ) {
        let is_wanted = latest.phase == Stage::Finished && latest.earlier_rounds > 0;
        self.overall.show(is_wanted);
        self.save_rounds.show(latest.earlier_rounds > 0);
        self.rounds.show(is_wanted && (latest.host || latest.you.is_some()));
        if !is_wanted {
            return;
        }
        let options = self.choices.rows(latest.earlier_rounds as usize + 1);
        for (option, number) in options.iter_mut().zip((1..=latest.round).rev()) {
            option
                .set("value", &number.to_string())
                .bare_text(&p.words(text::round_numbered(number)));
        }
        self.choices.node.set_value(&chosen.unwrap_or(latest.round).to_string());
        p.say(&mut self.round_date, shown.date.map(Text::date).into());
        for (row, it) in self.rows.rows(latest.overall.len()).iter_mut().zip(&latest.overall) {
            let is_you = latest.you.as_ref().is_some_and(|you| you.name == it.name);
            p.say(row.flag("data-you", is_you).part("rank"), it.rank.into());
            p.say(row.part("name"), Text::name(&it.name));
            p.say(row.part("points"), it.points.into());
            p.say(row.part("rounds"), it.rounds.into());
        }
        p.offer(
            &mut self.overall_cut,
            narration::cut_short(latest.overall.len(), latest.overall_rows),
        );
    }
}
