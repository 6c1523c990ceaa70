//! A tournament's standings, a page at a time.

use tictactoe_core::protocol::{Stage, Standing, Tournament};

use super::list::List;
use super::painter::Painter;
use crate::browser::dom::Node;
use crate::model::tournament::narration;
use crate::model::tournament::table::Table;
use crate::text::{self, Text};

/// With more rows than this, a projector has two columns.
const ROWS_IN_ONE_COLUMN: usize = 16;

section! {
    StandingsView { table pages page_number table_cut }
    rows: List = List::new("standings", "standing-row");
}

impl StandingsView {
    pub fn paint(&mut self, p: &Painter, tournament: &Tournament, table: &Table) {
        let rows = table.rows(tournament);
        let pages = Table::pages(tournament);
        // Every page is laid out like the first, so that nothing jumps as they turn.
        let longest = Table::longest_page(tournament);
        let is_split = longest > ROWS_IN_ONE_COLUMN || tournament.phase == Stage::Lobby;
        let lines = (if is_split { longest.div_ceil(2) } else { longest + 1 }).to_string();
        if self.table.flag("data-split", is_split).repaints("lines", Some(&lines)) {
            self.table.style("--lines", &lines);
        }
        p.offer(
            &mut self.table_cut,
            narration::cut_short(tournament.standings.len(), tournament.entrants),
        );
        self.pages.show(pages > 1);
        p.say(&mut self.page_number, text::page_of(table.page as u32 + 1, pages as u32));
        for (row, standing) in self.rows.rows(rows.len()).iter_mut().zip(rows) {
            paint_row(row, p, tournament, standing);
        }
    }
}

fn paint_row(row: &mut Node, p: &Painter, tournament: &Tournament, it: &Standing) {
    let name = narration::entrant(it);
    let id = it.id.to_string();
    row.flag("data-you", tournament.you.as_ref().is_some_and(|you| you.id == it.id));
    p.say(row.part("rank"), it.rank.into());
    p.say(row.part("name"), name.clone());
    p.say(row.part("points"), it.points.into());
    p.say(row.part("wins"), it.wins.into());
    p.say(row.part("ties"), it.ties.into());
    p.say(row.part("losses"), it.losses.into());
    p.say(row.part("opponents"), it.opponents_points.map(Text::from).into());
    let absence = match (tournament.phase, it.away, it.pause) {
        (Stage::Finished, ..) | (_, false, None) => Text::NOTHING,
        (_, true, _) => text::role_away(),
        (_, false, Some(_)) => text::status_resting(),
    };
    p.say(row.part("absence"), absence);
    p.label(row.part("open"), text::watch_named(name.clone()))
        .show(it.room.is_some() && tournament.you.is_none())
        .maybe("data-value", it.room.as_ref().map(|code| code.as_str()));
    p.label(row.part("rename"), text::rename_named(name.clone()))
        .show(tournament.host)
        .set("data-value", &id);
    p.label(row.part("remove"), text::remove_named(name))
        .show(tournament.host && tournament.phase != Stage::Finished)
        .set("data-value", &id);
}
