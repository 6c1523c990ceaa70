//! The seats that this browser holds or held.

use std::cmp::Reverse;

use tictactoe_core::protocol::{Stage, State, Tournament};
use tictactoe_core::{Mark, RoomCode};

use super::finished_games::FinishedGame;
use super::released;
use super::scores::{MatchScore, Score};
use super::seat::{Holder, PREFIX, Seat, SeatStatus};
use super::writes::Writes;
use crate::model::event::Stored;
use crate::model::order::sorted_by_key;

/// Home looks for a new offer in so many of the latest matches that have ended.
const ENDED_ROOMS_WATCHED: usize = 5;

/// A seat's date is renewed at most this often, since each write makes every other tab read again.
const RENEWED_AFTER_SECONDS: u32 = 60 * 60;

pub struct Seats {
    seats: Vec<Seat>,
    pub(super) writes: Writes,
}

impl Seats {
    /// A seat that cannot be read is passed over, and left as it is.
    pub fn read(stored: &Stored) -> Seats {
        let seats =
            stored.iter().filter(|(key, _)| key.starts_with(PREFIX)).filter_map(|(key, text)| {
                let seat = tictactoe_core::from_json(text).or_else(|| released::seat(key, text))?;
                Some(Seat { key: key.clone(), ..seat })
            });
        Seats { seats: seats.collect(), writes: Writes::default() }
    }

    pub fn all(&self) -> &[Seat] {
        &self.seats
    }

