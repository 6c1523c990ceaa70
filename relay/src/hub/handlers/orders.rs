//! What a tournament's host and entrants ask of it.

use tictactoe_core::protocol::Order;
use tictactoe_core::tournament::{EntrantId, Intent, Schedule, Tournament, Update};
use tictactoe_core::{Reason, Refusal, RoomCode};

use super::tournament_changes::TournamentChanges;
use crate::hub::parts::{Connection, Role};

/// Returns the sender's tournament and role, if they may give this order.
pub fn check_sender(sender: Connection, order: &Order) -> Result<(RoomCode, Role), Reason> {
    let is_for_entrants =
        matches!(order, Order::Ready | Order::Rest | Order::Games { own: true, .. });
    match sender.tournament {
        Some((code, role @ Role::Entrant(_))) if is_for_entrants => Ok((code, role)),
        Some((code, Role::Host)) if !is_for_entrants => Ok((code, Role::Host)),
        _ if is_for_entrants => Err(Reason::NotEntered),
        _ => Err(Reason::NotHost),
    }
}

/// Decides what an entrant's `ready` or `rest` changes.
pub fn decide_for_entrant(
    mut changes: TournamentChanges,
    tournament: &Tournament,
    id: EntrantId,
    order: &Order,
) -> Result<(), Refusal> {
    let entrant = tournament.remaining_entrant(id)?;
    let intent =
        if *order == Order::Rest { Intent::Break } else { tournament.intent_when_ready(id) };
    if intent != entrant.intent {
        changes.update(Update::Entrant(entrant.wanting(intent)));
    }
    Ok(())
}

/// Decides what the host's order changes. `places` is the most entrants that a tournament may have.
pub fn decide_for_host(
    mut changes: TournamentChanges,
    tournament: &Tournament,
    order: &Order,
    places: usize,
) -> Result<(), Refusal> {
    let before = tournament.schedule();
    let schedule = reschedule(before, order);
    match *order {
        Order::Finish => {
            for game in tournament.games_under_way() {
                changes.call_off(game);
            }
        }
        Order::Pause { .. } => {
            for game in tournament.games_under_way() {
                changes.set_clock_held(game, schedule.is_paused);
            }
        }
        Order::EndGame { room } => {
            for game in tournament.games_under_way().filter(|game| game.room == room) {
                changes.stop_as_tie(game);
            }
        }
        Order::Again { .. } if schedule != before => ready_for_next_round(&mut changes, tournament),
        Order::Remove { id } => {
            if let Some(entrant) = tournament.roster().get(id) {
                changes.update(Update::Entrant(entrant.wanting(Intent::Removed)));
            }
            if let Some(game) = tournament.game_under_way(id) {
                changes.resign(game, game.seat_of(id));
            }
        }
        Order::Readmit { id } => {
            if let Some(entrant) = tournament.readmit(id, places)? {
                changes.update(Update::Entrant(entrant));
            }
        }
        Order::Rename { id, ref name } => {
            if let Some(entrant) = tournament.roster().get(id) {
                changes.rename(entrant, name)?;
            }
        }
        _ => {}
    }
    if schedule != before {
        changes.update(Update::Schedule(schedule));
    }
    Ok(())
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

fn ready_for_next_round(changes: &mut TournamentChanges, tournament: &Tournament) {
    for entrant in tournament.roster().remaining() {
        let intent =
            if tournament.pause(entrant).is_some() { Intent::Break } else { Intent::Ready };
        changes.update(Update::Entrant(entrant.wanting(intent)));
    }
}
