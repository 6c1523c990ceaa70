//! Who plays each game, from which opening. All of it follows from the game's number.
//!
//! Every pair plays the first opening from both sides, then every pair the second, and so on. So a
//! league that is stopped is nearly even, and a longer one begins as a shorter one does.

use anyhow::{Result, ensure};
use fastrand::Rng;
use tictactoe_core::rules::{AnyGame, Rules};
use tictactoe_core::{Mark, PerMark};

use super::entrant::LeagueEntrant;
use super::openings;
use super::options::LeagueOptions;
use super::played_game::PlayedGame;

pub struct Schedule<'a> {
    entrants: &'a [LeagueEntrant],
    pairs: Vec<(usize, usize)>,
    openings: Vec<AnyGame>,
    seed: u64,
    pub games: u64,
}

/// A game that is to be played.
pub struct Fixture {
    /// Counted from 1. An odd game and the next are the same opening from its two sides.
    pub number: u64,
    /// Places in the list of entrants.
    pub seats: PerMark<usize>,
    pub opening: AnyGame,
    pub seeds: PerMark<u32>,
}

impl Schedule<'_> {
    pub fn of(options: &LeagueOptions) -> Schedule<'_> {
        let LeagueOptions { entrants, variant, seed, games, .. } = options;
        let pairs = (0..entrants.len()).flat_map(|later| (0..later).map(move |it| (it, later)));
        let pairs = Vec::from_iter(pairs);
        let games = pairs.len() as u64 * u64::from(*games);
        Schedule {
            entrants,
            pairs,
            openings: openings::shuffled(*variant, *seed),
            seed: *seed,
            games,
        }
    }

    pub fn fixture(&self, number: u64) -> Fixture {
        let meeting = (number - 1) / 2;
        let pairs = self.pairs.len() as u64;
        let (one, other) = self.pairs[(meeting % pairs) as usize];
        let (x, o) = if number.is_multiple_of(2) { (other, one) } else { (one, other) };
        let mut opening = self.openings[(meeting / pairs % self.openings.len() as u64) as usize];
        if self.entrants[x].is_for_codingame() || self.entrants[o].is_for_codingame() {
            opening = opening.restarted(Mark::X);
        }
        let mut random = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ number);
        let seeds = PerMark::from_fn(|_| random.u32(..));
        Fixture { number, seats: PerMark { x, o }, opening, seeds }
    }

    /// The seats and the last position of a game that was read from a file, if it is this league's.
    pub fn check(&self, record: &PlayedGame) -> Result<(PerMark<usize>, AnyGame)> {
        let number = record.game;
        ensure!((1..=self.games).contains(&number), "--games is too few to include game {number}");
        let Fixture { seats, opening, .. } = self.fixture(number);
        let is_seated = |mark| self.entrants[seats[mark]].name == record.name(mark);
        ensure!(Mark::BOTH.into_iter().all(is_seated), "game {number} has other players");
        Ok((seats, AnyGame::from_moves(opening.variant(), Mark::X, record.moves.iter().copied())?))
    }
}
