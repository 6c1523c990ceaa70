//! One connection to one room or tournament, across any number of sockets.

use super::effect::Effect;
use super::event::{Event, Millis, Status};
use super::heard::Heard;
use super::link::{Due, Link};
use crate::protocol::{Opening, Order, Reaction, Reply, Request, State, Tournament, Version};
use crate::reason::Reason;
use crate::rules::Variant;
use crate::series::Action;
use crate::{Applied, ErrorCode, Phase, Refusal, RoomCode};

/// How long after a temporary refusal something is sent again, unless the refusal says.
const RESEND_AFTER: Millis = 1_000;

/// One player's, host's or watcher's connection.
#[derive(Clone, Debug)]
pub struct Connection {
    version: Version,
    opening: Opening,
    /// Where a new socket returns to, once there is such a place.
    place: Option<RoomCode>,
    /// `None` once stopped.
    link: Option<Link>,
    /// Whether the current socket has had its opening answered.
    online: bool,
    /// Whether an opening may have reached the relay with no answer coming back.
    unanswered: bool,
    leaving: bool,
    heard: Heard,
    pending: Option<Action>,
    orders: Vec<Order>,
    resend_at: Option<Millis>,
    /// The temporary refusal that the player has been told of, so that retries stay quiet.
    trouble: Option<Refusal>,
}

impl Connection {
    /// A connection that begins with `opening`, and its first effects. `seed` should be random: it
    /// spreads out the retries of clients that lost the same relay.
    pub fn start(opening: Opening, seed: u64, now: Millis) -> (Connection, Vec<Effect>) {
        (Connection::speaking(Version::Two, opening, seed, now), vec![Effect::Connect])
    }

    pub(crate) fn speaking(
        version: Version,
        opening: Opening,
        seed: u64,
        now: Millis,
    ) -> Connection {
        Connection {
            version,
            opening,
            place: None,
            link: Some(Link::dialing(seed, now)),
            online: false,
            unanswered: false,
            leaving: false,
            heard: Heard::default(),
            pending: None,
            orders: Vec::new(),
            resend_at: None,
            trouble: None,
        }
    }

    /// Takes over from an earlier connection with the same opening, such as a reloaded page's,
    /// together with the action that it had not had confirmed.
    pub fn take_over(&mut self, pending: Option<Action>) {
        (self.unanswered, self.pending) = (true, pending);
    }

    /// Takes in an event.
    pub fn handle(&mut self, event: Event, now: Millis) -> Vec<Effect> {
        let Some(link) = &mut self.link else { return Vec::new() };
        match event {
            Event::Tick | Event::Wake => {
                let is_wake = event == Event::Wake;
                match if is_wake { link.wake(now) } else { link.tick(now) } {
                    Some(Due::Dial) => self.redial(),
                    // This device's clock may have stood still, so ask for the relay's again.
                    Some(Due::Ping) if is_wake && self.has_clock() => vec![self.open()],
                    Some(Due::Ping) => vec![send(&Request::Ping)],
                    Some(Due::GiveUp) => self.drop_socket(now),
                    None if self.resend_at.is_some_and(|at| now >= at) => self.resend(),
                    None => Vec::new(),
                }
            }
            _ if !link.has_socket() => Vec::new(),
            Event::Opened => {
                link.heard(now);
                vec![self.open()]
            }
            Event::Received(text) => {
                link.heard(now);
                self.on_message(&text, now)
            }
            Event::Closed => self.drop_socket(now),
        }
    }

    /// Takes in a state as [`Event::Received`] would its text, for a driver that has it already.
    pub fn handle_state(&mut self, state: Box<State>, now: Millis) -> Vec<Effect> {
        let Some(link) = self.link.as_mut().filter(|it| it.has_socket()) else { return Vec::new() };
        link.heard(now);
        self.on_state(state, now)
    }

    /// Sends an action now, or as soon as the link is back. Only one can be unconfirmed at a time,
    /// though "Fun Times" replaces any other, and resigning replaces a move.
    ///
    /// # Errors
    /// The rules refuse it, another action is unconfirmed, or the connection has stopped. Nothing
    /// is sent or kept.
    pub fn submit(&mut self, action: Action) -> Result<Vec<Effect>, Refusal> {
        let may_replace = |pending| match action {
            Action::FunTimes => true,
            Action::Resign { .. } => matches!(pending, Action::Move { .. }),
            Action::Move { .. } | Action::PlayAgain { .. } | Action::Offer { .. } => false,
        };
        if !self.pending.is_none_or(may_replace) {
            return Err(Reason::StillSending.into());
        }
        if self.heard.rehearse(action)? == Applied::Unchanged {
            return Ok(Vec::new());
        }
        if self.link.is_none() {
            return Err(Reason::Stopped.into());
        }
        self.pending = Some(action);
        Ok(Vec::from_iter(self.send_pending()))
    }

