//! What names a player, a seat and a room, and how each is read from what people type and paste.
//!
//! ```
//! use tictactoe_core::identity::{Name, RoomAddress};
//!
//! let address: RoomAddress = "Join me: https://example.org/#room=k7qm-2xab!".parse()?;
//! assert_eq!(address.page.as_deref(), Some("https://example.org/"));
//! assert_eq!(address.room.grouped(), "K7QM 2XAB");
//!
//! assert!("Mary Jane".parse::<Name>().is_err());
//! assert_eq!(Name::suggest("Mary Jane").unwrap().as_str(), "MaryJane");
//! # Ok::<(), tictactoe_core::InviteError>(())
//! ```

mod invite;
mod name;
mod room_address;
mod room_code;
mod token;
mod typing;

pub use invite::{Invite, InviteError, split_fragment};
pub use name::{Name, NameError};
pub use room_address::RoomAddress;
pub use room_code::{RoomCode, RoomCodeError};
pub use token::{Fingerprint, Token, TokenError};
pub use typing::{fold_case, fold_to_ascii};
