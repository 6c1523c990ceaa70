//! A connection's first message: checks it, and finds or makes the location that it asks for.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{Opening, Stage, Version};
use tictactoe_core::series::{AnyRoom, AnySeries, Credentials, Settings};
use tictactoe_core::tournament::{Schedule, Tournament, Update};
use tictactoe_core::{ErrorCode, Fingerprint, Mark, Reason, Refusal, RoomCode, Token};

use super::seating::{self, QuickMatch, check_version, quick_match};
use crate::hub::messages::ConnectionId;
use crate::hub::notice::Transaction;
use crate::hub::parts::{
    Admission, Connection, LiveRoom, LiveTournament, Lobby, Location, Quota, Role, Rooms,
    Tournaments,
};
use crate::store::{RoomRecord, Store};

pub struct Opener<'a> {
    pub store: &'a Store,
    pub rooms: &'a mut Rooms,
    pub tournaments: &'a mut Tournaments,
    pub lobby: &'a mut Lobby,
    pub admission: &'a mut Admission,
    pub now: Millis,
}

/// Where a connection goes once `transaction` is committed.
pub struct Decision {
    pub location: Location,
    pub transaction: Transaction,
    /// What its address is then charged, if it has made a stored room or a tournament.
    pub quota: Option<Quota>,
}

