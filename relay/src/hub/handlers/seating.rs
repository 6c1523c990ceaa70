//! Gives a player a seat, in a friend's room or opposite a stranger.

use tictactoe_core::protocol::Version;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{AnyRoom, AnySeries, Credentials, Settings};
use tictactoe_core::{Mark, Reason, Refusal};

use crate::hub::notice::{Notice, Transaction};
use crate::hub::parts::{Lobby, Location, Queue, Rooms, Waiter};
use crate::store::{RoomRecord, Store};

/// A request for a quick match.
pub struct QuickMatch {
    pub player: Credentials,
    pub version: Version,
    pub seat: Option<Mark>,
    pub variant: Option<Variant>,
    pub alternate: bool,
}

/// Gives a guest the free seat in a copy of a room, which starts its match.
pub fn join(
    transaction: &mut Transaction,
    mut room: AnyRoom,
    guest: &Credentials,
) -> Result<Location, Refusal> {
    let (code, seat) = (room.code(), room.admit(guest)?);
    transaction.save_room(RoomRecord::new(room));
    transaction.notify(Notice::Started(code));
    Ok(Location::Room(code, Some(seat)))
}

/// Seats a player opposite the longest waiter who suits, or else has them wait.
pub fn quick_match(
    store: &Store,
    rooms: &mut Rooms,
    lobby: &mut Lobby,
    transaction: &mut Transaction,
    request: QuickMatch,
    is_single_match: bool,
) -> Result<Location, Refusal> {
    let QuickMatch { player, version, seat, variant, alternate } = request;
    let mut queue = Queue { variant: variant.unwrap_or_default(), bots: player.bot, seat };
    if is_single_match {
        queue = Queue { variant: hosted_variant(store, lobby, variant)?, bots: false, seat };
    }
    let mut settings = Settings::usual(queue.variant).alternating(alternate);
    check_version(settings, version)?;
    let Some(waiter) = lobby.partner_for(queue) else {
        let (room, seat) = (rooms.unused_code(store, transaction)?, seat.unwrap_or(Mark::X));
        rooms.add_waiting(room, settings, seat, &player);
        lobby.add(Waiter { player, room, queue, alternate });
        return Ok(Location::Room(room, Some(seat)));
    };
    let takes_what_is_hosted = is_single_match && variant.is_none();
    settings.alternate = waiter.alternate && (alternate || takes_what_is_hosted);
    let their_seat = waiter.queue.seat.or(seat.map(Mark::opponent)).unwrap_or(Mark::X);
    let room = AnyRoom::hosted(waiter.room, AnySeries::with(settings), their_seat, &waiter.player);
    join(transaction, room, &player)
}

/// Refuses a client of protocol 1 any room that is not plain, since it would misread that.
pub fn check_version(settings: Settings, version: Version) -> Result<(), Reason> {
    if settings.is_plain() || version == Version::Two { Ok(()) } else { Err(Reason::NewerRoom) }
}

/// Returns the game that the host of a single match is waiting to play, if the caller can join it.
fn hosted_variant(
    store: &Store,
    lobby: &Lobby,
    wanted: Option<Variant>,
) -> Result<Variant, Refusal> {
    if store.count_rooms()? > 0 {
        return Err(Reason::HostBusy.into());
    }
    let hosted = lobby.wanted_games().first().copied().or(wanted).unwrap_or_default();
    if wanted.is_some_and(|wanted| wanted != hosted) {
        let message = format!("This host is waiting to play {}.", hosted.as_str());
        return Err(Refusal::because(Reason::OtherGame, message));
    }
    Ok(hosted)
}
