//! The player's finished games, and their scores against friends and the computer.

use std::cmp::Reverse;

use engine::Strength;
use tictactoe_core::rules::Variant;

use super::effect::PageEffect;
use super::event::Input;
use super::game::names;
use super::game::row::{Badge, Row, dot_separated, opponents};
use super::navigation::Route;
use super::order::sorted_by_key;
use super::request::{Destination, Request};
use super::screen::{Context, Layout, Scene, Screen, Update};
use super::status::{Notice, Status};
use super::storage::{Edit, FinishedGame, Friend, HistoryFile, Score, Storage};
use crate::text::{self, Text};

/// How many more games each "Show more" lists.
const GAMES_PER_PAGE: usize = 50;

controls! {
    "open-game" => OpenGame(u32),
    "more-games" => ShowMore,
    "save-history" => SaveHistory,
    "load-history" => LoadHistory,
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

/// A row of the scores.
pub struct Tally {
    pub opponent: Text,
    pub score: Score,
    pub is_partly_elsewhere: bool,
}

/// The score against each friend, the most played first.
pub fn friends(storage: &Storage) -> Vec<Tally> {
    let friends = sorted_by_key(storage.scores.friends(), |friend| Reverse(friend.score.games()));
    let tally = |it: Friend| Tally {
        opponent: Text::name(&it.name),
        score: it.score,
        is_partly_elsewhere: it.is_partly_elsewhere,
    };
    friends.into_iter().map(tally).collect()
}

/// The score at each level of each game that has been played.
pub fn levels(storage: &Storage) -> Vec<Tally> {
    let tallies = |&variant: &Variant| {
        Strength::ladder(variant).map(move |level| Tally {
            opponent: dot_separated(text::game(variant), names::level(level, variant)),
            score: storage.scores.against_computer(variant, level),
            is_partly_elsewhere: false,
        })
    };
    Variant::ALL.iter().flat_map(tallies).filter(|it| it.score.games() > 0).collect()
}

pub fn save_history(context: Context) -> Request {
    let name = format!("tic-tac-toe-{}.json", context.moment.day_of(context.moment.date));
    let json = serde_json::to_string(&HistoryFile::of(context.storage)).unwrap_or_default();
    Request::Effect(PageEffect::SaveJson(name, json))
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
    let help = Text::from(finished.is_helped.then(text::with_help));
    let accuracy = finished.accuracy.map(|it| text::your_accuracy(text::percent(u32::from(it))));
    let details = [Text::date(finished.date), help, forfeit(finished).into(), accuracy.into()];
    Some(Row {
        label: title.clone(),
        title,
        detail: details.into_iter().fold(text::game(finished.variant), dot_separated),
        badge: Some(badge),
        picture: game,
        route: Route::Review(game),
        input: Input::new("open-game", &finished.number.to_string()),
    })
}

fn forfeit(game: &FinishedGame) -> Option<Text> {
    let loser = game.winner?.opponent();
    let name = (game.you != Some(loser)).then(|| names::local(&game.names[loser]));
    Some(names::forfeit(game.ending?, name))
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
            Some(Control::SaveHistory) => vec![save_history(context)],
            Some(Control::LoadHistory) => vec![Request::Effect(PageEffect::ReadFile)],
            None => Vec::new(),
        }
    }

    fn update(&mut self, update: &Update, _: Context) -> Vec<Request> {
        let Update::File(json) = update else { return Vec::new() };
        match HistoryFile::read(json) {
            Ok(file) => {
                self.notice.say(text::file_loaded());
                vec![Request::Store(Edit::Load(Box::new(file)))]
            }
            Err(problem) => {
                self.notice.alert(problem.then(text::nothing_changed()));
                Vec::new()
            }
        }
    }
}
