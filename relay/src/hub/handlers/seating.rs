//! Gives a player a seat: in a new room, in a friend's, or opposite a stranger.

use tictactoe_core::internal::protocol::Version;
use tictactoe_core::internal::{AnyRoom, AnySeries, Player, Reason, Settings, Variant};
use tictactoe_core::{Mark, Refusal, RoomCode};

use super::finding;
use super::publish::{Batch, commit};
use crate::address::Address;
use crate::hub::parts::{Cost, Parts, Queue, Waiter};
use crate::store::RoomRecord;

/// What somebody asks of a quick match.
#[derive(Clone, Copy)]
pub struct Wish {
    pub seat: Option<Mark>,
    pub variant: Option<Variant>,
    pub alternate: bool,
}

pub fn create(
    parts: &mut Parts,
    host: &Player,
    address: Address,
    seat: Mark,
    settings: Settings,
) -> Result<(RoomCode, Mark), Refusal> {
    check_private_rooms(parts)?;
    let code = finding::fresh_code(parts, &Batch::default())?;
    save(parts, AnyRoom::hosted(code, AnySeries::with(settings), seat, host))?;
    parts.admission.charge(Cost::Room, address, parts.uptime());
    tracing::debug!(%code, "created a room");
    Ok((code, seat))
}

/// The host of a single match has no rooms or tournaments to offer.
pub fn check_private_rooms(parts: &Parts) -> Result<(), Refusal> {
    if !parts.config.single_match {
        return Ok(());
    }
    let has_begun = parts.store.count_rooms()? > 0;
    Err(if has_begun { Reason::HostBusy } else { Reason::HostHasNoRooms }.into())
}

pub fn join(parts: &mut Parts, code: RoomCode, guest: &Player) -> Result<Mark, Refusal> {
    let room = parts.rooms.get(code).ok_or(Reason::RoomUnknown)?.room().clone();
    start(parts, room, guest)
}

/// A quick match is charged once, to the player whose arrival makes it a stored room.
pub fn pair(
    parts: &mut Parts,
    player: Player,
    address: Address,
    wish: Wish,
    version: Version,
) -> Result<(RoomCode, Mark), Refusal> {
    let queue = queue_for(parts, &player, wish)?;
    let settings =
        Settings { variant: queue.variant, alternate: wish.alternate, move_seconds: None };
    finding::check_version(settings, version)?;
    let Some(waiter) = parts.lobby.partner_for(queue) else {
        let (code, seat) =
            (finding::fresh_code(parts, &Batch::default())?, wish.seat.unwrap_or(Mark::X));
        parts.rooms.add_waiting(AnyRoom::hosted(code, AnySeries::with(settings), seat, &player));
        parts.lobby.add(Waiter { player, room: code, queue, alternate: wish.alternate });
        return Ok((code, seat));
    };
    let takes_what_is_hosted = parts.config.single_match && wish.variant.is_none();
    let alternate = waiter.alternate && (wish.alternate || takes_what_is_hosted);
    let their_seat = waiter.queue.seat.or(wish.seat.map(Mark::opponent)).unwrap_or(Mark::X);
    let (code, series) = (waiter.room, AnySeries::with(Settings { alternate, ..settings }));
    let room = AnyRoom::hosted(code, series, their_seat, &waiter.player);
    let seat = start(parts, room, &player)?;
    parts.admission.charge(Cost::Room, address, parts.uptime());
    Ok((code, seat))
}

/// The host of a single match plays whoever calls, bot or not, at the game that it is waiting for.
fn queue_for(parts: &Parts, player: &Player, wish: Wish) -> Result<Queue, Refusal> {
    let queue =
        Queue { variant: wish.variant.unwrap_or_default(), bots: player.bot, seat: wish.seat };
    if !parts.config.single_match {
        return Ok(queue);
    }
    if parts.store.count_rooms()? > 0 {
        return Err(Reason::HostBusy.into());
    }
    let variant = parts.lobby.wanted_games().first().copied().unwrap_or(queue.variant);
    if wish.variant.is_some_and(|wanted| wanted != variant) {
        let message = format!("This host is waiting to play {}.", variant.as_str());
        return Err(Refusal::because(Reason::OtherGame, message));
    }
    Ok(Queue { variant, bots: false, ..queue })
}

/// Gives a guest the free seat of a copy of a room, which replaces the room once it is stored.
fn start(parts: &mut Parts, mut room: AnyRoom, guest: &Player) -> Result<Mark, Refusal> {
    let seat = room.admit(guest)?;
    let (code, host) = (room.code(), room.seats()[seat.opponent()]);
    save(parts, room)?;
    if let Some(host) = host {
        parts.lobby.remove(host);
    }
    for attendee in parts.rooms.get(code).into_iter().flat_map(|live| live.attendees()) {
        parts.post.probe(attendee.id, false);
    }
    tracing::debug!(%code, "started a match");
    Ok(seat)
}

fn save(parts: &mut Parts, room: AnyRoom) -> Result<(), Refusal> {
    let mut batch = Batch::default();
    batch.save_room(RoomRecord::new(room, parts.expiry.fresh()));
    Ok(commit(parts, batch)?)
}
