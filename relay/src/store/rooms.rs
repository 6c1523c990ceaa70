//! The `rooms` table.

use rusqlite::{Connection, Result, Row, params};
use tictactoe_core::rules::{AnyGame, Rules, Variant};
use tictactoe_core::series::{Clock, Forfeit, Played, Room, Series};
use tictactoe_core::tournament::{Pair, Progress, name_of_removed};
use tictactoe_core::{Mark, PerMark, RoomCode, Snapshot};

use super::columns::{self, damaged, optional, parsed, required, token};
use super::database::run;
use super::games;
use super::record::{Expiries, Origin, RoomRecord, count_results, whole_time};

/// A tournament's game has the names that its entrants have now, since the host can change them.
pub const LOAD: &str = "
    SELECT rooms.*, coalesce(x.name, x_name) AS x_known_as, coalesce(o.name, o_name) AS o_known_as,
        x.intent IS 'removed' AS x_removed, o.intent IS 'removed' AS o_removed
    FROM rooms
    LEFT JOIN entrants AS x ON (x.tournament, x.id) = (rooms.tournament, x_entrant)
    LEFT JOIN entrants AS o ON (o.tournament, o.id) = (rooms.tournament, o_entrant)
    WHERE code = ?1";
pub const OF_TOKEN: &str = "SELECT code FROM rooms WHERE x_token = ?1 OR o_token = ?1";
/// Reads nothing but the index, so that a damaged page of rooms stops only its own clocks.
pub const TICKING: &str = "SELECT code FROM rooms INDEXED BY rooms_ticking WHERE ticking";
pub const TIME_LEFT: &str = "
    SELECT coalesce(mover_ms, move_seconds * 1000), increment IS NOT NULL FROM rooms WHERE code = ?1";
const SAVE_TIME_LEFT: &str = "UPDATE rooms SET mover_ms = ?2 WHERE code = ?1 AND ticking";
pub const COUNT: &str = "SELECT rooms FROM totals";

const SAVE_SEATS: &str = "
    INSERT INTO rooms (
        code, expires, alternate, variant, move_seconds, next, tournament, round, x_entrant,
        o_entrant, x_name, o_name, x_bot, o_bot, x_token, o_token, x_other_token, o_other_token, increment
    ) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19)
    ON CONFLICT (code) DO UPDATE SET
        expires = ?2, next = ?6, x_name = ?11, o_name = ?12, x_bot = ?13, o_bot = ?14,
        x_token = ?15, o_token = ?16, x_other_token = ?17, o_other_token = ?18
    RETURNING id";

/// It checks the code too, because SQLite gives a deleted row's id to the next room.
const SAVE_MATCH: &str = "
    UPDATE rooms SET
        games = ?3, x_wins = ?4, o_wins = ?5, ties = ?6, game = ?7, previous = ?8,
        rematch_wish = ?9, ended_by = ?10, forfeit = ?11, previous_forfeit = ?12,
        earlier_mover = ?13, x_offer = ?14, o_offer = ?15, called_off = ?16, ticking = ?17,
        mover_ms = ?18, waiter_ms = ?19, result_date = ?20
    WHERE id = ?1 AND code = ?2";

/// Writes only the match if the room has a row. Otherwise, as when that was deleted by hand, writes
/// the whole room, to be kept until `expires` at least. A result goes into its tournament's record too.
pub fn save(db: &Connection, record: &mut RoomRecord, expires: Expiries) -> Result<()> {
    let results = count_results(record.room.series());
    if std::mem::replace(&mut record.results_saved, results) != results {
        record.result_date = u32::try_from(expires.now / 1_000).ok();
    }
    if record.row.is_none() || write_match(db, record)? == 0 {
        record.expires = record.expires.max(expires.usual);
        record.row = Some(write_seats(db, record)?);
        write_match(db, record)?;
    }
    if record.origin.is_some() {
        games::end(db, record.room.code(), Progress::of(record.room.series()))?;
    }
    Ok(())
}

fn write_seats(db: &Connection, record: &RoomRecord) -> Result<i64> {
    let RoomRecord { room, next, origin, expires, .. } = record;
    let code = room.code();
    let snapshot = room.series().snapshot();
    let settings = room.series().settings();
    let held = PerMark::from_fn(|mark| room.seats()[mark].map(|token| token.0));
    let tokens_lead_here = next.is_none() && origin.is_none();
    let (tokens, other_tokens) =
        if tokens_lead_here { (held, PerMark::default()) } else { (PerMark::default(), held) };
    let values = params![
        code.as_str(),
        expires,
        settings.alternate,
        settings.variant.as_str(),
        settings.clock.map(Clock::seconds),
        next.as_ref().map(RoomCode::as_str),
        origin.as_ref().map(|origin| origin.tournament.as_str()),
        origin.map(|origin| origin.round),
        origin.map(|origin| origin.pair.x),
        origin.map(|origin| origin.pair.o),
        snapshot.names.x,
        snapshot.names.o,
        snapshot.bots.x,
        snapshot.bots.o,
        tokens.x,
        tokens.o,
        other_tokens.x,
        other_tokens.o,
        settings.clock.and_then(Clock::increment),
    ];
    db.prepare_cached(SAVE_SEATS)?.query_one(values, |row| row.get(0))
}

