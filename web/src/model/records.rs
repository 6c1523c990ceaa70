//! What this browser remembers of its matches. It mirrors the storage, which it reads once and again
//! only when another tab has written.

use tictactoe_core::protocol::{Opening, Stage, State, Tournament};
use tictactoe_core::rules::Rules;
use tictactoe_core::{Mark, Phase, RoomCode};

use super::effect::Effect;
use super::event::Stored;
use super::fields::Fields;
use super::saved::SavedMatch;
use super::seat::{Holder, SEAT, Score, Seat, Tenure};

const LOCAL: &str = "local:";
/// The results that belong to no seat: against the computer, and in matches long past.
const BANKED: &str = "computer";
const ERA: &str = "era";

/// A relay keeps a room for a week after anybody was in it, and the opponent may keep it longer.
const KEPT_FOR_SECONDS: u32 = 30 * 24 * 60 * 60;
/// A seat's date is renewed this seldom, so that a move is not a write for every tab to read.
const RENEWED_AFTER_SECONDS: u32 = 60 * 60;
/// Home leads a host back to a finished tournament for this long.
const RESULTS_OFFERED_FOR_SECONDS: u32 = 24 * 60 * 60;
const LOCAL_MATCHES_KEPT: usize = 3;

#[derive(Default)]
pub struct Records {
    seats: Vec<Seat>,
    locals: Vec<SavedMatch>,
    banked: Score,
    era: u32,
    writes: Vec<Effect>,
}

impl Records {
    /// Entries that cannot be read are passed over, and left as they are.
    pub fn read(stored: &Stored) -> Records {
        let mut records = Records::default();
        for (key, value) in stored {
            match key.as_str() {
                BANKED => records.banked = Score::parse(value),
                ERA => records.era = value.parse().unwrap_or(0),
                _ if key.starts_with(SEAT) => records.seats.extend(Seat::read(key, value)),
                _ if key.starts_with(LOCAL) => {
                    records.locals.extend(SavedMatch::read(&Fields::parse(value)))
                }
                _ => {}
            }
        }
        records
    }

