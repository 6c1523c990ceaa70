//! Tic-tac-toe without I/O: the rules of three games, matches and their statistics, the relay's
//! messages, and a client's connection logic. Time and randomness come in as arguments, so the same
//! code runs in the relay, the page, the console and a simulation.
//!
//! It begins with a [`Board`], and a [`Scoreboard`] that counts a player's games:
//!
//! ```
//! use tictactoe_core::{Board, Mark, MoveError};
//!
//! let mut board = Board::new();
//! board.place(Mark::X, 2, 2)?;
//! assert!(matches!(board.place(Mark::O, 2, 2), Err(MoveError::CellTaken(_))));
//! assert!(matches!(board.place(Mark::O, 4, 1), Err(MoveError::OffBoard(_))));
//! board.place(Mark::O, 1, 3)?;
//!
//! println!("{board}");
//! assert_eq!(board.display_board(), "  1 2 3\n1 . . O\n2 . X .\n3 . . .");
//! # Ok::<(), MoveError>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Play any of the games, or write one in a link | [`rules`] |
//! | Referee a match of several games | [`series`] |
//! | Write a client or a bot | [`connection`], and `examples/bot.rs` |
//! | Read and write the relay's messages | [`protocol`] |
//! | Check a name, a token, a room code or an invite | [`identity`] |
//! | Pair and rank a tournament's entrants | [`tournament`] |

pub mod connection;
pub mod identity;
mod json;
mod lenient;
mod mark;
pub mod protocol;
mod refusal;
pub mod rules;
mod scoreboard;
pub mod series;
pub mod spreadsheet;
pub mod tournament;

pub use identity::{
    Fingerprint, Invite, InviteError, Name, NameError, RoomCode, RoomCodeError, Token, TokenError,
};
pub use json::from_json;
pub use mark::{Mark, PerMark};
pub use refusal::{ErrorCode, Reason, Refusal};
pub use rules::{Board, Cell, Game, MoveError, Outcome, ParseBoardError};
pub use scoreboard::Scoreboard;
pub use series::{Applied, Phase, Room, Series, Snapshot, SnapshotError};

/// Runs the manual's example of `Board` and `Scoreboard` as a test.
#[cfg(doctest)]
#[doc = include_str!("../../docs/console.md")]
struct ConsoleManual;
