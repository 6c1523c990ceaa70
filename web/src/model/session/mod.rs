//! The room or tournament that this tab is in.
//!
//! The app owns the [`Session`], and screens only read it. They ask for changes with a
//! [`RoomRequest`], and are told what has happened as [`News`].

mod entering;
mod news;
mod seating;
mod stranger;

pub use entering::Entrance;
pub use news::News;
use seating::Purpose;
use stranger::{Patience, Stranger};
use tictactoe_core::connection::{Effect, Millis, Status};
use tictactoe_core::protocol::{Opening, Order, Reaction, State, Tournament};
use tictactoe_core::series::{Action, Change};
use tictactoe_core::{Invite, Mark, PerMark, Phase, Refusal, RoomCode};

use super::event::{Event, Moment};
use super::navigation::Route;
use super::network::PageConnection;
use super::storage::{HistoryState, Storage};

/// How long both players count as present while they move to the room of a new match.
const TIME_TO_CHANGE_ROOMS: Millis = 3_000;
/// How long an opening may go unanswered before the player is offered a way out.
const SLOW_AFTER: Millis = 1_500;

/// Which screen a session calls for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScreenKind {
    /// The form that asked for it, until the relay has answered.
    Form,
    /// The visitor has yet to take a seat or choose to watch.
    Guest,
    Match,
    Tournament,
}

/// What a screen can ask of the session.
pub enum RoomRequest {
    Submit(Action),
    Order(Order),
    React(Reaction),
    /// Take the free seat, or enter the tournament.
    Join,
    /// Return to the seat that this browser holds here.
    ResumeStoredSeat,
    Watch,
    /// Go back from watching to the choice between that and joining.
    StopWatching,
    /// Watch one of the tournament's games.
    OpenBoard(RoomCode),
    CloseBoard,
}

pub struct Session {
    connection: PageConnection,
    /// The closed connection that `connection` replaces. Its last answer stays on screen until the
    /// new one has its own.
    replaced: Option<PageConnection>,
    purpose: Purpose,
    /// Whether a form asked for it, and stays on screen until the relay has answered.
    is_behind_a_form: bool,
    /// Whether the opponent comes from quick match.
    pub is_quick: bool,
    /// A quick match's opponent, from when this tab asks for one until they show a sign of life.
    stranger: Option<Stranger>,
    patience: Patience,
    /// The tournament's game that has been opened from the wall or the standings.
    board: Option<Box<Session>>,
    /// When `connection` was opened.
    opened_at: Millis,
    /// Tokens that this room has refused, so that none is tried twice.
    refused_tokens: Vec<String>,
    changing_rooms_until: Option<Millis>,
    /// While a tournament's host has this entrant out, when to ask again.
    shut_out_until: Option<Millis>,
    /// The player's latest reaction, until the relay has answered it.
    unanswered_reaction: Option<Reaction>,
}

impl Session {
    fn new(connection: PageConnection, purpose: Purpose, moment: Moment) -> Session {
        let is_quick = matches!(connection.reopening(), Opening::Pair { .. });
        Session {
            connection,
            replaced: None,
            purpose,
            is_behind_a_form: false,
            is_quick,
            stranger: is_quick.then(Stranger::default),
            patience: Patience::default(),
            board: None,
            opened_at: moment.now,
            refused_tokens: Vec::new(),
            changing_rooms_until: None,
            shut_out_until: None,
            unanswered_reaction: None,
        }
    }

    pub fn connection(&self) -> &PageConnection {
        &self.connection
    }

    /// Its own connection, and that of any opened board.
    pub fn connections(&mut self) -> impl Iterator<Item = &mut PageConnection> {
        let board = self.board.as_mut().map(|board| &mut board.connection);
        [&mut self.connection].into_iter().chain(board)
    }

    pub fn state(&self) -> Option<&State> {
        self.replaced.as_ref().unwrap_or(&self.connection).state()
    }

    pub fn tournament(&self) -> Option<&Tournament> {
        self.replaced.as_ref().unwrap_or(&self.connection).tournament()
    }

    pub fn board(&self) -> Option<&Session> {
        self.board.as_deref()
    }

    /// Whether the relay has sent the room or the tournament.
    pub fn is_answered(&self) -> bool {
        self.state().is_some() || self.tournament().is_some()
    }

