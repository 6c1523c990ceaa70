//! Adds the changes to a tournament and to its games' rooms to a transaction. A game ends in
//! the tournament even if its room cannot be read, so a damaged room cannot stop the tournament.

use tictactoe_core::series::{Action, Ending, Room, Series};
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
                Intent::Removed => resign(room.series_mut(), mark),
                Intent::Resting | Intent::Break => {}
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

    pub fn resign(&mut self, game: GameNote, loser: Mark) {
        let outcome = Outcome::Win(loser.opponent());
        let ending = Some(Ending::Resigned);
        self.end(game, Progress::Decided { outcome, ending }, |series| resign(series, loser));
    }

    pub fn set_clock_held(&mut self, game: GameNote, is_held: bool) {
        if let Ok(mut record) = self.rooms.copy_record(self.store, self.transaction, game.room)
            && record.is_clock_held != is_held
        {
            record.is_clock_held = is_held;
            self.transaction.save_and_announce(record);
        }
    }

    /// Renames an entrant in the roster and in their rooms that are in memory. Their other rooms
    /// get the name when they are loaded.
    pub fn rename(&mut self, entrant: &Entrant, name: &str) -> Result<(), Refusal> {
        let player = entrant.player.renamed(name)?;
        if player == entrant.player {
            return Ok(());
        }
        let unchanged = self.rooms.records().filter(|it| !self.transaction.saves(it.room.code()));
        let games = unchanged
            .chain(self.transaction.rooms())
            .filter(|record| record.origin.is_some_and(|it| it.tournament == self.tournament))
            .filter_map(|record| Some((record.room.seat_of(player.token)?, record.clone())));
        for (mark, mut record) in Vec::from_iter(games) {
            let room = record.room.code();
            record.room.rename(mark, &player.name);
            self.transaction.save_room(record);
            self.transaction.announce(Announcement::Changed { room, asker: None });
        }
        self.update(Update::Entrant(Entrant { player, ..*entrant }));
        Ok(())
    }

    fn end(&mut self, game: GameNote, progress: Progress, change: impl FnOnce(&mut Series)) {
        self.update(Update::GameEnded(GameNote { progress, ..game }));
        if let Ok(mut record) = self.rooms.copy_record(self.store, self.transaction, game.room) {
            change(record.room.series_mut());
            self.transaction.save_and_announce(record);
        }
    }
}

fn call_off(series: &mut Series) {
    series.call_off();
}

fn resign(series: &mut Series, loser: Mark) {
    // It is refused only if the game is over already.
    let _ = series.act(loser, Action::Resign { game: 1 });
}
