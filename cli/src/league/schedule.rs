//! Who plays each game, from which opening.
//!
//! In a round, every pair plays one opening from both sides. So a league that is stopped is nearly
//! even, and a longer one begins as a shorter one does. Nothing about a game depends on who else has
//! entered.

use tictactoe_core::rules::{AnyGame, Rules};
use tictactoe_core::{Mark, PerMark};

use super::openings;
use super::played_game::PlayedGame;
use super::roster::Roster;
use super::terms::LeagueTerms;
use crate::digest::Digest;

pub struct Schedule<'a> {
    pub roster: &'a Roster,
    pub terms: LeagueTerms,
    /// Places in the roster, the lower first.
    pub pairs: Vec<(usize, usize)>,
    pub rounds: u32,
    openings: Vec<AnyGame>,
}

/// A game's place in the schedule.
#[derive(Clone, Copy)]
pub struct Slot {
    /// Counted from 1.
    pub round: u32,
    /// Places in the roster.
    pub seats: PerMark<usize>,
}

impl Schedule<'_> {
    pub fn new(roster: &Roster, terms: LeagueTerms, games_a_pair: u32) -> Schedule<'_> {
        let pairs_with = |later: usize| (0..later.min(roster.ranked)).map(move |it| (it, later));
        let pairs = roster.opponents().flat_map(pairs_with).collect();
        let openings = openings::shuffled(terms.variant, terms.seed);
        Schedule { roster, terms, pairs, rounds: games_a_pair / 2, openings }
    }

    pub fn games(&self) -> u64 {
        2 * self.pairs.len() as u64 * u64::from(self.rounds)
    }

    /// Every game, in the order of play.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        let both_sides = |&(one, other): &(usize, usize)| {
            [PerMark { x: one, o: other }, PerMark { x: other, o: one }]
        };
        let of_round = move |round| {
            self.pairs.iter().flat_map(both_sides).map(move |seats| Slot { round, seats })
        };
        (1..=self.rounds).flat_map(of_round)
    }

    /// Where a game belongs, if its players meet in this league.
    pub fn slot_of(&self, game: &PlayedGame) -> Option<Slot> {
        let seats = PerMark { x: self.roster.find(&game.x)?, o: self.roster.find(&game.o)? };
        let slot = Slot { round: game.round, seats };
        let (lower, higher) = slot.pair();
        let do_meet =
            lower < higher.min(self.roster.ranked) && self.roster.opponents().contains(&higher);
        do_meet.then_some(slot)
    }

    pub fn opening(&self, slot: Slot) -> AnyGame {
        let opening = self.openings[(slot.round as usize - 1) % self.openings.len()];
        let is_for_codingame =
            |mark| self.roster.members[slot.seats[mark]].entrant.is_for_codingame();
        if Mark::BOTH.into_iter().any(is_for_codingame) {
            opening.restarted(Mark::X)
        } else {
            opening
        }
    }

    /// Against fixed opponents everybody gets the same seeds, so that equal work gets equal marks.
    pub fn seed(&self, slot: Slot, mark: Mark) -> u32 {
        let mut digest = Digest::default();
        digest.add(self.terms.seed.to_le_bytes()).add(slot.round.to_le_bytes()).add(mark.as_str());
        for seat in [slot.seats.x, slot.seats.o] {
            digest.add(if self.roster.opponents().contains(&seat) {
                self.roster.name(seat)
            } else {
                ""
            });
        }
        digest.number() as u32
    }
}

impl Slot {
    /// Its two players, the lower place first.
    pub fn pair(self) -> (usize, usize) {
        (self.seats.x.min(self.seats.o), self.seats.x.max(self.seats.o))
    }
}
