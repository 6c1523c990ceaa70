//! Choosing the settings of a new tournament.

use tictactoe_core::connection::{self, Millis};
use tictactoe_core::protocol::Opening;
use tictactoe_core::rules::Variant;

use super::event::{Event, Input, Moment};
use super::navigation::Route;
use super::network::Seating;
use super::screen::{Layout, Next, Screen};
use super::status::{Notice, Status};
use super::storage::{Preferences, Storage};
use crate::text::{self, Text};

const GAMES: &str = " games";

controls! {
    "game" => Game(Variant),
    /// A number of minutes, or of games as in `6 games`.
    "length" => Length(String),
    "generate-names" => GenerateNames(bool),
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
            Control::Length(length) => {
                let games = length.strip_suffix(GAMES).and_then(|games| games.parse().ok());
                storage.preferences.change(|it| {
                    it.tournament_games = games;
                    it.tournament_minutes = length.parse().unwrap_or(it.tournament_minutes);
                })
            }
            Control::GenerateNames(on) => {
                storage.preferences.change(|it| it.tournament_generates_names = on)
            }
            Control::MoveSeconds(seconds) => {
                storage.preferences.change(|it| it.tournament_move_seconds = seconds)
            }
            Control::Create if self.attempt.as_ref().is_some_and(is_connecting) => {}
            Control::Create => {
                self.attempt = Some(Seating::open(opening(&storage.preferences, moment), moment));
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

/// The chosen length, as its control reads it.
pub fn length(preferences: &Preferences) -> String {
    let games = preferences.tournament_games.map(|games| format!("{games}{GAMES}"));
    games.unwrap_or_else(|| preferences.tournament_minutes.to_string())
}

fn opening(preferences: &Preferences, moment: Moment) -> Opening {
    let (move_seconds, minutes) =
        (preferences.tournament_move_seconds, preferences.tournament_minutes);
    let words = preferences.nicknames.split(' ').filter(|_| preferences.tournament_generates_names);
    let arena = Opening::host(
        moment.token().as_str(),
        preferences.variant,
        move_seconds,
        minutes.saturating_mul(60),
    )
    .with_nicknames(words.map(str::to_owned).collect());
    match preferences.tournament_games {
        Some(games) => arena.as_swiss(games),
        None => arena,
    }
}
