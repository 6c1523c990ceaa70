//! The queue of outputs, and the messages that hold no state of a match.

use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Reply;
use tictactoe_core::{Invite, Refusal, RoomCode};

use crate::config::PublicUrl;
use crate::hub::messages::{
    CloseReason, ConnectionId, Kind, OutgoingMessage, Output, Priority, Probe,
};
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
        self.answer(to, &Reply::Lobby { waiting: lobby.as_told_to(to) });
    }

    /// Tells the lobby's followers of a change, if it is time to.
    pub fn update_lobby(&mut self, lobby: &mut Lobby, now: Millis) {
        for (to, waiting) in lobby.take_due(now) {
            self.send(
                to,
                Reply::Lobby { waiting }.to_json().into(),
                Kind::Summary,
                Priority::Deferred,
            );
        }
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

    pub(super) fn send(
        &mut self,
        to: ConnectionId,
        text: Utf8Bytes,
        kind: Kind,
        priority: Priority,
    ) {
        self.outputs.push((to, Output::Send(OutgoingMessage { text, kind, priority })));
    }

    /// Answers a request with something that goes to nobody else.
    pub(super) fn answer(&mut self, to: ConnectionId, reply: &Reply) {
        self.send(to, reply.to_json().into(), Kind::Other, Priority::Answer);
    }

    /// Returns a code's link, if the relay knows its own public address.
    pub(super) fn invite(&self, code: RoomCode) -> Option<String> {
        self.public_url.as_ref().map(|page| Invite::new(page.as_str(), code).to_string())
    }
}