    /// Gives up whatever seat the opening has taken, even one that this end has not heard of yet.
    /// The connection stops once the relay has that, or at once if it never asked for a seat.
    pub fn leave(&mut self) -> Vec<Effect> {
        let may_be_seated = self.unanswered || self.heard.anything();
        let has_ended = self.state().is_some_and(|state| state.series.phase() == Phase::Ended);
        if self.link.is_none() || !may_be_seated || (has_ended && self.online) {
            return vec![self.stop()];
        }
        // A waiter who asked to be paired again could be handed a stranger, only to leave them.
        if !self.unanswered {
            self.place = self.place.or(self.state().map(|state| state.room));
        }
        (self.leaving, self.pending) = (true, Some(Action::FunTimes));
        Vec::from_iter(self.send_pending())
    }

    /// Sends an order now, or as soon as the link is back, until the tournament shows its effect.
    /// It replaces an unconfirmed order that it contradicts.
    pub fn order(&mut self, order: Order) -> Vec<Effect> {
        self.orders.retain(|&other| match (order, other) {
            (Order::Ready | Order::Rest, Order::Ready | Order::Rest) => false,
            (Order::Entry { .. }, Order::Entry { .. }) => false,
            _ => other != order,
        });
        self.orders.push(order);
        Vec::from_iter(self.online.then(|| send(&Request::Order(order))))
    }

    /// Sends a reaction if the link is up. It is of the moment, and so is never sent later.
    pub fn react(&self, reaction: Reaction) -> Vec<Effect> {
        Vec::from_iter(self.online.then(|| send(&Request::React(reaction))))
    }

    /// When the driver must next send [`Event::Tick`]; never, once stopped.
    pub fn deadline(&self) -> Option<Millis> {
        let link = self.link.as_ref()?.deadline();
        Some(self.resend_at.map_or(link, |resend| resend.min(link)))
    }

    /// The latest state from the relay.
    pub fn state(&self) -> Option<&State> {
        self.heard.state()
    }

    /// The latest news of the tournament, if this is one.
    pub fn tournament(&self) -> Option<&Tournament> {
        self.heard.tournament()
    }

    /// The games that somebody is waiting to play, while the lobby is being heard.
    pub fn waiting(&self) -> &[Variant] {
        self.heard.waiting.as_deref().filter(|_| self.online).unwrap_or_default()
    }

    /// When the time for the current move runs out, on the driver's clock.
    pub fn move_ends(&self) -> Option<Millis> {
        self.heard.move_ends()
    }

    /// When a running tournament stops pairing, on the driver's clock.
    pub fn tournament_ends(&self) -> Option<Millis> {
        self.heard.tournament_ends()
    }

    /// The action that the relay has not yet confirmed.
    pub fn pending(&self) -> Option<Action> {
        self.pending
    }

    /// The orders that it has not yet confirmed.
    pub fn orders(&self) -> &[Order] {
        &self.orders
    }

    /// The temporary refusal that is being retried.
    pub fn trouble(&self) -> Option<&Refusal> {
        self.trouble.as_ref()
    }

    /// How the connection is doing.
    pub fn status(&self) -> Status {
        let is_moving_on = self.state().is_some_and(|state| state.next.is_some());
        match &self.link {
            None => Status::Stopped,
            Some(_) if self.online => Status::Online,
            Some(_) if self.heard.anything() && !is_moving_on => Status::Reconnecting,
            Some(link) if link.has_failed() => Status::Unreachable,
            Some(_) => Status::Connecting,
        }
    }

    /// What the next socket will open with: a return to the place, where the relay has stored one,
    /// and otherwise the first opening again.
    pub fn reopening(&self) -> Opening {
        match (self.place.map(|code| code.as_str().to_owned()), self.opening.token()) {
            (Some(room), Some(token)) => Opening::Resume { room, token: token.to_owned() },
            (Some(room), None) if self.version == Version::Two => Opening::Watch { room },
            _ => self.opening.clone(),
        }
    }

    fn on_message(&mut self, text: &str, now: Millis) -> Vec<Effect> {
        match Reply::parse(text) {
            Ok(Reply::State(state)) => self.on_state(state, now),
            Ok(Reply::Tournament(tournament)) => self.on_tournament(tournament, now),
            Ok(Reply::Lobby(waiting)) => {
                self.heard.waiting = Some(waiting);
                self.after_answer(vec![Effect::Updated])
            }
            Ok(Reply::Games(page)) => {
                self.orders.retain(|order| !matches!(order, Order::Games { .. }));
                vec![Effect::Games(page)]
            }
            Ok(Reply::Reaction(mark, reaction)) => vec![Effect::Reacted(mark, reaction)],
            Ok(Reply::Error(refusal)) => self.on_refusal(refusal, now),
            Ok(Reply::Pong | Reply::Unknown) => Vec::new(),
            // A new socket would only bring the same message again.
            Err(_) => vec![self.stop(), Effect::Refused(Reason::Unreadable.into())],
        }
    }

    fn on_tournament(&mut self, tournament: Box<Tournament>, now: Millis) -> Vec<Effect> {
        let before = self.heard.tournament();
        self.orders.retain(|order| !order.is_settled(before, &tournament));
        self.place = Some(tournament.room);
        self.heard.take_tournament(tournament, now);
        self.pending = self.pending.filter(|_| self.heard.may_have_a_game());
        self.after_answer(vec![Effect::Updated])
    }

