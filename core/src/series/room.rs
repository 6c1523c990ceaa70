//! A match, and the tokens that hold its seats.

use super::snapshot::SnapshotError;
use super::state::Series;
use crate::identity::{Fingerprint, Name, RoomCode, Token};
use crate::mark::{Mark, PerMark};
use crate::refusal::{Reason, Refusal};

/// A match with its code and its players' tokens: what a relay stores. Who is connected is not part
/// of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    code: RoomCode,
    seats: PerMark<Option<Fingerprint>>,
    series: Series,
}

/// The checked name and token of somebody who asks for a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Credentials {
    /// Their name.
    pub name: Name,
    /// The hash of their token.
    pub token: Fingerprint,
    /// Whether they said that they are a program.
    pub bot: bool,
}

impl Credentials {
    /// Checks a name and then a token.
    ///
    /// # Errors
    /// `invalid_name`, with a name that would do if there is one, or `invalid_token`.
    pub fn check(name: &str, token: &str, bot: bool) -> Result<Credentials, Refusal> {
        let name = check_name(name)?;
        Ok(Credentials { name, token: token.parse::<Token>()?.fingerprint(), bot })
    }

    /// The same player under another name.
    ///
    /// # Errors
    /// `invalid_name`, with a name that would do if there is one.
    pub fn renamed(&self, name: &str) -> Result<Credentials, Refusal> {
        Ok(Credentials { name: check_name(name)?, ..*self })
    }
}

impl Room {
    /// Rebuilds a stored room.
    ///
    /// # Errors
    /// The seats that have tokens are not the ones that have names.
    pub fn restore(
        code: RoomCode,
        seats: PerMark<Option<Fingerprint>>,
        series: Series,
    ) -> Result<Room, SnapshotError> {
        let agree = Mark::BOTH.iter().all(|&m| seats[m].is_some() == series.name(m).is_some());
        agree.then_some(Room { code, seats, series }).ok_or(SnapshotError)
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
    pub fn series(&self) -> &Series {
        &self.series
    }

    /// A room for `series`, which has both seats free, with its host in the seat of `mark`.
    pub fn hosted(code: RoomCode, series: Series, mark: Mark, host: &Credentials) -> Room {
        let mut room = Room { code, seats: PerMark::default(), series };
        room.sit(mark, host);
        room
    }

    /// Gives a player the free seat, which starts the match, or else the seat they already hold.
    ///
    /// # Errors
    /// `room_full`: there is no free seat.
    pub fn admit(&mut self, guest: &Credentials) -> Result<Mark, Refusal> {
        if let Some(mark) = self.seat_of(guest.token) {
            return Ok(mark);
        }
        let mark = self.series.free_seat().ok_or(Reason::NoFreeSeat)?;
        self.sit(mark, guest);
        Ok(mark)
    }

    /// The match, for changing it.
    pub fn series_mut(&mut self) -> &mut Series {
        &mut self.series
    }

    /// Changes the name in a seat, if it is taken.
    pub fn rename(&mut self, mark: Mark, name: &str) {
        if let Some(known_as) = &mut self.series.snapshot.names[mark] {
            name.clone_into(known_as);
        }
    }

    fn sit(&mut self, mark: Mark, player: &Credentials) {
        self.seats[mark] = Some(player.token);
        self.series.sit(mark, player.name.as_str(), player.bot);
    }
}

fn check_name(name: &str) -> Result<Name, Refusal> {
    name.parse::<Name>().map_err(|error| Refusal {
        suggestion: Name::suggest(name).map(|name| name.to_string()),
        ..error.into()
    })
}
