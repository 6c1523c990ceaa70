//! What a screen wants done that lies outside it.

use tictactoe_core::Mark;
use tictactoe_core::rules::AnyGame;
use tictactoe_core::series::Action;

use super::dialog::Confirmation;
use super::effect::{PageEffect, Tune};
use super::session::{Entrance, RoomRequest};
use super::storage::{Edit, SavedMatch, StoredChoices};

/// The app carries out a screen's requests in order.
pub enum Request {
    Effect(PageEffect),
    /// Ask the player, and repeat the input with `is_confirmed` if they say yes.
    Confirm(Confirmation),
    Store(Edit),
    Room(RoomRequest),
    Go(Destination),
    /// Review a game. The mark is the player's, if the game was their own.
    Review(AnyGame, Option<Mark>),
    CloseReview,
    /// Ask for a room, and stay on this form until the relay has answered.
    AskForRoom(Entrance),
    /// Call off what the form has asked for.
    StopAskingForRoom,
    /// Give up the seat for one in another room, within the same history entry.
    SwapRoom(Entrance),
    /// End a wait by going back to Home. With `gives_up_seat`, the seat goes too.
    StopWaiting {
        gives_up_seat: bool,
    },
}

/// Somewhere that gets a history entry of its own.
pub enum Destination {
    Home,
    Hosting,
    PastGames,
    Local(SavedMatch),
    /// The puzzle with this number, or today's.
    Puzzle(Option<u32>),
    Room(Entrance),
}

impl Request {
    pub fn sound(tune: Tune) -> Request {
        Request::Effect(PageEffect::Sound(tune))
    }

    pub fn submit(action: Action) -> Request {
        Request::Room(RoomRequest::Submit(action))
    }

    /// Changes one of the player's choices.
    pub fn choose(change: impl Fn(&mut StoredChoices) + 'static) -> Request {
        Request::Store(Edit::Choose(Box::new(change)))
    }
}
