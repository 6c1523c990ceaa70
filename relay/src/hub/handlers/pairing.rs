//! What a running tournament does as time passes: pairs entrants, saves its time, and finishes.

use tictactoe_core::connection::Millis;
use tictactoe_core::series::{AnyRoom, AnySeries};
use tictactoe_core::tournament::{GameNote, Intent, Pair, Progress, Tournament};
use tictactoe_core::{Mark, Reason, Refusal, RoomCode};

use crate::hub::announcement::Transaction;
use crate::hub::parts::{Admission, Connections, LiveTournament, Rooms};
use crate::store::{Origin, RoomRecord, Store};

/// More would hold up the moves of others. The rest start at the next tick.
const MOST_GAMES_IN_A_TICK: usize = 16;

/// Returns what a tournament writes at this tick, and the games that begin if that is committed.
pub fn decide(
    store: &Store,
    rooms: &mut Rooms,
    connections: &Connections,
    admission: &Admission,
    live: &mut LiveTournament,
    now: Millis,
) -> Result<(Transaction, Vec<GameNote>), Refusal> {
    let (schedule, mut transaction) = (live.schedule(now), Transaction::default());
    let is_pairing = live.tournament().is_pairing(schedule.ms_left());
    if !is_pairing && live.tournament().games_under_way().next().is_none() {
        transaction.save_schedule(schedule.finished());
    } else if live.should_save_time(now) {
        transaction.save_schedule(schedule);
    }
    let free = if is_pairing { live.candidates(connections, now) } else { Vec::new() };
    let pairs: Vec<Pair> = live.tournament().pair(free).take(MOST_GAMES_IN_A_TICK).collect();
    let mut games = Vec::new();
    if !pairs.is_empty() && admission.check_space(store).is_ok() {
        for pair in pairs {
            let room = rooms.unused_code(store, &transaction)?;
            games.push(add_game(&mut transaction, live.tournament(), room, pair)?);
        }
    }
    Ok((transaction, games))
}

/// Adds a game to `transaction`. Its players must say again that they are ready for another.
fn add_game(
    transaction: &mut Transaction,
    tournament: &Tournament,
    room: RoomCode,
    pair: Pair,
) -> Result<GameNote, Refusal> {
    let [x, o] = Mark::BOTH.map(|mark| tournament.roster().get(pair[mark]));
    let (x, o) = x.zip(o).ok_or(Reason::NotEntered)?;
    let schedule = tournament.schedule();
    let series = AnySeries::with(schedule.settings()).of_one_game();
    let mut game = AnyRoom::hosted(room, series, Mark::X, &x.player);
    game.admit(&o.player)?;
    let origin = Origin { tournament: schedule.code, round: schedule.round, pair };
    transaction.save_room(RoomRecord::tournament_game(game, origin));
    for entrant in [x, o] {
        transaction.save_entrant(schedule.code, entrant.wanting(Intent::Resting));
    }
    Ok(GameNote { room, pair, progress: Progress::UnderWay })
}
