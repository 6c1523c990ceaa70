//! A connection's first message: checks it, finds or makes its place, and puts it there.

use tictactoe_core::internal::protocol::{Opening, Reply, Version};
use tictactoe_core::internal::tournament::Intent;
use tictactoe_core::internal::{Player, Reason};
use tictactoe_core::{ErrorCode, Fingerprint, Mark, Refusal, RoomCode, Token};

use super::finding::{self, Named};
use super::seating::{self, Wish};
use super::{orders, presence};
use crate::address::Address;
use crate::hub::messages::ConnectionId;
use crate::hub::parts::{Cost, Parts, Role};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// With a seat, or none for a watcher.
    Room(RoomCode, Option<Mark>),
    Tournament(RoomCode, Role),
    Lobby,
}

impl Place {
    fn code(self) -> Option<RoomCode> {
        match self {
            Place::Room(code, _) | Place::Tournament(code, _) => Some(code),
            Place::Lobby => None,
        }
    }

    fn is_watching(self) -> bool {
        matches!(self, Place::Room(_, None) | Place::Tournament(_, Role::Watcher))
    }
}

/// An opening, and what is known of its sender.
struct Call<'a> {
    opening: &'a Opening,
    version: Version,
    address: Address,
    /// Where the connection already is.
    current: Option<Place>,
    /// The place that its token already holds.
    held: Option<Place>,
}

pub fn open(
    parts: &mut Parts,
    id: ConnectionId,
    opening: &Opening,
    version: Version,
) -> Result<(), Refusal> {
    let Some(connection) = parts.connections.get(id) else { return Ok(()) };
    let in_room = |code| Some(Place::Room(code, parts.rooms.get(code)?.seat_of(id)));
    let in_tournament = connection.tournament.map(|(code, role)| Place::Tournament(code, role));
    let current = in_tournament.or_else(|| in_room(connection.room?));
    let held = place_held(parts, opening)?;
    let call = Call { opening, version, address: connection.address, current, held };
    check_limits(parts, &call)?;
    check_same_place(&call)?;
    let found = find_place(parts, &call);
    if held.is_none() && found.as_ref().is_err_and(|it| it.code == ErrorCode::NoSuchRoom) {
        parts.admission.charge(Cost::WrongCode, call.address, parts.uptime());
    }
    enter(parts, id, found?, version)
}

/// The token's place in the room that the opening names, or else in the room that it leads to.
fn place_held(parts: &mut Parts, opening: &Opening) -> Result<Option<Place>, Refusal> {
    let Some(Ok(token)) = opening.token().map(str::parse::<Token>) else { return Ok(None) };
    let token = token.fingerprint();
    if let Some(Ok(code)) = opening.room().map(str::parse)
        && let Some(place) = place_of(parts, code, token)?
    {
        return Ok(Some(place));
    }
    let code = match (opening, parts.lobby.room_of(token)) {
        (Opening::Host { .. }, _) => parts.store.tournament_hosted_by(token)?,
        (_, None) => parts.store.room_of(token)?,
        (_, waiting) => waiting,
    };
    code.map_or(Ok(None), |code| place_of(parts, code, token))
}

fn place_of(
    parts: &mut Parts,
    code: RoomCode,
    token: Fingerprint,
) -> Result<Option<Place>, Refusal> {
    Ok(match finding::named(parts, code)? {
        Named::Room(room) => room.seat_of(token).map(|seat| Place::Room(code, Some(seat))),
        Named::Tournament(live) => {
            let host = (live.tournament().schedule().host == token).then_some(Role::Host);
            let entrant = live.tournament().roster().holder_of(token).map(Role::Entrant);
            host.or(entrant).map(|role| Place::Tournament(code, role))
        }
        Named::Nothing => None,
    })
}

/// A token that holds a place meets no limit, so that nobody can keep a neighbour from theirs.
fn check_limits(parts: &Parts, call: &Call) -> Result<(), Refusal> {
    let cost = match call.opening {
        _ if call.held.is_some() => return Ok(()),
        Opening::Lobby => return Ok(()),
        Opening::Create { .. } | Opening::Pair { .. } => Cost::Room,
        Opening::Host { .. } => Cost::Tournament,
        Opening::Join { .. } | Opening::Resume { .. } | Opening::Watch { .. } => Cost::WrongCode,
    };
    if call.opening.room().is_none() {
        finding::check_space(parts)?;
    }
    parts.admission.check(cost, call.address, parts.uptime())
}

/// A connection that has a place may repeat itself, and a watcher may take part there.
fn check_same_place(&Call { opening, current, held, .. }: &Call) -> Result<(), Refusal> {
    let Some(current) = current else { return Ok(()) };
    let target = opening.room().map_or(held.and_then(Place::code), |text| text.parse().ok());
    let is_same_part = current.is_watching() || opening.token().is_none() || held == Some(current);
    if target == current.code() && is_same_part { Ok(()) } else { Err(Reason::SecondRoom.into()) }
}

