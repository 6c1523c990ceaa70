//! Keeps Home's unfinished matches up to date, by watching their rooms.
//!
//! Watching takes no seat, so an opponent is not told that a player is back who is not.

use tictactoe_core::connection::{Effect, Millis};
use tictactoe_core::protocol::Opening;
use tictactoe_core::{ErrorCode, RoomCode};

use crate::model::event::{Event, Moment};
use crate::model::network::PageConnection;
use crate::model::storage::Storage;

/// This many unfinished matches are followed live. Any others are looked at in turn.
const FOLLOWED_LIVE: usize = 3;
const LOOK_AGAIN_AFTER: Millis = 20_000;

#[derive(Default)]
pub struct FollowedRooms {
    pub connections: Vec<PageConnection>,
    looked_at: Vec<RoomCode>,
    next_round: Millis,
}

impl FollowedRooms {
    pub fn handle(&mut self, event: &Event, moment: Moment, storage: &mut Storage) {
        if matches!(event, Event::Wake) || moment.now >= self.next_round {
            self.next_round = moment.now + LOOK_AGAIN_AFTER;
            self.looked_at.clear();
        }
        for connection in &mut self.connections {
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

    /// Watches the first few of `rooms`, and the next one that has not been looked at.
    pub fn follow(&mut self, mut rooms: Vec<RoomCode>, moment: Moment) {
        let rest = rooms.split_off(rooms.len().min(FOLLOWED_LIVE));
        rooms.extend(rest.into_iter().find(|room| !self.looked_at.contains(room)));
        self.connections.retain(|it| it.code().is_some_and(|room| rooms.contains(&room)));
        rooms.retain(|&room| self.connections.iter().all(|it| it.code() != Some(room)));
        let watch = |room| PageConnection::open(Opening::watch(room), moment);
        self.connections.extend(rooms.into_iter().map(watch));
    }
}
