//! One connection to one room or tournament, across any number of sockets.

use super::effect::Effect;
use super::event::{Event, Millis, Status};
use super::latest::Latest;
use super::timer::{SocketStep, SocketTimer};
use crate::identity::RoomCode;
use crate::protocol::{Opening, Order, Reaction, Reply, Request, State, Tournament};
use crate::refusal::{ErrorCode, Reason, Refusal};
use crate::rules::Variant;
use crate::series::{Action, Applied, Phase};

/// How long after a temporary refusal something is sent again, unless the refusal says.
const RESEND_AFTER: Millis = 1_000;

/// One player's, host's or watcher's connection.
#[derive(Clone, Debug)]
pub struct Connection {
    opening: Opening,
    /// The room or tournament that a new socket resumes, once the relay has stored one.
    return_to: Option<RoomCode>,
    /// `None` once stopped.
    timer: Option<SocketTimer>,
    /// Whether the current socket has had its opening answered.
    pub(super) online: bool,
    pub(super) last_event: Millis,
    /// Whether an opening may have reached the relay with no answer coming back.
    unanswered: bool,
    leaving: bool,
    is_hidden: bool,
    pub(super) latest: Latest,
    pending: Option<Action>,
    orders: Vec<Order>,
    resend_at: Option<Millis>,
    /// The temporary refusal that the player has been told of, so that retries stay quiet.
    retried_refusal: Option<Refusal>,
}

impl Connection {
    /// A connection that begins with `opening`, and its first effects. `seed` should be random: it
    /// spreads out the retries of clients that lost the same relay.
    pub fn start(opening: Opening, seed: u64, now: Millis) -> (Connection, Vec<Effect>) {
        let connection = Connection {
            opening,
            return_to: None,
            timer: Some(SocketTimer::dialing(seed, now)),
            online: false,
            last_event: now,
            unanswered: false,
            leaving: false,
            is_hidden: false,
            latest: Latest::default(),
            pending: None,
            orders: Vec::new(),
            resend_at: None,
            retried_refusal: None,
        };
        (connection, vec![Effect::Connect])
    }

    /// Takes over from an earlier connection with the same opening, such as a reloaded page's,
    /// together with the action that it had not had confirmed.
    pub fn take_over(&mut self, pending: Option<Action>) {
        self.unanswered = true;
        self.pending = pending;
    }

    /// Handles an event, and returns the effects that the driver must carry out.
    pub fn handle(&mut self, event: Event, now: Millis) -> Vec<Effect> {
        let Some(timer) = &mut self.timer else { return Vec::new() };
        if !self.online {
            self.latest.skip(now.saturating_sub(self.last_event));
        }
        self.last_event = now;
        match event {
            Event::Tick | Event::Wake => {
                let is_wake = event == Event::Wake;
                match if is_wake { timer.wake(now) } else { timer.tick(now) } {
                    Some(SocketStep::Dial) => self.redial(),
                    // This device's clock may have stood still, so ask for the relay's again.
                    Some(SocketStep::Ping) if is_wake && self.has_clock() => vec![self.open()],
                    Some(SocketStep::Ping) => vec![send(&Request::Ping)],
                    Some(SocketStep::GiveUp) => self.drop_socket(now),
                    None if self.resend_at.is_some_and(|at| now >= at) => self.resend(),
                    None => Vec::new(),
                }
            }
            _ if !timer.has_socket() => Vec::new(),
            Event::Opened => {
                timer.heard(now);
                // First, since the opening alone could start a clock.
                let hidden = self.is_hidden.then(|| send(&Request::Hidden(true)));
                hidden.into_iter().chain([self.open()]).collect()
            }
            Event::Received(text) => {
                timer.heard(now);
                self.on_message(&text, now)
            }
            Event::Closed => self.drop_socket(now),
        }
    }

    /// Handles a state that the driver has already parsed, as [`Event::Received`] would its text.
    pub fn handle_state(&mut self, state: Box<State>, now: Millis) -> Vec<Effect> {
        let Some(timer) = self.timer.as_mut().filter(|it| it.has_socket()) else {
            return Vec::new();
        };
        timer.heard(now);
        self.on_state(state, now)
    }

