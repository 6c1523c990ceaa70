//! What a tournament does as time passes: pair, keep time, finish, and send its news.

use tictactoe_core::internal::tournament::{GameNote, Intent, Pair, Progress, Update};
use tictactoe_core::internal::{AnyRoom, AnySeries, Reason};
use tictactoe_core::{Mark, Refusal, RoomCode};

use super::publish::{Batch, commit};
use super::{finding, presence, standings};
use crate::hub::parts::Parts;
use crate::store::{Origin, RoomRecord};

/// More would hold up the moves of others. The rest start a beat later.
const MOST_GAMES_IN_A_BEAT: usize = 16;

pub fn advance(parts: &mut Parts) {
    for code in parts.tournaments.beat(parts.now) {
        // Whatever could not be stored is tried again at the next beat.
        let _ = run(parts, code);
        standings::send_news(parts, code);
        parts.tournaments.hurry_for(code, parts.now);
    }
}

fn run(parts: &mut Parts, code: RoomCode) -> Result<(), Refusal> {
    let Some(live) = parts.tournaments.get_mut(code).filter(|live| live.is_running()) else {
        return Ok(());
    };
    let (schedule, mut batch) = (live.schedule(parts.now), Batch::default());
    let is_pairing = live.tournament().is_pairing(schedule.ms_left());
    if !is_pairing && live.tournament().games_under_way().next().is_none() {
        batch.update_tournament(code, Update::Schedule(schedule.finished()));
    } else if live.has_time_to_save(parts.now) {
        batch.update_tournament(code, Update::Schedule(schedule));
    }
    let free = if is_pairing { live.candidates(&parts.connections, parts.now) } else { Vec::new() };
    let mut pairs: Vec<Pair> = live.tournament().pair(free).take(MOST_GAMES_IN_A_BEAT).collect();
    if !pairs.is_empty() && finding::check_space(parts).is_err() {
        pairs.clear();
    }
    let games = pairs.into_iter().map(|pair| draft_game(parts, &mut batch, code, pair));
    let games: Vec<GameNote> = games.collect::<Result<_, _>>()?;
    commit(parts, batch)?;
    games.into_iter().for_each(|game| presence::begin_game(parts, code, game));
    Ok(())
}

/// Adds a game to `batch`, and with it that its players have had what they asked for.
fn draft_game(
    parts: &mut Parts,
    batch: &mut Batch,
    code: RoomCode,
    pair: Pair,
) -> Result<GameNote, Refusal> {
    let room = finding::fresh_code(parts, batch)?;
    let tournament = finding::tournament(parts, code)?.tournament();
    let [x, o] = Mark::BOTH.map(|mark| tournament.roster().get(pair[mark]));
    let (x, o) = x.zip(o).ok_or(Reason::NotEntered)?;
    let schedule = tournament.schedule();
    let series = AnySeries::with(schedule.settings()).of_one_game();
    let mut game = AnyRoom::hosted(room, series, Mark::X, &x.player);
    game.admit(&o.player)?;
    let origin = Origin { tournament: code, round: schedule.round, pair };
    batch.save_room(RoomRecord::tournament_game(game, origin));
    for entrant in [x, o] {
        batch.update_tournament(code, Update::Entrant(entrant.wanting(Intent::Resting)));
    }
    Ok(GameNote { room, pair, progress: Progress::UnderWay })
}
