//! Claiming a seat, holding it and losing it.
//!
//! A link is always opened by watching first, which takes nothing. Only then is it known whether a
//! seat of this browser's should be taken up again, a free one offered, or neither.

use tictactoe_core::connection::{Effect, Millis, Status};
use tictactoe_core::protocol::{Opening, State, Tournament};
use tictactoe_core::series::Action;
use tictactoe_core::{ErrorCode, Invite, Mark, PerMark, Phase, Reason, Refusal, RoomCode};

use super::context::Context;
use super::errands::{is_leaving, note_pending};
use super::event::Event;
use super::line::{Line, is_about_the_page};
use super::memo::Memo;
use super::seat::{Holder, Seat, Tenure};
use crate::text::{self, Text};

const TIME_TO_CHANGE_ROOMS: Millis = 3_000;

/// What is to be done with the relay's answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    /// See who is there, and whether this browser holds a seat.
    Look,
    /// The same, and then take the free seat if it holds none.
    Join,
    /// The same, and then take up its seat even if another tab is in it.
    Return,
    /// Stay as it is: seated, or deciding whether to be.
    Stay,
    /// Follow the match.
    Watch,
}

pub enum News {
    /// There is something new to show. This was the state before.
    Shown(Option<Box<State>>),
    /// There is no way in.
    TurnedAway(Refusal),
    /// What the connection said that has nothing to do with seats.
    Other(Effect),
}

pub struct Seating {
    pub line: Line,
    pub intent: Intent,
    /// The room as last shown, which outlives a line that is being replaced.
    pub state: Option<Box<State>>,
    pub tournament: Option<Box<Tournament>>,
    /// Whether a refused name is for Home to deal with, since the room has not been shown.
    pub is_from_home: bool,
    /// Tokens that this room has refused, so that none is tried twice.
    refused: Vec<String>,
    /// Until when both players count as present, while they move to the room of a new match.
    moving_until: Option<Millis>,
}

impl Seating {
    pub fn open(opening: Opening, intent: Intent, cx: &mut Context) -> Seating {
        let line = Line::open(opening, cx);
        Seating {
            line,
            intent,
            state: None,
            tournament: None,
            is_from_home: false,
            refused: Vec::new(),
            moving_until: None,
        }
    }

    pub fn look(room: RoomCode, intent: Intent, cx: &mut Context) -> Seating {
        Seating::open(watch(room), intent, cx)
    }

    /// Carries on from where a history entry left off.
    pub fn restore(opening: Opening, pending: Option<Action>, cx: &mut Context) -> Seating {
        let intent = if opening.token().is_some() { Intent::Stay } else { Intent::Watch };
        let mut seating = Seating::open(opening, intent, cx);
        seating.line.connection.take_over(pending);
        seating
    }

    pub fn memo(&self) -> Memo {
        let opening = self.line.connection.reopening();
        let is_worth_it = opening.token().is_some() || self.intent == Intent::Watch;
        Memo {
            opening: is_worth_it.then_some(opening),
            pending: self.line.connection.pending(),
            ..Memo::default()
        }
    }

    pub fn code(&self) -> Option<RoomCode> {
        self.line.code()
    }

    pub fn token(&self) -> Option<String> {
        self.line.token()
    }

    /// Whether this is a wait for a quick match.
    pub fn is_queued(&self) -> bool {
        matches!(self.line.connection.reopening(), Opening::Pair { .. })
    }

    pub fn has_something_to_show(&self) -> bool {
        self.state.is_some() || self.tournament.is_some()
    }

    /// Whether a seat has been asked for or shown, as against one that is only being returned to.
    /// A place in a tournament is never given up: an entrant who is away is not paired.
    pub fn has_seat_to_give_up(&self, cx: &Context) -> bool {
        let is_player = |seat: &Seat| matches!(seat.holder, Holder::Player(_));
        if self.code().is_some_and(|code| !cx.records.seats_in(code).all(is_player)) {
            return false;
        }
        match self.line.connection.reopening() {
            Opening::Create { .. } | Opening::Join { .. } | Opening::Pair { .. } => true,
            Opening::Resume { .. } => self.has_something_to_show(),
            _ => false,
        }
    }

