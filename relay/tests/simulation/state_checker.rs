//! Checks every state that the relay sends against the one before.

use std::collections::{BTreeMap, HashMap};

use tictactoe_core::RoomCode;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::State;
use tictactoe_core::rules::Rules;
use tictactoe_core::series::{Ending, Played};

#[derive(Default)]
pub struct StateChecker {
    /// Each room's games by number, and when each last changed.
    rooms: HashMap<RoomCode, BTreeMap<u32, (Played, Millis)>>,
    /// When each room that followed an offer was made.
    made: HashMap<RoomCode, Millis>,
    pub restarted: Millis,
    pub losses_on_time: u64,
}

impl StateChecker {
    /// Returns the room of the new match that the relay has announced, if it has.
    pub fn next_room(&self) -> Option<RoomCode> {
        self.made.keys().next().copied()
    }

    pub fn check(&mut self, state: &State, now: Millis) {
        let series = &state.series;
        let games = self.rooms.entry(state.room).or_default();
        let number = series.game_number();
        let game = series.snapshot().current;
        assert!(games.last_key_value().is_none_or(|(last, _)| *last <= number), "a game was lost");
        if let Some(next) = state.next {
            self.made.entry(next).or_insert(now);
        }
        if number == 0 {
            return;
        }
        if let Some(&(before, since)) = games.get(&number) {
            if before == game {
                return;
            }
            assert_eq!(before.outcome(), None, "a result changed");
            assert_eq!(game.game.rewound(before.game.turn()), before.game, "a move was lost");
            if game.forfeit.is_some_and(|forfeit| forfeit.ending == Ending::Time) {
                let made = if number == 1 && game.game.turn() == 0 {
                    self.made.get(&state.room)
                } else {
                    None
                };
                let since = made.map_or(since, |&made| made).max(self.restarted);
                assert!(
                    now - since >= series.settings().clock.unwrap().first_ms().into(),
                    "time ran out early"
                );
                self.losses_on_time += 1;
            }
        }
        games.insert(number, (game, now));
    }

    pub fn games(&self, room: RoomCode) -> Vec<Played> {
        self.rooms[&room].values().map(|(game, _)| *game).collect()
    }

    pub fn rooms(&self) -> Vec<RoomCode> {
        self.rooms.keys().copied().collect()
    }
}
