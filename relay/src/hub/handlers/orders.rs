//! What a tournament's host and entrants ask of it.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Order;
use tictactoe_core::tournament::{EntrantId, Intent, Schedule, Tournament, Update};
use tictactoe_core::{Reason, Refusal, RoomCode};

use super::umpire::Umpire;
use crate::hub::announcement::Transaction;
use crate::hub::parts::{Connection, LiveTournament, Role};

/// Returns the sender's tournament and role, if they may give this order.
pub fn check_sender(sender: Connection, order: &Order) -> Result<(RoomCode, Role), Reason> {
    let is_for_entrants =
        matches!(order, Order::Ready | Order::Rest | Order::Games { own: true, .. });
    match (is_for_entrants, sender.tournament) {
        (true, Some(found @ (_, Role::Entrant(_)))) | (false, Some(found @ (_, Role::Host))) => {
            Ok(found)
        }
        (true, _) => Err(Reason::NotEntered),
        (false, _) => Err(Reason::NotHost),
    }
}

/// Returns what an entrant's `ready` or `rest` changes.
pub fn of_entrant(
    live: &LiveTournament,
    id: EntrantId,
    order: &Order,
) -> Result<Transaction, Refusal> {
    let (tournament, entrant) = (live.tournament(), live.remaining_entrant(id)?);
    let intent =
        if *order == Order::Rest { Intent::Break } else { tournament.intent_when_ready(id) };
    let mut transaction = Transaction::default();
    if intent != entrant.intent {
        transaction.update(tournament.schedule().code, Update::Entrant(entrant.wanting(intent)));
    }
    Ok(transaction)
}

/// Returns what an order of the host's changes, in a tournament with so many `places`.
pub fn of_host(
    mut umpire: Umpire,
    live: &LiveTournament,
    order: &Order,
    places: usize,
    now: Millis,
) -> Result<Transaction, Refusal> {
    let (tournament, before) = (live.tournament(), live.schedule(now));
    let schedule = reschedule(before, order);
    let entrant = |id| tournament.roster().get(id);
    match *order {
        Order::Finish => tournament.games_under_way().for_each(|game| umpire.call_off(game)),
        Order::Pause { .. } => {
            tournament.games_under_way().for_each(|it| umpire.hold_clock(it, schedule.is_paused));
        }
        Order::EndGame { room } => {
            tournament
                .games_under_way()
                .filter(|it| it.room == room)
                .for_each(|it| umpire.stop(it));
        }
        Order::Again { .. } if schedule != before => ready_for_next_round(&mut umpire, tournament),
        Order::Remove { id } => {
            entrant(id).inspect(|it| umpire.update(Update::Entrant(it.wanting(Intent::Removed))));
            tournament.game_under_way(id).inspect(|&game| umpire.resign(game, game.seat_of(id)));
        }
        Order::Readmit { id } => {
            tournament
                .readmit(id, places)?
                .into_iter()
                .for_each(|it| umpire.update(Update::Entrant(it)));
        }
        Order::Rename { id, ref name } => {
            if let Some(entrant) = entrant(id) {
                umpire.rename(entrant, name)?;
            }
        }
        _ => {}
    }
    if schedule != before {
        umpire.update(Update::Schedule(schedule));
    }
    Ok(umpire.transaction)
}

fn reschedule(schedule: Schedule, order: &Order) -> Schedule {
    match *order {
        Order::Start => schedule.started(),
        Order::Entry { open } => Schedule { entry_open: open, ..schedule },
        Order::Length { seconds } => schedule.lengthened(seconds),
        Order::Pause { paused } => schedule.paused(paused),
        Order::Finish => schedule.finished(),
        Order::Again { round } => schedule.again(round),
        _ => schedule,
    }
}

fn ready_for_next_round(umpire: &mut Umpire, tournament: &Tournament) {
    for entrant in tournament.roster().remaining() {
        let intent = tournament.pause(entrant).map_or(Intent::Ready, |_| Intent::Break);
        umpire.update(Update::Entrant(entrant.wanting(intent)));
    }
}