fn find_place(parts: &mut Parts, call: &Call) -> Result<Place, Refusal> {
    let &Call { opening, version, address, held, .. } = call;
    let seated = |(code, seat)| Place::Room(code, Some(seat));
    match *opening {
        Opening::Create { ref name, ref token, seat, settings, bot } => {
            let host = Player::check(name, token, bot)?;
            let Some(held) = held else {
                finding::check_version(settings, version)?;
                let seat = seat.unwrap_or(Mark::X);
                return seating::create(parts, &host, address, seat, settings).map(seated);
            };
            Ok(held)
        }
        Opening::Pair { ref name, ref token, seat, variant, alternate, bot } => {
            let (player, wish) =
                (Player::check(name, token, bot)?, Wish { seat, variant, alternate });
            held.map_or_else(
                || seating::pair(parts, player, address, wish, version).map(seated),
                Ok,
            )
        }
        Opening::Join { ref room, ref name, ref token, bot } => {
            let guest = Player::check(name, token, bot)?;
            match held {
                None => join(parts, room.parse()?, guest, version),
                Some(Place::Tournament(_, Role::Host)) => Err(Reason::TokenElsewhere.into()),
                Some(place) if room.parse().ok() == place.code() => Ok(place),
                Some(_) => Err(Reason::TokenElsewhere.into()),
            }
        }
        Opening::Resume { ref room, ref token } => {
            token.parse::<Token>()?;
            let code = room.parse()?;
            Ok(held.filter(|place| place.code() == Some(code)).ok_or(Reason::RoomUnknown)?)
        }
        Opening::Watch { ref room } => {
            let code = room.parse()?;
            call.current.map_or_else(|| watch(parts, code, version), Ok)
        }
        Opening::Host { ref token, variant, move_seconds, seconds } => {
            let token = token.parse::<Token>()?.fingerprint();
            let Some(held) = held else {
                let plan = orders::Plan { variant, move_seconds, seconds };
                let code = orders::host(parts, token, address, plan, version)?;
                return Ok(Place::Tournament(code, Role::Host));
            };
            Ok(held)
        }
        Opening::Lobby => Ok(Place::Lobby),
    }
}

fn join(
    parts: &mut Parts,
    code: RoomCode,
    guest: Player,
    version: Version,
) -> Result<Place, Refusal> {
    check_code(parts, code, version)?;
    Ok(match parts.tournaments.get(code) {
        Some(_) => Place::Tournament(code, Role::Entrant(orders::admit(parts, code, guest)?)),
        None => Place::Room(code, Some(seating::join(parts, code, &guest)?)),
    })
}

fn watch(parts: &mut Parts, code: RoomCode, version: Version) -> Result<Place, Refusal> {
    check_code(parts, code, version)?;
    let (watchers, place) = match parts.rooms.get(code) {
        Some(live) => (live.at(None).count(), Place::Room(code, None)),
        None => {
            let watchers = finding::tournament(parts, code)?.audience.connections_of(Role::Watcher);
            (watchers.len(), Place::Tournament(code, Role::Watcher))
        }
    };
    if watchers < parts.config.limits.watchers {
        Ok(place)
    } else {
        Err(Reason::TooManyWatchers.into())
    }
}

/// Whether a code names something that this client can read.
fn check_code(parts: &mut Parts, code: RoomCode, version: Version) -> Result<(), Refusal> {
    let settings = match finding::named(parts, code)? {
        Named::Room(room) => room.series().settings(),
        Named::Tournament(live) => live.tournament().schedule().settings(),
        Named::Nothing => return Err(Reason::RoomUnknown.into()),
    };
    finding::check_version(settings, version)
}

fn enter(
    parts: &mut Parts,
    id: ConnectionId,
    place: Place,
    version: Version,
) -> Result<(), Refusal> {
    if let Some(code) = place.code() {
        check_code(parts, code, version)?;
    }
    if let Place::Tournament(code, Role::Entrant(entrant)) = place {
        let entrant = finding::tournament(parts, code)?.tournament().roster().get(entrant);
        entrant.filter(|it| it.intent != Intent::Removed).ok_or(Reason::Removed)?;
    }
    parts.connections.update(id, |connection| connection.version = version);
    parts.lobby.unfollow(id);
    match place {
        Place::Room(code, seat) => presence::enter_room(parts, id, code, seat),
        Place::Tournament(code, role) => presence::enter_tournament(parts, id, code, role),
        Place::Lobby => {
            parts.lobby.follow(id);
            parts.post.answer(id, &Reply::Lobby(parts.lobby.wanted_games()));
        }
    }
    Ok(())
}