    /// Sends an action now, or as soon as a socket is open again. Only one can be unconfirmed at a time,
    /// though "Fun Times" replaces any other, and resigning replaces a move.
    ///
    /// # Errors
    /// The rules refuse it, another action is unconfirmed, or the connection has stopped. Nothing
    /// is sent or kept.
    pub fn submit(&mut self, action: Action) -> Result<Vec<Effect>, Refusal> {
        let may_replace = |pending| match action {
            Action::FunTimes => true,
            Action::Resign { .. } => matches!(pending, Action::Move { .. }),
            _ => false,
        };
        if !self.pending.is_none_or(may_replace) {
            return Err(Reason::StillSending.into());
        }
        if self.latest.dry_run(action)? == Applied::Unchanged {
            return Ok(Vec::new());
        }
        if self.timer.is_none() {
            return Err(Reason::Stopped.into());
        }
        self.pending = Some(action);
        Ok(Vec::from_iter(self.send_pending()))
    }

    /// Gives up the seat, even one that the relay has granted but not yet reported. The connection
    /// stops once the relay confirms, or at once if it never asked for a seat.
    pub fn leave(&mut self) -> Vec<Effect> {
        let may_be_seated = self.unanswered || self.latest.has_anything();
        let has_ended = self.state().is_some_and(|state| state.series.phase() == Phase::Ended);
        if self.timer.is_none() || !may_be_seated || (has_ended && self.online) {
            return vec![self.stop()];
        }
        // Repeating `pair` could start a match with a stranger, so resume the known room instead.
        if !self.unanswered {
            self.return_to = self.return_to.or(self.state().map(|state| state.room));
        }
        self.leaving = true;
        self.pending = Some(Action::FunTimes);
        Vec::from_iter(self.send_pending())
    }

    /// Sends an order now, or as soon as a socket is open again, until the tournament shows its effect.
    /// It replaces an unconfirmed order that it contradicts.
    pub fn order(&mut self, order: Order) -> Vec<Effect> {
        self.orders.retain(|earlier| !order.replaces(earlier));
        self.orders.push(order.clone());
        Vec::from_iter(self.online.then(|| send(&Request::Order(order))))
    }

    /// Sends a reaction if a socket is open. It is never kept for later.
    pub fn react(&self, reaction: Reaction) -> Vec<Effect> {
        Vec::from_iter(self.online.then(|| send(&Request::React(reaction))))
    }

    /// Tells the relay, now and on each new socket, whether the player's screen is out of sight.
    /// A game's clock does not start while it is.
    pub fn set_hidden(&mut self, is_hidden: bool) -> Vec<Effect> {
        let has_changed = std::mem::replace(&mut self.is_hidden, is_hidden) != is_hidden;
        let is_open = self.timer.as_ref().is_some_and(|it| it.has_socket() && !it.is_dialing());
        Vec::from_iter((has_changed && is_open).then(|| send(&Request::Hidden(is_hidden))))
    }

    /// When the driver must next send [`Event::Tick`]; never, once stopped.
    pub fn deadline(&self) -> Option<Millis> {
        let timer = self.timer.as_ref()?.deadline();
        Some(self.resend_at.map_or(timer, |resend| resend.min(timer)))
    }

    /// The latest state from the relay.
    pub fn state(&self) -> Option<&State> {
        self.latest.state()
    }

    /// The latest message about the tournament, if this is one.
    pub fn tournament(&self) -> Option<&Tournament> {
        self.latest.tournament()
    }

    /// The games that somebody is waiting to play, if this follows the lobby and is online.
    pub fn waiting(&self) -> &[Variant] {
        if self.online { self.latest.waiting.as_deref().unwrap_or_default() } else { &[] }
    }

    /// The action that the relay has not yet confirmed.
    pub fn pending(&self) -> Option<Action> {
        self.pending
    }

    /// The orders that the relay has not yet confirmed.
    pub fn orders(&self) -> &[Order] {
        &self.orders
    }

    /// The temporary refusal that is being retried.
    pub fn retried_refusal(&self) -> Option<&Refusal> {
        self.retried_refusal.as_ref()
    }

