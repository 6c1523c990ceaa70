//! What players do in a room, and what the clock does to them.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Reaction;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Action, Clock, Room, Series};
use tictactoe_core::{Applied, Mark, PerMark, Reason, Refusal, RoomCode, SnapshotError};

use crate::hub::announcement::{Announcement, Transaction};
use crate::hub::outgoing::{Outgoing, Recipients};
use crate::hub::parts::{Admission, Connection, LiveRoom, Lobby, Quota, Rooms};
use crate::store::{RoomRecord, Store, Ticking};

/// Keeps a crowd of timeouts after a restart from delaying the moves of others.
const MOST_TIMEOUTS_AT_ONCE: usize = 64;
/// How long a timeout waits if its room cannot be read.
const RETRY_TIMEOUT_AFTER_MS: u32 = 5_000;

pub struct ActionHandler<'a> {
    pub store: &'a Store,
    pub admission: &'a mut Admission,
    pub rooms: &'a mut Rooms,
    pub lobby: &'a mut Lobby,
    pub outgoing: &'a mut Outgoing,
    pub transaction: &'a mut Transaction,
    pub sender: Connection,
    pub now: Millis,
}

impl ActionHandler<'_> {
    /// Adds an action's result to the transaction. `named_room` is the room that the request says it
    /// is for.
    pub fn act(mut self, action: Action, named_room: Option<String>) -> Result<(), Refusal> {
        let asker = self.sender.id;
        let (room, seat) = room_and_seat_of(self.rooms, self.sender)?;
        self.check_room(room, action, named_room)?;
        if self.rooms.get(room).is_some_and(LiveRoom::is_waiting) {
            return self.act_while_waiting(room, seat, action);
        }
        let announcement = match self.apply(room, seat, action)? {
            Applied::Changed => Announcement::Changed { room, asker: Some(asker) },
            Applied::Unchanged => Announcement::Unchanged { room, asker },
        };
        self.transaction.announce(announcement);
        Ok(())
    }

    /// Refuses an action meant for another room. An entrant moves between rooms, so must name one.
    fn check_room(
        &self,
        room: RoomCode,
        action: Action,
        named_room: Option<String>,
    ) -> Result<(), Refusal> {
        let is_entrant = self.sender.tournament.is_some();
        match (named_room, action) {
            (Some(named_room), _)
                if named_room != room.as_str() && named_room.parse() != Ok(room) =>
            {
                Err(Reason::OtherRoom.into())
            }
            (None, Action::Move { .. } | Action::Resign { .. }) if is_entrant => {
                let message = "In a tournament, a move or a resignation must name its `room`.";
                Err(Refusal::because(Reason::Malformed, message))
            }
            _ => Ok(()),
        }
    }

    /// Applies a waiter's action and answers it. Their room is not stored, so there is no commit.
    fn act_while_waiting(self, code: RoomCode, seat: Mark, action: Action) -> Result<(), Refusal> {
        let live = self.rooms.get_mut(code).ok_or(Reason::RoomUnknown)?;
        let to = match live.act_while_waiting(seat, action)? {
            Applied::Changed => Recipients::Everyone { asker: Some(self.sender.id) },
            Applied::Unchanged => Recipients::Asker(self.sender.id),
        };
        self.lobby.update_availability(live);
        self.outgoing.send_state(self.rooms, code, to, self.now);
        Ok(())
    }

    /// Applies an action to a copy of the room, as the transaction leaves it.
    fn apply(&mut self, code: RoomCode, seat: Mark, action: Action) -> Result<Applied, Refusal> {
        let mut record = self.rooms.copy_record(self.store, self.transaction, code, self.now)?;
        let game_before = record.room.series().game_number();
        let applied = record.act(seat, action)?;
        let series = record.room.series();
        let is_new_game = series.game_number() != game_before;
        if record.waits_for_players() || is_new_game {
            record.is_clock_held = series.clock_must_wait(self.rooms.present_in(code));
        }
        match (applied, record.room.series().agreed()) {
            (Applied::Unchanged, _) => {}
            (Applied::Changed, None) => self.transaction.save_match(record),
            (Applied::Changed, Some(variant)) => self.start_next_match(record, variant)?,
        }
        Ok(applied)
    }

    /// Makes the room for the match that both players have offered, and links the old one to it.
    fn start_next_match(&mut self, mut ended: RoomRecord, variant: Variant) -> Result<(), Refusal> {
        self.admission.check_space(self.store, self.transaction)?;
        self.admission.check(Quota::Rooms, self.sender.address, self.now)?;
        let code = self.rooms.unused_code(self.store, self.transaction)?;
        let next =
            room_for_next_match(&ended.room, code, variant).map_err(|_| Reason::NotStarted)?;
        self.admission.charge_unsaved(Quota::Rooms, self.sender.address, self.now);
        ended.next = Some(code);
        // The old room first: a token is unique in the database, and that room must give it up.
        self.transaction.save_room(ended);
        self.transaction.save_room(RoomRecord::new(next, PerMark::default()));
        Ok(())
    }
}

