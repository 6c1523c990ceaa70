//! Tells connections how a tournament stands.

use axum::extract::ws::Utf8Bytes;
use tictactoe_core::internal::protocol::{self, GameRecord, GamesPage, Reply, Standing, WallBoard};
use tictactoe_core::internal::tournament::{EntrantId, Pair, Roster};
use tictactoe_core::internal::{AnyGame, Reason, Rules};
use tictactoe_core::{Outcome, PerMark, Refusal, RoomCode};

use super::finding;
use crate::hub::messages::{ConnectionId, Kind, OutgoingMessage};
use crate::hub::parts::{Connections, LiveTournament, Parts, Role};

/// How much of the standings an entrant gets, and a watcher.
const ENTRANTS_ROWS: usize = 10;
const WATCHERS_ROWS: usize = 50;
const BOARDS_ON_THE_WALL: usize = 12;
const GAMES_ON_A_PAGE: usize = 50;

pub fn answer(parts: &mut Parts, code: RoomCode, to: ConnectionId, role: Role) {
    if let Some(text) = message(parts, code, role) {
        parts.post.send(
            to,
            OutgoingMessage { text, kind: Kind::Summary, is_answer: true, can_wait: false },
        );
    }
    if let Some(live) = parts.tournaments.get_mut(code) {
        live.audience.note_answer(role, parts.now);
    }
}

/// Tells everybody whom it concerns what has changed, if it is time to.
pub fn send_news(parts: &mut Parts, code: RoomCode) {
    let Some(live) = parts.tournaments.get_mut(code) else { return };
    for role in live.audience.take_due(parts.now) {
        let (Some(text), Some(live)) = (message(parts, code, role), parts.tournaments.get(code))
        else {
            return;
        };
        for &to in live.audience.connections_of(role) {
            let (text, can_wait) = (text.clone(), role != Role::Host);
            parts.post.send(
                to,
                OutgoingMessage { text, kind: Kind::Summary, is_answer: false, can_wait },
            );
        }
    }
}

pub fn games_page(parts: &Parts, code: RoomCode, from: u32) -> Result<GamesPage, Refusal> {
    let tournament = finding::tournament(parts, code)?.tournament();
    let counted = tournament.counted_games();
    let mut games = Vec::new();
    for &room in counted.iter().skip(from as usize).take(GAMES_ON_A_PAGE) {
        let record = parts.store.room(room)?.ok_or(Reason::ReadFailed)?;
        let played = record.room.series().facts().current();
        let players = record.origin.and_then(|origin| players(tournament.roster(), origin.pair));
        let result = match played.outcome().ok_or(Reason::ReadFailed)? {
            Outcome::Win(mark) => mark.as_str(),
            Outcome::Tie => "tie",
        };
        games.push(GameRecord {
            players: players.ok_or(Reason::ReadFailed)?,
            moves: moves(&played.game),
            result: result.to_owned(),
            ending: played.forfeit.map(|forfeit| forfeit.ending),
        });
    }
    Ok(GamesPage { from, total: counted.len() as u32, games })
}

fn message(parts: &mut Parts, code: RoomCode, role: Role) -> Option<Utf8Bytes> {
    let (rows, you) = match role {
        Role::Host => (usize::MAX, None),
        Role::Watcher => (WATCHERS_ROWS, None),
        Role::Entrant(id) => (ENTRANTS_ROWS, Some(id)),
    };
    let boards = if you.is_none() { wall(parts, code)? } else { Vec::new() };
    let live = parts.tournaments.get(code)?;
    let (tournament, schedule) = (live.tournament(), live.schedule(parts.now));
    let whole_row = |id| row(live, &parts.connections, id);
    // Hundreds get these every second, so they hold no more than an entrant's screen shows.
    let short_row =
        |id| Some(Standing { status: None, pause: None, room: None, ..tournament.standing(id)? });
    let opponent =
        |id| tournament.latest_game(id).map(|game| game.pair[game.seat_of(id).opponent()]);
    let ranked = tournament.ranked().iter().take(rows).copied();
    let message = protocol::Tournament {
        room: code,
        phase: schedule.stage,
        variant: schedule.variant,
        move_seconds: schedule.move_seconds,
        ms_left: schedule.ms_left(),
        seconds: schedule.seconds,
        round: schedule.round,
        entry_open: schedule.entry_open,
        host: role == Role::Host,
        entrants: tournament.ranked().len() as u32,
        you: you.and_then(whole_row),
        opponent: you.and_then(opponent).and_then(short_row).filter(|it| it.namesake.is_some()),
        standings: ranked
            .filter_map(|id| if you.is_some() { short_row(id) } else { whole_row(id) })
            .collect(),
        boards,
        invite: parts.invite(code),
    };
    Some(Reply::Tournament(Box::new(message)).to_json().into())
}

fn row(live: &LiveTournament, connections: &Connections, id: EntrantId) -> Option<Standing> {
    Some(Standing { away: !live.is_connected(id, connections), ..live.tournament().standing(id)? })
}

fn wall(parts: &mut Parts, code: RoomCode) -> Option<Vec<WallBoard>> {
    let tournament = parts.tournaments.get(code)?.tournament();
    let boards = tournament.games_under_way().take(BOARDS_ON_THE_WALL).filter_map(|game| {
        let live = parts.rooms.load(&parts.store, game.room).ok()??;
        let players = players(tournament.roster(), game.pair)?;
        Some(WallBoard { room: game.room, players, moves: moves(live.room().series().game()) })
    });
    Some(boards.collect())
}

fn players(roster: &Roster, pair: Pair) -> Option<PerMark<protocol::Entrant>> {
    Some(PerMark { x: roster.introduce(pair.x)?, o: roster.introduce(pair.o)? })
}

fn moves(game: &AnyGame) -> Vec<(u8, u8)> {
    game.moves().map(|point| (point.row(), point.col())).collect()
}
