//! The three games. Each implements [`Rules`], and so does [`AnyGame`], which is any one of them.
//!
//! ```
//! use tictactoe_core::Mark;
//! use tictactoe_core::rules::{AnyGame, MoveError, Rules, Variant};
//!
//! let mut game = AnyGame::new(Variant::Ultimate, Mark::X);
//! game.play(Mark::X, 4, 6)?;
//! // That was the top right cell of its small board, so O must play in the top right board.
//! assert!(matches!(game.play(Mark::O, 1, 1), Err(MoveError::WrongBoard(_))));
//! assert_eq!(game.notation(), "X53");
//!
//! while game.outcome().is_none() {
//!     let first_legal = game.legal().next().unwrap();
//!     game.advance(first_legal)?;
//! }
//! assert_eq!(AnyGame::from_notation(Variant::Ultimate, &game.notation()), Some(game));
//! # Ok::<(), MoveError>(())
//! ```

mod any_game;
mod board;
mod cell;
mod classic;
mod game;
mod move_error;
mod no_line;
mod notation;
mod point;
mod ultimate;
mod vanishing;
mod variant;

pub use any_game::AnyGame;
pub use board::{Board, ParseBoardError};
pub use cell::Cell;
pub use classic::Game;
pub use game::{Outcome, Rules};
pub use move_error::MoveError;
pub use no_line::NoLine;
pub use point::Point;
pub use ultimate::Ultimate;
pub use vanishing::Vanishing;
pub use variant::Variant;
