//! The unfinished matches that Home lists.

use std::cmp::Reverse;

use crate::model::event::Input;
use crate::model::navigation::Route;
use crate::model::storage::{Holder, SavedMatch, Seat, Storage};
use crate::text::{self, Text};

pub struct Row {
    pub label: Text,
    pub detail: Text,
    pub route: Route,
    /// What pressing it does.
    pub input: Input,
    seen: u32,
}

/// The matches that can be returned to, the latest first.
pub fn rows(storage: &Storage) -> Vec<Row> {
    let seats =
        storage.seats.unfinished().filter(|seat| !storage.leaving_tokens.contains(&seat.token));
    let mut rows: Vec<Row> =
        seats.map(seat_row).chain(storage.local_matches.unfinished().map(local_row)).collect();
    rows.sort_unstable_by_key(|row| Reverse(row.seen));
    rows
}

fn seat_row(seat: &Seat) -> Row {
    let code = Text::plain(&seat.room.grouped());
    let (label, detail) = match seat.holder {
        Holder::Host => (text::resume_hosting(), code),
        Holder::Entrant => (text::resume_tournament(), code),
        Holder::Player(_) if seat.opponent.is_empty() => (text::waiting_for_friend(), code),
        Holder::Player(_) => (
            text::resume_with(Text::name(&seat.opponent)),
            text::your_score(seat.score.wins, Text::name(&seat.opponent), seat.score.losses),
        ),
    };
    let control = if seat.holder == Holder::Host { "resume-hosting" } else { "resume-room" };
    let input = Input::new(control, seat.room.as_str());
    Row { label, detail, route: Route::Room(seat.room), input, seen: seat.seen }
}

fn local_row(saved: &SavedMatch) -> Row {
    Row {
        label: if saved.computer.is_some() { text::resume_computer() } else { text::resume_here() },
        detail: text::game(saved.settings.variant),
        route: Route::Local(saved.settings.variant, saved.computer),
        input: Input::new("resume-local", &saved.id.to_string()),
        seen: saved.seen,
    }
}
