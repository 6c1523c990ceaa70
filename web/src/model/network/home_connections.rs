//! The connections that keep Home and the list of games up to date: one to the lobby, and one that
//! watches each unfinished match.
//!
//! Watching takes no seat, so the opponent is not wrongly told that the player is back.

use tictactoe_core::connection::{Effect, Millis, Status};
use tictactoe_core::protocol::Opening;
use tictactoe_core::rules::Variant;
use tictactoe_core::{ErrorCode, RoomCode};

use super::connection::PageConnection;
use crate::model::event::{Event, Moment};
use crate::model::storage::Storage;

/// This many unfinished matches are followed live. Any others are looked at in turn.
const FOLLOWED_LIVE: usize = 3;
const LOOK_AGAIN_AFTER: Millis = 20_000;

#[derive(Default)]
pub struct HomeConnections {
    lobby: Option<PageConnection>,
    rooms: Vec<PageConnection>,
    looked_at: Vec<RoomCode>,
    look_again_at: Millis,
}

impl HomeConnections {
    /// The games that somebody is waiting to play.
    pub fn waiting_variants(&self) -> &[Variant] {
        self.lobby.as_ref().map_or(&[], |lobby| lobby.waiting())
    }

    pub fn is_cut_off(&self) -> bool {
        self.lobby.as_ref().is_some_and(|lobby| lobby.trouble().is_some())
    }

    pub fn connections(&mut self) -> impl Iterator<Item = &mut PageConnection> {
        self.rooms.iter_mut().chain(&mut self.lobby)
    }

    pub fn handle(&mut self, event: &Event, moment: Moment, storage: &mut Storage) {
        if matches!(event, Event::Wake) || moment.now >= self.look_again_at {
            self.look_again_at = moment.now + LOOK_AGAIN_AFTER;
            self.looked_at.clear();
        }
        if let Some(lobby) = &mut self.lobby {
            lobby.handle(event, moment.now);
        }
        for connection in &mut self.rooms {
            for effect in connection.handle(event, moment.now) {
                match effect {
                    Effect::Refused(it) if it.code == ErrorCode::NoSuchRoom => {
                        connection.code().into_iter().for_each(|it| storage.seats.note_expired(it))
                    }
                    Effect::Updated => storage.note_answer(connection, moment.date),
                    _ => {}
                }
                self.looked_at.extend(connection.code().filter(|it| !self.looked_at.contains(it)));
            }
        }
    }

    /// Opens and closes connections, to follow what `storage` now holds.
    pub fn follow(&mut self, storage: &Storage, moment: Moment) {
        // The opening lists this browser's own waits for the lobby to leave out. When another tab
        // adds one, the connection must be replaced.
        let opening = Opening::lobby(storage.preferences.own_waits().to_vec());
        self.lobby.take_if(|lobby| lobby.reopening() != opening);
        let lobby = self.lobby.get_or_insert_with(|| PageConnection::open(opening, moment));
        let rooms = if lobby.is(Status::Online) { storage.seats.live_rooms() } else { Vec::new() };
        self.watch(rooms, moment);
    }

    /// Watches the first few of `rooms`, and the next one that has not been looked at.
    fn watch(&mut self, mut rooms: Vec<RoomCode>, moment: Moment) {
        let rest = rooms.split_off(rooms.len().min(FOLLOWED_LIVE));
        rooms.extend(rest.into_iter().find(|room| !self.looked_at.contains(room)));
        self.rooms.retain(|it| it.code().is_some_and(|room| rooms.contains(&room)));
        rooms.retain(|&room| self.rooms.iter().all(|it| it.code() != Some(room)));
        let watch = |room| PageConnection::open(Opening::watch(room), moment);
        self.rooms.extend(rooms.into_iter().map(watch));
    }
}
