//! Choosing the settings of a new tournament.

use tictactoe_core::connection::{self, Millis};
use tictactoe_core::protocol::Opening;
use tictactoe_core::rules::Variant;

use super::event::{Event, Input, Moment};
use super::navigation::Route;
use super::network::Seating;
use super::screen::{Layout, Next, Screen};
use super::status::{Notice, Status};
use super::storage::Storage;
use crate::text::{self, Text};

controls! {
    "game" => Game(Variant),
    "minutes" => Minutes(u32),
    "move-seconds" => MoveSeconds(u32),
    "create" => Create,
    "leave" => Cancel,
}

pub struct Hosting {
    /// The tournament that has been asked for, until the relay has answered.
    pub attempt: Option<Seating>,
    notice: Notice,
}

impl Hosting {
    pub fn new(attempt: Option<Seating>) -> Hosting {
        Hosting { attempt, notice: Notice::default() }
    }
}

impl Screen for Hosting {
    fn layout(&self) -> Layout {
        Layout::Hosting
    }

    fn route(&self) -> Route {
        Route::Host
    }

    fn status(&self, _: Millis) -> Status {
        Status::new(text::host_headline(), Text::NOTHING)
    }

    fn notice(&self) -> &Notice {
        &self.notice
    }

    fn notice_mut(&mut self) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, moment: Moment, storage: &mut Storage) -> Option<Next> {
        let is_connecting = |it: &Seating| it.connection.is(connection::Status::Connecting);
        match Control::read(input)? {
            Control::Game(variant) => storage.preferences.change(|it| it.variant = variant),
            Control::Minutes(minutes) => {
                storage.preferences.change(|it| it.tournament_minutes = minutes)
            }
            Control::MoveSeconds(seconds) => {
                storage.preferences.change(|it| it.tournament_move_seconds = seconds)
            }
            Control::Create if self.attempt.as_ref().is_some_and(is_connecting) => {}
            Control::Create => {
                let (token, seconds) =
                    (moment.token(), storage.preferences.tournament_minutes.saturating_mul(60));
                let host = Opening::host(
                    token.as_str(),
                    storage.preferences.variant,
                    storage.preferences.tournament_move_seconds,
                    seconds,
                );
                self.attempt = Some(Seating::open(host, moment));
                self.notice.clear();
            }
            Control::Cancel if self.attempt.is_none() => return Some(Next::Home),
            Control::Cancel => {
                self.attempt = None;
                self.notice.clear();
            }
        }
        None
    }

    fn update(&mut self, _: &Event, _: Moment, _: &mut Storage) -> Option<Next> {
        self.notice.refuse(&self.attempt.take_if(|it| it.turned_away.is_some())?.turned_away?);
        None
    }

    fn seating(&self) -> Option<&Seating> {
        self.attempt.as_ref()
    }

    fn seating_mut(&mut self) -> Option<&mut Seating> {
        self.attempt.as_mut()
    }
}
