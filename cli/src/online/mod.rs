//! A match or a tournament through a relay, from either seat or none.

mod absence;
mod actions;
mod bot_games;
mod clock_warning;
mod dial;
mod driver;
mod invitation;
mod match_report;
mod match_text;
mod phrases;
mod question;
mod ready_timer;
mod session;
mod socket;
mod tournament_report;

pub use driver::Driver;
pub use session::play;
pub use socket::Socket;
