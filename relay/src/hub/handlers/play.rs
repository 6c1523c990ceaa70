//! What players do in a room, and what the clock does to them.

use axum::extract::ws::Utf8Bytes;
use tictactoe_core::internal::protocol::{Reaction, Reply, Version};
use tictactoe_core::internal::{Action, AnyRoom, AnySeries, Reason, Variant};
use tictactoe_core::{Applied, Mark, Refusal, RoomCode, SnapshotError};

use super::publish::{Batch, Message, commit};
use super::{finding, presence};
use crate::hub::messages::{ConnectionId, Kind, OutgoingMessage};
use crate::hub::parts::{Cost, Parts};
use crate::rate::try_later;
use crate::store::RoomRecord;

/// Referees an action, and adds its result to `batch`. `named` is the room that it was meant for.
pub fn act(
    parts: &mut Parts,
    batch: &mut Batch,
    id: ConnectionId,
    action: Action,
    named: Option<&str>,
) {
    let refereed = seat_of(parts, id).and_then(|(room, seat)| {
        check_room(parts, id, room, action, named)?;
        Ok(match referee(parts, batch, id, (room, seat), action)? {
            Applied::Changed => Message::Changed { room, asker: Some(id) },
            Applied::Unchanged => Message::Unchanged { room, asker: id },
        })
    });
    batch.say(refereed.unwrap_or_else(|refusal| Message::Refused { asker: id, refusal }));
}

/// Passes a reaction on to whoever in the room can read it.
pub fn react(parts: &mut Parts, id: ConnectionId, reaction: Reaction) -> Result<(), Refusal> {
    let ((code, seat), now) = (seat_of(parts, id)?, parts.uptime());
    let live = parts.rooms.get_mut(code).ok_or(Reason::NotSeated)?;
    live.charge_reaction(seat, now).map_err(|wait| try_later(Reason::TooManyReactions, wait))?;
    let text = Utf8Bytes::from(Reply::Reaction(seat, reaction).to_json());
    for attendee in live.attendees() {
        let (is_answer, can_wait) = (attendee.id == id, attendee.seat.is_none());
        let version = parts.connections.get(attendee.id).map(|connection| connection.version);
        if is_answer || version == Some(Version::Two) {
            let message =
                OutgoingMessage { text: text.clone(), kind: Kind::Other, is_answer, can_wait };
            parts.post.send(attendee.id, message);
        }
    }
    Ok(())
}

/// Loses the game for each player whose time has run out.
pub fn time_out(parts: &mut Parts) {
    /// So that a crowd of them after a restart does not hold up the moves of others.
    const MOST_AT_ONCE: usize = 64;
    /// For a room that cannot be read.
    const RETRY_MS: u64 = 5_000;
    let mut batch = Batch::default();
    for _ in 0..MOST_AT_ONCE {
        let Some(room) = parts.clocks.take_run_out(parts.now) else { break };
        match finding::draft(parts, room) {
            Ok(mut record) => {
                if record.room.series_mut().time_out() == Applied::Changed {
                    batch.save_match(record);
                    batch.say(Message::Changed { room, asker: None });
                }
            }
            Err(refusal) if refusal.code.is_temporary() => {
                parts.clocks.start(room, parts.now + RETRY_MS)
            }
            Err(_) => {}
        }
    }
    // If this fails, the clocks start again.
    let _ = commit(parts, batch);
}

fn seat_of(parts: &Parts, id: ConnectionId) -> Result<(RoomCode, Mark), Refusal> {
    let seated = |code| Some((code, parts.rooms.get(code)?.seat_of(id)?));
    parts.connections.get(id).and_then(|it| seated(it.room?)).ok_or_else(Refusal::not_seated)
}

/// An entrant's connection goes from room to room, so what is meant for one must say which.
fn check_room(
    parts: &Parts,
    id: ConnectionId,
    room: RoomCode,
    action: Action,
    named: Option<&str>,
) -> Result<(), Refusal> {
    let is_entrant = || parts.connections.get(id).is_some_and(|it| it.tournament.is_some());
    match (named, action) {
        (Some(named), _) if named != room.as_str() && named.parse() != Ok(room) => {
            Err(Reason::OtherRoom.into())
        }
        (None, Action::Move { .. } | Action::Resign { .. }) if is_entrant() => {
            let message = "In a tournament, a move or a resignation must name its `room`.";
            Err(Refusal::because(Reason::Malformed, message))
        }
        _ => Ok(()),
    }
}

fn referee(
    parts: &mut Parts,
    batch: &mut Batch,
    id: ConnectionId,
    (code, seat): (RoomCode, Mark),
    action: Action,
) -> Result<Applied, Refusal> {
    let Some(stored) = batch.room(code).or_else(|| parts.rooms.get(code)?.record()) else {
        let room = parts.rooms.get_mut(code).and_then(|live| live.waiting_room());
        let applied = room.ok_or(Reason::RoomUnknown)?.series_mut().act(seat, action)?;
        presence::update_offer(parts, code);
        return Ok(applied);
    };
    let mut record = stored.clone();
    let applied = record.room.series_mut().act(seat, action)?;
    match (applied, record.room.series().agreed()) {
        (Applied::Unchanged, _) => {}
        (Applied::Changed, None) => batch.save_match(record),
        (Applied::Changed, Some(variant)) => follow_on(parts, batch, id, record, variant)?,
    }
    Ok(applied)
}

/// Makes the room for the match that both players have offered, in the same commit as its news.
fn follow_on(
    parts: &mut Parts,
    batch: &mut Batch,
    asker: ConnectionId,
    mut ended: RoomRecord,
    variant: Variant,
) -> Result<(), Refusal> {
    let address = parts.connections.get(asker).ok_or(Reason::NotSeated)?.address;
    finding::check_space(parts)?;
    parts.admission.check(Cost::Room, address, parts.uptime())?;
    let code = finding::fresh_code(parts, batch)?;
    let next = successor(&ended.room, code, variant).map_err(|_| Reason::NotStarted)?;
    parts.admission.charge(Cost::Room, address, parts.uptime());
    ended.next = Some(code);
    // In this order, since the tokens can lead to only one room.
    batch.save_room(ended);
    batch.save_room(RoomRecord::new(next, parts.expiry.fresh()));
    Ok(())
}

/// A new match between the same tokens, in the same seats.
fn successor(room: &AnyRoom, code: RoomCode, variant: Variant) -> Result<AnyRoom, SnapshotError> {
    let before = room.series();
    let [x, o] = Mark::BOTH.map(|mark| before.name(mark).unwrap_or_default());
    let mut facts =
        AnySeries::with(before.settings().followed_by(variant)).seating(x, o).snapshot();
    facts.extras.bots = before.facts().extras.bots;
    AnyRoom::restore(code, *room.seats(), AnySeries::restore(facts)?)
}
