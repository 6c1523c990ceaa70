//! A connection's first message: checks it, and finds the location that it asks for.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Opening;
use tictactoe_core::series::Credentials;
use tictactoe_core::tournament::{Schedule, Update};
use tictactoe_core::{ErrorCode, Fingerprint, Mark, Reason, Refusal, RoomCode, Token};

use super::seating::Seating;
use crate::hub::announcement::Transaction;
use crate::hub::parts::{
    Admission, Connection, Drafts, LiveRoom, LiveTournament, Lobby, Location, Quota, Role, Rooms,
    Tournaments,
};
use crate::store::Store;

pub struct OpeningHandler<'a> {
    pub store: &'a Store,
    pub admission: &'a mut Admission,
    pub rooms: &'a mut Rooms,
    pub tournaments: &'a mut Tournaments,
    pub lobby: &'a mut Lobby,
    pub transaction: &'a mut Transaction,
    pub drafts: &'a mut Drafts,
    pub sender: Connection,
    /// The room of the waiter who has just answered a call for the sender.
    pub answered: Option<RoomCode>,
    pub now: Millis,
}

/// What a code names.
enum Found<'a> {
    Room(&'a LiveRoom),
    Tournament(&'a LiveTournament),
}

impl OpeningHandler<'_> {
    /// Returns where the sender goes once the transaction is committed.
    pub fn decide(&mut self, opening: &Opening) -> Result<Location, Refusal> {
        let sender = self.sender;
        let current = self.current_location();
        let token_location = self.location_of_token(opening)?;
        // Returning to a seat is never limited, or one player could lock out others at their address.
        if token_location.is_none() {
            if let Some(quota) = Quota::for_opening(opening) {
                self.admission.check_space(self.store, self.transaction)?;
                self.admission.check(quota, sender.address, self.now)?;
            } else if opening.room().is_some() {
                self.admission.check(Quota::WrongCodes, sender.address, self.now)?;
            }
        }
        if current.is_some_and(|current| !stays_at(current, opening, token_location)) {
            return Err(Reason::SecondRoom.into());
        }
        let existing = if opening.token().is_some() { token_location } else { current };
        match self.destination(opening, existing) {
            Ok(location) if existing == Some(location) => self.take_back(location),
            Err(refusal) if token_location.is_none() && refusal.code == ErrorCode::NoSuchRoom => {
                self.admission.charge(Quota::WrongCodes, sender.address, self.now);
                Err(refusal)
            }
            other => other,
        }
    }

    /// Returns where the sender's connection is now. For an entrant, that is their tournament.
    fn current_location(&self) -> Option<Location> {
        if let Some((code, role)) = self.sender.tournament {
            return Some(Location::Tournament(code, role));
        }
        let code = self.sender.room?;
        let seat = self.rooms.get(code)?.seat_of(self.sender.id);
        Some(Location::Room(code, seat))
    }

    /// Returns where an opening leads. `existing` is the location that its sender already has.
    fn destination(
        &mut self,
        opening: &Opening,
        existing: Option<Location>,
    ) -> Result<Location, Refusal> {
        match *opening {
            Opening::Create { ref name, ref token, seat, settings, bot } => {
                let host = Credentials::check(name, token, bot)?;
                let seat = seat.unwrap_or(Mark::X);
                match existing {
                    Some(location) => Ok(location),
                    None => self.seating().create(&host, seat, settings),
                }
            }
            Opening::Pair { ref name, ref token, seat, variant, alternate, bot, ref cancels } => {
                let player = Credentials::check(name, token, bot)?;
                for cancelled in fingerprints(cancels)? {
                    self.lobby.cancel(cancelled);
                }
                let answered = self.answered;
                match existing {
                    Some(location) => Ok(location),
                    None => self.seating().pair(player, seat, variant, alternate, answered),
                }
            }
            Opening::Join { ref room, ref name, ref token, bot } => {
                let guest = Credentials::check(name, token, bot)?;
                match existing {
                    None => self.join(room.parse()?, guest),
                    Some(Location::Tournament(_, Role::Host)) => Err(Reason::TokenElsewhere.into()),
                    Some(location) if room.parse().ok() == location.code() => Ok(location),
                    Some(_) => Err(Reason::TokenElsewhere.into()),
                }
            }
            Opening::Resume { ref room, ref token } => {
                token.parse::<Token>()?;
                let code = room.parse()?;
                match existing {
                    Some(location) if location.code() == Some(code) => Ok(location),
                    _ => Err(Reason::RoomUnknown.into()),
                }
            }
            Opening::Watch { ref room } => {
                let code = room.parse()?;
                match existing {
                    Some(location) => Ok(location),
                    None => self.watch(code),
                }
            }
            Opening::Host { ref token, variant, clock, format, ref nicknames, ref title } => {
                let host = token.parse::<Token>()?.fingerprint();
                let schedule = |code| Schedule::new(code, host, variant, clock, format);
                match existing {
                    Some(location) => Ok(location),
                    None => self.seating().host(schedule, title.clone(), nicknames.clone()),
                }
            }
            Opening::Lobby { ref except } => {
                self.lobby.follow(self.sender.id, fingerprints(except)?);
                Ok(Location::Lobby)
            }
        }
    }

    fn join(&mut self, code: RoomCode, guest: Credentials) -> Result<Location, Refusal> {
        if let Found::Room(live) = self.require(code)? {
            let saved = live.room().clone();
            let room = self.transaction.room(code).map_or(saved, |record| record.room.clone());
            return self.seating().join(room, &guest);
        }
        let live = self.tournaments.require(code)?;
        let tournament = self.drafts.latest(live, self.transaction, self.now);
        let entrant = tournament.admit(guest, self.admission.limits.entrants)?;
        let location = Location::Tournament(code, Role::Entrant(entrant.id));
        self.transaction.update(code, Update::Entrant(entrant));
        Ok(location)
    }

    fn watch(&mut self, code: RoomCode) -> Result<Location, Refusal> {
        let (watchers, location) = match self.require(code)? {
            Found::Room(live) => (live.attendees_at(None).count(), Location::Room(code, None)),
            Found::Tournament(live) => {
                let watchers = live.audience.connections_of(Role::Watcher).len();
                (watchers, Location::Tournament(code, Role::Watcher))
            }
        };
        let has_space = watchers < self.admission.limits.watchers;
        if has_space { Ok(location) } else { Err(Reason::TooManyWatchers.into()) }
    }

    /// Refuses a return by an entrant who was removed, and enters one who was absent in this round.
    fn take_back(&mut self, location: Location) -> Result<Location, Refusal> {
        let Location::Tournament(code, Role::Entrant(id)) = location else { return Ok(location) };
        let live = self.tournaments.require(code)?;
        live.tournament().remaining_entrant(id)?;
        let tournament = self.drafts.latest(live, self.transaction, self.now);
        if let Some(entrant) = tournament.welcome_back(id, self.admission.limits.entrants)? {
            self.transaction.update(code, Update::Entrant(entrant));
        }
        Ok(location)
    }

    /// Returns where the opening's token already belongs: in the room or tournament that the
    /// opening names, or else in the token's latest one.
    fn location_of_token(&mut self, opening: &Opening) -> Result<Option<Location>, Refusal> {
        let Some(token) = token_of(opening) else { return Ok(None) };
        if let Some(Ok(code)) = opening.room().map(str::parse)
            && let Some(location) = self.location_in(code, token)?
        {
            return Ok(Some(location));
        }
        let code = match (opening, self.lobby.room_of(token)) {
            (Opening::Host { .. }, _) => self.store.tournament_hosted_by(token)?,
            (_, None) => self.store.room_of(token)?,
            (_, Some(waiting_room)) => Some(waiting_room),
        };
        let Some(code) = code else { return Ok(None) };
        self.location_in(code, token)
    }

    fn location_in(
        &mut self,
        code: RoomCode,
        token: Fingerprint,
    ) -> Result<Option<Location>, Refusal> {
        Ok(self.find(code)?.and_then(|found| match found {
            Found::Room(live) => Some(Location::Room(code, Some(live.room().seat_of(token)?))),
            Found::Tournament(live) => Some(Location::Tournament(code, live.role_of(token)?)),
        }))
    }

    /// Finds what a code names, or refuses the code.
    fn require(&mut self, code: RoomCode) -> Result<Found<'_>, Refusal> {
        Ok(self.find(code)?.ok_or(Reason::RoomUnknown)?)
    }

    /// Finds what a code names, and brings it into memory.
    fn find(&mut self, code: RoomCode) -> Result<Option<Found<'_>>, Refusal> {
        if self.tournaments.get(code).is_none()
            && let Some(live) = self.rooms.load(self.store, code)?
        {
            return Ok(Some(Found::Room(live)));
        }
        Ok(self.tournaments.load(self.store, code, self.now)?.map(Found::Tournament))
    }

    fn seating(&mut self) -> Seating<'_> {
        let OpeningHandler { store, admission, rooms, lobby, transaction, .. } = self;
        Seating { store, admission, rooms, lobby, transaction }
    }
}

/// Whether an opening keeps a connection in its room or tournament: it is a repeat, or a watcher
/// asks to play there.
fn stays_at(current: Location, opening: &Opening, token_location: Option<Location>) -> bool {
    let target = match opening.room() {
        Some(text) => text.parse().ok(),
        None => token_location.and_then(Location::code),
    };
    let is_role_allowed =
        current.is_watching() || opening.token().is_none() || token_location == Some(current);
    target == current.code() && is_role_allowed
}

/// Returns an opening's token, if it has one that is well formed.
pub fn token_of(opening: &Opening) -> Option<Fingerprint> {
    Some(opening.token()?.parse::<Token>().ok()?.fingerprint())
}

fn fingerprints(tokens: &[String]) -> Result<Vec<Fingerprint>, Refusal> {
    tokens.iter().map(|token| Ok(token.parse::<Token>()?.fingerprint())).collect()
}
