//! What stands around the board: the players, the clock, the buttons and the statistics.

use tictactoe_core::rules::{Rules, Variant};
use tictactoe_core::series::Rematch;
use tictactoe_core::{Cell, Mark, Outcome, PerMark, Phase};

use super::list::List;
use super::painter::Painter;
use super::sketch;
use crate::browser::dom::Node;
use crate::model::play::Play;
use crate::model::room::Room;
use crate::model::screen::Screen;
use crate::model::table::Table;
use crate::model::{arena, names};
use crate::text::{self, Text};

part! {
    TableView {
        players score ties timer again again_means review fun_times accept another pause offers previous
        previous_result statistics
    }
    cards: PerMark<(Node, Vec<Node>)> = PerMark { x: card("player-X"), o: card("player-O") };
    sketch: Vec<Node> = Node::by_id("previous-board").add(&Node::by_id("sketch")).parts();
    lists: PerMark<List> = PerMark { x: List::new("stats-X", "stat-row"), o: List::new("stats-O", "stat-row") };
}

fn card(id: &str) -> (Node, Vec<Node>) {
    (Node::by_id(id), Node::by_id(id).parts())
}

impl TableView {
    pub fn paint(&mut self, p: &Painter) {
        let shown =
            p.app.at.page.shown().filter(|_| matches!(p.screen, Screen::Match | Screen::Ended));
        self.paint_timer(p, shown.as_ref().map(|(table, _)| table));
        let Some((table, play)) = shown else { return };
        self.paint_players(p, &table, play);
        self.paint_actions(p, &table, play);
        self.paint_previous(p, &table);
        if p.screen == Screen::Ended {
            self.paint_statistics(p, &table);
        }
    }

    fn paint_timer(&mut self, p: &Painter, table: Option<&Table>) {
        let left = table
            .and_then(|table| Some((table, table.move_ends()?.saturating_sub(p.app.cx.now()))));
        p.offer(&mut self.timer, left.map(|(_, ms)| names::minutes(ms)));
        if let Some((table, ms)) = left {
            p.label(&mut self.timer, text::seconds_left(ms.div_ceil(1_000) as u32))
                .set("class", if table.series.to_move() == Some(Mark::X) { "x" } else { "o" })
                .flag("data-short", Some(ms) <= table.series.settings().warning_ms());
        }
    }

    fn paint_players(&mut self, p: &Painter, table: &Table, play: &Play) {
        let (series, facts) = (table.series, table.series.facts());
        self.players.flag("data-empty", series.game_number() == 0);
        for mark in Mark::BOTH {
            let (card, parts) = &mut self.cards[mark];
            let [name, role, bubble] = &mut parts[..] else { continue };
            let is_away = table.state.is_some_and(|state| !state.online[mark])
                && series.phase() != Phase::Ended;
            card.flag("data-to-move", series.to_move() == Some(mark)).flag("data-away", is_away);
            p.say(name, table.label(mark));
            let text = match (table.computer, mark) {
                _ if table.you() == Some(mark) => text::role_you(),
                _ if is_away => text::role_away(),
                _ if facts.extras.bots[mark] => text::role_bot(),
                (Some(strength), _) => names::level(strength, facts.game.variant()),
                (None, Mark::X) => text::role_first(),
                (None, Mark::O) => text::role_second(),
            };
            p.say(role, text);
            let reaction = play.reaction.filter(|(by, ..)| *by == mark);
            p.offer(bubble, reaction.map(|(_, it, _)| it.emoji().into()));
        }
        p.say(&mut self.score, Text::plain(&format!("{} – {}", facts.wins.x, facts.wins.o)));
        p.say(&mut self.ties, text::tie_count(facts.ties));
    }

    fn paint_actions(&mut self, p: &Painter, table: &Table, play: &Play) {
        let (choices, room) = (table.choices(), p.app.at.page.room());
        let is_waiting = choices.rematch == Some(Rematch::Asked) || table.pending().is_some();
        self.again.show(choices.rematch.is_some()).state("aria-disabled", is_waiting);
        let starts = choices.rematch == Some(Rematch::Start);
        p.say(
            &mut self.again_means,
            if starts { text::again_starts() } else { text::again_asks() },
        );
        let is_practice = room.is_some_and(|room| room.practice.is_some());
        self.review.show(table.reviewable().is_some() && !is_practice);
        self.fun_times.show(choices.may_end);

        let has_no_offer = table.series.facts().extras.offers == PerMark::default();
        let suggests = play.suggests_ultimate && choices.rematch.is_some() && has_no_offer;
        let (variant, label) = match choices.offered {
            Some(variant) => (variant, Some(text::accept_offer(names::game(variant)))),
            None => (Variant::Ultimate, suggests.then(text::try_ultimate)),
        };
        p.offer(&mut self.accept, label).set("data-value", variant.as_str());
        self.another.show(room.is_some_and(Room::is_deserted));
        self.offers.show(choices.may_offer);
        let tournament = room.and_then(|room| room.seating.tournament.as_deref());
        p.offer(&mut self.pause, tournament.and_then(arena::break_button));
    }

    fn paint_previous(&mut self, p: &Painter, table: &Table) {
        let is_wanted = table.series.phase() != Phase::Finished && !table.series.is_one_game();
        let last = table.series.last_result().filter(|_| is_wanted);
        self.previous.show(last.is_some());
        let Some(played) = last else { return };
        let result = match played.outcome() {
            Some(Outcome::Win(mark)) => table.about(mark, text::you_won_last, text::they_won_last),
            Some(Outcome::Tie) | None => text::last_tied(),
        };
        p.say(&mut self.previous_result, result);
        sketch::paint(&mut self.sketch, &played.game);
        let (board, mut cells) = (played.game.deciding_board(), String::new());
        for cell in Cell::all() {
            cells.extend([
                if cells.is_empty() { "" } else { ", " },
                &p.words(names::content(board.mark_at(cell))),
            ]);
        }
        if let Some(picture) = self.sketch.first_mut() {
            p.label(picture, text::board_by_rows(Text::plain(&cells))).set("role", "img");
        }
    }

    /// Each player sees their own. Two at one device, and watchers, see both.
    fn paint_statistics(&mut self, p: &Painter, table: &Table) {
        self.statistics.flag("data-empty", table.series.game_number() == 0);
        let last_mover = table.series.facts().last_mover();
        for mark in Mark::BOTH {
            let it = table.series.statistics(mark);
            let lines = [
                (text::stat_player(), table.name(mark)),
                (
                    text::stat_last_move(),
                    last_mover.map_or_else(text::nobody_yet, |mover| table.name(mover)),
                ),
                (text::stat_games(), it.games.into()),
                (text::stat_wins(), it.wins.into()),
                (text::stat_losses(), it.losses.into()),
                (text::stat_ties(), it.ties.into()),
            ];
            let count = if table.you().is_none_or(|you| you == mark) { lines.len() } else { 0 };
            for (row, (label, value)) in self.lists[mark].rows(count).iter_mut().zip(lines) {
                let [name, figure] = &mut row.parts[..] else { continue };
                p.say(name, label);
                p.say(figure, value);
            }
            self.statistics.flag("data-unfinished", it.has_unfinished_game());
        }
    }
}
