//! What a tournament's host and entrants ask of it.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Order;
use tictactoe_core::series::Action;
use tictactoe_core::tournament::{Entrant, Intent, Tournament, Update};
use tictactoe_core::{Reason, Refusal, RoomCode};

use crate::hub::messages::ConnectionId;
use crate::hub::notice::{Notice, Transaction};
use crate::hub::parts::{Connections, LiveTournament, Role, Rooms};
use crate::store::Store;

/// Returns the sender's tournament and role, if they may give this order.
pub fn check_sender(
    connections: &Connections,
    id: ConnectionId,
    order: Order,
) -> Result<(RoomCode, Role), Reason> {
    match (order, connections.get(id).and_then(|connection| connection.tournament)) {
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
    let (mut schedule, mut entrants, mut games) = (before, Vec::new(), Vec::new());
    match order {
        Order::Start => schedule = before.started(),
        Order::Entry { open } => schedule.entry_open = open,
        Order::Length { seconds } => schedule = before.lengthened(seconds),
        Order::Finish => {
            schedule = before.finished();
            for game in tournament.games_under_way() {
                let mut record = rooms.copy(store, game.room)?;
                record.room.series_mut().call_off();
                games.push(record);
            }
        }
        Order::Again { round } => {
            schedule = before.again(round);
            entrants.extend(ready_for_next_round(tournament).filter(|_| schedule != before));
        }
        Order::Remove { id } => {
            entrants.extend(tournament.roster().get(id).map(|it| it.wanting(Intent::Removed)));
            if let Some(game) = tournament.game_under_way(id) {
                let mut record = rooms.copy(store, game.room)?;
                record.room.series_mut().act(game.seat_of(id), Action::Resign { game: 1 })?;
                games.push(record);
            }
        }
        Order::Ready | Order::Rest => entrants.extend(change_intent(live, role, order)?),
        _ => return Err(Reason::Malformed.into()),
    }
    let mut transaction = Transaction::default();
    for entrant in entrants {
        transaction.update_tournament(before.code, Update::Entrant(entrant));
    }
    for record in games {
        let room = record.room.code();
        transaction.save_match(record);
        transaction.notify(Notice::Changed { room, asker: None });
    }
    if schedule != before {
        transaction.update_tournament(before.code, Update::Schedule(schedule));
    }
    Ok(transaction)
}

/// Returns the entrants as they start a new round: ready, unless they had paused.
fn ready_for_next_round(tournament: &Tournament) -> impl Iterator<Item = Entrant> {
    tournament.roster().remaining().map(|entrant| {
        let is_paused = tournament.pause(entrant).is_some();
        entrant.wanting(if is_paused { Intent::Break } else { Intent::Ready })
    })
}

/// Returns an entrant as `ready` or `rest` leaves them, if that is a change.
fn change_intent(
    live: &LiveTournament,
    role: Role,
    order: Order,
) -> Result<Option<Entrant>, Reason> {
    let Role::Entrant(id) = role else { return Err(Reason::NotEntered) };
    let (tournament, entrant) = (live.tournament(), live.remaining_entrant(id)?);
    let intent =
        if order == Order::Rest { Intent::Break } else { tournament.intent_when_ready(id) };
    Ok((intent != entrant.intent).then(|| entrant.wanting(intent)))
}