    fn on_state(&mut self, state: Box<State>, now: Millis) -> Vec<Effect> {
        let (phase, one_game) = (state.series.phase(), state.series.facts().extras.one_game);
        let is_queued = phase == Phase::Waiting && matches!(self.opening, Opening::Pair { .. });
        let next = state.next.filter(|&next| next != state.room && self.version == Version::Two);
        // A match that has been played can be followed by an offer of another.
        let may_go_on =
            self.version == Version::Two && state.series.game_number() > 0 && !self.leaving;
        if !is_queued && !one_game {
            self.place = next.or(Some(state.room));
        }
        let mut effects = Vec::from_iter((self.state() != Some(&state)).then_some(Effect::Updated));
        let is_other_room = self.state().is_some_and(|before| before.room != state.room);
        let is_first = self.heard.state.replace((state, now)).is_none();
        effects.extend(self.settle_pending(is_other_room));
        // A tournament answers first, when there is no room yet to send an action to.
        if is_first {
            effects.extend(self.send_pending());
        }
        if let (Some(_), Some(link)) = (next, &mut self.link) {
            link.dial(now);
            effects.extend(self.redial());
        } else if phase == Phase::Ended && !may_go_on {
            effects.push(self.stop());
        } else {
            return self.after_answer(effects);
        }
        effects
    }

    /// Keeps the unconfirmed action only if the latest state still has a use for it.
    fn settle_pending(&mut self, is_other_room: bool) -> Option<Effect> {
        let action = self.pending.filter(|_| !self.leaving)?;
        let verdict = self.heard.rehearse(action);
        if is_other_room || verdict != Ok(Applied::Changed) {
            (self.pending, self.trouble) = (None, None);
        }
        (is_other_room || verdict.is_err()).then_some(Effect::Lapsed(action))
    }

    /// The first answer on a socket shows that it works, so whatever was waiting is sent.
    fn after_answer(&mut self, mut effects: Vec<Effect>) -> Vec<Effect> {
        self.unanswered = false;
        if self.pending.is_none() && self.orders.is_empty() {
            self.trouble = None;
        }
        if let (false, Some(link)) = (self.online, &mut self.link) {
            link.proved_good();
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
        let returning = self.heard.anything() && refusal.code == ErrorCode::RoomFull;
        let temporary = refusal.code.is_temporary() || returning;
        let mut effects = Vec::new();
        match (self.online, temporary) {
            // A waiter's room can vanish under its watchers.
            _ if refusal.code == ErrorCode::NoSuchRoom => effects.push(self.stop()),
            (false, false) => effects.push(self.stop()),
            (false, true) => effects = self.drop_socket(now),
            (true, false) => {
                // "Fun Times" is never refused for good, so this answers something that it replaced.
                self.pending = self.pending.filter(|&action| action == Action::FunTimes);
                self.orders.clear();
            }
            (true, true) => {
                self.resend_at = Some(now + refusal.retry_ms.map_or(RESEND_AFTER, Millis::from))
            }
        }
        let is_known = self.trouble.as_ref().is_some_and(|known| known.code == refusal.code);
        if temporary {
            self.trouble = Some(refusal.clone());
        }
        effects.extend((!temporary || !is_known).then_some(Effect::Refused(refusal)));
        effects
    }

    fn has_clock(&self) -> bool {
        self.online && (self.move_ends().is_some() || self.tournament_ends().is_some())
    }

    fn open(&mut self) -> Effect {
        self.unanswered = true;
        send(&Request::Open(self.reopening(), self.version))
    }

    fn resend(&mut self) -> Vec<Effect> {
        self.resend_at = None;
        let orders = self.orders.iter().map(|&order| send(&Request::Order(order)));
        self.send_pending().into_iter().chain(orders).collect()
    }

    fn send_pending(&self) -> Option<Effect> {
        let action = self.pending.filter(|_| self.online)?;
        let room = self.state()?.room.as_str().to_owned();
        Some(send(&Request::Act { action, room: (self.version == Version::Two).then_some(room) }))
    }

    fn redial(&mut self) -> Vec<Effect> {
        self.go_offline();
        vec![Effect::Connect]
    }

    fn drop_socket(&mut self, now: Millis) -> Vec<Effect> {
        self.go_offline();
        if let Some(link) = &mut self.link {
            // A relay that no longer answers is not refusing anything.
            self.trouble.take_if(|_| link.is_dialing());
            link.lost(now);
        }
        vec![Effect::Disconnect]
    }

    fn stop(&mut self) -> Effect {
        self.go_offline();
        (self.link, self.pending, self.trouble) = (None, None, None);
        self.orders.clear();
        Effect::Disconnect
    }

    fn go_offline(&mut self) {
        (self.online, self.resend_at) = (false, None);
    }
}

fn send(request: &Request) -> Effect {
    Effect::Send(request.to_json())
}
