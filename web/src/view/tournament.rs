//! A tournament: the time left, the standings, the wall of boards and the host's buttons.

use tictactoe_core::Mark;
use tictactoe_core::protocol::{Entrant, EntrantStatus, Stage, Standing, Tournament};
use tictactoe_core::rules::AnyGame;

use super::list::List;
use super::painter::Painter;
use super::sketch;
use crate::model::any_screen::AnyScreen;
use crate::model::game::names;
use crate::model::screen::Layout;
use crate::model::tournament::narration;
use crate::text::{self, Text};

const PODIUM_PLACES: usize = 3;

section! {
    TournamentView { page time_left entrants entry_switch rest tournament_style }
    standings: List = List::new("standings", "standing-row");
    podium: List = List::new("podium", "podium-step");
    wall: List = List::new("wall", "wall-board");
}

impl TournamentView {
    pub fn paint(&mut self, p: &Painter) {
        let Some(tournament) = p.tournament() else { return };
        let stylesheet = self.tournament_style.get("data-href");
        self.tournament_style.set("href", &stylesheet);
        if !matches!(p.layout, Layout::Projector | Layout::Standings) {
            return;
        }
        let AnyScreen::Tournament(screen) = &p.app.at.screen else { return };
        let stage = serde_plain::to_string(&tournament.phase).unwrap_or_default();
        self.page.set("data-stage", &stage).flag("data-host", tournament.host);
        p.say(&mut self.time_left, names::minutes(screen.ms_left(p.app.moment.now)));
        p.say(&mut self.entrants, text::entrant_count(tournament.entrants));
        p.say(
            &mut self.entry_switch,
            if tournament.entry_open { text::close_entry() } else { text::open_entry() },
        );
        p.offer(&mut self.rest, narration::break_button(tournament))
            .maybe("class", narration::is_paused(tournament).then_some("primary"));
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
            row.flag("data-you", tournament.you.as_ref().is_some_and(|you| you.id == it.id));
            p.say(row.part("rank"), it.rank.into());
            p.say(row.part("name"), standing_name(it));
            p.say(row.part("points"), it.points.into());
            p.say(row.part("wins"), it.wins.into());
            p.say(row.part("ties"), it.ties.into());
            p.say(row.part("losses"), it.losses.into());
            let absence = match (tournament.phase, it.away, it.pause) {
                (Stage::Finished, ..) | (_, false, None) => Text::NOTHING,
                (_, true, _) => text::role_away(),
                (_, false, Some(_)) => text::status_resting(),
            };
            p.say(row.part("absence"), absence);
            p.label(row.part("open"), text::watch_named(standing_name(it)))
                .show(it.room.is_some() && p.layout == Layout::Projector)
                .maybe("data-value", it.room.as_ref().map(|code| code.as_str()));
            p.label(row.part("remove"), text::remove_named(standing_name(it)))
                .show(tournament.host && tournament.phase != Stage::Finished)
                .set("data-value", &it.id.to_string());
        }
    }

    fn paint_podium(&mut self, p: &Painter, tournament: &Tournament) {
        let count = if tournament.phase == Stage::Finished {
            tournament.standings.len().min(PODIUM_PLACES)
        } else {
            0
        };
        for (step, it) in self.podium.rows(count).iter_mut().zip(&tournament.standings) {
            p.say(step.part("name"), standing_name(it));
            p.say(step.part("points"), text::point_count(it.points));
            p.say(step.part("rank"), it.rank.into());
            step.set("data-rank", &it.rank.to_string());
        }
    }

    fn paint_wall(&mut self, p: &Painter, tournament: &Tournament) {
        self.wall.node.set("data-count", &tournament.boards.len().to_string());
        for (row, board) in
            self.wall.rows(tournament.boards.len()).iter_mut().zip(&tournament.boards)
        {
            let name = |it: &Entrant| names::entrant(&it.name, it.namesake, it.bot);
            p.say(row.part("x-name"), name(&board.players.x));
            p.say(row.part("o-name"), name(&board.players.o));
            p.label(
                row.part("open"),
                text::watch_game(name(&board.players.x), name(&board.players.o)),
            )
            .set("data-value", board.room.as_str());
            if let Ok(game) =
                AnyGame::from_moves(tournament.variant, Mark::X, board.moves.iter().copied())
            {
                sketch::paint(row.part("frame"), &game);
            }
        }
    }
}

fn standing_name(standing: &Standing) -> Text {
    names::entrant(&standing.name, standing.namesake, standing.bot)
}
