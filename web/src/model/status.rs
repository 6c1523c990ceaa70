//! The three lines at the top of every screen, and the tab's title.

use tictactoe_core::connection::{Millis, Status as Link};
use tictactoe_core::rules::Rules;
use tictactoe_core::{Mark, Phase};

use super::app::App;
use super::context::Place;
use super::local::Local;
use super::room::Room;
use super::screen::Screen;
use super::table::Table;
use super::{arena, names, narration};
use crate::text::{self, Text};

#[derive(Debug)]
pub struct Status {
    pub headline: Text,
    pub news: Text,
    pub aside: Text,
    /// Whether the aside is about somebody's connection.
    pub is_troubled: bool,
    /// Whether "Try again" could help.
    pub is_stuck: bool,
    pub title: Text,
}

impl Status {
    pub fn of(app: &App) -> Status {
        let (screen, table) = (Screen::of(app), app.at.page.table());
        let [headline, mut news, aside] = lines(app, screen, table.as_ref());
        if !app.cx.notice.text.is_nothing() && app.cx.notice.place == Place::Status {
            news = app.cx.notice.text.clone();
        }
        let line = app.at.page.room().or(app.at.page.attempt()).map(|room| &room.seating.line);
        // After the end, a lost link matters only to something that is waiting to be sent.
        let line =
            line.filter(|line| screen != Screen::Ended || line.connection.pending().is_some());
        let trouble = line.and_then(|line| line.trouble());
        let is_troubled = trouble.is_some() || table.is_some_and(|table| table.away().is_some());
        let pending = table.filter(|table| table.is_ending()).map(|_| text::ending_pending());
        let aside = match trouble {
            Some(trouble) => trouble.then(pending.unwrap_or_default()),
            None => aside,
        };
        let has_engine_failed = app.at.review.as_ref().is_some_and(|it| it.has_failed)
            || app.at.page.local().is_some_and(Local::has_engine_failed);
        Status {
            title: title(screen, &headline, table.as_ref()),
            headline,
            news,
            aside: Text::several(&[aside, app.at.errands.pending().unwrap_or_default()]),
            is_troubled,
            is_stuck: has_engine_failed || line.is_some_and(|line| line.is(Link::Unreachable)),
        }
    }
}

/// How much longer a tournament pairs players.
pub fn tournament_ms_left(room: &Room, now: Millis) -> Millis {
    let stopped =
        || room.seating.tournament.as_ref().map_or(0, |tournament| tournament.ms_left.into());
    room.seating
        .line
        .connection
        .tournament_ends()
        .map_or_else(stopped, |ends| ends.saturating_sub(now))
}

/// The headline, what the second line says when there is no news, and the aside.
fn lines(app: &App, screen: Screen, table: Option<&Table>) -> [Text; 3] {
    let room = app.at.page.room();
    let tournament = room.and_then(|room| room.seating.tournament.as_deref());
    if let Some(review) = &app.at.review {
        let [headline, news, outlook] = review.status();
        let is_pressing = |it: &&Table| {
            it.series.rematch_wish() || it.away().is_some() || it.choices().offered.is_some()
        };
        return [headline, news, table.filter(is_pressing).map_or(outlook, narration::aside)];
    }
    let (headline, news) = match (screen, table, room.zip(tournament)) {
        (Screen::Match | Screen::Ended, Some(table), _) => {
            return [narration::headline(table), Text::NOTHING, aside(app, table)];
        }
        (Screen::Guest, _, Some((_, tournament))) => (
            text::tournament_of(names::game(tournament.variant)),
            text::entrant_count(tournament.entrants),
        ),
        (_, _, Some((room, tournament))) => {
            return arena::status(tournament, tournament_ms_left(room, app.cx.now()));
        }
        (Screen::Guest, Some(table), _) => return guest(table),
        (Screen::Home, ..) if app.at.page.attempt().is_some() => {
            (text::home_headline(), text::connecting())
        }
        (Screen::Home, ..) => (text::home_headline(), text::home_tagline()),
        (Screen::Hosting, ..) => (text::host_headline(), Text::NOTHING),
        (Screen::Waiting, ..) => (text::waiting_for_friend(), text::send_the_link()),
        (Screen::Searching, ..) => (text::finding_opponent(), text::next_to_come()),
        (Screen::DeadEnd, ..) => (text::no_match_here(), Text::NOTHING),
        _ => (text::connecting(), Text::NOTHING),
    };
    [headline, news, Text::NOTHING]
}

fn aside(app: &App, table: &Table) -> Text {
    let (room, own) = (app.at.page.room(), narration::aside(table));
    let more = match room.and_then(|room| room.seating.tournament.as_deref()) {
        Some(tournament) => arena::aside(tournament, table.series.phase() != Phase::Playing),
        None if room.is_some_and(|room| room.practice.is_some()) => text::still_looking(),
        None if app.at.page.shown().is_some_and(|(_, play)| play.suggests_ultimate)
            && table.series.phase() == Phase::Finished =>
        {
            text::suggest_ultimate()
        }
        None => Text::NOTHING,
    };
    own.then(more)
}

fn guest(table: &Table) -> [Text; 3] {
    let away = table.away().map(|mark| text::is_away(table.name(mark))).unwrap_or_default();
    match table.series.free_seat() {
        Some(free) => [
            text::invited_you(table.label(free.opponent())),
            text::you_will_be(free.as_str()),
            away,
        ],
        None => {
            [text::are_playing(table.label(Mark::X), table.label(Mark::O)), Text::NOTHING, away]
        }
    }
}

fn title(screen: Screen, headline: &Text, table: Option<&Table>) -> Text {
    let is_fresh = |it: &&Table| {
        it.state.is_some() && it.series.game_number() == 1 && it.series.game().turn() == 0
    };
    let opponent =
        table.filter(is_fresh).and_then(|table| Some(table.name(table.you()?.opponent())));
    match (screen, opponent) {
        (Screen::Home, _) => text::title(),
        (Screen::Match, Some(opponent)) => {
            text::titled(text::title_joined(headline.clone(), opponent))
        }
        _ => text::titled(headline.clone()),
    }
}
