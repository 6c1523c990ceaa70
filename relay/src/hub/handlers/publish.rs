//! Commits a transaction, puts what it wrote into memory, and sends its messages.

use tictactoe_core::internal::{AnySeries, Rules};
use tictactoe_core::{Refusal, RoomCode};

use super::telling;
use crate::hub::messages::ConnectionId;
use crate::hub::parts::Parts;
use crate::metrics::Metrics;
use crate::store::{Failed, RoomRecord, Saved, Step, StoreError, Transaction};

pub type Batch = Transaction<Message>;

/// Something to say that is true only if the writes before it are committed.
pub enum Message {
    /// A room's new state, for everybody in it.
    Changed {
        room: RoomCode,
        asker: Option<ConnectionId>,
    },
    /// The answer to a repeat.
    Unchanged {
        room: RoomCode,
        asker: ConnectionId,
    },
    Refused {
        asker: ConnectionId,
        refusal: Refusal,
    },
}

/// If it fails, nothing has changed, and whoever was owed one of its messages is told so.
pub fn commit(parts: &mut Parts, batch: Batch) -> Result<(), StoreError> {
    match batch.commit(&parts.store) {
        Ok(steps) => {
            steps.into_iter().for_each(|step| take_step(parts, step));
            Ok(())
        }
        Err(Failed { error, unsent }) => {
            unsent.into_iter().for_each(|message| apologise(parts, message, error));
            Err(error)
        }
    }
}

fn take_step(parts: &mut Parts, step: Step<Message>) {
    match step {
        Step::Room(record) => install_room(parts, record),
        Step::Tournament(record) => parts.tournaments.install(*record, parts.now),
        Step::Update(code, update) => {
            if let Some(live) = parts.tournaments.get_mut(code) {
                live.apply(update, parts.now);
            }
        }
        Step::Message(Message::Changed { room, asker }) => telling::everyone(parts, room, asker),
        Step::Message(Message::Unchanged { room, asker }) => telling::answer(parts, room, asker),
        Step::Message(Message::Refused { asker, refusal }) => parts.post.refuse(asker, refusal),
    }
}

fn install_room(parts: &mut Parts, record: Box<Saved<RoomRecord>>) {
    let code = record.room.code();
    if let Some(before) = parts.rooms.get(code) {
        count(&parts.metrics, before.room().series(), record.room.series());
    }
    if let Some(live) = record.origin.and_then(|it| parts.tournaments.get_mut(it.tournament)) {
        live.note_game(&record);
    }
    parts.rooms.install(record);
    restart_clock(parts, code);
}

fn count(metrics: &Metrics, before: &AnySeries, after: &AnySeries) {
    if after.game().turn() > before.game().turn() {
        metrics.moves.inc();
    }
    if before.outcome().is_none() && after.outcome().is_some() {
        metrics.game_finished(after.game().variant());
    }
}

/// Gives the player to move their whole allowance, and says whether there is such a player.
fn restart_clock(parts: &mut Parts, code: RoomCode) -> bool {
    let Some(series) = parts.rooms.get(code).map(|live| live.room().series()) else { return false };
    let Some(allowed) = series.settings().move_ms() else { return false };
    match series.to_move() {
        Some(_) => parts.clocks.start(code, parts.now + allowed),
        None => parts.clocks.stop(code),
    }
    series.to_move().is_some()
}

/// The relay's failure must not cost anybody a game, so a clock that it held up starts again.
fn apologise(parts: &mut Parts, message: Message, error: StoreError) {
    match message {
        Message::Changed { room, asker } => {
            if let Some(asker) = asker {
                parts.post.refuse(asker, error.into());
            }
            if restart_clock(parts, room) {
                telling::everyone(parts, room, None);
            }
        }
        Message::Unchanged { asker, .. } | Message::Refused { asker, .. } => {
            parts.post.refuse(asker, error.into());
        }
    }
}
