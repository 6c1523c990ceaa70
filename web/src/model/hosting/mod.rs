//! Choosing the settings of a new tournament.

use tictactoe_core::protocol::{Format, LONGEST_TITLE, Opening};
use tictactoe_core::rules::Variant;

use super::event::{Input, Moment};
use super::navigation::Route;
use super::request::{Destination, Request};
use super::screen::{Context, Layout, Scene, Screen, Update};
use super::session::{Entrance, News};
use super::status::{Notice, Status};
use super::storage::Preferences;
use crate::text::{self, Text};

const GAMES_SUFFIX: &str = " games";

controls! {
    "game" => Game(Variant),
    /// A number of minutes, or of games as in `6 games`.
    "length" => Length(String),
    "generate-names" => GenerateNames(bool),
    "tournament-clock" => Clock(String),
    "title" => Title(String),
    "create" => Create,
    "leave" => Cancel,
}

#[derive(Default)]
pub struct Hosting {
    notice: Notice,
}

impl Screen for Hosting {
    fn scene(&self, _: Context) -> Scene<'_> {
        Scene {
            leave_label: Some(text::cancel()),
            ..Scene::new(Layout::Hosting, Route::Hosting, &self.notice)
        }
    }

    fn status(&self, _: Context) -> Status {
        Status::new(text::host_headline(), Text::NOTHING)
    }

    fn notice_mut(&mut self, _: Context) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, context: Context) -> Vec<Request> {
        let Some(control) = Control::read(input) else { return Vec::new() };
        vec![match control {
            Control::Game(variant) => Request::choose(move |it| it.variant = variant),
            Control::Length(length) => Request::choose(move |it| {
                it.tournament_games =
                    length.strip_suffix(GAMES_SUFFIX).and_then(|games| games.parse().ok());
                it.tournament_minutes = length.parse().unwrap_or(it.tournament_minutes);
            }),
            Control::GenerateNames(on) => {
                Request::choose(move |it| it.tournament_generates_names = on)
            }
            Control::Clock(clock) => {
                let Ok(clock) = clock.parse() else { return Vec::new() };
                Request::choose(move |it| it.set_tournament_clock(clock))
            }
            Control::Title(title) => Request::choose(move |it| {
                it.tournament_title = title.chars().take(LONGEST_TITLE).collect()
            }),
            Control::Create if context.is_connecting() => return Vec::new(),
            Control::Create => {
                self.notice.clear();
                let opening = opening(&context.storage.preferences, context.moment);
                Request::AskForRoom(Entrance::Open(opening))
            }
            Control::Cancel if context.session.is_none() => Request::Go(Destination::Home),
            Control::Cancel => {
                self.notice.clear();
                Request::StopAskingForRoom
            }
        }]
    }

    fn update(&mut self, update: &Update, _: Context) -> Vec<Request> {
        if let Update::Room(News::TurnedAway(refusal)) = update {
            self.notice.refuse(refusal);
        }
        Vec::new()
    }
}

/// The chosen length, as its control reads it.
pub fn length(preferences: &Preferences) -> String {
    let games = preferences.tournament_games.map(|games| format!("{games}{GAMES_SUFFIX}"));
    games.unwrap_or_else(|| preferences.tournament_minutes.to_string())
}

/// About how long the tournament that is chosen will take.
pub fn estimate(preferences: &Preferences) -> Text {
    let minutes =
        format(preferences).expected_minutes(preferences.variant, preferences.tournament_clock());
    text::takes_about(minutes)
}

fn format(preferences: &Preferences) -> Format {
    Format::from_parts(
        preferences.tournament_minutes.saturating_mul(60),
        preferences.tournament_games,
    )
}

fn opening(preferences: &Preferences, moment: Moment) -> Opening {
    let clock = preferences.tournament_clock();
    let opening =
        Opening::host(moment.token().as_str(), preferences.variant, clock, format(preferences))
            .titled(&preferences.tournament_title);
    if !preferences.tournament_generates_names {
        return opening;
    }
    opening.with_nicknames(preferences.nicknames.split(' ').map(str::to_owned).collect())
}