    /// How the connection is doing.
    pub fn status(&self) -> Status {
        let is_moving_on = self.state().is_some_and(|state| state.next.is_some());
        match &self.timer {
            None => Status::Stopped,
            Some(_) if self.online => Status::Online,
            Some(_) if self.latest.has_anything() && !is_moving_on => Status::Reconnecting,
            Some(timer) if timer.has_failed() => Status::Unreachable,
            Some(_) => Status::Connecting,
        }
    }

    /// What the next socket will open with: `resume` or `watch` once the relay has stored a room,
    /// and otherwise the first opening again.
    pub fn reopening(&self) -> Opening {
        match (self.return_to, self.opening.token()) {
            (Some(room), Some(token)) => Opening::resume(room, token),
            (Some(room), None) => Opening::watch(room),
            (None, _) => self.opening.clone(),
        }
    }

    fn on_message(&mut self, text: &str, now: Millis) -> Vec<Effect> {
        match Reply::parse(text) {
            Ok(Reply::State(state)) => self.on_state(state, now),
            Ok(Reply::Tournament(tournament)) => self.on_tournament(tournament, now),
            Ok(Reply::Lobby { waiting }) => {
                self.latest.waiting = Some(waiting);
                self.after_answer(vec![Effect::Updated])
            }
            Ok(Reply::Games(page)) => {
                self.orders.retain(|order| !matches!(order, Order::Games { .. }));
                vec![Effect::Games(page)]
            }
            Ok(Reply::Reaction { by: Some(mark), reaction: Some(reaction) }) => {
                vec![Effect::Reacted(mark, reaction)]
            }
            Ok(Reply::Error(refusal)) => self.on_refusal(refusal, now),
            Ok(Reply::Reaction { .. } | Reply::Pong | Reply::Unknown) => Vec::new(),
            // A new socket would only bring the same message again.
            Err(_) => vec![self.stop(), Effect::Refused(Reason::Unreadable.into())],
        }
    }

    fn on_tournament(&mut self, tournament: Box<Tournament>, now: Millis) -> Vec<Effect> {
        let before = self.latest.tournament();
        self.orders.retain(|order| !order.is_settled(before, &tournament));
        self.return_to = Some(tournament.room);
        self.latest.set_tournament(tournament, now);
        if !self.latest.may_have_a_game() {
            self.pending = None;
        }
        self.after_answer(vec![Effect::Updated])
    }

    fn on_state(&mut self, state: Box<State>, now: Millis) -> Vec<Effect> {
        let phase = state.series.phase();
        let one_game = state.series.is_one_game();
        let is_queued = phase == Phase::Waiting && matches!(self.opening, Opening::Pair { .. });
        let next = state.next.filter(|&next| next != state.room);
        // A match that has been played can be followed by an offer of another.
        let may_go_on = state.series.game_number() > 0 && !self.leaving;
        if !is_queued && !one_game {
            self.return_to = next.or(Some(state.room));
        }
        let mut effects = Vec::from_iter((self.state() != Some(&state)).then_some(Effect::Updated));
        let is_other_room = self.state().is_some_and(|before| before.room != state.room);
        let is_first = self.latest.state.replace((state, now)).is_none();
        effects.extend(self.settle_pending(is_other_room));
        // A tournament's message comes before its game's state, so an action has had to wait for
        // the room's code.
        if is_first {
            effects.extend(self.send_pending());
        }
        if let (Some(_), Some(timer)) = (next, &mut self.timer) {
            timer.dial(now);
            effects.extend(self.redial());
        } else if phase == Phase::Ended && !may_go_on {
            effects.push(self.stop());
        } else {
            return self.after_answer(effects);
        }
        effects
    }

    /// Drops the unconfirmed action if the latest state shows it done or no longer possible.
    /// Returns [`Effect::Lapsed`] in the second case.
    fn settle_pending(&mut self, is_other_room: bool) -> Option<Effect> {
        if self.leaving {
            return None;
        }
        let action = self.pending?;
        let result = self.latest.dry_run(action);
        if is_other_room || result != Ok(Applied::Changed) {
            self.pending = None;
            self.retried_refusal = None;
        }
        (is_other_room || result.is_err()).then_some(Effect::Lapsed(action))
    }

