//! What players do in a room, and what the clock does to them.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{Reaction, Version};
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Action, AnyRoom, AnySeries};
use tictactoe_core::{Applied, Mark, PerMark, Reason, Refusal, RoomCode, SnapshotError};

use crate::hub::announcement::{Announcement, Transaction};
use crate::hub::outgoing::Outgoing;
use crate::hub::parts::{Admission, Connection, Connections, Lobby, Quota, Rooms};
use crate::store::{RoomRecord, Store};

/// So that a crowd of timeouts after a restart does not hold up the moves of others.
const MOST_TIMEOUTS_AT_ONCE: usize = 64;
/// How long a timeout waits if its room cannot be read.
const RETRY_TIMEOUT_AFTER: Millis = 5_000;

pub struct Referee<'a> {
    pub store: &'a Store,
    pub admission: &'a mut Admission,
    pub rooms: &'a mut Rooms,
    pub lobby: &'a mut Lobby,
    pub moves: &'a mut Transaction,
    pub sender: Connection,
    pub now: Millis,
}

impl Referee<'_> {
    /// Adds an action's result or its refusal to `moves`. `named` is the room that it is meant for.
    pub fn act(mut self, action: Action, named: Option<String>) {
        let asker = self.sender.id;
        let announcement = seat_of(self.rooms, self.sender).and_then(|(room, seat)| {
            self.check_room(room, action, named)?;
            Ok(match self.apply(room, seat, action)? {
                Applied::Changed => Announcement::Changed { room, asker: Some(asker) },
                Applied::Unchanged => Announcement::Unchanged { room, asker },
            })
        });
        self.moves.notify(
            announcement.unwrap_or_else(|refusal| Announcement::Refused { asker, refusal }),
        );
    }

    /// Refuses an action meant for another room. An entrant moves between rooms, so must name one.
    fn check_room(
        &self,
        room: RoomCode,
        action: Action,
        named: Option<String>,
    ) -> Result<(), Refusal> {
        let is_entrant = self.sender.tournament.is_some();
        match (named, action) {
            (Some(named), _) if named != room.as_str() && named.parse() != Ok(room) => {
                Err(Reason::OtherRoom.into())
            }
            (None, Action::Move { .. } | Action::Resign { .. }) if is_entrant => {
                let message = "In a tournament, a move or a resignation must name its `room`.";
                Err(Refusal::because(Reason::Malformed, message))
            }
            _ => Ok(()),
        }
    }

    /// Applies an action to a copy of the room, as the earlier `moves` leave it.
    fn apply(&mut self, code: RoomCode, seat: Mark, action: Action) -> Result<Applied, Refusal> {
        let Some(latest) = self.moves.room(code).or_else(|| self.rooms.get(code)?.record()) else {
            let live = self.rooms.get_mut(code).ok_or(Reason::RoomUnknown)?;
            let applied = live.act_while_waiting(seat, action)?;
            self.lobby.update_availability(live);
            return Ok(applied);
        };
        let mut record = latest.clone();
        let applied = record.room.series_mut().act(seat, action)?;
        let series = record.room.series();
        if record.waits_for_players() || series.game_number() != latest.room.series().game_number()
        {
            record.is_clock_held = series.clock_must_wait(self.rooms.present_in(code));
        }
        match (applied, record.room.series().agreed()) {
            (Applied::Unchanged, _) => {}
            (Applied::Changed, None) => self.moves.save_match(record),
            (Applied::Changed, Some(variant)) => self.start_next(record, variant)?,
        }
        Ok(applied)
    }

    /// Makes the room for the match that both players have offered, and links the old one to it.
    fn start_next(&mut self, mut ended: RoomRecord, variant: Variant) -> Result<(), Refusal> {
        self.admission.check_space(self.store)?;
        self.admission.check(Quota::Rooms, self.sender.address, self.now)?;
        let code = self.rooms.unused_code(self.store, self.moves)?;
        let next = successor(&ended.room, code, variant).map_err(|_| Reason::NotStarted)?;
        self.admission.charge(Quota::Rooms, self.sender.address, self.now);
        ended.next = Some(code);
        // The old room first: a token is unique in the database, and that room must give it up.
        self.moves.save_room(ended);
        self.moves.save_room(RoomRecord::new(next, PerMark::default()));
        Ok(())
    }
}

