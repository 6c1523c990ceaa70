//! The player's finished games, and their scores against friends and the computer.

use std::cmp::Reverse;

use tictactoe_core::rules::Variant;

use super::event::Input;
use super::game::names;
use super::game::row::{Badge, Row, dot_separated, opponents};
use super::navigation::Route;
use super::order::sorted_by_key;
use super::request::{Destination, Request};
use super::screen::{Context, Layout, Scene, Screen};
use super::status::{Notice, Status};
use super::storage::{FinishedGame, Score, Storage};
use crate::text::{self, Text};

/// How many more games each "Show more" lists.
const GAMES_PER_PAGE: usize = 50;

controls! {
    "open-game" => OpenGame(u32),
    "more-games" => ShowMore,
    "leave" => Close,
}

#[derive(Default)]
pub struct PastGames {
    more_pages: usize,
    notice: Notice,
}

impl PastGames {
    /// The games that are listed, and whether there are more.
    pub fn rows(&self, storage: &Storage) -> (Vec<Row>, bool) {
        let games = storage.games.all();
        let count = (self.more_pages + 1) * GAMES_PER_PAGE;
        (games.iter().take(count).filter_map(row).collect(), games.len() > count)
    }
}

/// The score against each friend, the most played first.
pub fn friends(storage: &Storage) -> Vec<(Text, Score)> {
    let friends = sorted_by_key(storage.seats.friends(), |(_, score)| Reverse(score.games()));
    friends.iter().map(|(name, score)| (Text::name(name), *score)).collect()
}

/// The score at each level of each game that has been played.
pub fn levels(storage: &Storage) -> Vec<(Text, Score)> {
    let levels = sorted_by_key(storage.levels.all().iter().copied(), |&((variant, level), _)| {
        (Variant::ALL.iter().position(|&it| it == variant), level)
    });
    let named = |((variant, level), score)| {
        (dot_separated(text::game(variant), names::level(level, variant)), score)
    };
    levels.into_iter().map(named).collect()
}

fn row(finished: &FinishedGame) -> Option<Row> {
    let game = finished.game()?;
    let title = opponents(&finished.names, finished.you, finished.level, finished.variant);
    let badge = match (finished.winner, finished.you) {
        (None, _) => (Badge::Plain, text::badge_tied()),
        (Some(winner), None) => {
            (Badge::Plain, text::badge_winner(names::local(&finished.names[winner])))
        }
        (winner, you) if winner == you => (Badge::Won, text::badge_won()),
        _ => (Badge::Plain, text::badge_lost()),
    };
    let detail = dot_separated(text::game(finished.variant), Text::date(finished.date));
    Some(Row {
        label: title.clone(),
        title,
        detail: if finished.is_helped { dot_separated(detail, text::with_help()) } else { detail },
        badge: Some(badge),
        picture: game,
        route: Route::Review(game),
        input: Input::new("open-game", &finished.number.to_string()),
    })
}

impl Screen for PastGames {
    fn scene(&self, _: Context) -> Scene<'_> {
        Scene {
            leave_label: Some(text::back_home()),
            ..Scene::new(Layout::PastGames, Route::PastGames, &self.notice)
        }
    }

    fn status(&self, _: Context) -> Status {
        Status::new(text::all_games(), Text::NOTHING)
    }

    fn notice_mut(&mut self, _: Context) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, context: Context) -> Vec<Request> {
        match Control::read(input) {
            Some(Control::OpenGame(number)) => {
                let finished = context.storage.games.all().iter().find(|it| it.number == number);
                Vec::from_iter(finished.and_then(|it| Some(Request::Review(it.game()?, it.you))))
            }
            Some(Control::ShowMore) => {
                self.more_pages += 1;
                Vec::new()
            }
            Some(Control::Close) => vec![Request::Go(Destination::Home)],
            None => Vec::new(),
        }
    }
}