/// Passes a reaction on to everybody in the room.
pub fn react(
    rooms: &mut Rooms,
    outgoing: &mut Outgoing,
    sender: Connection,
    reaction: Reaction,
    now: Millis,
) -> Result<(), Refusal> {
    let (code, seat) = room_and_seat_of(rooms, sender)?;
    let live = rooms.get_mut(code).ok_or(Reason::NotSeated)?;
    live.charge_reaction(seat, now)?;
    outgoing.send_reaction(live.attendees().iter(), sender.id, seat, reaction);
    Ok(())
}

/// Starts or holds the clock of a connection's room, now that its presence has changed.
pub fn start_or_hold_clock(
    store: &Store,
    rooms: &mut Rooms,
    transaction: &mut Transaction,
    connection: Connection,
    now: Millis,
) {
    let Ok((code, seat)) = room_and_seat_of(rooms, connection) else { return };
    let Some(record) = rooms.latest(code, transaction) else { return };
    let mut present = rooms.present_in(code);
    let series = record.room.series();
    let must_change = if connection.is_stalled {
        // The clock was started for a player whose link turns out to have been dead. Only their
        // absence is a reason to hold it again.
        present[seat.opponent()] = true;
        !record.is_clock_held && series.clock_must_wait(present)
    } else {
        record.waits_for_players() && !series.clock_must_wait(present)
    };
    if must_change && let Ok(mut record) = rooms.copy_record(store, transaction, code, now) {
        if connection.is_stalled && !record.room.series().has_moved(seat) {
            // Time that ran for a dead link is given back.
            record.ms_left[seat] = record.room.series().settings().clock.map_or(0, Clock::first_ms);
        }
        record.is_clock_held = connection.is_stalled;
        transaction.save_and_announce(record);
    }
}

/// Adds the losses of the players whose time has run out. It must come after the batch's moves.
pub fn time_out(store: &Store, rooms: &mut Rooms, transaction: &mut Transaction, now: Millis) {
    // In a damaged file one room's write can fail for good, and it must not take others with it.
    let most = if store.db.is_damaged() { 1 } else { MOST_TIMEOUTS_AT_ONCE };
    for _ in 0..most {
        let Some(room) = rooms.clocks.take_timed_out(now) else { break };
        // A new turn starts its clock again, whether or not the commit works.
        let saved_turn = rooms.get(room).and_then(|live| live.record()?.timed_turn());
        if transaction.room(room).is_some_and(|record| record.timed_turn() != saved_turn) {
            continue;
        }
        match rooms.copy_record(store, transaction, room, now) {
            Ok(mut record) => {
                if let Some(loser) = record.room.series().to_move() {
                    record.room.series_mut().time_out();
                    record.ms_left[loser] = 0;
                    transaction.save_and_announce(record);
                }
            }
            Err(refusal) if refusal.code.is_temporary() => {
                rooms.clocks.start(
                    Ticking { room, ms_left: RETRY_TIMEOUT_AFTER_MS, is_game_clock: false },
                    now,
                );
            }
            Err(_) => {}
        }
    }
}

/// Saves what is left on the clocks that are for a whole game. It must come before the batch's moves.
pub fn save_times(store: &Store, rooms: &mut Rooms, transaction: &mut Transaction, now: Millis) {
    // While the disk fails nobody can move, so that time is not theirs.
    if !store.db.is_damaged() && !store.db.is_unwritable() {
        for (room, ms) in rooms.clocks.take_times_to_save(now) {
            transaction.save_time_left(room, ms);
        }
    }
}

fn room_and_seat_of(rooms: &Rooms, sender: Connection) -> Result<(RoomCode, Mark), Refusal> {
    let code = sender.room.ok_or(Reason::NotSeated)?;
    let seat = rooms.get(code).and_then(|live| live.seat_of(sender.id)).ok_or(Reason::NotSeated)?;
    Ok((code, seat))
}

/// Makes a new match between the same tokens, in the same seats.
fn room_for_next_match(
    room: &Room,
    code: RoomCode,
    variant: Variant,
) -> Result<Room, SnapshotError> {
    let before = room.series();
    let [x, o] = Mark::BOTH.map(|mark| before.name(mark).unwrap_or_default());
    let mut snapshot =
        Series::new(before.settings().followed_by(variant)).seating(x, o).snapshot().clone();
    snapshot.bots = before.snapshot().bots;
    Room::restore(code, *room.seats(), Series::restore(snapshot)?)
}