    /// Who a visitor would be if they joined now.
    pub fn vacancy(&self) -> Option<Holder> {
        match (&self.tournament, &self.state) {
            (Some(tournament), _) => tournament.admits_entrants().then_some(Holder::Entrant),
            (None, state) => state.as_ref()?.series.free_seat().map(Holder::Player),
        }
    }

    /// The seat of this browser's that best suits this tab: its own, or else one that nobody is in.
    pub fn stored_seat<'a>(&self, cx: &'a Context) -> Option<&'a Seat> {
        let state = self.line.connection.state().or(self.state.as_deref());
        let is_taken = |seat: &&Seat| match (seat.holder, state) {
            (Holder::Player(mark), Some(state)) => state.series.name(mark).is_some(),
            _ => true,
        };
        let seats =
            cx.records.seats_in(self.code()?).filter(|seat| !self.refused.contains(&seat.token));
        seats.filter(is_taken).min_by_key(|seat| {
            let is_later = !matches!(seat.holder, Holder::Player(Mark::X) | Holder::Entrant);
            (
                seat.tenure == Tenure::Claimed,
                seat.token != cx.last_token,
                !is_vacant(seat, state),
                is_later,
            )
        })
    }

    /// Asks for the free seat, unless one has been asked for already, as by a double click.
    pub fn join(&mut self, cx: &mut Context) {
        if let (Some(room), Some(holder), None) = (self.code(), self.vacancy(), self.token()) {
            let (name, token) = (cx.preferences.player_name(), cx.fresh_token());
            cx.records.save(Seat::claimed(&token, room, holder, cx.moment.date));
            cx.say(Text::NOTHING);
            self.reopen(Opening::join(room, &name, &token), Intent::Stay, cx);
        }
    }

    pub fn resume_stored_seat(&mut self, cx: &mut Context) {
        if let Some(Seat { room, token, .. }) = self.stored_seat(cx) {
            self.reopen(
                Opening::Resume { room: room.to_string(), token: token.clone() },
                Intent::Stay,
                cx,
            );
        }
    }

    pub fn submit(&mut self, action: Action, cx: &mut Context) -> Result<(), Refusal> {
        let effects = self.line.connection.submit(action)?;
        self.line.carry_out(effects, cx);
        if action == Action::FunTimes {
            note_pending(&self.line, cx);
        }
        Ok(())
    }

    /// Gives up the seat, including one that has been asked for and not yet heard of.
    pub fn leave(&mut self, cx: &mut Context) {
        let effects = self.line.connection.leave();
        self.line.carry_out(effects, cx);
        if self.line.is(Status::Stopped) {
            self.line.note_gone(cx);
        }
    }

    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> Vec<News> {
        let (id, was, was_leaving) =
            (self.line.id, self.line.connection.status(), is_leaving(&self.line));
        let effects = self.line.handle(event, cx);
        match (was, self.line.connection.status()) {
            (Status::Reconnecting, Status::Online) => cx.say(text::connected_again()),
            (Status::Online, Status::Reconnecting) | (Status::Unreachable, Status::Online) => {
                cx.say(Text::NOTHING)
            }
            _ => {}
        }
        if was_leaving && !is_leaving(&self.line) {
            note_pending(&self.line, cx);
        }
        let mut news = Vec::new();
        for effect in effects {
            news.extend(match effect {
                _ if self.line.id != id => None,
                Effect::Updated => self.on_answer(cx),
                Effect::Refused(refusal) => self.on_refusal(refusal, cx),
                other => Some(News::Other(other)),
            });
        }
        let has_had_time = self.moving_until.take_if(|until| *until <= cx.now()).is_some();
        if has_had_time && self.line.is(Status::Online) {
            news.extend(self.on_answer(cx));
        }
        news
    }

    fn on_answer(&mut self, cx: &mut Context) -> Option<News> {
        self.line.note_answer(cx);
        let connection = &self.line.connection;
        let invite = connection
            .tournament()
            .map_or_else(|| connection.state()?.invite.as_ref(), |it| it.invite.as_ref());
        if let Some(invite) = invite.and_then(|invite| invite.parse::<Invite>().ok()) {
            cx.public_page = Some(invite.page().to_owned());
        }
        if let Some(token) = self.token().filter(|token| *token != cx.last_token) {
            cx.last_token = token;
            cx.preferences.remember_name();
        }
        let before = std::mem::replace(&mut self.state, connection.state().cloned().map(Box::new));
        self.tournament = connection.tournament().cloned().map(Box::new);
        if let Some(state) = &mut self.state {
            if before.as_ref().is_some_and(|before| before.next == Some(state.room)) {
                self.moving_until = Some(cx.now() + TIME_TO_CHANGE_ROOMS);
            }
            if self.moving_until.is_some() {
                state.online = PerMark { x: true, o: true };
            }
        }
        if self.sit_down_unasked(cx) {
            (self.state, self.tournament) = (before, None);
            return None;
        }
        self.is_from_home = false;
        Some(News::Shown(before))
    }

    /// After a first look, sits down if there is no doubt where, and says whether it did. A host who
    /// is waiting in another tab may want either seat in this one, and so is asked.
    fn sit_down_unasked(&mut self, cx: &mut Context) -> bool {
        let intent = self.intent;
        if !matches!(intent, Intent::Look | Intent::Join | Intent::Return) {
            return false;
        }
        self.intent = Intent::Stay;
        let is_plain = |seat: &Seat| {
            intent == Intent::Return
                || seat.token == cx.last_token
                || is_vacant(seat, self.state.as_deref())
        };
        match self.stored_seat(cx) {
            Some(seat) if is_plain(seat) || self.vacancy().is_none() => self.resume_stored_seat(cx),
            None if intent == Intent::Join && self.vacancy().is_some() => self.join(cx),
            _ => return false,
        }
        true
    }

    fn on_refusal(&mut self, refusal: Refusal, cx: &mut Context) -> Option<News> {
        let (opening, is_gone) =
            (self.line.connection.reopening(), refusal.code == ErrorCode::NoSuchRoom);
        let is_looking = opening.token().is_none() && !self.has_something_to_show();
        // A limit on watchers or on wrong codes must not keep a player from their seat.
        if is_looking && !is_gone && self.stored_seat(cx).is_some() {
            self.resume_stored_seat(cx);
            return None;
        }
        if !self.line.is(Status::Stopped) {
            return self.line.trouble().is_none().then_some(News::Other(Effect::Refused(refusal)));
        }
        let Some(room) = self.code().filter(|_| !is_about_the_page(&refusal)) else {
            return Some(News::TurnedAway(refusal));
        };
        if is_gone || opening.token().is_some() {
            self.line.note_gone(cx);
        }
        self.refused.extend(self.token());
        match opening {
            _ if refusal.reason == Some(Reason::Removed) && self.stored_seat(cx).is_none() => {
                return Some(News::TurnedAway(refusal));
            }
            // The room may still be there, with another seat or a place to watch.
            Opening::Resume { .. } => {
                (self.state, self.tournament) = (None, None);
                self.reopen(watch(room), Intent::Look, cx);
            }
            Opening::Join { .. } if !self.is_from_home => {
                self.reopen(watch(room), Intent::Stay, cx);
                cx.refuse(&refusal);
            }
            _ => return Some(News::TurnedAway(refusal)),
        }
        None
    }

    fn reopen(&mut self, opening: Opening, intent: Intent, cx: &mut Context) {
        (self.line, self.intent) = (Line::open(opening, cx), intent);
    }
}

fn watch(room: RoomCode) -> Opening {
    Opening::Watch { room: room.to_string() }
}

/// Whether a seat can be taken up with no fear that another tab is using it.
fn is_vacant(seat: &Seat, state: Option<&State>) -> bool {
    match seat.holder {
        Holder::Player(mark) => {
            state.is_some_and(|state| !state.online[mark] || state.series.phase() == Phase::Ended)
        }
        Holder::Entrant => true,
        Holder::Host => false,
    }
}
