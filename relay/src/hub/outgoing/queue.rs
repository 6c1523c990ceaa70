//! The queue of outputs, and the messages that hold no state of a match.

use std::sync::Arc;

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Reply;
use tictactoe_core::{Invite, Refusal, RoomCode};

use crate::config::PublicUrl;
use crate::hub::messages::{CloseReason, ConnectionId, OutgoingMessage, Output, Probe};
use crate::hub::parts::Lobby;
use crate::metrics::Metrics;

pub struct Outgoing {
    outputs: Vec<(ConnectionId, Output)>,
    public_url: Option<PublicUrl>,
    metrics: Arc<Metrics>,
}

impl Outgoing {
    pub fn new(public_url: Option<PublicUrl>, metrics: Arc<Metrics>) -> Outgoing {
        Outgoing { outputs: Vec::new(), public_url, metrics }
    }

    pub fn refuse(&mut self, to: ConnectionId, refusal: Refusal) {
        self.metrics.refused(refusal.code);
        self.answer(to, &Reply::Error(refusal));
    }

    pub fn send_pong(&mut self, to: ConnectionId) {
        self.answer(to, &Reply::Pong);
    }

    pub fn send_lobby(&mut self, lobby: &Lobby, to: ConnectionId) {
        self.answer(to, &Reply::Lobby { waiting: lobby.variants_told_to(to) });
    }

    /// Tells the lobby's followers of a change, if it is time to.
    pub fn update_lobby(&mut self, lobby: &mut Lobby, now: Millis) {
        for (to, waiting) in lobby.take_due(now) {
            let text = Reply::Lobby { waiting }.to_json().into();
            self.send(to, OutgoingMessage { text, is_answer: false, is_state: true });
        }
    }

    pub fn call(&mut self, id: ConnectionId) {
        self.outputs.push((id, Output::Call));
    }

    pub fn probe(&mut self, id: ConnectionId, probe: Probe) {
        self.outputs.push((id, Output::Probe(probe)));
    }

    pub fn close(&mut self, id: ConnectionId, reason: CloseReason) {
        self.outputs.push((id, Output::Close(reason)));
    }

    pub fn drain(&mut self) -> impl Iterator<Item = (ConnectionId, Output)> {
        self.outputs.drain(..)
    }

    pub(super) fn send(&mut self, to: ConnectionId, message: OutgoingMessage) {
        self.outputs.push((to, Output::Send(message)));
    }

    /// Answers a request with something that goes to nobody else.
    pub(super) fn answer(&mut self, to: ConnectionId, reply: &Reply) {
        let text = reply.to_json().into();
        self.send(to, OutgoingMessage { text, is_answer: true, is_state: false });
    }

    /// Returns a code's link, if the relay knows its own public address.
    pub(super) fn invite(&self, code: RoomCode) -> Option<String> {
        self.public_url.as_ref().map(|page| Invite::new(page.as_str(), code).to_string())
    }
}
