//! The `games`, `heats` and `rounds` tables: a tournament's record of what has been played.

use rusqlite::{Connection, Result, Row};
use tictactoe_core::tournament::{GameNote, Heat, KeptRound, Pair, Progress};
use tictactoe_core::{Mark, Outcome, RoomCode};

use super::columns::{self, damaged, optional, parsed, required};
use super::database::run;

pub const GAMES: &str = "
    SELECT room, x_entrant, o_entrant, result, ending
    FROM games WHERE tournament = ?1 AND round = ?2 ORDER BY id";
pub const HEATS: &str = "SELECT * FROM heats WHERE tournament = ?1 ORDER BY number";
pub const ROUNDS: &str = "SELECT * FROM rounds WHERE tournament = ?1 ORDER BY number";
pub const ROUND: &str = "SELECT * FROM rounds WHERE tournament = ?1 AND number = ?2";

const KEEP_ROUND: &str = "REPLACE INTO rounds VALUES (?1, ?2, ?3, ?4)";
const BEGIN: &str = "
    INSERT INTO games (room, tournament, round, x_entrant, o_entrant)
    SELECT ?1, code, round, ?3, ?4 FROM tournaments WHERE code = ?2";
const END: &str = "
    UPDATE games SET id = (SELECT max(id) + 1 FROM games), result = ?2, ending = ?3
    WHERE room = ?1 AND result IS NULL";
const ADD_HEAT: &str = "INSERT INTO heats (tournament, number, pairs, bye) VALUES (?1, ?2, ?3, ?4)";

pub fn begin(db: &Connection, tournament: RoomCode, game: &GameNote) -> Result<()> {
    run(db, BEGIN, (game.room.as_str(), tournament.as_str(), game.pair.x, game.pair.o)).map(drop)
}

/// Records how a game ended, unless it is under way or that is known already.
pub fn end(db: &Connection, room: RoomCode, progress: Progress) -> Result<()> {
    let result = match progress {
        Progress::UnderWay => return Ok(()),
        Progress::Decided { outcome, .. } => outcome.winner().map_or("tie", Mark::as_str),
        Progress::Stopped => "stopped",
        Progress::CalledOff => "called off",
    };
    let ending = progress.ending().map(columns::ending_text).transpose()?;
    run(db, END, (room.as_str(), result, ending)).map(drop)
}

pub fn add_heat(db: &Connection, tournament: RoomCode, heat: &Heat) -> Result<()> {
    let pairs = Vec::from_iter(heat.pairs.iter().map(|Pair { x, o }| format!("{x}-{o}")));
    run(db, ADD_HEAT, (tournament.as_str(), heat.number, pairs.join(" "), heat.bye)).map(drop)
}

pub fn keep_round(db: &Connection, tournament: RoomCode, round: &KeptRound) -> Result<()> {
    let standings = serde_json::to_string(&round.standings).map_err(damaged)?;
    run(db, KEEP_ROUND, (tournament.as_str(), round.number, round.date, standings)).map(drop)
}

pub fn read_round(row: &Row) -> Result<KeptRound> {
    let standings = required(row, "standings", |text| serde_json::from_str(text).ok())?;
    Ok(KeptRound { number: row.get("number")?, date: row.get("date")?, standings })
}

/// Reads a row of [`GAMES`]. It goes by position, which is several times faster over a large round.
/// A game whose result cannot be read counts for nothing, so that the rest of the round still does.
pub fn read_game(row: &Row) -> Result<GameNote> {
    let ending = optional(row, 4, columns::ending).unwrap_or_default();
    let progress = |text: &str| match text {
        "stopped" => Some(Progress::Stopped),
        "called off" => Some(Progress::CalledOff),
        "tie" => Some(Progress::Decided { outcome: Outcome::Tie, ending }),
        winner => Some(Progress::Decided { outcome: Outcome::Win(Mark::parse(winner)?), ending }),
    };
    Ok(GameNote {
        room: required(row, 0, parsed)?,
        pair: Pair { x: row.get(1)?, o: row.get(2)? },
        progress: optional(row, 3, progress)
            .map_or(Progress::CalledOff, |it| it.unwrap_or(Progress::UnderWay)),
    })
}

pub fn read_heat(row: &Row) -> Result<Heat> {
    let pair = |text: &str| {
        let (x, o) = text.split_once('-')?;
        Some(Pair { x: parsed(x)?, o: parsed(o)? })
    };
    let pairs = required(row, "pairs", |text| text.split(' ').map(pair).collect())?;
    Ok(Heat { number: row.get("number")?, pairs, bye: row.get("bye")? })
}
