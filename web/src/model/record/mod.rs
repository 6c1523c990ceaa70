//! The player's record: their scores against friends and the computer, and their finished games.

use std::cmp::Reverse;

use tictactoe_core::connection::Millis;
use tictactoe_core::rules::Variant;

use super::event::{Input, Moment};
use super::game::names;
use super::game::row::{Badge, Row, dotted, opponents};
use super::navigation::Route;
use super::order::sorted_by_key;
use super::screen::{Layout, Next, Screen};
use super::status::{Notice, Status};
use super::storage::{FinishedGame, Score, Storage};
use crate::text::{self, Text};

/// How many more games each "Show more" lists.
const PAGE: usize = 50;

controls! {
    "open-game" => OpenGame(u32),
    "more-games" => ShowMore,
    "leave" => Close,
}

#[derive(Default)]
pub struct Record {
    more_pages: usize,
    notice: Notice,
}

impl Record {
    /// The games that are listed, and whether there are more.
    pub fn rows(&self, storage: &Storage) -> (Vec<Row>, bool) {
        let (games, count) = (storage.games.all(), (self.more_pages + 1) * PAGE);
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
        (dotted(text::game(variant), names::level(level, variant)), score)
    };
    levels.into_iter().map(named).collect()
}

fn row(finished: &FinishedGame) -> Option<Row> {
    let (game, title) = (
        finished.game()?,
        opponents(&finished.names, finished.you, finished.level, finished.variant),
    );
    let badge = match (finished.winner, finished.you) {
        (None, _) => (Badge::Plain, text::badge_tied()),
        (Some(winner), None) => {
            (Badge::Plain, text::badge_winner(names::local(&finished.names[winner])))
        }
        (winner, you) if winner == you => (Badge::Won, text::badge_won()),
        _ => (Badge::Plain, text::badge_lost()),
    };
    let detail = dotted(text::game(finished.variant), Text::date(finished.date));
    Some(Row {
        label: title.clone(),
        title,
        detail: if finished.is_helped { dotted(detail, text::with_help()) } else { detail },
        badge: Some(badge),
        picture: game,
        route: Route::Review(game),
        input: Input::new("open-game", &finished.number.to_string()),
    })
}

impl Screen for Record {
    fn layout(&self) -> Layout {
        Layout::Record
    }

    fn route(&self) -> Route {
        Route::Record
    }

    fn status(&self, _: Millis) -> Status {
        Status::new(text::all_games(), Text::NOTHING)
    }

    fn notice(&self) -> &Notice {
        &self.notice
    }

    fn notice_mut(&mut self) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, _: Moment, storage: &mut Storage) -> Option<Next> {
        match Control::read(input)? {
            Control::OpenGame(number) => {
                let finished = storage.games.all().iter().find(|it| it.number == number)?;
                Some(Next::Review(finished.game()?, finished.you))
            }
            Control::ShowMore => {
                self.more_pages += 1;
                None
            }
            Control::Close => Some(Next::Home),
        }
    }
}
