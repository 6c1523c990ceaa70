//! What a tournament's host and entrants ask of it.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Order;
use tictactoe_core::series::Action;
use tictactoe_core::tournament::Intent;
use tictactoe_core::{Reason, Refusal, RoomCode};

use crate::hub::announcement::Transaction;
use crate::hub::parts::{Connection, LiveTournament, Role, Rooms};
use crate::store::Store;

/// Returns the sender's tournament and role, if they may give this order.
pub fn check_sender(sender: Connection, order: Order) -> Result<(RoomCode, Role), Reason> {
    match (order, sender.tournament) {
        (Order::Ready | Order::Rest, Some(found)) | (_, Some(found @ (_, Role::Host))) => Ok(found),
        (Order::Ready | Order::Rest, None) => Err(Reason::NotEntered),
        _ => Err(Reason::NotHost),
    }
}

/// Returns what an order changes.
pub fn decide(
    store: &Store,
    rooms: &mut Rooms,
    live: &LiveTournament,
    role: Role,
    order: Order,
    now: Millis,
) -> Result<Transaction, Refusal> {
    let (tournament, before) = (live.tournament(), live.schedule(now));
    let (mut schedule, mut transaction) = (before, Transaction::default());
    match order {
        Order::Start => schedule = before.started(),
        Order::Entry { open } => schedule.entry_open = open,
        Order::Length { seconds } => schedule = before.lengthened(seconds),
        Order::Finish => {
            schedule = before.finished();
            for game in tournament.games_under_way() {
                let mut record = rooms.copy(store, game.room)?;
                record.room.series_mut().call_off();
                transaction.save_and_announce(record);
            }
        }
        Order::Again { round } => {
            schedule = before.again(round);
            for entrant in tournament.roster().remaining().filter(|_| schedule != before) {
                let intent = tournament.pause(entrant).map_or(Intent::Ready, |_| Intent::Break);
                transaction.save_entrant(before.code, entrant.wanting(intent));
            }
        }
        Order::Remove { id } => {
            let Some(entrant) = tournament.roster().get(id) else { return Ok(transaction) };
            transaction.save_entrant(before.code, entrant.wanting(Intent::Removed));
            if let Some(game) = tournament.game_under_way(id) {
                let mut record = rooms.copy(store, game.room)?;
                record.room.series_mut().act(game.seat_of(id), Action::Resign { game: 1 })?;
                transaction.save_and_announce(record);
            }
        }
        Order::Ready | Order::Rest => return change_intent(live, role, order),
        _ => return Err(Reason::Malformed.into()),
    }
    if schedule != before {
        transaction.save_schedule(schedule);
    }
    Ok(transaction)
}

fn change_intent(live: &LiveTournament, role: Role, order: Order) -> Result<Transaction, Refusal> {
    let Role::Entrant(id) = role else { return Err(Reason::NotEntered.into()) };
    let (tournament, entrant) = (live.tournament(), live.remaining_entrant(id)?);
    let intent =
        if order == Order::Rest { Intent::Break } else { tournament.intent_when_ready(id) };
    let mut transaction = Transaction::default();
    if intent != entrant.intent {
        transaction.save_entrant(tournament.schedule().code, entrant.wanting(intent));
    }
    Ok(transaction)
}