fn write_match(db: &Connection, record: &RoomRecord) -> Result<usize> {
    let code = record.room.code();
    let series = record.room.series();
    let snapshot = series.snapshot();
    let mover = mover(series);
    let kept_time = |mark| record.has_game_clock().then_some(record.ms_left[mark]);
    let values = params![
        record.row,
        code.as_str(),
        snapshot.games,
        snapshot.wins.x,
        snapshot.wins.o,
        snapshot.ties,
        snapshot.current.game.notation(),
        snapshot.previous.map(|played| played.game.notation()),
        snapshot.rematch_wish,
        snapshot.ended_by.map(Mark::as_str),
        snapshot.current.forfeit.map(forfeit_text).transpose()?,
        snapshot.previous.and_then(|played| played.forfeit).map(forfeit_text).transpose()?,
        snapshot.earlier_mover.map(Mark::as_str),
        snapshot.offers.x.map(Variant::as_str),
        snapshot.offers.o.map(Variant::as_str),
        snapshot.called_off,
        record.timed_turn().is_some(),
        kept_time(mover),
        kept_time(mover.opponent()),
        record.result_date,
    ];
    run(db, SAVE_MATCH, values)
}

pub fn save_time_left(db: &Connection, room: RoomCode, ms: u32) -> Result<()> {
    run(db, SAVE_TIME_LEFT, (room.as_str(), ms)).map(drop)
}

pub fn read(row: &Row) -> Result<RoomRecord> {
    let seats = PerMark {
        x: token(row, "x_token")?.or(token(row, "x_other_token")?),
        o: token(row, "o_token")?.or(token(row, "o_other_token")?),
    };
    let origin = match optional(row, "tournament", parsed)? {
        Some(tournament) => Some(Origin { tournament, round: row.get("round")?, pair: pair(row)? }),
        None => None,
    };
    let series = Series::restore(snapshot(row, origin.is_some())?).map_err(damaged)?;
    let room = Room::restore(columns::code(row)?, seats, series).map_err(damaged)?;
    let next = optional(row, "next", parsed)?;
    let is_clock_held = room.series().has_clock_to_run() && !row.get::<_, bool>("ticking")?;
    let mut ms_left = whole_time(room.series());
    let mover = mover(room.series());
    for (mark, column) in [(mover, "mover_ms"), (mover.opponent(), "waiter_ms")] {
        ms_left[mark] = row.get::<_, Option<u32>>(column)?.unwrap_or(ms_left[mark]);
    }
    Ok(RoomRecord {
        result_date: row.get("result_date")?,
        results_saved: count_results(room.series()),
        room,
        ms_left,
        next,
        origin,
        is_clock_held,
        expires: row.get("expires")?,
        row: row.get("id")?,
    })
}

fn snapshot(row: &Row, one_game: bool) -> Result<Snapshot> {
    let variant = required(row, "variant", Variant::parse)?;
    let game = |text: &str| AnyGame::from_notation(variant, text);
    let offer = |column| optional(row, column, Variant::parse);
    let previous_forfeit = optional(row, "previous_forfeit", forfeit)?;
    let previous = optional(row, "previous", game)?;
    Ok(Snapshot {
        names: PerMark { x: name(row, "x")?, o: name(row, "o")? },
        bots: PerMark { x: row.get("x_bot")?, o: row.get("o_bot")? },
        alternate: row.get("alternate")?,
        clock: columns::clock(row)?,
        one_game,
        games: row.get("games")?,
        current: Played {
            game: required(row, "game", game)?,
            forfeit: optional(row, "forfeit", forfeit)?,
        },
        previous: previous.map(|game| Played { game, forfeit: previous_forfeit }),
        earlier_mover: optional(row, "earlier_mover", Mark::parse)?,
        wins: PerMark { x: row.get("x_wins")?, o: row.get("o_wins")? },
        ties: row.get("ties")?,
        rematch_wish: row.get("rematch_wish")?,
        offers: PerMark { x: offer("x_offer")?, o: offer("o_offer")? },
        ended_by: optional(row, "ended_by", Mark::parse)?,
        called_off: row.get("called_off")?,
    })
}

fn name(row: &Row, side: &str) -> Result<Option<String>> {
    if row.get(&*format!("{side}_removed"))? {
        return Ok(Some(name_of_removed(row.get(&*format!("{side}_entrant"))?)));
    }
    row.get(&*format!("{side}_known_as"))
}

/// Whose turn it is, or would be if the game went on.
fn mover(series: &Series) -> Mark {
    series.game().mover(series.game().turn())
}

fn pair(row: &Row) -> Result<Pair> {
    Ok(Pair { x: row.get("x_entrant")?, o: row.get("o_entrant")? })
}

fn forfeit_text(forfeit: Forfeit) -> Result<String> {
    let loser = forfeit.loser().ok_or_else(|| damaged("a forfeit has no loser"))?;
    Ok(format!("{loser} {}", columns::ending_text(forfeit.ending)?))
}

fn forfeit(text: &str) -> Option<Forfeit> {
    let (loser, ending) = text.split_once(' ')?;
    Some(Forfeit::by(Mark::parse(loser)?, columns::ending(ending)?))
}
