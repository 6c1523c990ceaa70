//! What a history entry remembers, so that a reload, a duplicated tab, Back and Forward all return
//! to the same seat, even where storage is blocked.

use serde::{Deserialize, Serialize};
use tictactoe_core::Mark;
use tictactoe_core::protocol::Opening;
use tictactoe_core::series::Action;

use super::saved_match::SavedMatch;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct HistoryState {
    /// How often the player had cleared their games when this was written.
    pub times_cleared: u32,
    /// How to get back into a room.
    pub opening: Option<Opening>,
    /// What the relay had not yet confirmed.
    pub pending: Option<Action>,
    /// Whether the room is a quick match's.
    pub is_quick: bool,
    /// Whether its stranger has yet to show a sign of life.
    pub is_new_pairing: bool,
    pub local: Option<SavedMatch>,
    /// Whether it is the list of finished games, or a review of one of them.
    #[serde(rename = "is_record")]
    pub is_past_games: bool,
    /// The token that this tab played with last.
    pub last_token: String,
    /// A name that has been typed and not yet played under.
    pub typed_name: Option<String>,
    /// What picks the generated name, until the player has played and it is stored.
    pub nickname: Option<u32>,
    pub review: ReviewState,
}

/// What a review has beyond the game in its link.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReviewState {
    /// The player's mark, if the game was their own.
    pub you: Option<Mark>,
    /// The position that the player has gone to, if any, as a link writes it.
    pub chosen: String,
    /// The lines that they have tried, in the same form.
    pub tried: Vec<String>,
    /// The turns of the mistakes whose answer they have asked for.
    pub answered: Vec<usize>,
    pub is_retrying: bool,
}

impl HistoryState {
    /// Whether both lead to the same seat, or to the same match on this device.
    pub fn is_same_match(&self, other: &HistoryState) -> bool {
        match (&self.opening, &other.opening, &self.local, &other.local) {
            (Some(one), Some(other), ..) => {
                (one.token(), one.room()) == (other.token(), other.room())
            }
            (None, None, Some(one), Some(other)) => one.id == other.id,
            _ => self.is_past_games && other.is_past_games,
        }
    }
}
