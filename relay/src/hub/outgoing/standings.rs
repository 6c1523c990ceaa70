//! The messages about a tournament.

use axum::extract::ws::Utf8Bytes;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{self, GameRecord, GamesPage, Reply, WallBoard};
use tictactoe_core::tournament::{Pair, Roster};
use tictactoe_core::{PerMark, Reason, Refusal, RoomCode};

use super::queue::Outgoing;
use crate::hub::messages::{ConnectionId, Kind, Priority};
use crate::hub::parts::{Connections, Role, Rooms, Tournaments};
use crate::store::Store;

/// How much of the standings an entrant gets, and a watcher.
const ENTRANTS_ROWS: usize = 10;
const WATCHERS_ROWS: usize = 50;
const BOARDS_ON_THE_WALL: usize = 12;
const GAMES_ON_A_PAGE: usize = 50;

pub struct Standings<'a> {
    pub store: &'a Store,
    pub connections: &'a Connections,
    pub rooms: &'a mut Rooms,
    pub tournaments: &'a mut Tournaments,
    pub outgoing: &'a mut Outgoing,
    pub now: Millis,
}

impl Standings<'_> {
    /// Sends a tournament to one connection, as the answer to its request.
    pub fn answer(&mut self, code: RoomCode, to: ConnectionId, role: Role) {
        let Some(text) = self.message(code, role) else { return };
        self.outgoing.send(to, text, Kind::Summary, Priority::Answer);
        if let Some(live) = self.tournaments.get_mut(code) {
            live.audience.note_answer(role, self.now);
        }
    }

    /// Sends a tournament to those who are due an update.
    pub fn send_updates(&mut self, code: RoomCode) {
        let Some(live) = self.tournaments.get_mut(code) else { return };
        for role in live.audience.take_due(self.now) {
            let Some((text, live)) = self.message(code, role).zip(self.tournaments.get(code))
            else {
                return;
            };
            let priority = if role == Role::Host { Priority::Urgent } else { Priority::Deferred };
            for &to in live.audience.connections_of(role) {
                self.outgoing.send(to, text.clone(), Kind::Summary, priority);
            }
        }
    }

    /// Answers a request for a page of a tournament's games.
    pub fn send_games(
        &mut self,
        code: RoomCode,
        to: ConnectionId,
        from: u32,
    ) -> Result<(), Refusal> {
        let tournament = self.tournaments.require(code)?.tournament();
        let counted = tournament.counted_games();
        let mut games = Vec::new();
        for &room in counted.iter().skip(from as usize).take(GAMES_ON_A_PAGE) {
            let record = self.store.room(room)?.ok_or(Reason::ReadFailed)?;
            let players = record.origin.and_then(|it| players(tournament.roster(), it.pair));
            let played = record.room.series().facts().current();
            games.push(
                players.and_then(|it| GameRecord::new(it, played)).ok_or(Reason::ReadFailed)?,
            );
        }
        self.outgoing.answer(to, &Reply::Games(GamesPage::new(from, counted.len() as u32, games)));
        Ok(())
    }

    fn message(&mut self, code: RoomCode, role: Role) -> Option<Utf8Bytes> {
        let (rows, you) = match role {
            Role::Host => (usize::MAX, None),
            Role::Watcher => (WATCHERS_ROWS, None),
            Role::Entrant(id) => (ENTRANTS_ROWS, Some(id)),
        };
        let boards = if you.is_none() { self.wall(code)? } else { Vec::new() };
        let live = self.tournaments.get(code)?;
        let (tournament, schedule) = (live.tournament(), live.schedule(self.now));
        let whole_row = |id| {
            let mut row = tournament.standing(id)?;
            row.away = !live.is_connected(id, self.connections);
            Some(row)
        };
        // Hundreds get these every second, so they hold no more than an entrant's screen shows.
        let short_row = |id| {
            let mut row = tournament.standing(id)?;
            (row.status, row.pause, row.room) = (None, None, None);
            Some(row)
        };
        let opponent =
            |id| tournament.latest_game(id).map(|game| game.pair[game.seat_of(id).opponent()]);
        let row = |&id| if you.is_some() { short_row(id) } else { whole_row(id) };
        let mut message = tournament.summary(schedule.ms_left());
        message.host = role == Role::Host;
        message.you = you.and_then(whole_row);
        message.opponent =
            you.and_then(opponent).and_then(short_row).filter(|it| it.namesake.is_some());
        message.standings = tournament.ranked().iter().take(rows).filter_map(row).collect();
        message.boards = boards;
        message.invite = self.outgoing.invite(code);
        Some(Reply::Tournament(Box::new(message)).to_json().into())
    }

    /// Returns the boards under way that the host and watchers see.
    fn wall(&mut self, code: RoomCode) -> Option<Vec<WallBoard>> {
        let tournament = self.tournaments.get(code)?.tournament();
        let boards = tournament.games_under_way().take(BOARDS_ON_THE_WALL).filter_map(|game| {
            let live = self.rooms.load(self.store, game.room).ok()??;
            let players = players(tournament.roster(), game.pair)?;
            Some(WallBoard::new(game.room, players, live.room().series().game()))
        });
        Some(boards.collect())
    }
}

fn players(roster: &Roster, pair: Pair) -> Option<PerMark<protocol::Entrant>> {
    Some(PerMark { x: roster.introduce(pair.x)?, o: roster.introduce(pair.o)? })
}
