//! What a tournament does to its games. Its own record of each comes first, so a room that cannot
//! be read holds nothing up.

use tictactoe_core::series::{Action, AnyRoom, AnySeries, Ending};
use tictactoe_core::tournament::{Entrant, GameNote, Intent, Pair, Progress, Tournament, Update};
use tictactoe_core::{Mark, Outcome, Reason, Refusal, RoomCode};

use crate::hub::announcement::{Announcement, Transaction};
use crate::hub::parts::Rooms;
use crate::store::{Origin, RoomRecord, Store};

pub struct Umpire<'a> {
    store: &'a Store,
    rooms: &'a mut Rooms,
    tournament: RoomCode,
    pub transaction: Transaction,
}

impl<'a> Umpire<'a> {
    pub fn new(store: &'a Store, rooms: &'a mut Rooms, tournament: RoomCode) -> Umpire<'a> {
        Umpire { store, rooms, tournament, transaction: Transaction::default() }
    }

    pub fn update(&mut self, update: Update) {
        self.transaction.update(self.tournament, update);
    }

    /// Begins a game. Its players must say again that they are ready for another.
    pub fn begin(&mut self, tournament: &Tournament, pair: Pair) -> Result<GameNote, Refusal> {
        let [x, o] = Mark::BOTH.map(|mark| tournament.roster().get(pair[mark]));
        let ((x, o), schedule) = (x.zip(o).ok_or(Reason::NotEntered)?, tournament.schedule());
        let code = self.rooms.unused_code(self.store, &self.transaction)?;
        let series = AnySeries::with(schedule.settings()).of_one_game();
        let mut room = AnyRoom::hosted(code, series, Mark::X, &x.player);
        room.admit(&o.player)?;
        for (mark, entrant) in [(Mark::X, x), (Mark::O, o)] {
            match entrant.intent {
                Intent::Ready => self.update(Update::Entrant(entrant.wanting(Intent::Resting))),
                // Removed since their heat was planned.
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

    /// Ends a game as a tie. Its room has no result, since released clients could not read that.
    pub fn stop(&mut self, game: GameNote) {
        self.end(game, Progress::Stopped, call_off);
    }

    pub fn resign(&mut self, game: GameNote, loser: Mark) {
        let (outcome, ending) = (Outcome::Win(loser.opponent()), Some(Ending::Resigned));
        self.end(game, Progress::Decided { outcome, ending }, |series| resign(series, loser));
    }

    pub fn hold_clock(&mut self, game: GameNote, is_held: bool) {
        if let Ok(mut record) = self.rooms.copy(self.store, game.room)
            && std::mem::replace(&mut record.is_clock_held, is_held) != is_held
        {
            self.transaction.save_and_announce(record);
        }
    }

    /// Renames an entrant, and in their games that are open. The rest get it as they are read.
    pub fn rename(&mut self, entrant: &Entrant, name: &str) -> Result<(), Refusal> {
        let player = entrant.player.renamed(name)?;
        if player == entrant.player {
            return Ok(());
        }
        for record in self.rooms.records() {
            if record.origin.is_some_and(|origin| origin.tournament == self.tournament)
                && let Some(mark) = record.room.seat_of(player.token)
            {
                let (mut record, room) = (record.clone(), record.room.code());
                record.room.rename(mark, &player.name);
                self.transaction.save_room(record);
                self.transaction.notify(Announcement::Changed { room, asker: None });
            }
        }
        self.update(Update::Entrant(Entrant { player, ..*entrant }));
        Ok(())
    }

    fn end(&mut self, game: GameNote, progress: Progress, change: impl FnOnce(&mut AnySeries)) {
        self.update(Update::GameEnded(GameNote { progress, ..game }));
        if let Ok(mut record) = self.rooms.copy(self.store, game.room) {
            change(record.room.series_mut());
            self.transaction.save_and_announce(record);
        }
    }
}

fn call_off(series: &mut AnySeries) {
    series.call_off();
}

fn resign(series: &mut AnySeries, loser: Mark) {
    // It is refused only if the game is over already.
    let _ = series.act(loser, Action::Resign { game: 1 });
}
