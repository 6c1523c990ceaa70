//! The messages about a tournament.

use axum::extract::ws::Utf8Bytes;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{self, Reply, WallBoard};
use tictactoe_core::tournament::{Entrant, EntrantId};
use tictactoe_core::{Refusal, RoomCode};

use super::games::{self, Wanted};
use super::queue::Outgoing;
use crate::hub::messages::{ConnectionId, OutgoingMessage};
use crate::hub::parts::{Connections, LiveTournament, Role, Rooms, Tournaments};
use crate::store::Store;

/// How many rows of the standings are sent. The host gets them all.
const ROWS_FOR_AN_ENTRANT: usize = 10;
const ROWS_FOR_A_WATCHER: usize = 50;
/// How many games under way the host and watchers see: enough for a class of 33.
const BOARDS_ON_THE_WALL: usize = 16;
/// How many an entrant of a Swiss sees between their own games.
const BOARDS_WHILE_WAITING: usize = 4;
/// How many removed entrants the host is told of. More could make the message too large.
const MOST_REMOVED: usize = 1_000;
/// The same for the names in all rounds.
const MOST_OVERALL: usize = 1_000;

pub struct TournamentMessages<'a> {
    pub store: &'a Store,
    pub connections: &'a Connections,
    pub rooms: &'a mut Rooms,
    pub tournaments: &'a mut Tournaments,
    pub outgoing: &'a mut Outgoing,
    pub now: Millis,
}

impl TournamentMessages<'_> {
    /// Sends a tournament to one connection, as the answer to its request.
    pub fn answer(&mut self, code: RoomCode, to: ConnectionId, role: Role) {
        let Some(text) = self.message(code, role) else { return };
        self.outgoing.send(to, OutgoingMessage { text, is_answer: true, is_state: true });
        if let Some(live) = self.tournaments.get_mut(code) {
            live.audience.note_answer(role, self.now);
        }
    }

    /// Sends a tournament to those who are due an update.
    pub fn send_updates(&mut self, code: RoomCode) {
        let Some(live) = self.tournaments.get_mut(code) else { return };
        for role in live.audience.take_due(self.now) {
            let Some(text) = self.message(code, role) else { return };
            let Some(live) = self.tournaments.get(code) else { return };
            for &to in live.audience.connections_of(role) {
                let text = text.clone();
                self.outgoing.send(to, OutgoingMessage { text, is_answer: false, is_state: true });
            }
        }
    }

    /// Answers a request for a page of a tournament's games.
    pub fn send_games(
        &mut self,
        code: RoomCode,
        to: ConnectionId,
        wanted: Wanted,
    ) -> Result<(), Refusal> {
        let page = games::page(self.store, self.tournaments.require(code)?.tournament(), wanted)?;
        self.outgoing.answer(to, &Reply::Games(page));
        Ok(())
    }

    fn message(&mut self, code: RoomCode, role: Role) -> Option<Utf8Bytes> {
        let boards = self.wall(code, role)?;
        let live = self.tournaments.get_mut(code)?;
        live.audience.note_boards(role, !boards.is_empty());
        let mut message = live.tournament().summary(live.schedule(self.now).ms_left());
        add_rows(&mut message, live, role, self.connections);
        message.host = role == Role::Host;
        message.held_by = live.held_by();
        message.boards = boards;
        message.invite = self.outgoing.invite(code);
        Some(Reply::Tournament(Box::new(message)).to_json().into())
    }

    /// Returns the boards under way that a role sees.
    fn wall(&mut self, code: RoomCode, role: Role) -> Option<Vec<WallBoard>> {
        let tournament = self.tournaments.get(code)?.tournament();
        let is_swiss = tournament.schedule().format.is_swiss();
        let count = match role {
            Role::Host | Role::Watcher => BOARDS_ON_THE_WALL,
            Role::Entrant(id) if is_swiss && tournament.game_under_way(id).is_none() => {
                BOARDS_WHILE_WAITING
            }
            Role::Entrant(_) => 0,
        };
        let boards = tournament.games_under_way().take(count).filter_map(|game| {
            let live = self.rooms.load(self.store, game.room).ok().flatten();
            tournament.wall_board(game, live.map(|live| live.room().series().game()))
        });
        Some(boards.collect())
    }
}

/// Adds the rows of the standings that a role gets.
fn add_rows(
    message: &mut protocol::Tournament,
    live: &LiveTournament,
    role: Role,
    connections: &Connections,
) {
    let tournament = live.tournament();
    let roster = live.tournament().roster();
    let whole_row = |&id: &EntrantId| {
        let mut row = tournament.standing(id)?;
        row.away = live.address_of(id, connections).is_none();
        Some(row)
    };
    // Hundreds get these every second, so they hold no more than an entrant's screen shows.
    let short_row = |&id: &EntrantId| tournament.results_of(id);
    let ranked = tournament.ranked().iter();
    let overall = |rows: usize| Vec::from_iter(tournament.overall().iter().take(rows).cloned());
    match role {
        Role::Host => {
            message.standings = ranked.filter_map(whole_row).collect();
            message.overall = overall(MOST_OVERALL);
            let removed = roster.removed().take(MOST_REMOVED);
            message.removed = removed.map(|entrant| roster.identify(entrant)).collect();
        }
        Role::Watcher => {
            message.standings = ranked.take(ROWS_FOR_A_WATCHER).filter_map(whole_row).collect();
            message.overall = overall(ROWS_FOR_A_WATCHER);
        }
        Role::Entrant(id) => {
            let opponent =
                tournament.latest_game(id).map(|game| game.pair[game.seat_of(id).opponent()]);
            message.standings = ranked.take(ROWS_FOR_AN_ENTRANT).filter_map(short_row).collect();
            message.you = whole_row(&id);
            message.overall = overall(ROWS_FOR_AN_ENTRANT);
            let own = tournament.overall_of(id).filter(|row| !message.overall.contains(row));
            message.overall.extend(own.cloned());
            // The room already names the opponent, so the row is sent only if that name is shared.
            message.opponent = opponent
                .as_ref()
                .filter(|&&id| roster.get(id).is_some_and(Entrant::is_ranked))
                .and_then(short_row)
                .filter(|row| row.namesake.is_some());
        }
    }
}
