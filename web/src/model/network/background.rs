//! The connections of rooms that are no longer on screen, and still have something to deliver.
//!
//! What is undelivered is also in storage, for the next visit if this tab closes first.

use tictactoe_core::connection::{Effect, Status};
use tictactoe_core::protocol::Opening;
use tictactoe_core::series::Action;

use super::connection::{PageConnection, is_about_the_page};
use crate::model::effect::PageEffect;
use crate::model::event::{Event, Moment, Stored};
use crate::model::storage::{HistoryState, SeatStatus, Seats, Storage, Writes};
use crate::text::{self, Text};

const PREFIX: &str = "leaving:";

#[derive(Default)]
pub struct Background {
    pub connections: Vec<PageConnection>,
    /// The undelivered actions that this tab has put in storage, by key.
    stored: Vec<(String, HistoryState)>,
}

impl Background {
    /// Takes up what an earlier visit left undone: actions to send, and unanswered seat claims.
    pub fn start(stored: &Stored, seats: &Seats, moment: Moment) -> Background {
        let mut background = Background::default();
        for (key, text) in stored.iter().filter(|(key, _)| key.starts_with(PREFIX)) {
            let state = HistoryState::read(text);
            if let Some(opening) = state.opening.clone() {
                background.adopt(PageConnection::take_over(opening, state.pending, moment));
                background.stored.push((key.clone(), state));
            }
        }
        for seat in seats.all().iter().filter(|seat| seat.status == SeatStatus::Claimed) {
            let resume = Opening::resume(seat.room, &seat.token);
            background.connections.push(PageConnection::open(resume, moment));
        }
        background
    }

    /// Keeps the connection of a room that is being left, if it has an action or a claim unanswered.
    pub fn adopt(&mut self, mut connection: PageConnection) {
        connection.set_hidden(true);
        let is_claiming = matches!(connection.reopening(), Opening::Join { .. });
        if connection.pending().is_some() || is_claiming {
            if connection.is_leaving() {
                connection.leave();
            }
            self.connections.push(connection);
        }
    }

    /// Takes in an event. Returns whether a move has turned out to be too late.
    pub fn handle(&mut self, event: &Event, moment: Moment, storage: &mut Storage) -> bool {
        let mut has_move_lapsed = false;
        for connection in &mut self.connections {
            for effect in connection.handle(event, moment.now) {
                match effect {
                    // A seat that has been forgotten since must not come back.
                    Effect::Updated if is_held(connection, &storage.seats) => {
                        storage.note_answer(connection, moment.date)
                    }
                    // Only this page is refused, so the action stays stored for a later visit.
                    Effect::Refused(refusal) if is_about_the_page(&refusal) => {
                        self.stored.retain(|(other, _)| *other != key(connection));
                    }
                    Effect::Refused(_) if connection.is(Status::Stopped) => {
                        connection.note_gone(&mut storage.seats)
                    }
                    Effect::Lapsed(Action::Move { .. }) => has_move_lapsed = true,
                    _ => {}
                }
            }
        }
        let is_answered = |it: &PageConnection| it.is(Status::Online) || it.is(Status::Stopped);
        self.connections.retain(|it| it.pending().is_some() || !is_answered(it));
        has_move_lapsed
    }

    /// Brings storage in step with what is undelivered, here or by the connection that is on screen.
    pub fn store(&mut self, on_screen: Option<&PageConnection>) -> Vec<PageEffect> {
        let connections = self.connections.iter().chain(on_screen);
        let undelivered = connections.filter(|it| it.pending().is_some()).map(|it| {
            let opening = Some(it.reopening());
            let pending = it.pending();
            (key(it), HistoryState { opening, pending, ..HistoryState::default() })
        });
        let before = std::mem::replace(&mut self.stored, undelivered.collect());
        let mut writes = Writes::default();
        for (key, _) in before.iter().filter(|entry| !self.stored.contains(entry)) {
            writes.remove(key);
        }
        for (key, state) in self.stored.iter().filter(|entry| !before.contains(entry)) {
            writes.set(key, state);
        }
        writes.take()
    }

    /// The tokens of the seats that are being given up.
    pub fn leaving_tokens(&self) -> Vec<String> {
        self.connections
            .iter()
            .filter(|it| it.is_leaving())
            .filter_map(PageConnection::token)
            .collect()
    }

    /// What to say while something is undelivered.
    pub fn status(&self) -> Option<Text> {
        let connection = self.connections.iter().find(|it| it.pending().is_some())?;
        Some(if connection.is_leaving() { text::leaving_pending() } else { text::action_pending() })
    }
}

fn is_held(connection: &PageConnection, seats: &Seats) -> bool {
    let place = connection.token().zip(connection.code());
    place.is_some_and(|(token, room)| seats.find(&token, room).is_some())
}

fn key(connection: &PageConnection) -> String {
    format!("{PREFIX}{}", connection.token().unwrap_or_default())
}
