//! The `tournaments` and `entrants` tables.

use rusqlite::{Connection, Result, Row, params};
use tictactoe_core::RoomCode;
use tictactoe_core::protocol::{Format, Stage};
use tictactoe_core::rules::Variant;
use tictactoe_core::series::Credentials;
use tictactoe_core::tournament::{Entrant, Intent, Schedule, Tournament, Update};

use super::columns::{self, damaged, parsed, required, token};
use super::database::run;
use super::games;
use super::record::{TournamentRecord, UnixMillis};

pub const LOAD: &str = "SELECT * FROM tournaments WHERE code = ?1";
pub const ENTRANTS: &str = "SELECT * FROM entrants WHERE tournament = ?1 ORDER BY id";
pub const OF_HOST: &str = "SELECT code FROM tournaments WHERE host_token = ?1";
pub const RUNNING: &str = "SELECT code FROM tournaments WHERE stage = 'running'";

/// An upsert, so that it also brings back a row that was deleted by hand.
const SAVE_SCHEDULE: &str = "
    INSERT INTO tournaments (
        code, expires, host_token, variant, move_seconds, games_each, nicknames,
        seconds, added_seconds, ms_used, round, stage, entry_open, paused,
        date, name_changes, increment, title
    ) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18)
    ON CONFLICT (code) DO UPDATE SET
        seconds = ?8, added_seconds = ?9, ms_used = ?10, round = ?11, stage = ?12, entry_open = ?13,
        paused = ?14, date = ?15, name_changes = ?16";
const SAVE_ENTRANT: &str = "
    REPLACE INTO entrants (tournament, id, token, name, bot, intent)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6)";

pub fn add(db: &Connection, record: &mut TournamentRecord, expires: UnixMillis) -> Result<()> {
    record.expires = expires;
    let tournament = &record.tournament;
    save_schedule(db, tournament.schedule(), tournament.title(), tournament.nicknames(), expires)
}

pub fn update(db: &Connection, code: RoomCode, update: &Update) -> Result<()> {
    match update {
        Update::Schedule(schedule) => save_schedule(db, *schedule, "", &[], 0),
        Update::Keep(round) => games::keep_round(db, code, round),
        Update::Entrant(Entrant { id, player: Credentials { name, token, bot }, intent }) => {
            let values = (code.as_str(), id, token.0, name.as_str(), bot, intent_text(*intent));
            run(db, SAVE_ENTRANT, values).map(drop)
        }
        Update::Heat(heat) => games::add_heat(db, code, heat),
        Update::GameBegun(game) => games::begin(db, code, game),
        Update::GameEnded(game) => games::end(db, game.room, game.progress),
    }
}

fn save_schedule(
    db: &Connection,
    it: Schedule,
    title: &str,
    nicknames: &[String],
    expires: UnixMillis,
) -> Result<()> {
    let (seconds, games_each) = it.format.parts();
    let values = params![
        it.code.as_str(),
        expires,
        it.host.0,
        it.variant.as_str(),
        it.clock.seconds(),
        games_each,
        nicknames.join(" "),
        seconds,
        it.added_seconds,
        it.ms_used,
        it.round,
        stage_text(it.stage),
        it.entry_open,
        it.is_paused,
        it.date,
        it.name_changes,
        it.clock.increment(),
        title,
    ];
    run(db, SAVE_SCHEDULE, values).map(drop)
}

pub fn read(row: &Row) -> Result<TournamentRecord> {
    let stages = [Stage::Lobby, Stage::Running, Stage::Finished];
    let stage = |text: &str| stages.into_iter().find(|&stage| stage_text(stage) == text);
    let schedule = Schedule {
        code: columns::code(row)?,
        host: token(row, "host_token")?.ok_or_else(|| damaged("no host_token"))?,
        variant: required(row, "variant", Variant::parse)?,
        clock: columns::clock(row)?.ok_or_else(|| damaged("no clock"))?,
        format: Format::from_parts(row.get("seconds")?, row.get("games_each")?),
        added_seconds: row.get("added_seconds")?,
        ms_used: row.get("ms_used")?,
        round: row.get("round")?,
        date: row.get("date")?,
        name_changes: row.get("name_changes")?,
        stage: required(row, "stage", stage)?,
        entry_open: row.get("entry_open")?,
        is_paused: row.get("paused")?,
    };
    let words = |text: &str| Some(text.split_whitespace().map(str::to_owned).collect());
    let tournament =
        Tournament::new(schedule, row.get("title")?, required(row, "nicknames", words)?)
            .map_err(damaged)?;
    Ok(TournamentRecord { tournament, expires: row.get("expires")? })
}

pub fn read_entrant(row: &Row) -> Result<Entrant> {
    let intents = [Intent::Ready, Intent::Resting, Intent::Break, Intent::Absent, Intent::Removed];
    let intent = |text: &str| intents.into_iter().find(|&intent| intent_text(intent) == text);
    let token = token(row, "token")?.ok_or_else(|| damaged("no token"))?;
    let player = Credentials { name: required(row, "name", parsed)?, token, bot: row.get("bot")? };
    Ok(Entrant { id: row.get("id")?, player, intent: required(row, "intent", intent)? })
}

fn stage_text(stage: Stage) -> &'static str {
    match stage {
        Stage::Lobby => "lobby",
        Stage::Running => "running",
        Stage::Finished => "finished",
    }
}

fn intent_text(intent: Intent) -> &'static str {
    match intent {
        Intent::Ready => "ready",
        Intent::Resting => "resting",
        Intent::Break => "break",
        Intent::Absent => "absent",
        Intent::Removed => "removed",
    }
}
