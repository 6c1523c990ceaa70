//! Who is connected to a tournament, and when each is next owed its news.

use std::collections::BTreeMap;

use tictactoe_core::internal::connection::Millis;

use super::connections::{CONNECTIONS_PER_TOKEN, Role};
use crate::hub::messages::ConnectionId;

/// The time between two messages to one role: as long as it can be, with none a second late.
const NEWS_EVERY: Millis = 960;
/// News goes out in parts, so that moves get their turn in between.
const TOLD_AT_ONCE: usize = 48;
const BETWEEN_PARTS: Millis = 20;

/// What has changed.
#[derive(Clone, Copy)]
pub enum News {
    /// Only what the host and watchers see.
    Wall,
    Standings,
}

#[derive(Default)]
struct Listener {
    /// Oldest first.
    connections: Vec<ConnectionId>,
    /// How many changes there had been when they were last told.
    changes_told: u64,
    next_news: Millis,
}

#[derive(Default)]
pub struct Audience {
    listeners: BTreeMap<Role, Listener>,
    changes: u64,
    /// What `changes` was after the latest that entrants can see.
    standings_changed: u64,
}

impl Audience {
    /// Lets a connection in, and names the oldest with its token if that is now one too many.
    pub fn enter(&mut self, id: ConnectionId, role: Role) -> Option<ConnectionId> {
        let alike = &mut self.listeners.entry(role).or_default().connections;
        alike.push(id);
        let is_crowded = role != Role::Watcher && alike.len() > CONNECTIONS_PER_TOKEN;
        let oldest = alike.first().copied().filter(|_| is_crowded);
        self.note_presence(role);
        oldest
    }

    pub fn exit(&mut self, id: ConnectionId, role: Role) {
        let alike = &mut self.listeners.entry(role).or_default().connections;
        alike.retain(|&other| other != id);
        if alike.is_empty() {
            self.listeners.remove(&role);
        }
        self.note_presence(role);
    }

    /// The wall shows which entrants are away.
    pub fn note_presence(&mut self, role: Role) {
        if matches!(role, Role::Entrant(_)) {
            self.announce(News::Wall);
        }
    }

    pub fn announce(&mut self, news: News) {
        self.changes += 1;
        match news {
            News::Wall => {}
            News::Standings => self.standings_changed = self.changes,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.listeners.is_empty()
    }

    pub fn connections_of(&self, role: Role) -> &[ConnectionId] {
        self.listeners.get(&role).map_or(&[], |listener| &listener.connections)
    }

    /// An answer is as good as news, unless the role has other connections that did not get it.
    pub fn note_answer(&mut self, role: Role, now: Millis) {
        if self.connections_of(role).len() == 1 {
            self.note_told(role, now);
        }
    }

    /// Who is to be told now.
    pub fn take_due(&mut self, now: Millis) -> Vec<Role> {
        let queue = self.queue();
        let due = queue.iter().rposition(|&(start, _)| start <= now).map_or(0, |last| last + 1);
        let roles: Vec<Role> = queue.iter().take(due.min(TOLD_AT_ONCE)).map(|it| it.1).collect();
        roles.iter().for_each(|&role| self.note_told(role, now));
        roles
    }

    /// When there is next somebody to tell.
    pub fn next_due(&self, now: Millis) -> Option<Millis> {
        self.queue().iter().map(|&(start, _)| start.max(now + BETWEEN_PARTS)).min()
    }

    pub fn has_news(&self) -> bool {
        self.behind().next().is_some()
    }

    /// Those who are behind, in the order of telling. Each comes after the time at which telling
    /// must start, if the parts ahead of theirs are not to make them late.
    fn queue(&self) -> Vec<(Millis, Role)> {
        let mut queue: Vec<(Millis, Role)> = self.behind().collect();
        queue.sort_unstable();
        for (part, parts_ahead) in queue.chunks_mut(TOLD_AT_ONCE).zip(0..) {
            for (time, _) in part {
                *time = time.saturating_sub(parts_ahead * BETWEEN_PARTS);
            }
        }
        queue
    }

    /// Those who have not had the latest, each after the time at which it is due.
    fn behind(&self) -> impl Iterator<Item = (Millis, Role)> {
        self.listeners.iter().filter_map(|(&role, listener)| {
            let latest = match role {
                Role::Entrant(_) => self.standings_changed,
                Role::Host | Role::Watcher => self.changes,
            };
            (listener.changes_told < latest).then_some((listener.next_news, role))
        })
    }

    fn note_told(&mut self, role: Role, now: Millis) {
        if let Some(listener) = self.listeners.get_mut(&role) {
            (listener.changes_told, listener.next_news) = (self.changes, now + NEWS_EVERY);
        }
    }
}