    /// Goes online at the first answer on a socket, and sends whatever was waiting.
    fn after_answer(&mut self, mut effects: Vec<Effect>) -> Vec<Effect> {
        self.unanswered = false;
        if self.pending.is_none() && self.orders.is_empty() {
            self.retried_refusal = None;
        }
        if let (false, Some(timer)) = (self.online, &mut self.timer) {
            timer.reset_backoff();
            self.online = true;
            effects.extend(self.resend());
        }
        effects
    }

    fn on_refusal(&mut self, refusal: Refusal, now: Millis) -> Vec<Effect> {
        if refusal.reason == Some(Reason::TooManyReactions) {
            return vec![Effect::Refused(refusal)];
        }
        // A returning watcher's place may still be held by their own dead socket.
        let returning = self.latest.has_anything() && refusal.code == ErrorCode::RoomFull;
        // A relay with no room for a new match may have none for days, and the old one can go on.
        let is_offer_refused = self.online && refusal.code == ErrorCode::RelayFull;
        let temporary = (refusal.code.is_temporary() && !is_offer_refused) || returning;
        let mut effects = Vec::new();
        match (self.online, temporary) {
            // Even when online: a quick match's room is deleted if its waiting player leaves.
            _ if refusal.code == ErrorCode::NoSuchRoom => effects.push(self.stop()),
            (false, false) => effects.push(self.stop()),
            (false, true) => effects = self.drop_socket(now),
            (true, false) => self.give_up(&refusal),
            (true, true) => {
                self.resend_at = Some(now + refusal.retry_ms.map_or(RESEND_AFTER, Millis::from))
            }
        }
        let is_known =
            self.retried_refusal.as_ref().is_some_and(|known| known.code == refusal.code);
        if temporary {
            self.retried_refusal = Some(refusal.clone());
        }
        effects.extend((!temporary || !is_known).then_some(Effect::Refused(refusal)));
        effects
    }

    /// Stops sending whatever has been refused for good, and nothing else.
    fn give_up(&mut self, refusal: &Refusal) {
        match &refusal.order {
            // Answers come in order, so it is the earliest of its kind that is still unconfirmed.
            Some(kind) => drop(self.orders.extract_if(.., |order| order.kind() == kind).next()),
            // "Fun Times" is never refused for good, so if it is pending, this refusal is of
            // the action that it replaced.
            None => self.pending = self.pending.filter(|&action| action == Action::FunTimes),
        }
    }

    fn open(&mut self) -> Effect {
        self.unanswered = true;
        send(&Request::Open(self.reopening()))
    }

    fn resend(&mut self) -> Vec<Effect> {
        self.resend_at = None;
        let orders = self.orders.iter().map(|order| send(&Request::Order(order.clone())));
        self.send_pending().into_iter().chain(orders).collect()
    }

    fn send_pending(&self) -> Option<Effect> {
        if !self.online {
            return None;
        }
        let action = self.pending?;
        let room = self.state()?.room.as_str().to_owned();
        Some(send(&Request::Act { action, room: Some(room) }))
    }

    fn redial(&mut self) -> Vec<Effect> {
        self.go_offline();
        vec![Effect::Connect]
    }

    fn drop_socket(&mut self, now: Millis) -> Vec<Effect> {
        self.go_offline();
        if let Some(timer) = &mut self.timer {
            // The relay cannot be reached now, so its earlier refusal is out of date.
            self.retried_refusal.take_if(|_| timer.is_dialing());
            timer.lost(now);
        }
        vec![Effect::Disconnect]
    }

    fn stop(&mut self) -> Effect {
        self.go_offline();
        self.timer = None;
        self.pending = None;
        self.retried_refusal = None;
        self.orders.clear();
        Effect::Disconnect
    }

    fn go_offline(&mut self) {
        self.online = false;
        self.resend_at = None;
    }
}

fn send(request: &Request) -> Effect {
    Effect::Send(request.to_json())
}