    pub fn screen_kind(&self) -> ScreenKind {
        let is_watching = self.purpose == Purpose::Watch;
        match (self.tournament(), self.state()) {
            _ if self.is_behind_a_form => ScreenKind::Form,
            _ if self.is_shut_out() => ScreenKind::Guest,
            (Some(it), _) if it.you.is_some() || it.host || is_watching => ScreenKind::Tournament,
            (Some(_), _) => ScreenKind::Guest,
            (None, Some(state)) => match state.series.phase() {
                _ if state.you.is_some() => ScreenKind::Match,
                Phase::Playing | Phase::Finished if is_watching => ScreenKind::Match,
                Phase::Waiting | Phase::Playing | Phase::Finished => ScreenKind::Guest,
                Phase::Ended => ScreenKind::Match,
            },
            (None, None) if self.is_searching() || self.awaits_stranger() => ScreenKind::Match,
            (None, None) => ScreenKind::Guest,
        }
    }

    pub fn route(&self) -> Route {
        self.connection.code().map_or(Route::Quick, Route::Room)
    }

    /// Whether this is a wait for a quick match.
    pub fn is_searching(&self) -> bool {
        matches!(self.connection.reopening(), Opening::Pair { .. })
    }

    /// Whether a quick match's opponent has yet to come, or to show a sign of life.
    pub fn awaits_stranger(&self) -> bool {
        self.stranger.is_some()
    }

    /// Whether it waits for a seat that leaving should call off.
    pub fn is_asking_for_seat(&self) -> bool {
        let is_joining = matches!(self.connection.reopening(), Opening::Join { .. });
        self.screen_kind() == ScreenKind::Form
            || (self.screen_kind() == ScreenKind::Guest && is_joining)
    }

    /// From when the request for a seat counts as slow, if there is such a request.
    pub fn slow_from(&self) -> Option<Millis> {
        self.is_asking_for_seat().then_some(self.opened_at + SLOW_AFTER)
    }

    /// Whether a quick match's opponent has gone, so that there is no reason to stay.
    pub fn is_deserted(&self) -> bool {
        let has_ended = self.state().is_some_and(|state| state.series.phase() == Phase::Ended);
        self.is_quick && (has_ended || self.away().is_some() || self.patience.has_run_out)
    }

    /// Who counts as connected. While the players move to a new match's room, both do.
    pub fn present(&self) -> PerMark<bool> {
        let is_changing_rooms = self.changing_rooms_until.is_some();
        PerMark::from_fn(|mark| is_changing_rooms || self.state().is_some_and(|it| it.online[mark]))
    }

    /// A player other than this page's who does not count as connected.
    pub fn away(&self) -> Option<Mark> {
        self.state()?.away().filter(|&mark| !self.present()[mark])
    }

    /// The page's URL as the relay gives it out, if it has given one.
    pub fn public_page(&self) -> Option<String> {
        let invite = match self.tournament() {
            Some(tournament) => &tournament.invite,
            None => &self.state()?.invite,
        };
        Some(invite.as_ref()?.parse::<Invite>().ok()?.page().to_owned())
    }

    /// What a history entry needs in order to return here.
    pub fn history_state(&self) -> HistoryState {
        let opening = self.connection.reopening();
        let has_seat_or_watches = opening.token().is_some() || self.purpose == Purpose::Watch;
        HistoryState {
            opening: has_seat_or_watches.then_some(opening),
            pending: self.connection.pending(),
            is_quick: self.is_quick,
            is_new_pairing: self.awaits_stranger(),
            ..HistoryState::default()
        }
    }

    /// When it must next get [`Event::Alarm`], apart from what its connections need.
    pub fn deadline(&self) -> Option<Millis> {
        let is_online = self.connection.is(Status::Online);
        let stranger = self.stranger.as_ref().and_then(|stranger| stranger.gone_at);
        if is_online {
            [stranger, self.changing_rooms_until, self.patience.deadline()]
                .into_iter()
                .flatten()
                .min()
        } else if self.connection.is(Status::Stopped) {
            self.shut_out_until
        } else {
            None
        }
    }