/// Passes a reaction on to whoever in the room can read it.
pub fn react(
    connections: &Connections,
    rooms: &mut Rooms,
    outgoing: &mut Outgoing,
    sender: Connection,
    reaction: Reaction,
    now: Millis,
) -> Result<(), Refusal> {
    let (code, seat) = seat_of(rooms, sender)?;
    let live = rooms.get_mut(code).ok_or(Reason::NotSeated)?;
    live.charge_reaction(seat, now)?;
    let can_read = |to| connections.get(to).is_some_and(|it| it.version == Version::Two);
    let readers = live.attendees().iter().filter(|it| it.id == sender.id || can_read(it.id));
    outgoing.send_reaction(readers, (sender.id, seat), reaction);
    Ok(())
}

/// Starts the held clock of a room in which both players are now present.
pub fn start_held_clock(rooms: &Rooms, code: RoomCode) -> Option<Transaction> {
    let record = rooms.get(code)?.record().filter(|record| record.waits_for_players())?;
    let must_wait = record.room.series().clock_must_wait(rooms.present_in(code));
    (!must_wait).then(|| set_clock_held(record, false))
}

/// Holds a clock again if it was started for a player whose link turns out to have been dead. In a
/// match with a clock, only a connection that has been silent since the game began can stall.
pub fn hold_clock_for_stalled(rooms: &Rooms, stalled: Connection) -> Option<Transaction> {
    let (code, seat) = seat_of(rooms, stalled).ok()?;
    let record = rooms.get(code)?.record().filter(|record| !record.is_clock_held)?;
    let mut present = rooms.present_in(code);
    present[seat.opponent()] = true;
    record.room.series().clock_must_wait(present).then(|| set_clock_held(record, true))
}

fn set_clock_held(record: &RoomRecord, is_held: bool) -> Transaction {
    let (mut record, mut transaction) = (record.clone(), Transaction::default());
    record.is_clock_held = is_held;
    transaction.save_and_announce(record);
    transaction
}

/// Returns the losses of the players whose time has run out.
pub fn time_out(store: &Store, rooms: &mut Rooms, now: Millis) -> Transaction {
    let mut losses = Transaction::default();
    // In a damaged file one room's write can fail for good, and it must not take others with it.
    let most = if store.db.is_damaged() { 1 } else { MOST_TIMEOUTS_AT_ONCE };
    for _ in 0..most {
        let Some(room) = rooms.clocks.take_run_out(now) else { break };
        match rooms.copy(store, room) {
            Ok(mut record) => {
                if record.room.series_mut().time_out() == Applied::Changed {
                    losses.save_and_announce(record);
                }
            }
            Err(refusal) if refusal.code.is_temporary() => {
                rooms.clocks.start(room, now + RETRY_TIMEOUT_AFTER);
            }
            Err(_) => {}
        }
    }
    losses
}

fn seat_of(rooms: &Rooms, sender: Connection) -> Result<(RoomCode, Mark), Refusal> {
    let seated = |code| Some((code, rooms.get(code)?.seat_of(sender.id)?));
    sender.room.and_then(seated).ok_or_else(Refusal::not_seated)
}

/// Makes a new match between the same tokens, in the same seats.
fn successor(room: &AnyRoom, code: RoomCode, variant: Variant) -> Result<AnyRoom, SnapshotError> {
    let before = room.series();
    let [x, o] = Mark::BOTH.map(|mark| before.name(mark).unwrap_or_default());
    let mut facts =
        AnySeries::with(before.settings().followed_by(variant)).seating(x, o).snapshot();
    facts.extras.bots = before.facts().extras.bots;
    AnyRoom::restore(code, *room.seats(), AnySeries::restore(facts)?)
}
