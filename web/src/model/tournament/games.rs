//! The round that the last screen shows, and its games, fetched as far as they are listed or downloaded.

use tictactoe_core::Mark;
use tictactoe_core::protocol::{GameRecord, GamesPage, Order, Stage, Tournament};
use tictactoe_core::rules::{AnyGame, Variant};

use super::narration;
use crate::model::event::Input;
use crate::model::game::row::{Badge, Row, dot_separated};
use crate::model::navigation::Route;
use crate::text;

/// How many more games each "Show more" lists.
const GAMES_PER_PAGE: usize = 50;

#[derive(Default)]
pub struct Games {
    pub records: Vec<GameRecord>,
    /// Whether all of them are being fetched, to be saved.
    pub is_downloading: bool,
    pub more_pages: usize,
    /// How many there are, once the relay has said.
    total: Option<usize>,
    /// The index of the first game in the latest order, so that no page is asked for twice.
    asked_from: Option<usize>,
    /// The tournament's count of those when the games were fetched. After another they are fetched again.
    name_changes: u32,
    /// The earlier round that has been chosen, if any.
    pub round: Option<u32>,
    /// The tournament as that round left it, once its table has come.
    earlier: Option<Box<Tournament>>,
}

impl Games {
    pub fn of_round(number: u32, latest: &Tournament) -> Games {
        Games { round: (number != latest.round).then_some(number), ..Games::default() }
    }

    /// The round that is on screen.
    pub fn shown<'a>(&'a self, latest: &'a Tournament) -> &'a Tournament {
        self.earlier.as_deref().unwrap_or(latest)
    }

    /// Returns the order that fetches the next ones, if any are wanted and not yet asked for.
    pub fn next_order(&mut self, tournament: &Tournament) -> Option<Order> {
        let own = tournament.you.is_some();
        if tournament.phase != Stage::Finished || !(own || tournament.host) {
            return None;
        }
        let name_changes = tournament.name_changes;
        if self.name_changes != name_changes {
            let Games { is_downloading, round, .. } = *self;
            *self = Games { name_changes, is_downloading, round, ..Games::default() };
        }
        let from = self.records.len();
        let is_wanted = !self.is_complete() && (self.is_downloading || from < self.listed());
        if !is_wanted || self.asked_from == Some(from) {
            return None;
        }
        self.asked_from = Some(from);
        Some(Order::Games { from: from as u32, own, round: self.round })
    }

    pub fn add_page(&mut self, page: &GamesPage, latest: &Tournament) {
        if page.round != self.round.unwrap_or(latest.round)
            || page.from as usize != self.records.len()
        {
            return;
        }
        if self.round.is_some() && page.from == 0 {
            self.earlier = Some(as_it_ended(page, latest).into());
        }
        self.records.extend_from_slice(&page.games);
        self.total =
            Some(if page.games.is_empty() { self.records.len() } else { page.total as usize });
    }

    pub fn is_complete(&self) -> bool {
        self.total.is_some_and(|total| self.records.len() >= total)
    }

    /// The games that are listed, and whether there are more.
    pub fn rows(&self, tournament: &Tournament) -> (Vec<Row>, bool) {
        let listed = self.records.iter().take(self.listed()).enumerate();
        let rows = listed.map(|(index, record)| row(index, record, tournament));
        (rows.collect(), self.total.is_some_and(|total| total > self.listed()))
    }

    fn listed(&self) -> usize {
        (self.more_pages + 1) * GAMES_PER_PAGE
    }
}

/// An earlier round, which not even the host can change. An entrant finds themselves in it by name.
fn as_it_ended(page: &GamesPage, latest: &Tournament) -> Tournament {
    let name = latest.you.as_ref().map(|you| you.name.to_lowercase());
    Tournament {
        round: page.round,
        date: page.date,
        host: false,
        entrants: page.standings.len() as u32,
        you: page.standings.iter().find(|row| Some(row.name.to_lowercase()) == name).cloned(),
        standings: page.standings.clone(),
        ..latest.clone()
    }
}

/// The position that moves lead to. X opens every game of a tournament.
pub fn position(variant: Variant, moves: &[(u8, u8)]) -> AnyGame {
    let game = AnyGame::from_moves(variant, Mark::X, moves.iter().copied());
    game.unwrap_or(AnyGame::new(variant, Mark::X))
}

/// The mark that this entrant played in a game, if it was theirs.
pub fn own_mark(record: &GameRecord, tournament: &Tournament) -> Option<Mark> {
    let you = tournament.you.as_ref()?;
    Mark::BOTH.into_iter().find(|&mark| record.players[mark].id == you.id)
}

fn row(index: usize, record: &GameRecord, tournament: &Tournament) -> Row {
    let name = |mark: Mark| narration::player(&record.players[mark]);
    let game = position(tournament.variant, &record.moves);
    let you = own_mark(record, tournament);
    let title = you.map_or_else(
        || text::both_players(name(Mark::X), name(Mark::O)),
        |you| name(you.opponent()),
    );
    let badge = match (Mark::parse(&record.result), you) {
        (None, _) => (Badge::Plain, text::badge_tied()),
        (Some(winner), None) => (Badge::Plain, text::badge_winner(name(winner))),
        (winner, you) if winner == you => (Badge::Won, text::badge_won()),
        _ => (Badge::Plain, text::badge_lost()),
    };
    Row {
        label: title.clone(),
        title,
        detail: dot_separated(
            text::move_count(record.moves.len() as u32),
            narration::ending(record),
        ),
        badge: Some(badge),
        picture: game,
        route: Route::Review(game),
        input: Input::new("open-game", &index.to_string()),
    }
}
