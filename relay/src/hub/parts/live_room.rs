//! A room in memory, with whoever is connected to it.

use std::time::Duration;

use tictactoe_core::connection::Millis;
use tictactoe_core::series::{Action, Room};
use tictactoe_core::{Applied, Fingerprint, Mark, PerMark, Reason, Refusal};

use super::connections::{CONNECTIONS_PER_TOKEN, Connection};
use crate::config::Rate;
use crate::hub::messages::ConnectionId;
use crate::rate::{Bucket, try_later};
use crate::store::{RoomRecord, Saved, UnixMillis};

const REACTIONS: Rate = Rate { burst: 3, interval: Duration::from_secs(2) };

#[derive(Clone, Copy)]
pub struct Attendee {
    pub id: ConnectionId,
    /// `None` for a watcher.
    pub seat: Option<Mark>,
    pub is_stalled: bool,
    pub is_hidden: bool,
}

pub(super) enum Content {
    /// Somebody is waiting for a quick match, which is stored only once it starts.
    Waiting(Box<Room>),
    Stored(Box<Saved<RoomRecord>>),
}

pub struct LiveRoom {
    content: Content,
    /// Whether it began as a wait for a quick match.
    is_quick_match: bool,
    /// Oldest first.
    attendees: Vec<Attendee>,
    /// Each seat's limit on reactions. It is boxed, since few rooms ever need one.
    reactions: Option<Box<PerMark<Bucket>>>,
}

impl LiveRoom {
    pub(super) fn new(content: Content) -> LiveRoom {
        let is_quick_match = matches!(content, Content::Waiting(_));
        LiveRoom { content, is_quick_match, attendees: Vec::with_capacity(2), reactions: None }
    }

    pub fn room(&self) -> &Room {
        match &self.content {
            Content::Waiting(room) => room,
            Content::Stored(record) => &record.room,
        }
    }

    /// Returns what is stored of it, which for a waiter's room is nothing.
    pub fn record(&self) -> Option<&RoomRecord> {
        match &self.content {
            Content::Waiting(_) => None,
            Content::Stored(record) => Some(record),
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.record().is_none()
    }

    /// Whether a seat's player is a stranger from quick match who has yet to make a move.
    pub fn awaits_first_move(&self, seat: Option<Mark>) -> bool {
        let series = self.room().series();
        self.is_quick_match
            && series.last_result().is_none()
            && seat.is_some_and(|mark| !series.has_moved(mark))
    }

    pub fn tokens(&self) -> impl Iterator<Item = Fingerprint> {
        Mark::BOTH.into_iter().filter_map(|mark| self.room().seats()[mark])
    }

    /// Applies a waiter's action, with no commit. With a seat empty, the rules allow only leaving.
    pub fn act_while_waiting(&mut self, seat: Mark, action: Action) -> Result<Applied, Refusal> {
        match &mut self.content {
            Content::Waiting(room) => room.series_mut().act(seat, action),
            Content::Stored(_) => Err(Reason::RoomUnknown.into()),
        }
    }

    /// Replaces the room with its saved form. If a waiter's seat changed, their connections follow.
    pub(super) fn replace(&mut self, record: Box<Saved<RoomRecord>>) {
        if let Content::Waiting(before) = &self.content {
            for Attendee { seat, .. } in &mut self.attendees {
                *seat = seat.and_then(|mark| record.room.seat_of(before.seats()[mark]?));
            }
        }
        self.content = Content::Stored(record);
    }

    pub fn note_renewal(&mut self, expires: &Saved<UnixMillis>) {
        if let Content::Stored(record) = &mut self.content {
            record.note_renewal(expires);
        }
    }

    pub fn attendees(&self) -> &[Attendee] {
        &self.attendees
    }

    pub fn seat_of(&self, id: ConnectionId) -> Option<Mark> {
        self.attendees.iter().find(|attendee| attendee.id == id)?.seat
    }

    /// Returns the connections to a seat, or with `None` the watchers.
    pub fn attendees_at(&self, seat: Option<Mark>) -> impl Iterator<Item = &Attendee> {
        self.attendees.iter().filter(move |attendee| attendee.seat == seat)
    }

    pub fn online(&self) -> PerMark<bool> {
        PerMark::from_fn(|mark| self.attendees_at(Some(mark)).any(|attendee| !attendee.is_stalled))
    }

    /// Adds a connection. Returns its seat's oldest one if the seat now has too many.
    pub fn enter(&mut self, attendee: Attendee) -> Option<ConnectionId> {
        self.exit(attendee.id);
        self.attendees.push(attendee);
        // Watchers have no token, so none supersedes another.
        let seat = attendee.seat?;
        let is_crowded = self.attendees_at(Some(seat)).count() > CONNECTIONS_PER_TOKEN;
        if is_crowded { self.attendees_at(Some(seat)).next().map(|oldest| oldest.id) } else { None }
    }

    pub fn exit(&mut self, id: ConnectionId) {
        self.attendees.retain(|attendee| attendee.id != id);
    }

    /// Copies whether a connection is stalled or hidden to its attendee.
    pub fn update(&mut self, connection: Connection) {
        for attendee in self.attendees.iter_mut().filter(|attendee| attendee.id == connection.id) {
            attendee.is_stalled = connection.is_stalled;
            attendee.is_hidden = connection.is_hidden;
        }
    }

    /// Charges a seat for a reaction, or refuses it.
    pub fn charge_reaction(&mut self, seat: Mark, now: Millis) -> Result<(), Refusal> {
        let bucket = &mut self.reactions.get_or_insert_default()[seat];
        let taken = bucket.take(REACTIONS, Duration::from_millis(now));
        taken.map_err(|wait| try_later(Reason::TooManyReactions, wait))
    }
}
