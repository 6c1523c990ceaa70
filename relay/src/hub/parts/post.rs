//! What is on its way out to connections.

use std::sync::Arc;

use tictactoe_core::internal::protocol::Reply;
use tictactoe_core::{ErrorCode, Refusal};

use crate::hub::messages::{CloseReason, ConnectionId, Kind, OutgoingMessage, Output};
use crate::metrics::Metrics;

pub struct Post {
    outputs: Vec<(ConnectionId, Output)>,
    metrics: Arc<Metrics>,
}

impl Post {
    pub fn new(metrics: Arc<Metrics>) -> Post {
        Post { outputs: Vec::new(), metrics }
    }

    pub fn send(&mut self, to: ConnectionId, message: OutgoingMessage) {
        self.outputs.push((to, Output::Send(message)));
    }

    /// Answers a request with something that goes to nobody else.
    pub fn answer(&mut self, to: ConnectionId, reply: &Reply) {
        let text = reply.to_json().into();
        self.send(
            to,
            OutgoingMessage { text, kind: Kind::Other, is_answer: true, can_wait: false },
        );
    }

    pub fn refuse(&mut self, to: ConnectionId, refusal: Refusal) {
        let code = refusal.code;
        self.metrics.refused(code);
        self.answer(to, &Reply::Error(refusal));
        if code == ErrorCode::RelayFull {
            self.close(to, CloseReason::RelayFull);
        }
    }

    pub fn probe(&mut self, id: ConnectionId, is_probed: bool) {
        self.outputs.push((id, Output::Probe(is_probed)));
    }

    pub fn close(&mut self, id: ConnectionId, reason: CloseReason) {
        self.outputs.push((id, Output::Close(reason)));
    }

    pub fn drain(&mut self) -> impl Iterator<Item = (ConnectionId, Output)> {
        self.outputs.drain(..)
    }
}
