//! The computer players and the analysis of all three games, without I/O: randomness comes from a
//! seed, and the caller says when to stop thinking. `docs/computer.md` describes the method.
//!
//! It serves this project's own programs, and changes with them.
//!
//! ```
//! use engine::{Engine, Strength};
//! use tictactoe_core::Mark;
//! use tictactoe_core::rules::{AnyGame, Rules, Variant};
//!
//! let game = AnyGame::new(Variant::Ultimate, Mark::X);
//! let chosen = Engine::new(1).choose(&game, Strength::HARD, &mut |nodes| nodes >= 10_000);
//! assert!(chosen.is_some_and(|point| game.check(point).is_ok()));
//! ```

mod analysis;
mod answer;
pub mod classic;
mod engine;
pub mod grid;
pub mod puzzle;
mod question;
mod strength;
pub mod ultimate;
pub mod vanishing;
mod verdict;

pub use analysis::{Analysis, Fault, Mistake, Summary, Unassessed, after};
pub use answer::{Answer, BEST_MOVES, Candidate};
pub use engine::{Engine, USUAL_THINK_MS};
pub use question::{Question, Task};
pub use strength::Strength;
pub use verdict::{Forecast, Verdict};