    pub fn take_writes(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.writes)
    }

    /// How often the history has been cleared.
    pub fn era(&self) -> u32 {
        self.era
    }

    pub fn seats_in(&self, room: RoomCode) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(move |seat| seat.room == room)
    }

    /// One seat for each room that can be returned to.
    pub fn unfinished(&self) -> impl Iterator<Item = &Seat> {
        self.one_per_room().filter(|seat| seat.tenure == Tenure::Open)
    }

    /// The rooms in which something can still happen that concerns this browser, the latest first.
    pub fn live_rooms(&self) -> Vec<RoomCode> {
        let mut rooms = Vec::new();
        loop {
            let is_left = |seat: &&Seat| {
                matches!(seat.tenure, Tenure::Open | Tenure::Offered) && !rooms.contains(&seat.room)
            };
            let Some(seat) = self.seats.iter().filter(is_left).max_by_key(|it| it.seen) else {
                return rooms;
            };
            rooms.push(seat.room);
        }
    }

    /// How to find out whether each seat that was asked for was given.
    pub fn claims(&self) -> Vec<Opening> {
        let claimed = self.seats.iter().filter(|seat| seat.tenure == Tenure::Claimed);
        claimed
            .map(|seat| Opening::Resume { room: seat.room.to_string(), token: seat.token.clone() })
            .collect()
    }

    pub fn locals(&self) -> &[SavedMatch] {
        &self.locals
    }

    /// The all-time score, over online matches and games against the computer.
    pub fn totals(&self) -> Score {
        self.one_per_room()
            .fold(self.banked, |sum, seat| sum.plus(seat.score.minus(seat.uncounted)))
    }

    pub fn save(&mut self, seat: Seat) {
        if !self.seats.contains(&seat) {
            self.write(&seat.key, Some(seat.text()));
            match self.seats.iter_mut().find(|other| other.key == seat.key) {
                Some(other) => *other = seat,
                None => self.seats.push(seat),
            }
        }
    }

    /// Takes in a state, which the holder of `token` got if there is one. It brings every seat of
    /// this browser's in that room up to date, since another tab's may not be connected.
    pub fn note_state(&mut self, token: Option<&str>, state: &State, date: u32) {
        let series = &state.series;
        if let (Some(token), Some(mark)) = (token, state.you) {
            let score = Score::of(series.statistics(mark));
            self.hold(Seat {
                uncounted: score,
                ..Seat::claimed(token, state.room, Holder::Player(mark), date)
            });
        }
        for mut seat in self.held_in(state.room) {
            let Holder::Player(mark) = seat.holder else { continue };
            if let Some(next) = state.next.filter(|&next| self.find(&seat.token, next).is_none()) {
                let successor = Seat::claimed(&seat.token, next, seat.holder, date);
                self.save(Seat {
                    tenure: Tenure::Open,
                    opponent: seat.opponent.clone(),
                    ..successor
                });
            }
            let has_offered = series.facts().extras.offers[mark].is_some() && state.next.is_none();
            seat.tenure = match series.phase() {
                Phase::Ended if has_offered => Tenure::Offered,
                Phase::Ended => Tenure::Over,
                Phase::Waiting | Phase::Playing | Phase::Finished => Tenure::Open,
            };
            (seat.variant, seat.score) =
                (series.game().variant(), Score::of(series.statistics(mark)));
            series.name(mark.opponent()).unwrap_or_default().clone_into(&mut seat.opponent);
            self.save(seat);
        }
    }

    pub fn note_tournament(&mut self, token: Option<&str>, tournament: &Tournament, date: u32) {
        let holder = if tournament.host { Holder::Host } else { Holder::Entrant };
        if let Some(token) = token {
            self.hold(Seat::claimed(token, tournament.room, holder, date));
        }
        for seat in self.held_in(tournament.room) {
            let wants_results = seat.holder == Holder::Host
                && date.saturating_sub(seat.seen) < RESULTS_OFFERED_FOR_SECONDS;
            let is_over = tournament.phase == Stage::Finished && !wants_results;
            let tenure = if is_over { Tenure::Over } else { Tenure::Open };
            self.save(Seat { tenure, variant: tournament.variant, ..seat });
        }
    }

    /// Takes in that the relay knows no such room, or with a token, no such seat. Its games count.
    pub fn note_gone(&mut self, room: RoomCode, token: Option<&str>) {
        let is_gone = |seat: &&Seat| token.is_none_or(|token| token == seat.token);
        for seat in self.seats_in(room).filter(is_gone).cloned().collect::<Vec<_>>() {
            if seat.tenure == Tenure::Claimed {
                self.remove_seats(&|other| other.key == seat.key);
            } else {
                self.save(Seat { tenure: Tenure::Over, ..seat });
            }
        }
    }

    pub fn bank(&mut self, gained: Score) {
        if gained != Score::default() {
            self.banked = self.banked.plus(gained);
            self.write(BANKED, Some(self.banked.text()));
        }
    }

    pub fn save_local(&mut self, saved: &SavedMatch) {
        let mut fields = Fields::default();
        saved.write(&mut fields);
        self.write(&local_key(saved.id), Some(fields.into_text()));
        self.locals.retain(|other| other.id != saved.id);
        let oldest = self.locals.iter().min_by_key(|it| (!it.has_ended(), it.seen)).map(|it| it.id);
        if let Some(id) = oldest.filter(|_| self.locals.len() >= LOCAL_MATCHES_KEPT) {
            self.remove_local(id);
        }
        self.locals.push(saved.clone());
    }

    fn remove_local(&mut self, id: u32) {
        self.locals.retain(|other| other.id != id);
        self.write(&local_key(id), None);
    }

    /// Drops what has not been used for a month, and keeps its results in the totals.
    pub fn prune(&mut self, date: u32) {
        let is_old = |seen: u32| date.saturating_sub(seen) > KEPT_FOR_SECONDS;
        let recent: Vec<RoomCode> =
            self.seats.iter().filter(|seat| !is_old(seat.seen)).map(|seat| seat.room).collect();
        let before = self.totals();
        self.remove_seats(&|seat| !recent.contains(&seat.room));
        self.bank(before.minus(self.totals()));
        while let Some(old) = self.locals.iter().find(|local| is_old(local.seen)) {
            self.remove_local(old.id);
        }
    }

    /// Forgets every seat and result, including those that history entries remember.
    pub fn clear(&mut self) {
        self.remove_seats(&|_| true);
        while let Some(local) = self.locals.last() {
            self.remove_local(local.id);
        }
        (self.banked, self.era) = (Score::default(), self.era.saturating_add(1));
        self.write(BANKED, None);
        self.write(ERA, Some(self.era.to_string()));
    }

    /// Makes sure of a seat that the relay has confirmed. One that is new here, because the match is
    /// or the history was cleared, starts as `fresh`.
    fn hold(&mut self, fresh: Seat) {
        let known = self.find(&fresh.token, fresh.room).cloned();
        let (date, holder) = (fresh.seen, fresh.holder);
        let mut seat = Seat { holder, ..known.unwrap_or(fresh) };
        if seat.tenure == Tenure::Claimed {
            seat.tenure = Tenure::Open;
        }
        if date.abs_diff(seat.seen) > RENEWED_AFTER_SECONDS {
            seat.seen = date;
        }
        self.save(seat);
    }

    fn find(&self, token: &str, room: RoomCode) -> Option<&Seat> {
        self.seats_in(room).find(|seat| seat.token == token)
    }

    fn held_in(&self, room: RoomCode) -> Vec<Seat> {
        self.seats_in(room).filter(|seat| seat.tenure != Tenure::Claimed).cloned().collect()
    }

    /// Where two tabs played each other, that is player 1's seat.
    fn one_per_room(&self) -> impl Iterator<Item = &Seat> {
        let counts = |seat: &&Seat| seat.tenure == Tenure::Open || seat.score != Score::default();
        let is_x = |seat: &Seat| seat.holder == Holder::Player(Mark::X);
        self.seats.iter().filter(counts).filter(move |seat| {
            seat.holder != Holder::Player(Mark::O)
                || !self.seats_in(seat.room).filter(counts).any(is_x)
        })
    }

    fn remove_seats(&mut self, goes: &dyn Fn(&Seat) -> bool) {
        while let Some(index) = self.seats.iter().position(goes) {
            let seat = self.seats.remove(index);
            self.write(&seat.key, None);
        }
    }

    fn write(&mut self, key: &str, value: Option<String>) {
        self.writes.push(Effect::Store(key.to_owned(), value));
    }
}

fn local_key(id: u32) -> String {
    [LOCAL, &id.to_string()].concat()
}