    /// Tells the relay whether the match is out of the player's sight.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.connection.set_hidden(is_hidden);
    }

    /// Does what a screen has asked for.
    ///
    /// # Errors
    /// The rules refuse an action.
    pub fn carry_out(
        &mut self,
        request: RoomRequest,
        moment: Moment,
        storage: &mut Storage,
    ) -> Result<(), Refusal> {
        match request {
            RoomRequest::Submit(action) => self.connection.submit(action)?,
            RoomRequest::Order(order) => self.connection.order(order),
            RoomRequest::React(reaction) => {
                self.unanswered_reaction = Some(reaction);
                self.connection.react(reaction);
            }
            RoomRequest::Join => self.join(moment, storage),
            RoomRequest::ResumeStoredSeat => self.resume_stored_seat(moment, storage),
            RoomRequest::Watch => self.purpose = Purpose::Watch,
            RoomRequest::StopWatching => self.purpose = Purpose::Stay,
            RoomRequest::OpenBoard(room) => {
                self.board = Some(Box::new(Session::look(room, Purpose::Watch, moment)));
            }
            RoomRequest::CloseBoard => self.board = None,
        }
        Ok(())
    }

    /// Takes in an event, and returns what the screen should know of it.
    pub fn handle(&mut self, event: &Event, moment: Moment, storage: &mut Storage) -> Vec<News> {
        let before = self.state().cloned();
        let status_before = self.connection.status();
        let effects = self.connection.handle(event, moment.now);
        let mut news = Vec::from_iter(self.follow_status(status_before));
        for effect in effects {
            news.extend(match effect {
                Effect::Updated => self.on_answer(before.as_ref(), moment, storage),
                Effect::Refused(refusal) => {
                    self.unanswered_reaction = None;
                    self.on_refusal(refusal, moment, storage)
                }
                Effect::Reacted(mark, reaction) => Some(self.on_reaction(mark, reaction)),
                Effect::Lapsed(Action::Move { .. }) => Some(News::MoveLapsed),
                Effect::Games(page) => {
                    storage.note_games(&page);
                    Some(News::Games(page))
                }
                _ => None,
            });
        }
        if self.connection.is(Status::Online) {
            news.extend(self.finish_changing_rooms(moment.now));
            news.extend(self.follow_stranger(moment.now));
        }
        self.ask_to_come_back(moment);
        news.extend(self.follow_board(event, moment, storage));
        news
    }

    fn follow_status(&mut self, before: Status) -> Option<News> {
        match (before, self.connection.status()) {
            (Status::Reconnecting, Status::Online) => {
                if let Some(reaction) = self.unanswered_reaction {
                    self.connection.react(reaction);
                }
                Some(News::Reconnected)
            }
            (Status::Unreachable, Status::Online) | (Status::Online, Status::Reconnecting) => {
                Some(News::StatusChanged)
            }
            _ => None,
        }
    }

    fn on_answer(
        &mut self,
        before: Option<&State>,
        moment: Moment,
        storage: &mut Storage,
    ) -> Option<News> {
        self.replaced = None;
        self.shut_out_until = None;
        self.store_seat(moment, storage);
        storage.note_token_in_use(self.connection.token());
        if self.take_obvious_seat(moment, storage) {
            // The look was only a step on the way to the seat, and is never shown.
            self.replaced = None;
            return None;
        }
        self.is_behind_a_form = false;
        let Some(state) = self.connection.state() else { return Some(News::Changed(Vec::new())) };
        if before.is_some_and(|before| before.next == Some(state.room)) {
            self.changing_rooms_until = Some(moment.now + TIME_TO_CHANGE_ROOMS);
        }
        if !before.is_some_and(|before| is_same_seat(before, state)) {
            return Some(News::Arrived { is_first: before.is_none() });
        }
        let mut changes = state.changes_since(before);
        if self.changing_rooms_until.is_some() {
            changes.retain(|change| !matches!(change, Change::Left(_) | Change::Returned(_)));
        }
        Some(News::Changed(changes))
    }

    fn on_reaction(&mut self, mark: Mark, reaction: Reaction) -> News {
        if self.state().is_some_and(|state| state.you == Some(mark)) {
            self.unanswered_reaction = None;
        } else {
            self.stranger = None;
        }
        News::Reacted(mark, reaction)
    }

    /// Once the time to change rooms is up, reports a player who has not come as having left.
    fn finish_changing_rooms(&mut self, now: Millis) -> Option<News> {
        self.changing_rooms_until.take_if(|until| *until <= now)?;
        Some(News::Changed(vec![Change::Left(self.away()?)]))
    }

    fn follow_stranger(&mut self, now: Millis) -> Option<News> {
        let state = self.connection.state()?;
        if self.is_quick {
            self.patience.follow(state, now);
        }
        if stranger::is_match_real(state) {
            self.stranger = None;
        }
        self.stranger.as_mut()?.has_gone(state, now).then_some(News::Deserted)
    }

    fn follow_board(&mut self, event: &Event, moment: Moment, storage: &mut Storage) -> Vec<News> {
        let Some(board) = &mut self.board else { return Vec::new() };
        let news = board.handle(event, moment, storage);
        if news.iter().any(|news| matches!(news, News::TurnedAway(_))) {
            self.board = None;
        }
        news.into_iter().map(|news| News::OfBoard(Box::new(news))).collect()
    }
}

fn is_same_seat(before: &State, after: &State) -> bool {
    before.room == after.room && before.you.is_some() == after.you.is_some()
}
