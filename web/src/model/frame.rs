//! All that is shown at one moment: the screen's scene, and what the page shows around any screen.

use tictactoe_core::Reason;
use tictactoe_core::connection::{self, Millis};
use tictactoe_core::protocol::{Order, Stage};
use tictactoe_core::rules::{AnyGame, Rules};

use super::dialog::Dialog;
use super::engine_worker::EngineWorker;
use super::game::row::dot_separated;
use super::game::{GameId, Picture, ShownMatch, narration};
use super::navigator::Navigator;
use super::network::{Background, HomeConnections, PageConnection};
use super::screen::{Context, Layout, Scene};
use super::session::{ScreenKind, Session};
use super::status::{Beside, Status};
use crate::text::{self, Text};

pub struct Frame<'a> {
    /// What the player sees: the review if one is open, or else the screen.
    pub front: Scene<'a>,
    /// The screen, which may be behind a review.
    pub screen: Scene<'a>,
    navigator: &'a Navigator,
    background: &'a Background,
    home_connections: &'a HomeConnections,
    engine: &'a EngineWorker,
    context: Context<'a>,
}

impl<'a> Frame<'a> {
    pub fn new(
        navigator: &'a Navigator,
        background: &'a Background,
        home_connections: &'a HomeConnections,
        engine: &'a EngineWorker,
        context: Context<'a>,
    ) -> Frame<'a> {
        let front = navigator.front().scene(context);
        let screen = navigator.screen.scene(context);
        Frame { front, screen, navigator, background, home_connections, engine, context }
    }

    /// What the large board shows.
    pub fn picture(&self) -> Option<Picture<'a>> {
        self.navigator.front().picture(self.context)
    }

    pub fn game_under_way(&self) -> Option<GameId> {
        self.screen.shown()?.game_under_way()
    }

    /// The screen's status, with its notice and any trouble with the connection or the engine.
    pub fn status(&self) -> Status {
        let mut status = self.status_with_notice();
        if self.is_seat_request_slow() && self.front.notice.text.is_nothing() {
            status.news = text::connecting();
        }
        if self.engine.has_failed {
            status.news = text::engine_failed();
            status.aside = Text::NOTHING;
        }
        if let Some((behind, review)) = self.screen.shown().zip(self.navigator.review.as_ref()) {
            status.news = dot_separated(
                status.news,
                news_during_review(&behind, review.game, self.context.moment.now),
            );
        }
        let mut unsent = self.background.status();
        if let Some(connection) = self.connection()
            && let Some(trouble) = connection.trouble()
        {
            status.aside = trouble;
            unsent = connection.unsent().or(unsent);
            if status.news == text::connecting() {
                status.news = Text::NOTHING;
            }
        } else if self.is_list_out_of_date() {
            status.aside = text::unreachable().then(text::may_be_out_of_date());
        }
        if self.front.notice.text == text::refusal(&Reason::StillSending.into()) {
            unsent = None;
        }
        let is_ordering = self.context.tournament().is_some_and(|it| it.host)
            && self
                .connection()
                .is_some_and(|it| it.orders().iter().any(|it| !matches!(it, Order::Games { .. })));
        status.with_aside(is_ordering.then(text::on_its_way)).with_aside(unsent)
    }

    /// Whether the aside is about somebody's connection.
    pub fn has_connection_trouble(&self) -> bool {
        self.connection().is_some_and(|it| it.trouble().is_some())
            || self.is_list_out_of_date()
            || self.screen.shown().is_some_and(|it| it.away != it.away_without_clock())
    }

    /// Whether "Try again" could help.
    pub fn may_retry(&self) -> bool {
        self.is_seat_request_slow()
            || self.engine.has_failed
            || self.connection().is_some_and(|it| it.is(connection::Status::Unreachable))
    }

    /// Whether to offer calling off a request for a seat that has stalled.
    pub fn may_call_off(&self) -> bool {
        self.may_retry() && self.context.session.is_some_and(Session::is_asking_for_seat)
    }

    /// The label of the button that leaves what is on screen, if there is one.
    pub fn leave_label(&self) -> Option<Text> {
        if self.front.layout != Layout::Review {
            return if self.may_call_off() { None } else { self.front.leave_label.clone() };
        }
        Some(match self.screen.layout {
            _ if self.context.tournament().is_some() => text::back_to_tournament(),
            Layout::DeadEnd => text::play_a_game(),
            Layout::PastGames => text::back_to_games(),
            Layout::Home => text::back_home(),
            _ => text::back_to_match(),
        })
    }

    /// Whether a reload would lose and interrupt nothing. A game that cannot go on is not interrupted.
    pub fn may_reload(&self) -> bool {
        let is_busy = self.front.is_busy || self.game_under_way().is_some();
        (!is_busy || self.engine.has_failed) && self.navigator.dialog.is_none()
    }

    /// Whether a dark screen would stop a projector, or leave an entrant unpaired.
    pub fn must_stay_awake(&self) -> bool {
        self.context.session.map(Session::screen_kind) == Some(ScreenKind::Tournament)
            && self.context.tournament().is_some_and(|it| it.host || it.phase != Stage::Finished)
    }

    /// The tab's title.
    pub fn title(&self, headline: &Text) -> Text {
        let shown = self.screen.shown();
        let is_new_online_match = |it: &ShownMatch| {
            it.state.is_some() && it.series.game_number() == 1 && it.series.game().turn() == 0
        };
        let newcomer =
            shown.filter(is_new_online_match).and_then(|it| Some(it.name(it.you()?.opponent())));
        let is_your_turn = shown.and_then(|it| it.state).is_some_and(|it| it.is_your_turn());
        match (self.front.layout, newcomer) {
            (Layout::Home | Layout::PastGames, _) if self.matches_waiting() > 0 => {
                text::titled(text::your_turn())
            }
            (Layout::Home, _) => text::title(),
            (Layout::Review, _) if is_your_turn => text::titled(text::your_turn()),
            (Layout::Match, Some(name)) => text::titled(text::title_joined(headline.clone(), name)),
            _ => text::titled(headline.clone()),
        }
    }

    /// The link that is on offer: a seat's private one, a review's, a puzzle's, or the invite.
    pub fn link(&self) -> Option<String> {
        let page = self.context.addresses.for_links();
        if self.navigator.dialog == Some(Dialog::Transfer) {
            return self.context.session?.private_link(page);
        }
        self.front.shared_route.map(|route| route.link(page))
    }

    /// What goes to the clipboard: a solved puzzle's result if there is one, and then the link.
    pub fn text_to_copy(&self) -> Option<Text> {
        Some(Text::from(self.front.result_to_share.clone()).then(Text::plain(&self.link()?)))
    }

    /// What the share sheet says beside the link.
    pub fn share_sentence(&self) -> Option<Text> {
        match (self.front.layout, self.context.tournament()) {
            (Layout::Puzzle, _) => self.front.result_to_share.clone(),
            (Layout::Review, _) => Some(text::share_review()),
            _ if self.navigator.dialog == Some(Dialog::Nudge) => Some(text::share_nudge()),
            (_, Some(tournament)) => Some(text::share_tournament(text::game(tournament.variant))),
            (_, None) => {
                let shown = self.screen.shown()?;
                let game = text::game(shown.series.game().variant());
                Some(text::share_invite(shown.label(shown.you()?), game))
            }
        }
    }

    fn status_with_notice(&self) -> Status {
        let mut status = self.navigator.front().status(self.context);
        let notice = self.front.notice;
        status.spoken = status.spoken.then(notice.spoken.clone());
        if notice.beside != Beside::Status {
            status.spoken = status.spoken.then(notice.text.clone());
        } else if matches!(self.front.layout, Layout::Match | Layout::Ended | Layout::Puzzle) {
            status.news = status.news.then(notice.text.clone());
        } else if !notice.text.is_nothing() {
            status.news = notice.text.clone();
        }
        status
    }

    /// How many matches wait for the player.
    pub fn matches_waiting(&self) -> u32 {
        self.context.storage.seats.unfinished().filter(|seat| seat.waits_for_player()).count()
            as u32
    }

    fn is_list_out_of_date(&self) -> bool {
        self.home_connections.is_cut_off()
            && self.context.storage.seats.unfinished().next().is_some()
    }

    fn is_seat_request_slow(&self) -> bool {
        let slow_from = self.context.session.and_then(Session::slow_from);
        slow_from.is_some_and(|from| from <= self.context.moment.now)
    }

    /// The session's connection. After a match has ended, it matters only if it has something to send.
    fn connection(&self) -> Option<&'a PageConnection> {
        let connection = self.context.session?.connection();
        (self.front.layout != Layout::Ended || connection.pending().is_some()).then_some(connection)
    }
}

/// What a player who is reviewing must know of their match.
fn news_during_review(shown: &ShownMatch, reviewed: AnyGame, now: Millis) -> Text {
    let series = shown.series;
    match series.to_move() {
        Some(_) if shown.state.is_none() => Text::NOTHING,
        Some(_) => narration::time_warning(shown, now).unwrap_or_else(|| {
            let turn = shown.mark_to_place().is_some().then(text::your_turn_there);
            text::game_begun(series.game_number()).then(turn)
        }),
        None if shown.state.is_some() && shown.reviewable() != Some(reviewed) => {
            narration::headline(shown).then(narration::forfeit(shown, series.snapshot().current))
        }
        None if series.rematch_wish()
            || shown.away.is_some()
            || shown.choices().offered.is_some() =>
        {
            narration::aside(shown)
        }
        None => Text::NOTHING,
    }
}
