//! Adds the changes to a tournament and to its games' rooms to a transaction. A game ends in
//! the tournament even if its room cannot be read, so a damaged room cannot stop the tournament.

use tictactoe_core::connection::Millis;
use tictactoe_core::series::{Ending, Room, Series};
use tictactoe_core::tournament::{Entrant, GameNote, Intent, Pair, Progress, Tournament, Update};
use tictactoe_core::{Mark, Outcome, Reason, Refusal, RoomCode};

use crate::hub::announcement::{Announcement, Transaction};
use crate::hub::parts::Rooms;
use crate::store::{Origin, RoomRecord, Store};

pub struct TournamentChanges<'a> {
    pub store: &'a Store,
    pub rooms: &'a mut Rooms,
    pub transaction: &'a mut Transaction,
    pub tournament: RoomCode,
    pub now: Millis,
}

impl TournamentChanges<'_> {
    pub fn update(&mut self, update: Update) {
        self.transaction.update(self.tournament, update);
    }

    /// Begins a game. Its players must say again that they are ready for another.
    pub fn begin_game(&mut self, tournament: &Tournament, pair: Pair) -> Result<GameNote, Refusal> {
        let [x, o] = Mark::BOTH.map(|mark| tournament.roster().get(pair[mark]));
        let (x, o) = x.zip(o).ok_or(Reason::NotEntered)?;
        let schedule = tournament.schedule();
        let code = self.rooms.unused_code(self.store, self.transaction)?;
        let series = Series::new(schedule.settings()).of_one_game();
        let mut room = Room::hosted(code, series, Mark::X, &x.player);
        room.admit(&o.player)?;
        for (mark, entrant) in [(Mark::X, x), (Mark::O, o)] {
            match entrant.intent {
                Intent::Ready => self.update(Update::Entrant(entrant.wanting(Intent::Resting))),
                // They were removed after their heat was planned.
                Intent::Removed => {
                    room.rename(mark, &entrant.public_name());
                    room.series_mut().remove(mark);
                }
                Intent::Resting | Intent::Break | Intent::Absent => {}
            }
        }
        let game = GameNote { room: code, pair, progress: Progress::UnderWay };
        self.update(Update::GameBegun(game));
        let origin = Origin { tournament: schedule.code, round: schedule.round, pair };
        self.transaction.save_room(RoomRecord::tournament_game(room, origin));
        Ok(game)
    }

    /// Ends a game with no result.
    pub fn call_off(&mut self, game: GameNote) {
        self.end(game, Progress::CalledOff, call_off);
    }

    /// Ends a game as a tie. Only the standings have that result: its room ends with none.
    pub fn stop_as_tie(&mut self, game: GameNote) {
        self.end(game, Progress::Stopped, call_off);
    }

    /// Ends a game as a loss for a player who has been removed.
    pub fn remove(&mut self, game: GameNote, loser: Mark) {
        let outcome = Outcome::Win(loser.opponent());
        let ending = Some(Ending::Removed);
        self.end(game, Progress::Decided { outcome, ending }, |series| series.remove(loser));
    }

    pub fn set_clock_held(&mut self, game: GameNote, is_held: bool) {
        if let Ok(mut record) =
            self.rooms.copy_record(self.store, self.transaction, game.room, self.now)
            && record.is_clock_held != is_held
        {
            record.is_clock_held = is_held;
            self.transaction.save_and_announce(record);
        }
    }

    /// Gives an entrant's rooms that are in memory the name that others are to see. Their other rooms
    /// get it when they are loaded.
    pub fn rename_in_rooms(&mut self, entrant: &Entrant) {
        let unchanged = self.rooms.records().filter(|it| !self.transaction.saves(it.room.code()));
        let games = unchanged
            .chain(self.transaction.rooms())
            .filter(|record| record.origin.is_some_and(|it| it.tournament == self.tournament))
            .filter_map(|record| {
                Some((record.room.seat_of(entrant.player.token)?, record.room.code()))
            });
        for (mark, room) in Vec::from_iter(games) {
            let Ok(mut record) =
                self.rooms.copy_record(self.store, self.transaction, room, self.now)
            else {
                continue;
            };
            record.room.rename(mark, &entrant.public_name());
            self.transaction.save_room(record);
            self.transaction.announce(Announcement::Changed { room, asker: None });
        }
    }

    fn end(&mut self, game: GameNote, progress: Progress, change: impl FnOnce(&mut Series)) {
        self.update(Update::GameEnded(GameNote { progress, ..game }));
        if let Ok(mut record) =
            self.rooms.copy_record(self.store, self.transaction, game.room, self.now)
        {
            change(record.room.series_mut());
            self.transaction.save_and_announce(record);
        }
    }
}

fn call_off(series: &mut Series) {
    series.call_off();
}