/// What a code names.
enum Found<'a> {
    Room(&'a LiveRoom),
    Tournament(&'a LiveTournament),
}

impl Opener<'_> {
    pub fn decide(
        &mut self,
        id: ConnectionId,
        sender: Connection,
        opening: &Opening,
        version: Version,
    ) -> Result<Decision, Refusal> {
        let in_room = |code| Some(Location::Room(code, self.rooms.get(code)?.seat_of(id)));
        let in_tournament = sender.tournament.map(|(code, role)| Location::Tournament(code, role));
        let current = in_tournament.or_else(|| in_room(sender.room?));
        let held = self.location_held(opening)?;
        // A token that holds a location meets no limit, so nobody can lock a neighbour out.
        let quota = quota_of(opening).filter(|_| held.is_none());
        if let Some(quota) = quota {
            if quota != Quota::WrongCodes {
                self.admission.check_space(self.store)?;
            }
            self.admission.check(quota, sender.address, self.now)?;
        }
        check_stays(opening, current, held)?;
        let mut transaction = Transaction::default();
        let known = if opening.token().is_some() { held } else { current };
        let chosen = self.choose(&mut transaction, opening, version, known);
        if held.is_none() && chosen.as_ref().is_err_and(|it| it.code == ErrorCode::NoSuchRoom) {
            self.admission.charge(Quota::WrongCodes, sender.address, self.now);
        }
        let location = chosen?;
        if known == Some(location) {
            self.check_return(location, version)?;
        }
        let quota = quota.filter(|&quota| quota != Quota::WrongCodes && transaction.has_writes());
        Ok(Decision { location, transaction, quota })
    }

    /// Returns where an opening leads. `known` is the location that its sender already has.
    fn choose(
        &mut self,
        transaction: &mut Transaction,
        opening: &Opening,
        version: Version,
        known: Option<Location>,
    ) -> Result<Location, Refusal> {
        match *opening {
            Opening::Create { ref name, ref token, seat, settings, bot, .. } => {
                let (host, seat) = (Credentials::check(name, token, bot)?, seat.unwrap_or(Mark::X));
                known.map_or_else(|| self.create(transaction, &host, seat, settings, version), Ok)
            }
            Opening::Pair { ref name, ref token, seat, variant, alternate, bot, .. } => {
                let player = Credentials::check(name, token, bot)?;
                let request = QuickMatch { player, version, seat, variant, alternate };
                let Opener { store, rooms, lobby, admission, .. } = self;
                let is_single = admission.single_match;
                let pair = || quick_match(store, rooms, lobby, transaction, request, is_single);
                known.map_or_else(pair, Ok)
            }
            Opening::Join { ref room, ref name, ref token, bot, .. } => {
                let guest = Credentials::check(name, token, bot)?;
                match known {
                    None => self.join(transaction, room.parse()?, guest, version),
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
                known.map_or_else(|| self.watch(code, version), Ok)
            }
            Opening::Host { ref token, variant, move_seconds, seconds, .. } => {
                let host = token.parse::<Token>()?.fingerprint();
                let (round, stage, ms_used, entry_open) = (1, Stage::Lobby, 0, true);
                let schedule = |code| Schedule {
                    code,
                    host,
                    variant,
                    move_seconds,
                    seconds,
                    ms_used,
                    round,
                    stage,
                    entry_open,
                };
                known.map_or_else(|| self.host(transaction, schedule, version), Ok)
            }
            Opening::Lobby => Ok(Location::Lobby),
            _ => Err(Reason::Malformed.into()),
        }
    }

    fn create(
        &mut self,
        transaction: &mut Transaction,
        host: &Credentials,
        seat: Mark,
        settings: Settings,
        version: Version,
    ) -> Result<Location, Refusal> {
        check_version(settings, version)?;
        self.admission.check_private_rooms(self.store)?;
        let code = self.rooms.unused_code(self.store, transaction)?;
        let room = AnyRoom::hosted(code, AnySeries::with(settings), seat, host);
        transaction.save_room(RoomRecord::new(room));
        Ok(Location::Room(code, Some(seat)))
    }

    fn host(
        &mut self,
        transaction: &mut Transaction,
        schedule: impl FnOnce(RoomCode) -> Schedule,
        version: Version,
    ) -> Result<Location, Refusal> {
        let schedule = schedule(self.rooms.unused_code(self.store, transaction)?);
        check_version(schedule.settings(), version)?;
        self.admission.check_private_rooms(self.store)?;
        transaction.add_tournament(Tournament::new(schedule));
        Ok(Location::Tournament(schedule.code, Role::Host))
    }

    fn join(
        &mut self,
        transaction: &mut Transaction,
        code: RoomCode,
        guest: Credentials,
        version: Version,
    ) -> Result<Location, Refusal> {
        let most = self.admission.limits.entrants;
        match self.find_readable(code, version)? {
            Found::Room(live) => seating::join(transaction, live.room().clone(), &guest),
            Found::Tournament(live) => {
                let entrant = live.tournament().admit(guest, most)?;
                let location = Location::Tournament(code, Role::Entrant(entrant.id));
                transaction.update_tournament(code, Update::Entrant(entrant));
                Ok(location)
            }
        }
    }

    fn watch(&mut self, code: RoomCode, version: Version) -> Result<Location, Refusal> {
        let (watchers, location) = match self.find_readable(code, version)? {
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
    fn check_return(&mut self, location: Location, version: Version) -> Result<(), Refusal> {
        let Some(code) = location.code() else { return Ok(()) };
        if let (Found::Tournament(live), Location::Tournament(_, Role::Entrant(id))) =
            (self.find_readable(code, version)?, location)
        {
            live.remaining_entrant(id)?;
        }
        Ok(())
    }

    /// Returns the token's location in the room that the opening names, or else in its latest.
    fn location_held(&mut self, opening: &Opening) -> Result<Option<Location>, Refusal> {
        let Some(Ok(token)) = opening.token().map(str::parse::<Token>) else { return Ok(None) };
        let token = token.fingerprint();
        if let Some(Ok(code)) = opening.room().map(str::parse)
            && let Some(location) = self.location_in(code, token)?
        {
            return Ok(Some(location));
        }
        let code = match (opening, self.lobby.room_of(token)) {
            (Opening::Host { .. }, _) => self.store.tournament_hosted_by(token)?,
            (_, None) => self.store.room_of(token)?,
            (_, waiting) => waiting,
        };
        code.map_or(Ok(None), |code| self.location_in(code, token))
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

    /// Finds what a code names, if a client of this version can read it.
    fn find_readable(&mut self, code: RoomCode, version: Version) -> Result<Found<'_>, Refusal> {
        let found = self.find(code)?.ok_or(Reason::RoomUnknown)?;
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
}

/// Returns the quota that an opening may use.
fn quota_of(opening: &Opening) -> Option<Quota> {
    match opening {
        Opening::Create { .. } | Opening::Pair { .. } => Some(Quota::Rooms),
        Opening::Host { .. } => Some(Quota::Tournaments),
        Opening::Join { .. } | Opening::Resume { .. } | Opening::Watch { .. } => {
            Some(Quota::WrongCodes)
        }
        _ => None,
    }
}

/// Refuses a connection a second location. It may repeat its opening, and a watcher may join in.
fn check_stays(
    opening: &Opening,
    current: Option<Location>,
    held: Option<Location>,
) -> Result<(), Reason> {
    let Some(current) = current else { return Ok(()) };
    let target = opening.room().map_or(held.and_then(Location::code), |text| text.parse().ok());
    let is_same_role = current.is_watching() || opening.token().is_none() || held == Some(current);
    if target == current.code() && is_same_role { Ok(()) } else { Err(Reason::SecondRoom) }
}
