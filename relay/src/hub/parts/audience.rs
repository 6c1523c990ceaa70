//! Who is connected to a tournament, and when each is next sent an update.

use std::collections::BTreeMap;

use tictactoe_core::connection::Millis;

use super::connections::{CONNECTIONS_PER_TOKEN, Role};
use crate::hub::messages::ConnectionId;

/// The time between two updates to one role: just short of the second within which each is due.
const UPDATE_EVERY: Millis = 960;
/// Updates go out in batches, so that moves get their turn in between.
const BATCH_SIZE: usize = 48;
const BETWEEN_BATCHES: Millis = 20;

/// The connections that have one role.
#[derive(Default)]
struct Listener {
    /// Oldest first.
    connections: Vec<ConnectionId>,
    /// How many changes there had been at their last update.
    changes_sent: u64,
    next_update: Millis,
    /// Whether that update had boards, for an entrant.
    has_boards: bool,
}

#[derive(Default)]
pub struct Audience {
    listeners: BTreeMap<Role, Listener>,
    changes: u64,
    /// The value of `changes` after the latest change that entrants can see.
    standings_changed: u64,
}

impl Audience {
    /// Adds a connection. Returns its token's oldest one if the token now has too many.
    pub fn enter(&mut self, id: ConnectionId, role: Role) -> Option<ConnectionId> {
        let same_role = &mut self.listeners.entry(role).or_default().connections;
        same_role.push(id);
        let is_crowded = role != Role::Watcher && same_role.len() > CONNECTIONS_PER_TOKEN;
        let oldest = same_role.first().copied().filter(|_| is_crowded);
        self.note_presence(role);
        oldest
    }

    pub fn exit(&mut self, id: ConnectionId, role: Role) {
        let same_role = &mut self.listeners.entry(role).or_default().connections;
        same_role.retain(|&other| other != id);
        if same_role.is_empty() {
            self.listeners.remove(&role);
        }
        self.note_presence(role);
    }

    /// Notes that a role's presence may have changed. The wall shows which entrants are away.
    pub fn note_presence(&mut self, role: Role) {
        if matches!(role, Role::Entrant(_)) {
            self.note_wall_change();
        }
    }

    /// Notes a change that only those who have boards see.
    pub fn note_wall_change(&mut self) {
        self.changes += 1;
    }

    pub fn note_standings_change(&mut self) {
        self.changes += 1;
        self.standings_changed = self.changes;
    }

    pub fn is_empty(&self) -> bool {
        self.listeners.is_empty()
    }

    pub fn connections_of(&self, role: Role) -> &[ConnectionId] {
        self.listeners.get(&role).map_or(&[], |listener| &listener.connections)
    }

    /// Counts an answer as an update, unless the role has other connections that did not get it.
    pub fn note_answer(&mut self, role: Role, now: Millis) {
        if self.connections_of(role).len() == 1 {
            self.note_sent(role, now);
        }
    }

    /// Notes whether a role has been sent boards, and so is due an update after each move.
    pub fn note_boards(&mut self, role: Role, has_boards: bool) {
        if let Some(listener) = self.listeners.get_mut(&role) {
            listener.has_boards = has_boards;
        }
    }

    /// Returns the roles to update now, and counts them as updated.
    pub fn take_due(&mut self, now: Millis) -> Vec<Role> {
        let queue = self.queue();
        let due = queue.iter().rposition(|&(start, _)| start <= now).map_or(0, |last| last + 1);
        let roles: Vec<Role> = queue.iter().take(due.min(BATCH_SIZE)).map(|it| it.1).collect();
        roles.iter().for_each(|&role| self.note_sent(role, now));
        roles
    }

    /// Returns when the next batch of updates is due.
    pub fn next_due(&self, now: Millis) -> Option<Millis> {
        self.queue().iter().map(|&(start, _)| start.max(now + BETWEEN_BATCHES)).min()
    }

    pub fn owes_updates(&self) -> bool {
        self.behind().next().is_some()
    }

    /// Returns the roles that are behind, earliest first. With each is the time by which sending
    /// must start, for the batches ahead of its own not to make it late.
    fn queue(&self) -> Vec<(Millis, Role)> {
        let mut queue: Vec<(Millis, Role)> = self.behind().collect();
        queue.sort_unstable();
        for (batch, batches_ahead) in queue.chunks_mut(BATCH_SIZE).zip(0..) {
            for (time, _) in batch {
                *time = time.saturating_sub(batches_ahead * BETWEEN_BATCHES);
            }
        }
        queue
    }

    /// Returns the roles that have missed a change, each with the time when its update is due.
    fn behind(&self) -> impl Iterator<Item = (Millis, Role)> {
        self.listeners.iter().filter_map(|(&role, listener)| {
            let latest = match role {
                Role::Entrant(_) if !listener.has_boards => self.standings_changed,
                _ => self.changes,
            };
            (listener.changes_sent < latest).then_some((listener.next_update, role))
        })
    }

    fn note_sent(&mut self, role: Role, now: Millis) {
        if let Some(listener) = self.listeners.get_mut(&role) {
            (listener.changes_sent, listener.next_update) = (self.changes, now + UPDATE_EVERY);
        }
    }
}
