//! A player's game in progress and their running statistics.

use std::{fmt, io};

use crate::mark::{Mark, PerMark};
use crate::rules::{AnyGame, MoveError, Outcome, Point, Rules, Variant};
use crate::series::Series;

/// One player's view of a match: the game on the board and six statistics.
///
/// Keep one move by move, or take it from a match with [`Scoreboard::of`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoreboard {
    owner: Mark,
    names: PerMark<String>,
    game: AnyGame,
    last_mover: Option<Mark>,
    games: u32,
    wins: PerMark<u32>,
    ties: u32,
    /// Whether the result of `game` is already in `wins` or `ties`.
    counted: bool,
}

impl Scoreboard {
    /// The scoreboard of the player called `name`, who plays `mark` against `opponent` at classic.
    pub fn new(mark: Mark, name: &str, opponent: &str) -> Scoreboard {
        Scoreboard {
            owner: mark,
            names: PerMark::from_fn(|seat| if seat == mark { name } else { opponent }.to_owned()),
            game: AnyGame::new(Variant::Classic, Mark::X),
            last_mover: None,
            games: 0,
            wins: PerMark::default(),
            ties: 0,
            counted: false,
        }
    }

    /// The same scoreboard, with an empty board of another game.
    #[must_use]
    pub fn playing(self, variant: Variant) -> Scoreboard {
        Scoreboard { game: AnyGame::new(variant, Mark::X), counted: false, ..self }
    }

    /// The scoreboard of the player of `mark`, as a match stands.
    pub fn of(series: &Series, mark: Mark) -> Scoreboard {
        let snapshot = series.snapshot();
        Scoreboard {
            owner: mark,
            names: PerMark::from_fn(|seat| series.name(seat).unwrap_or_default().to_owned()),
            game: *series.game(),
            last_mover: snapshot.last_mover(),
            games: snapshot.games,
            wins: snapshot.wins,
            ties: snapshot.ties,
            counted: series.outcome().is_some(),
        }
    }

    /// Counts a game that has started.
    pub fn update_games_played(&mut self) {
        self.games = self.games.saturating_add(1);
    }

    /// Clears all moves, for a game that `first` will open.
    pub fn reset_game_board(&mut self, first: Mark) {
        self.game = self.game.restarted(first);
        self.counted = false;
    }

    /// Plays a move for either player.
    ///
    /// # Errors
    /// The move breaks the rules. Nothing changes.
    pub fn update_game_board(
        &mut self,
        mark: Mark,
        row: i64,
        col: i64,
    ) -> Result<Point, MoveError> {
        let point = self.game.play(mark, row, col)?;
        self.last_mover = Some(mark);
        Ok(point)
    }

    /// Whether the latest move won, whoever made it. Counts the win or the loss, once.
    pub fn is_winner(&mut self) -> bool {
        let Some(Outcome::Win(winner)) = self.game.outcome() else { return false };
        if self.begin_counting() {
            self.wins[winner] = self.wins[winner].saturating_add(1);
        }
        true
    }

    /// Whether the board has no room for a move. Counts a tie, once, unless the last move won.
    pub fn board_is_full(&mut self) -> bool {
        let is_tie = self.game.outcome() == Some(Outcome::Tie);
        if is_tie && self.begin_counting() {
            self.ties = self.ties.saturating_add(1);
        }
        is_tie || self.game.deciding_board().full()
    }

    /// Writes the six statistics, a line each.
    ///
    /// # Errors
    /// Writing to `out` failed.
    pub fn print_stats(&self, mut out: impl io::Write) -> io::Result<()> {
        write!(out, "{self}")
    }

    /// This player's name; empty while their seat is free.
    pub fn name(&self) -> &str {
        &self.names[self.owner]
    }

    /// The name of whoever made the match's latest move.
    pub fn last_move_by(&self) -> Option<&str> {
        Some(&self.names[self.last_mover?])
    }

    /// The game on the board.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// How many games have started.
    pub fn games_played(&self) -> u32 {
        self.games
    }

    /// How many games this player has won.
    pub fn wins(&self) -> u32 {
        self.wins[self.owner]
    }

    /// How many games this player has lost.
    pub fn losses(&self) -> u32 {
        self.wins[self.owner.opponent()]
    }

    /// How many games were tied.
    pub fn ties(&self) -> u32 {
        self.ties
    }

    /// Marks the current game as counted. Returns whether it was not counted before.
    fn begin_counting(&mut self) -> bool {
        !std::mem::replace(&mut self.counted, true)
    }
}

/// The six lines of [`Scoreboard::print_stats`].
impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Player: {}", self.name())?;
        writeln!(f, "Last move by: {}", self.last_move_by().unwrap_or("nobody yet"))?;
        writeln!(f, "Games played: {}", self.games_played())?;
        writeln!(f, "Wins: {}", self.wins())?;
        writeln!(f, "Losses: {}", self.losses())?;
        writeln!(f, "Ties: {}", self.ties())
    }
}
