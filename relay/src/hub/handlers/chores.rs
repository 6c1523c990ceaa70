//! What the hub does unasked: taking up where it left off, renewing and deleting.

use tictactoe_core::RoomCode;

use crate::hub::parts::Parts;

/// Restarts the clocks, each with its whole allowance, and the tournaments that were running. A
/// failure to read has been logged, and shows in `/healthz`.
pub fn recover(parts: &mut Parts) {
    for (room, seconds) in parts.store.ticking_rooms().unwrap_or_default() {
        parts.clocks.start(room, parts.now + u64::from(seconds) * 1_000);
    }
    for code in parts.store.running_tournaments().unwrap_or_default() {
        let _ = parts.tournaments.load(&parts.store, code, parts.now);
    }
}

pub fn run(parts: &mut Parts) {
    if parts.now < parts.expiry.deadline() {
        return;
    }
    parts.admission.forget_idle(parts.uptime());
    parts.store.database().check_health(parts.uptime());
    parts.expiry.note_date(&parts.store);

    let rooms = parts.rooms.records().map(|record| (record.room.code(), record.expires));
    let tournaments = parts.tournaments.iter().map(|(code, live)| (code, live.expires()));
    let due = parts.expiry.take_renewals(parts.now, rooms.chain(tournaments));
    renew(parts, &due);

    let in_use = |code| parts.rooms.get(code).is_some() || parts.tournaments.get(code).is_some();
    let is_behind = parts.expiry.delete_some(&parts.store, in_use).unwrap_or(false);
    parts.expiry.plan_next_round(parts.now, is_behind);
}

/// Notes that somebody has come to a room or a tournament.
pub fn renew_if_due(parts: &mut Parts, code: RoomCode) {
    let of_room = parts.rooms.get(code).and_then(|live| Some(live.record()?.expires));
    let expires = of_room.or_else(|| Some(parts.tournaments.get(code)?.expires()));
    if expires.is_some_and(|expires| parts.expiry.needs_renewal(expires)) {
        renew(parts, &[code]);
    }
}

/// If the write fails, a later sweep tries again.
fn renew(parts: &mut Parts, codes: &[RoomCode]) {
    if codes.is_empty() {
        return;
    }
    let Ok(expires) = parts.store.renew(codes, parts.expiry.fresh()) else { return };
    for &code in codes {
        if let Some(live) = parts.rooms.get_mut(code) {
            live.note_renewal(&expires);
        } else if let Some(live) = parts.tournaments.get_mut(code) {
            live.note_renewal(&expires);
        }
    }
}
