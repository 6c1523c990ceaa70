//! A match, and the tokens that hold its seats.

use crate::name::repair_name;
use crate::reason::Reason;
use crate::rules::{AnyGame, Rules};
use crate::wire::State;
use crate::{
    Applied, Command, Fingerprint, Game, Mark, Name, PerMark, Refusal, RoomCode, Series,
    SnapshotError, Token,
};

/// What a relay referees and stores. Who is connected is not part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room<G = Game> {
    code: RoomCode,
    seats: PerMark<Option<Fingerprint>>,
    series: Series<G>,
}

/// A room for any game.
pub type AnyRoom = Room<AnyGame>;

/// Somebody asking for a seat, with their name and token checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// Their name.
    pub name: Name,
    /// What is kept of their token.
    pub token: Fingerprint,
    /// Whether they said that they are a program.
    pub bot: bool,
}

impl Player {
    /// Checks a name and then a token.
    ///
    /// # Errors
    /// `invalid_name`, with a name that would do if there is one, or `invalid_token`.
    pub fn check(name: &str, token: &str, bot: bool) -> Result<Player, Refusal> {
        let checked = name.parse::<Name>().map_err(|error| Refusal {
            suggestion: repair_name(name).map(|name| name.to_string()),
            ..error.into()
        })?;
        Ok(Player { name: checked, token: token.parse::<Token>()?.fingerprint(), bot })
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
        let host = Player { name: host.clone(), token, bot: false };
        Room::hosted(code, Series::new(alternate), mark, &host)
    }

    /// Gives a token the free seat, which starts the match, or else the seat it already holds.
    ///
    /// # Errors
    /// `room_full`: there is no free seat.
    pub fn join(&mut self, name: &Name, token: Fingerprint) -> Result<Mark, Refusal> {
        let guest = Player { name: name.clone(), token, bot: false };
        self.admit(&guest)
            .map_err(|_| Refusal::because(Reason::NoFreeSeat, "This room has no free seat."))
    }

    /// Referees a command from the player of `mark`.
    ///
    /// # Errors
    /// As [`Series::apply`].
    pub fn apply(&mut self, mark: Mark, command: Command) -> Result<Applied, Refusal> {
        self.series.apply(mark, command)
    }

    /// The room as it is told to the player of `you`, or with `None` to a watcher.
    pub fn state(&self, you: Option<Mark>, online: PerMark<bool>) -> State {
        State { room: self.code, you, series: self.series.clone(), online, invite: None }
    }
}

impl<G: Rules> Room<G> {
    /// Rebuilds a stored room.
    ///
    /// # Errors
    /// The seats that have tokens are not the ones that have names.
    pub fn restore(
        code: RoomCode,
        seats: PerMark<Option<Fingerprint>>,
        series: Series<G>,
    ) -> Result<Room<G>, SnapshotError> {
        let agree = Mark::BOTH.iter().all(|&m| seats[m].is_some() == series.name(m).is_some());
        agree.then_some(Room { code, seats, series }).ok_or(SnapshotError)
    }

    /// Moves a waiting host across, if that is what it takes to free the seat of `mark`.
    pub fn give_way(&mut self, mark: Mark) {
        if self.series.free_seat() == Some(mark.opponent()) {
            self.series.swap_seats();
            self.seats.swap();
        }
    }

    /// The seat that a token holds.
    pub fn seat_of(&self, token: Fingerprint) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.seats[mark] == Some(token))
    }

    /// The room's code.
    pub fn code(&self) -> RoomCode {
        self.code
    }

    /// The token in each seat that is taken.
    pub fn seats(&self) -> &PerMark<Option<Fingerprint>> {
        &self.seats
    }

    /// The match.
    pub fn series(&self) -> &Series<G> {
        &self.series
    }
}

#[doc(hidden)]
impl<G: Rules> Room<G> {
    /// A room for `series`, which has both seats free, with its host in the seat of `mark`.
    pub fn hosted(code: RoomCode, series: Series<G>, mark: Mark, host: &Player) -> Room<G> {
        let mut room = Room { code, seats: PerMark::default(), series };
        room.sit(mark, host);
        room
    }

    /// Gives a player the free seat, which starts the match, or else the seat they already hold.
    ///
    /// # Errors
    /// `room_full`: there is no free seat.
    pub fn admit(&mut self, guest: &Player) -> Result<Mark, Refusal> {
        if let Some(mark) = self.seat_of(guest.token) {
            return Ok(mark);
        }
        let mark = self.series.free_seat().ok_or(Reason::NoFreeSeat)?;
        self.sit(mark, guest);
        Ok(mark)
    }

    /// The match, to be refereed.
    pub fn series_mut(&mut self) -> &mut Series<G> {
        &mut self.series
    }

    fn sit(&mut self, mark: Mark, player: &Player) {
        self.seats[mark] = Some(player.token);
        self.series.sit(mark, player.name.as_str(), player.bot);
    }
}
