//! A tournament: the time left, the standings, the wall of boards and the host's buttons.

use tictactoe_core::Mark;
use tictactoe_core::protocol::{Entrant, EntrantStatus, Stage, Standing, Tournament};
use tictactoe_core::rules::AnyGame;

use super::list::List;
use super::painter::Painter;
use super::sketch;
use crate::model::screen::Screen;
use crate::model::status::tournament_ms_left;
use crate::model::{arena, names};
use crate::text::{self, Text};

const PODIUM_PLACES: usize = 3;

part! {
    ArenaView { page time_left entrants entry_switch rest sketch arena_style }
    standings: List = List::new("standings", "standing-row");
    podium: List = List::new("podium", "podium-step");
    wall: List = List::new("wall", "wall-board");
}

impl ArenaView {
    pub fn paint(&mut self, p: &Painter) {
        let Some(room) = p.app.at.page.room() else { return };
        let Some(tournament) = room.seating.tournament.as_deref() else { return };
        let stylesheet = self.arena_style.get("data-href");
        self.arena_style.set("href", &stylesheet);
        if !matches!(p.screen, Screen::Projector | Screen::Standings) {
            return;
        }
        let stage = match tournament.phase {
            Stage::Lobby => "lobby",
            Stage::Running => "running",
            Stage::Finished => "finished",
        };
        self.page.set("data-stage", stage).flag("data-host", tournament.host);
        p.say(&mut self.time_left, names::minutes(tournament_ms_left(room, p.app.cx.now())));
        p.say(&mut self.entrants, text::entrant_count(tournament.entrants));
        p.say(
            &mut self.entry_switch,
            if tournament.entry_open { text::close_entry() } else { text::open_entry() },
        );
        p.offer(&mut self.rest, arena::break_button(tournament))
            .maybe("class", arena::is_paused(tournament).then_some("primary"));
        self.paint_standings(p, tournament);
        self.paint_podium(p, tournament);
        self.paint_wall(p, tournament);
    }

    /// An entrant who is not among those sent is shown after them.
    fn paint_standings(&mut self, p: &Painter, tournament: &Tournament) {
        let is_missing = |you: &&Standing| {
            you.status != Some(EntrantStatus::Removed)
                && tournament.standings.iter().all(|it| it.id != you.id)
        };
        let you = tournament.you.as_ref().filter(is_missing);
        let count = tournament.standings.len() + usize::from(you.is_some());
        for (row, it) in
            self.standings.rows(count).iter_mut().zip(tournament.standings.iter().chain(you))
        {
            let [rank, name, note, points, wins, ties, losses, open, remove] = &mut row.parts[..]
            else {
                continue;
            };
            row.node.flag("data-you", tournament.you.as_ref().is_some_and(|you| you.id == it.id));
            for (node, count) in [
                (rank, it.rank),
                (points, it.points),
                (wins, it.wins),
                (ties, it.ties),
                (losses, it.losses),
            ] {
                p.say(node, count.into());
            }
            p.say(name, standing_name(it));
            let absence = match (tournament.phase, it.away, it.pause) {
                (Stage::Finished, ..) | (_, false, None) => Text::NOTHING,
                (_, true, _) => text::role_away(),
                (_, false, Some(_)) => text::status_resting(),
            };
            p.say(note, absence);
            open.show(it.room.is_some() && p.screen == Screen::Projector)
                .maybe("data-value", it.room.as_ref().map(|code| code.as_str()));
            p.label(open, text::watch_named(standing_name(it)));
            remove
                .show(tournament.host && tournament.phase != Stage::Finished)
                .set("data-value", &it.id.to_string());
            p.label(remove, text::remove_named(standing_name(it)));
        }
    }

    fn paint_podium(&mut self, p: &Painter, tournament: &Tournament) {
        let count = if tournament.phase == Stage::Finished {
            tournament.standings.len().min(PODIUM_PLACES)
        } else {
            0
        };
        for (step, it) in self.podium.rows(count).iter_mut().zip(&tournament.standings) {
            let [name, points, rank] = &mut step.parts[..] else { continue };
            p.say(name, standing_name(it));
            p.say(points, text::point_count(it.points));
            p.say(rank, it.rank.into());
            step.node.set("data-rank", &it.rank.to_string());
        }
    }

    fn paint_wall(&mut self, p: &Painter, tournament: &Tournament) {
        self.wall.node.set("data-count", &tournament.boards.len().to_string());
        for (row, board) in
            self.wall.rows(tournament.boards.len()).iter_mut().zip(&tournament.boards)
        {
            // A new row has a frame and no picture in it yet.
            if let [_, _, _, frame] = &row.parts[..] {
                let picture = frame.add(&self.sketch).parts();
                row.parts.extend(picture);
            }
            let [button, x, o, _, picture @ ..] = &mut row.parts[..] else { continue };
            let name = |it: &Entrant| names::entrant(&it.name, it.namesake, it.bot);
            p.say(x, name(&board.players.x));
            p.say(o, name(&board.players.o));
            p.label(button, text::watch_game(name(&board.players.x), name(&board.players.o)))
                .set("data-value", board.room.as_str());
            if let Ok(game) =
                AnyGame::from_moves(tournament.variant, Mark::X, board.moves.iter().copied())
            {
                sketch::paint(picture, &game);
            }
        }
    }
}

fn standing_name(standing: &Standing) -> Text {
    names::entrant(&standing.name, standing.namesake, standing.bot)
}
