//! A tournament: how far it has come, the host's buttons, the wall of boards and the last screen.

use tictactoe_core::protocol::{Stage, Tournament};

use super::list::List;
use super::painter::Painter;
use super::rounds::RoundsView;
use super::standings::StandingsView;
use super::{rows, sketch};
use crate::model::screen::Layout;
use crate::model::tournament::{InTournament, games, ms_left, narration, table};
use crate::text;

/// More than this would leave no room for their names.
const MOST_STEPS: usize = 4;

section! {
    TournamentView {
        page club tournament_style time_left progress_line entrants entry_switch pause_switch removed_button
        enter_late rest delete played more_played
    }
    standings: StandingsView = StandingsView::new();
    rounds: RoundsView = RoundsView::new();
    podium: List = List::new("podium", "podium-step");
    wall: List = List::new("wall", "wall-board");
    games: List = List::new("played-games", "game-row");
    removed: List = List::new("removed-entrants", "removed-row");
}

impl TournamentView {
    pub fn paint(&mut self, p: &Painter) {
        self.progress_line.show(p.tournament().is_some_and(|it| it.phase == Stage::Running));
        let title = p.tournament().map(|it| it.title.as_str()).unwrap_or_default();
        self.club.bare_text(title).show(!title.is_empty());
        self.page.flag("data-club", !title.is_empty());
        if p.tournament().is_some() {
            let stylesheet = self.tournament_style.get("data-href");
            self.tournament_style.set("href", &stylesheet);
        }
    }

    pub fn paint_screen(&mut self, p: &Painter, screen: &InTournament) {
        let Some(tournament) = p.tournament() else { return };
        let progress = narration::progress(tournament, ms_left(p.app.context()));
        let is_swiss = tournament.format().is_swiss();
        p.say(
            &mut self.progress_line,
            if is_swiss { progress.clone() } else { text::time_left(progress.clone()) },
        );
        if !matches!(p.layout, Layout::Projector | Layout::Standings) {
            return;
        }
        let stage = serde_plain::to_string(&tournament.phase).unwrap_or_default();
        self.page
            .set("data-stage", &stage)
            .flag("data-host", tournament.host)
            .flag("data-swiss", is_swiss);
        p.say(&mut self.time_left, progress);
        p.say(&mut self.entrants, text::entrant_count(tournament.entrants));
        self.paint_buttons(p, tournament);
        let shown = screen.games.shown(tournament);
        self.rounds.paint(p, tournament, shown, screen.games.round);
        self.standings.paint(p, shown, &screen.table);
        self.paint_podium(p, shown);
        self.paint_wall(p, tournament, screen);
        let (games, has_more) = screen.games.rows(shown);
        self.played.show(!games.is_empty());
        self.more_played.show(has_more);
        rows::paint(&mut self.games, p, games);
    }

    fn paint_buttons(&mut self, p: &Painter, tournament: &Tournament) {
        let Tournament { entry_open, paused, removed, .. } = tournament;
        p.say(
            &mut self.entry_switch,
            if *entry_open { text::close_entry() } else { text::open_entry() },
        )
        .state("data-value", !entry_open);
        p.say(&mut self.pause_switch, if *paused { text::go_on() } else { text::pause() })
            .state("data-value", !paused);
        p.say(&mut self.removed_button, text::removed_count(removed.len() as u32))
            .show(!removed.is_empty());
        for (row, it) in self.removed.rows(removed.len()).iter_mut().zip(removed) {
            let name = narration::player(it);
            let id = it.id.to_string();
            p.say(row.part("name"), name.clone());
            p.label(row.part("rename"), text::rename_named(name.clone())).set("data-value", &id);
            p.label(row.part("readmit"), text::readmit_named(name)).set("data-value", &id);
        }
        self.delete.show(tournament.phase == Stage::Finished || tournament.round > 1);
        let is_watcher = !tournament.host && tournament.you.is_none();
        self.enter_late.show(is_watcher && tournament.admits_entrants());
        p.offer(&mut self.rest, narration::break_button(tournament))
            .maybe("class", narration::is_on_a_break(tournament).then_some("primary"));
    }

    fn paint_podium(&mut self, p: &Painter, tournament: &Tournament) {
        let placed = table::podium(tournament);
        self.podium
            .node
            .flag("data-crowded", placed.len() > MOST_STEPS)
            .set("data-count", &placed.len().to_string());
        for (step, it) in self.podium.rows(placed.len()).iter_mut().zip(placed) {
            p.say(step.part("name"), narration::entrant(it));
            p.say(step.part("points"), text::point_count(it.points));
            p.say(step.part("rank"), it.rank.into());
            step.set("data-rank", &it.rank.to_string());
        }
    }

    fn paint_wall(&mut self, p: &Painter, tournament: &Tournament, screen: &InTournament) {
        let slots = &screen.wall.slots;
        self.wall.node.set("data-count", &slots.len().to_string());
        for (row, slot) in self.wall.rows(slots.len()).iter_mut().zip(slots) {
            let board = &slot.board;
            let room = slot.board.room.as_str();
            let (x, o) = (narration::player(&board.players.x), narration::player(&board.players.o));
            row.flag("data-over", slot.is_over);
            p.say(row.part("x-name"), x.clone());
            p.say(row.part("o-name"), o.clone());
            p.label(row.part("open"), text::watch_game(x.clone(), o.clone()))
                .set("data-value", room)
                .flag("disabled", slot.is_over);
            p.label(row.part("end"), text::end_game_named(x, o))
                .set("data-value", room)
                .show(tournament.host && !slot.is_over);
            sketch::paint(row.part("frame"), &games::position(tournament.variant, &board.moves));
        }
    }
}
