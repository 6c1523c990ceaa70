//! A room in memory, with whoever is connected to it.

use std::time::Duration;

use tictactoe_core::internal::AnyRoom;
use tictactoe_core::{Mark, PerMark};

use super::connections::CONNECTIONS_PER_TOKEN;
use crate::config::Rate;
use crate::hub::messages::ConnectionId;
use crate::rate::Bucket;
use crate::store::{RoomRecord, Saved, UnixMillis};

const REACTIONS: Rate = Rate { burst: 3, interval: Duration::from_secs(2) };

#[derive(Clone, Copy)]
pub struct Attendee {
    pub id: ConnectionId,
    /// `None` for a watcher.
    pub seat: Option<Mark>,
    pub is_stalled: bool,
}

enum Content {
    /// Somebody is waiting for a quick match, which is stored only once it starts.
    Waiting(Box<AnyRoom>),
    Stored(Box<Saved<RoomRecord>>),
}

pub struct LiveRoom {
    content: Content,
    /// Oldest first.
    attendees: Vec<Attendee>,
    /// Few rooms ever need these.
    reactions: Option<Box<PerMark<Bucket>>>,
}

impl LiveRoom {
    pub fn waiting(room: AnyRoom) -> LiveRoom {
        LiveRoom::of(Content::Waiting(Box::new(room)))
    }

    pub fn stored(record: Box<Saved<RoomRecord>>) -> LiveRoom {
        LiveRoom::of(Content::Stored(record))
    }

    fn of(content: Content) -> LiveRoom {
        LiveRoom { content, attendees: Vec::with_capacity(2), reactions: None }
    }

    pub fn room(&self) -> &AnyRoom {
        match &self.content {
            Content::Waiting(room) => room,
            Content::Stored(record) => &record.room,
        }
    }

    /// What is stored of it; nothing, for a waiter's room.
    pub fn record(&self) -> Option<&RoomRecord> {
        match &self.content {
            Content::Waiting(_) => None,
            Content::Stored(record) => Some(record),
        }
    }

    /// A waiter's room, which is the only kind that can change without a commit.
    pub fn waiting_room(&mut self) -> Option<&mut AnyRoom> {
        match &mut self.content {
            Content::Waiting(room) => Some(room),
            Content::Stored(_) => None,
        }
    }

    /// Takes on what was committed. A waiter's connections follow them if they gave up their seat.
    pub fn replace(&mut self, record: Box<Saved<RoomRecord>>) {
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

    /// The connections to a seat, or with `None` the watchers.
    pub fn at(&self, seat: Option<Mark>) -> impl Iterator<Item = &Attendee> {
        self.attendees.iter().filter(move |attendee| attendee.seat == seat)
    }

    pub fn online(&self) -> PerMark<bool> {
        PerMark::from_fn(|mark| self.at(Some(mark)).any(|attendee| !attendee.is_stalled))
    }

    /// Lets a connection in, and names the oldest on its seat if that is now one too many.
    pub fn enter(&mut self, attendee: Attendee) -> Option<ConnectionId> {
        self.exit(attendee.id);
        self.attendees.push(attendee);
        let is_crowded = self.at(Some(attendee.seat?)).count() > CONNECTIONS_PER_TOKEN;
        self.at(attendee.seat).next().map(|oldest| oldest.id).filter(|_| is_crowded)
    }

    pub fn exit(&mut self, id: ConnectionId) {
        self.attendees.retain(|attendee| attendee.id != id);
    }

    pub fn stall(&mut self, id: ConnectionId, is_stalled: bool) {
        for attendee in self.attendees.iter_mut().filter(|attendee| attendee.id == id) {
            attendee.is_stalled = is_stalled;
        }
    }

    /// Charges a seat for a reaction, or says how long it must wait.
    pub fn charge_reaction(&mut self, seat: Mark, now: Duration) -> Result<(), Duration> {
        self.reactions.get_or_insert_default()[seat].take(REACTIONS, now)
    }
}
