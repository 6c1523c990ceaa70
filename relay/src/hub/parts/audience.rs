//! Who is connected to a tournament, and when each is next sent an update.

use std::collections::BTreeMap;

use tictactoe_core::connection::Millis;

use super::connections::{CONNECTIONS_PER_TOKEN, Role};
use crate::hub::messages::ConnectionId;

/// The time between two updates to one role: under a second, since a change must show within one.
const UPDATE_EVERY: Millis = 960;
/// Updates go out in batches, so that moves get their turn in between.
const BATCH_SIZE: usize = 48;
const BETWEEN_BATCHES: Millis = 20;

/// The connections that have one role.
#[derive(Default)]
struct Group {
    /// Oldest first.
    connections: Vec<ConnectionId>,
    /// How many changes there had been at their last update.
    changes_sent: u64,
    next_update: Millis,
    /// Whether their last update had boards. An entrant without any is not updated for a move.
    has_boards: bool,
}

/// An update that a role is owed. The earliest sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OwedUpdate {
    due: Millis,
    role: Role,
}

#[derive(Default)]
pub struct Audience {
    groups: BTreeMap<Role, Group>,
    /// How many changes there have been, to the wall or to the standings.
    changes: u64,
    /// The value of `changes` after the latest change to the standings.
    last_standings_change: u64,
}

impl Audience {
    /// Adds a connection. Returns its token's oldest one if the token now has too many.
    pub fn enter(&mut self, id: ConnectionId, role: Role) -> Option<ConnectionId> {
        let same_role = &mut self.groups.entry(role).or_default().connections;
        same_role.push(id);
        let is_crowded = role != Role::Watcher && same_role.len() > CONNECTIONS_PER_TOKEN;
        let oldest = if is_crowded { same_role.first().copied() } else { None };
        self.note_presence(role);
        oldest
    }

    pub fn exit(&mut self, id: ConnectionId, role: Role) {
        let same_role = &mut self.groups.entry(role).or_default().connections;
        same_role.retain(|&other| other != id);
        if same_role.is_empty() {
            self.groups.remove(&role);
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
        self.last_standings_change = self.changes;
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn everybody(&self) -> impl Iterator<Item = ConnectionId> {
        self.groups.values().flat_map(|group| group.connections.iter().copied())
    }

    pub fn connections_of(&self, role: Role) -> &[ConnectionId] {
        self.groups.get(&role).map_or(&[], |group| &group.connections)
    }

    /// Counts an answer as an update, unless the role has other connections that did not get it.
    pub fn note_answer(&mut self, role: Role, now: Millis) {
        if self.connections_of(role).len() == 1 {
            self.note_sent(role, now);
        }
    }

    /// Notes whether a role has been sent boards, and so is due an update after each move.
    pub fn note_boards(&mut self, role: Role, has_boards: bool) {
        if let Some(group) = self.groups.get_mut(&role) {
            group.has_boards = has_boards;
        }
    }

    /// Returns the roles to update now, and counts them as updated.
    pub fn take_due(&mut self, now: Millis) -> Vec<Role> {
        let queue = self.queue();
        // An update that is due takes with it all those ahead of it in the queue.
        let last_due = queue.iter().rposition(|update| update.due <= now);
        let count = last_due.map_or(0, |index| index + 1).min(BATCH_SIZE);
        let roles: Vec<Role> = queue.iter().take(count).map(|update| update.role).collect();
        for &role in &roles {
            self.note_sent(role, now);
        }
        roles
    }

    /// Returns when the next batch of updates is due.
    pub fn next_due(&self, now: Millis) -> Option<Millis> {
        self.queue().iter().map(|update| update.due.max(now + BETWEEN_BATCHES)).min()
    }

    pub fn owes_updates(&self) -> bool {
        self.owed_updates().next().is_some()
    }

    /// Returns the owed updates in the order of sending. Each is made due earlier by the time that
    /// the batches ahead of it take, so that they do not make it late.
    fn queue(&self) -> Vec<OwedUpdate> {
        let mut queue: Vec<OwedUpdate> = self.owed_updates().collect();
        queue.sort_unstable();
        for (batch, batches_ahead) in queue.chunks_mut(BATCH_SIZE).zip(0..) {
            for update in batch {
                update.due = update.due.saturating_sub(batches_ahead * BETWEEN_BATCHES);
            }
        }
        queue
    }

    /// Returns an update for each role that has missed a change.
    fn owed_updates(&self) -> impl Iterator<Item = OwedUpdate> {
        self.groups.iter().filter_map(|(&role, group)| {
            let latest = match role {
                Role::Entrant(_) if !group.has_boards => self.last_standings_change,
                _ => self.changes,
            };
            (group.changes_sent < latest).then_some(OwedUpdate { due: group.next_update, role })
        })
    }

    fn note_sent(&mut self, role: Role, now: Millis) {
        if let Some(group) = self.groups.get_mut(&role) {
            group.changes_sent = self.changes;
            group.next_update = now + UPDATE_EVERY;
        }
    }
}
