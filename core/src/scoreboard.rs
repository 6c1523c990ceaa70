//! A player's game in progress and their running statistics.

use std::{fmt, io};

use crate::series::Statistics;
use crate::{Cell, Game, Mark, MoveError, Outcome, PerMark};

/// One player's view of a match: the game on the board and six statistics.
///
/// Keep one by hand, as below, or ask a [`Series`](crate::Series) for it.
///
/// ```
/// use tictactoe_core::{Mark, Scoreboard};
///
/// let mut score = Scoreboard::new(Mark::X, "Ada", "Bo");
/// score.update_games_played();
/// for col in 1..=2 {
///     score.update_game_board(Mark::X, 1, col)?;
///     score.update_game_board(Mark::O, 2, col)?;
/// }
/// score.update_game_board(Mark::X, 1, 3)?;
/// assert!(score.is_winner() && score.is_winner());
/// assert_eq!((score.wins(), score.last_move_by()), (1, Some("Ada")));
/// # Ok::<(), tictactoe_core::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoreboard {
    owner: Mark,
    names: PerMark<Option<String>>,
    game: Game,
    last_mover: Option<Mark>,
    games: u32,
    wins: PerMark<u32>,
    ties: u32,
    /// Whether the result of `game` is already in `wins` or `ties`.
    counted: bool,
}

impl Scoreboard {
    /// The scoreboard of the player called `name`, who plays `mark` against `opponent`.
    pub fn new(mark: Mark, name: &str, opponent: &str) -> Scoreboard {
        let names = PerMark::from_fn(|m| Some(if m == mark { name } else { opponent }.to_owned()));
        let (game, wins) = (Game::new(Mark::X), PerMark::default());
        Scoreboard {
            owner: mark,
            names,
            game,
            last_mover: None,
            games: 0,
            wins,
            ties: 0,
            counted: false,
        }
    }

    /// The scoreboard of a match in progress, with the counts of `score`.
    pub(crate) fn of(
        owner: Mark,
        names: PerMark<Option<String>>,
        game: Game,
        score: &Statistics,
        last_mover: Option<Mark>,
    ) -> Scoreboard {
        let wins = PerMark::from_fn(|mark| if mark == owner { score.wins } else { score.losses });
        let (games, ties, counted) = (score.games, score.ties, game.outcome().is_some());
        Scoreboard { owner, names, game, last_mover, games, wins, ties, counted }
    }

    /// Counts a game that has started.
    pub fn update_games_played(&mut self) {
        self.games = self.games.saturating_add(1);
    }

    /// Clears all moves, for a game that `first` will open.
    pub fn reset_game_board(&mut self, first: Mark) {
        self.game = Game::new(first);
        self.counted = false;
    }

    /// Plays a move for either player.
    ///
    /// # Errors
    /// The move breaks the rules. Nothing changes.
    pub fn update_game_board(&mut self, mark: Mark, row: i64, col: i64) -> Result<Cell, MoveError> {
        let cell = self.game.play(mark, row, col)?;
        self.last_mover = Some(mark);
        Ok(cell)
    }

    /// Whether the latest move won, whoever made it. Counts the win or the loss, once.
    pub fn is_winner(&mut self) -> bool {
        let Some(Outcome::Win(winner)) = self.game.outcome() else { return false };
        if self.begin_counting() {
            self.wins[winner] = self.wins[winner].saturating_add(1);
        }
        true
    }

    /// Whether the board is full. Counts a tie, once, unless the ninth move won.
    pub fn board_is_full(&mut self) -> bool {
        if self.game.outcome() == Some(Outcome::Tie) && self.begin_counting() {
            self.ties = self.ties.saturating_add(1);
        }
        self.game.board().full()
    }

    /// Writes the six statistics, a line each.
    ///
    /// # Errors
    /// Writing to `out` failed.
    pub fn print_stats(&self, mut out: impl io::Write) -> io::Result<()> {
        write!(out, "{self}")
    }

    /// The six statistics as labels and values, in the order they are shown.
    pub fn stats(&self) -> [(&'static str, String); 6] {
        self.statistics().lines()
    }

    /// This player's name; empty while their seat is free.
    pub fn name(&self) -> &str {
        self.names[self.owner].as_deref().unwrap_or_default()
    }

    /// The name of whoever made the match's latest move.
    pub fn last_move_by(&self) -> Option<&str> {
        self.names[self.last_mover?].as_deref()
    }

    /// The game on the board.
    pub fn game(&self) -> &Game {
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

    fn statistics(&self) -> Statistics<'_> {
        Statistics {
            name: self.name(),
            last_move_by: self.last_move_by(),
            games: self.games,
            wins: self.wins(),
            losses: self.losses(),
            ties: self.ties,
        }
    }

    /// Marks the current game as counted. Returns whether it was not counted before.
    fn begin_counting(&mut self) -> bool {
        !std::mem::replace(&mut self.counted, true)
    }
}

/// The six lines of [`Scoreboard::print_stats`].
impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.statistics().fmt(f)
    }
}