    pub fn in_room(&self, room: RoomCode) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(move |seat| seat.room == room)
    }

    /// One seat for each room that can be returned to.
    pub fn unfinished(&self) -> impl Iterator<Item = &Seat> {
        self.one_per_room().filter(|seat| seat.is_listed())
    }

    /// The rooms in which something can still happen that concerns this browser: first those that
    /// wait for an opponent, and then the latest.
    pub fn live_rooms(&self) -> Vec<RoomCode> {
        let is_live = |seat: &&Seat| seat.is_live() || seat.status == SeatStatus::Missed;
        let live = sorted_by_key(self.seats.iter().filter(is_live), |seat| {
            (seat.waits_for_player() || seat.status == SeatStatus::Missed, Reverse(seat.seen))
        });
        let has_ended = |seat: &&Seat| seat.status == SeatStatus::Ended && !seat.is_quick;
        let ended = sorted_by_key(self.seats.iter().filter(has_ended), |seat| Reverse(seat.seen));
        let mut rooms = Vec::new();
        for seat in live.into_iter().chain(ended.into_iter().take(ENDED_ROOMS_WATCHED)) {
            if !rooms.contains(&seat.room) {
                rooms.push(seat.room);
            }
        }
        rooms
    }

    /// The scores of the seats that count.
    pub(super) fn scores(&self) -> impl Iterator<Item = MatchScore> {
        self.one_per_room().filter_map(Seat::match_score)
    }

    pub fn note_quick_match(&mut self, room: RoomCode) {
        self.confirmed_in(room)
            .into_iter()
            .for_each(|seat| self.save(Seat { is_quick: true, ..seat }));
    }

    pub fn save(&mut self, seat: Seat) {
        if !self.seats.contains(&seat) {
            self.writes.set(&seat.key, &seat);
            match self.seats.iter_mut().find(|other| other.key == seat.key) {
                Some(other) => *other = seat,
                None => self.seats.push(seat),
            }
        }
    }

    /// Records a state that was sent to `token`, or to a watcher. Every seat of this browser's in
    /// that room is brought up to date, since another tab's may not be connected. Returns the games
    /// that have been finished since the last state.
    pub(super) fn note_state(
        &mut self,
        token: Option<&str>,
        state: &State,
        date: u32,
    ) -> Vec<FinishedGame> {
        let series = &state.series;
        let mut finished = Vec::new();
        if let (Some(token), Some(mark)) = (token, state.you) {
            let score = Score::of(series.statistics(mark));
            self.note_confirmed(Seat {
                uncounted: score,
                is_borrowed: !self.confirmed_in(state.room).is_empty(),
                ..Seat::claimed(token, state.room, Holder::Player(mark), date)
            });
        }
        for mut seat in self.confirmed_in(state.room) {
            let Holder::Player(mark) = seat.holder else { continue };
            if let Some(next) = state.next.filter(|&next| self.find(&seat.token, next).is_none()) {
                let successor = Seat::claimed(&seat.token, next, seat.holder, date);
                self.save(Seat {
                    status: SeatStatus::Open,
                    opponent: seat.opponent.clone(),
                    is_borrowed: seat.is_borrowed,
                    is_quick: seat.is_quick,
                    ..successor
                });
            }
            let known = seat.score.games().max(seat.uncounted.games());
            seat.follow(mark, state, date);
            if !seat.is_borrowed {
                let numbers = known.saturating_add(1)..=seat.score.games();
                let ended = state.result_date.unwrap_or(date);
                let games = Vec::from_iter(
                    numbers
                        .clone()
                        .filter_map(|it| FinishedGame::of(series, it, state.room.as_str(), ended)),
                );
                seat.has_unseen_games |= games.len() < numbers.count();
                finished.extend(games.into_iter().map(|game| game.played_as(Some(mark), None)));
            }
            self.save(seat);
        }
        finished
    }

    pub(super) fn note_tournament(
        &mut self,
        token: Option<&str>,
        tournament: &Tournament,
        date: u32,
    ) {
        let holder = if tournament.host { Holder::Host } else { Holder::Entrant };
        if let Some(token) = token {
            self.note_confirmed(Seat::claimed(token, tournament.room, holder, date));
        }
        for seat in self.confirmed_in(tournament.room) {
            let is_over = tournament.phase == Stage::Finished && seat.holder != Holder::Host;
            let status = if is_over { SeatStatus::Over } else { SeatStatus::Open };
            self.save(Seat {
                status,
                variant: tournament.variant,
                title: tournament.title.clone(),
                ..seat
            });
        }
    }

    /// Records that the relay knows no such room, or with a token no such seat. Results still count.
    pub fn note_gone(&mut self, room: RoomCode, token: Option<&str>) {
        let is_gone = |seat: &&Seat| token.is_none_or(|token| token == seat.token);
        for seat in self.in_room(room).filter(is_gone).cloned().collect::<Vec<_>>() {
            if seat.status == SeatStatus::Claimed {
                self.remove(|other| other.key == seat.key);
            } else {
                self.save(Seat { status: SeatStatus::Over, ..seat });
            }
        }
    }

    /// Records that a room went while its player was elsewhere. A game that was under way stays listed
    /// until they have been told.
    pub fn note_expired(&mut self, room: RoomCode) {
        let is_cut_short = |seat: &Seat| seat.is_listed() && seat.to_move.is_some();
        let seats = Vec::from_iter(self.confirmed_in(room).into_iter().filter(is_cut_short));
        self.note_gone(room, None);
        seats.into_iter().for_each(|seat| self.save(Seat { status: SeatStatus::Expired, ..seat }));
    }

    /// Drops the seats whose match was over before `date`. Any other stays until its room has gone.
    pub(super) fn drop_before(&mut self, date: u32) {
        self.remove(|seat| {
            seat.seen < date && matches!(seat.status, SeatStatus::Ended | SeatStatus::Over)
        });
    }

    pub(super) fn clear(&mut self) {
        self.remove(|_| true);
    }

    /// Records a seat that the relay has confirmed. If it is not stored yet, it starts as `fresh`.
    fn note_confirmed(&mut self, fresh: Seat) {
        let known = self.find(&fresh.token, fresh.room).cloned();
        let date = fresh.seen;
        let holder = fresh.holder;
        let mut seat = Seat { holder, ..known.unwrap_or(fresh) };
        if seat.status == SeatStatus::Claimed {
            seat.status = SeatStatus::Open;
        }
        if date.abs_diff(seat.seen) > RENEWED_AFTER_SECONDS {
            seat.seen = date;
        }
        self.save(seat);
    }

    pub fn find(&self, token: &str, room: RoomCode) -> Option<&Seat> {
        self.in_room(room).find(|seat| seat.token == token)
    }

    fn confirmed_in(&self, room: RoomCode) -> Vec<Seat> {
        self.in_room(room).filter(|seat| seat.status != SeatStatus::Claimed).cloned().collect()
    }

    /// The seats that count, one for each room. Where two tabs played each other, it is player 1's.
    fn one_per_room(&self) -> impl Iterator<Item = &Seat> {
        let counts = |seat: &&Seat| {
            !seat.is_borrowed && (seat.is_listed() || seat.score != Score::default())
        };
        let is_x = |seat: &Seat| seat.holder == Holder::Player(Mark::X);
        self.seats.iter().filter(counts).filter(move |seat| {
            seat.holder != Holder::Player(Mark::O)
                || !self.in_room(seat.room).filter(counts).any(is_x)
        })
    }

    fn remove(&mut self, should_remove: impl Fn(&Seat) -> bool) {
        for seat in self.seats.extract_if(.., |seat| should_remove(seat)) {
            self.writes.remove(&seat.key);
        }
    }
}
