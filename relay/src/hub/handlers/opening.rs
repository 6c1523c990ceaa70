//! A connection's first message: checks it, and finds the location that it asks for.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{Format, Opening};
use tictactoe_core::series::Credentials;
use tictactoe_core::tournament::{Schedule, Update};
use tictactoe_core::{ErrorCode, Fingerprint, Mark, Reason, Refusal, RoomCode, Token};

use super::seating::{Located, Newcomers, check_version};
use crate::hub::announcement::Transaction;
use crate::hub::parts::{
    Admission, Connection, LiveRoom, LiveTournament, Lobby, Location, Quota, Role, Rooms,
    Tournaments,
};
use crate::store::Store;

pub struct Opener<'a> {
    pub store: &'a Store,
    pub admission: &'a mut Admission,
    pub rooms: &'a mut Rooms,
    pub tournaments: &'a mut Tournaments,
    pub lobby: &'a mut Lobby,
    pub transaction: &'a mut Transaction,
    pub sender: Connection,
    pub now: Millis,
}

/// What a code names.
enum Found<'a> {
    Room(&'a LiveRoom),
    Tournament(&'a LiveTournament),
}

impl Opener<'_> {
    /// Returns where the sender goes once the transaction is committed.
    pub fn decide(&mut self, opening: &Opening) -> Located {
        let sender = self.sender;
        let in_room = |code| Some(Location::Room(code, self.rooms.get(code)?.seat_of(sender.id)));
        let in_tournament = sender.tournament.map(|(code, role)| Location::Tournament(code, role));
        let current = in_tournament.or_else(|| in_room(sender.room?));
        let held = self.location_held(opening)?;
        // Returning to a seat is never limited, or one player could lock out others at their address.
        if let (None, Some(quota)) = (held, Quota::to_make(opening)) {
            self.admission.check_space(self.store)?;
            self.admission.check(quota, sender.address, self.now)?;
        } else if held.is_none() && opening.room().is_some() {
            self.admission.check(Quota::WrongCodes, sender.address, self.now)?;
        }
        if current.is_some_and(|current| !stays_at(current, opening, held)) {
            return Err(Reason::SecondRoom.into());
        }
        let known = if opening.token().is_some() { held } else { current };
        match self.choose(opening, known) {
            Ok(location) if known == Some(location) => self.check_return(location),
            Err(refusal) if held.is_none() && refusal.code == ErrorCode::NoSuchRoom => {
                self.admission.charge(Quota::WrongCodes, sender.address, self.now);
                Err(refusal)
            }
            other => other,
        }
    }

    /// Returns where an opening leads. `known` is the location that its sender already has.
    fn choose(&mut self, opening: &Opening, known: Option<Location>) -> Located {
        match *opening {
            Opening::Create { ref name, ref token, seat, settings, bot, .. } => {
                let (host, seat) = (Credentials::check(name, token, bot)?, seat.unwrap_or(Mark::X));
                known.map_or_else(|| self.seating().create(&host, seat, settings), Ok)
            }
            Opening::Pair {
                ref name,
                ref token,
                seat,
                variant,
                alternate,
                bot,
                ref cancels,
                ..
            } => {
                let player = Credentials::check(name, token, bot)?;
                fingerprints(cancels)?.into_iter().for_each(|token| self.lobby.cancel(token));
                known.map_or_else(|| self.seating().pair(player, seat, variant, alternate), Ok)
            }
            Opening::Join { ref room, ref name, ref token, bot, .. } => {
                let guest = Credentials::check(name, token, bot)?;
                match known {
                    None => self.join(room.parse()?, guest),
                    Some(Location::Tournament(_, Role::Host)) => Err(Reason::TokenElsewhere.into()),
                    Some(location) if room.parse().ok() == location.code() => Ok(location),
                    Some(_) => Err(Reason::TokenElsewhere.into()),
                }
            }
            Opening::Resume { ref room, ref token } => {
                token.parse::<Token>()?;
                let code = room.parse()?;
                Ok(known.filter(|it| it.code() == Some(code)).ok_or(Reason::RoomUnknown)?)
            }
            Opening::Watch { ref room } => {
                let code = room.parse()?;
                known.map_or_else(|| self.watch(code), Ok)
            }
            Opening::Host {
                ref token,
                variant,
                move_seconds,
                seconds,
                format,
                games_each,
                ref nicknames,
                ..
            } => {
                let host = token.parse::<Token>()?.fingerprint();
                let games_each = (format == Format::Swiss).then_some(games_each);
                let arena = |code| Schedule::new(code, host, variant, move_seconds, seconds);
                let schedule = |code| Schedule { games_each, ..arena(code) };
                known.map_or_else(|| self.seating().host(schedule, nicknames.clone()), Ok)
            }
            Opening::Lobby { ref except, .. } => {
                self.lobby.follow(self.sender.id, fingerprints(except)?);
                Ok(Location::Lobby)
            }
            _ => Err(Reason::Malformed.into()),
        }
    }

    fn join(&mut self, code: RoomCode, guest: Credentials) -> Located {
        let most = self.admission.limits.entrants;
        match self.find_readable(code)? {
            Found::Room(live) => {
                let room = live.room().clone();
                self.seating().join(room, &guest)
            }
            Found::Tournament(live) => {
                let entrant = live.tournament().admit(guest, most)?;
                let location = Location::Tournament(code, Role::Entrant(entrant.id));
                self.transaction.update(code, Update::Entrant(entrant));
                Ok(location)
            }
        }
    }

    fn watch(&mut self, code: RoomCode) -> Located {
        let (watchers, location) = match self.find_readable(code)? {
            Found::Room(live) => (live.at(None).count(), Location::Room(code, None)),
            Found::Tournament(live) => {
                let watchers = live.audience.connections_of(Role::Watcher).len();
                (watchers, Location::Tournament(code, Role::Watcher))
            }
        };
        let has_space = watchers < self.admission.limits.watchers;
        if has_space { Ok(location) } else { Err(Reason::TooManyWatchers.into()) }
    }

    /// Refuses a return by a client that is too old, or by an entrant who was removed.
    fn check_return(&mut self, location: Location) -> Located {
        if let Some(code) = location.code()
            && let Found::Tournament(live) = self.find_readable(code)?
            && let Location::Tournament(_, Role::Entrant(id)) = location
        {
            live.remaining_entrant(id)?;
        }
        Ok(location)
    }

    /// Returns the token's location in the room that the opening names, or else in its latest.
    fn location_held(&mut self, opening: &Opening) -> Result<Option<Location>, Refusal> {
        let Some(Ok(token)) = opening.token().map(str::parse::<Token>) else { return Ok(None) };
        let token = token.fingerprint();
        if let Some(Ok(code)) = opening.room().map(str::parse)
            && let Some(location) = self.held_in(code, token)?
        {
            return Ok(Some(location));
        }
        let code = match (opening, self.lobby.room_of(token)) {
            (Opening::Host { .. }, _) => self.store.tournament_hosted_by(token)?,
            (_, None) => self.store.room_of(token)?,
            (_, waiting) => waiting,
        };
        code.map_or(Ok(None), |code| self.held_in(code, token))
    }

    fn held_in(&mut self, code: RoomCode, token: Fingerprint) -> Result<Option<Location>, Refusal> {
        Ok(self.find(code)?.and_then(|found| match found {
            Found::Room(live) => Some(Location::Room(code, Some(live.room().seat_of(token)?))),
            Found::Tournament(live) => Some(Location::Tournament(code, live.role_of(token)?)),
        }))
    }

    /// Finds what a code names, if the sender's version can read it.
    fn find_readable(&mut self, code: RoomCode) -> Result<Found<'_>, Refusal> {
        let (version, found) = (self.sender.version, self.find(code)?.ok_or(Reason::RoomUnknown)?);
        let settings = match found {
            Found::Room(live) => live.room().series().settings(),
            Found::Tournament(live) => live.tournament().schedule().settings(),
        };
        check_version(settings, version)?;
        Ok(found)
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

    fn seating(&mut self) -> Newcomers<'_> {
        let Opener { store, admission, rooms, lobby, transaction, .. } = self;
        Newcomers { store, admission, rooms, lobby, transaction, version: self.sender.version }
    }
}

/// Whether an opening leaves a connection where it is: a repeat, or a watcher's joining in.
fn stays_at(current: Location, opening: &Opening, held: Option<Location>) -> bool {
    let target = opening.room().map_or(held.and_then(Location::code), |text| text.parse().ok());
    let is_same_role = current.is_watching() || opening.token().is_none() || held == Some(current);
    target == current.code() && is_same_role
}

fn fingerprints(tokens: &[String]) -> Result<Vec<Fingerprint>, Refusal> {
    tokens.iter().map(|token| Ok(token.parse::<Token>()?.fingerprint())).collect()
}
