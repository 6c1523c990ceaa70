//! Numbers the page's connections, so that the browser can tell their sockets apart.

use super::connection::PageConnection;
use crate::model::effect::{NetworkEffect, PageEffect};
use crate::model::event::ConnectionId;

#[derive(Default)]
pub struct ConnectionIds {
    live: Vec<ConnectionId>,
    last: ConnectionId,
}

impl ConnectionIds {
    /// Takes the effects of every connection that there is now, and hangs up those that are gone.
    pub fn collect_effects(&mut self, connections: Vec<&mut PageConnection>) -> Vec<PageEffect> {
        let mut effects = Vec::new();
        let before = std::mem::take(&mut self.live);
        for connection in connections {
            let id = *connection.id.get_or_insert_with(|| {
                self.last += 1;
                self.last
            });
            self.live.push(id);
            effects.extend(connection.effects.drain(..).map(|it| PageEffect::Network(id, it)));
        }
        let gone = before.into_iter().filter(|id| !self.live.contains(id));
        effects.extend(gone.map(|id| PageEffect::Network(id, NetworkEffect::HangUp)));
        effects
    }
}
