//! The methods that only a classic [`Series`] and its [`Room`] have.

use super::wire::State;
use crate::series::{Action, Applied, Credentials, Room, Series};
use crate::{Cell, Fingerprint, Game, Mark, Name, PerMark, Reason, Refusal, RoomCode, Scoreboard};

impl Series {
    /// A match with both seats free. With `alternate`, O opens the even-numbered games.
    pub fn new(alternate: bool) -> Series {
        Series::empty(Game::new(Mark::X), alternate)
    }

    /// A match whose first game has begun.
    pub fn between(x: &str, o: &str, alternate: bool) -> Series {
        Series::new(alternate).seating(x, o)
    }

    /// Referees a command from the player of `mark`.
    ///
    /// # Errors
    /// Why it is not allowed. Nothing changes.
    pub fn apply(&mut self, mark: Mark, command: Action) -> Result<Applied, Refusal> {
        self.act(mark, command)
    }

    /// The command that marks `cell` now.
    pub fn move_at(&self, cell: Cell) -> Action {
        self.move_to(cell.into())
    }

    /// The "Play Again" for the current game.
    pub fn play_again(&self) -> Action {
        Action::PlayAgain { game: self.game_number() }
    }

    /// The statistics as the player of `mark` sees them.
    pub fn scoreboard(&self, mark: Mark) -> Scoreboard {
        Scoreboard::of(
            mark,
            self.snapshot().names,
            *self.game(),
            &self.statistics(mark),
            self.facts().last_mover(),
        )
    }
}

impl Room {
    /// A room whose host waits in the seat of `mark`.
    pub fn new(
        code: RoomCode,
        mark: Mark,
        host: &Name,
        token: Fingerprint,
        alternate: bool,
    ) -> Room {
        let host = Credentials { name: host.clone(), token, bot: false };
        Room::hosted(code, Series::new(alternate), mark, &host)
    }

    /// Gives a token the free seat, which starts the match, or else the seat it already holds.
    ///
    /// # Errors
    /// `room_full`: there is no free seat.
    pub fn join(&mut self, name: &Name, token: Fingerprint) -> Result<Mark, Refusal> {
        let guest = Credentials { name: name.clone(), token, bot: false };
        self.admit(&guest)
            .map_err(|_| Refusal::because(Reason::NoFreeSeat, "This room has no free seat."))
    }

    /// Referees a command from the player of `mark`.
    ///
    /// # Errors
    /// As [`Series::apply`].
    pub fn apply(&mut self, mark: Mark, command: Action) -> Result<Applied, Refusal> {
        self.series_mut().apply(mark, command)
    }

    /// The room as it is told to the player of `you`, or with `None` to a watcher.
    pub fn state(&self, you: Option<Mark>, online: PerMark<bool>) -> State {
        State { room: self.code(), you, series: self.series().clone(), online, invite: None }
    }
}
