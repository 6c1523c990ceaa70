//! A tournament in memory, with its clock and whoever is connected to it.

use std::collections::BTreeMap;

use tictactoe_core::internal::connection::Millis;
use tictactoe_core::internal::protocol::{EntrantStatus, Stage};
use tictactoe_core::internal::tournament::{
    Candidate, Entrant, EntrantId, GameNote, Progress, Schedule, Tournament, Update,
};

use super::connections::{CONNECTIONS_PER_TOKEN, Connections, Role};
use crate::hub::messages::ConnectionId;
use crate::store::{RoomRecord, Saved, TournamentRecord, UnixMillis};

/// The least time between two rounds of news. With the beat's delay, the latest is under a second.
const NEWS_EVERY: Millis = 850;
/// How much of the tournament's time a crash can give back.
const SAVE_TIME_EVERY: Millis = 1_000;

/// What has changed since people were last told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum News {
    /// Only what the host and watchers see.
    Wall,
    Standings,
}

pub struct LiveTournament {
    tournament: Tournament,
    expires: UnixMillis,
    /// When the stored schedule's time was right.
    timed_at: Millis,
    /// Oldest first.
    present: BTreeMap<Role, Vec<ConnectionId>>,
    free_since: BTreeMap<EntrantId, Millis>,
    news: Option<News>,
    next_news: Millis,
}

impl LiveTournament {
    pub fn new(record: Saved<TournamentRecord>, now: Millis) -> LiveTournament {
        let TournamentRecord { tournament, expires } = record.into_inner();
        let (present, free_since) = (BTreeMap::new(), BTreeMap::new());
        LiveTournament {
            tournament,
            expires,
            timed_at: now,
            present,
            free_since,
            news: None,
            next_news: now,
        }
    }

    pub fn tournament(&self) -> &Tournament {
        &self.tournament
    }

    pub fn expires(&self) -> UnixMillis {
        self.expires
    }

    pub fn note_renewal(&mut self, expires: &Saved<UnixMillis>) {
        self.expires = self.expires.max(**expires);
    }

    /// The schedule, with the time that has passed since it was stored.
    pub fn schedule(&self, now: Millis) -> Schedule {
        self.tournament.schedule().after(now.saturating_sub(self.timed_at))
    }

    pub fn has_time_to_save(&self, now: Millis) -> bool {
        now >= self.timed_at + SAVE_TIME_EVERY && self.schedule(now) != self.tournament.schedule()
    }

    pub fn is_running(&self) -> bool {
        self.tournament.schedule().stage == Stage::Running
    }

    pub fn apply(&mut self, update: Saved<Update>, now: Millis) {
        match &*update {
            Update::Schedule(schedule) => {
                if *schedule != self.schedule(now) {
                    self.announce(News::Standings);
                }
                self.timed_at = now;
            }
            Update::Entrant(entrant) => {
                self.free_since.remove(&entrant.id);
                self.announce(News::Standings);
            }
        }
        self.tournament.apply(update.into_inner());
    }

    /// Takes note of a change in one of its games.
    pub fn note_game(&mut self, game: &Saved<RoomRecord>) {
        let round = self.tournament.schedule().round;
        let Some(origin) = game.origin.filter(|origin| origin.round == round) else { return };
        let (room, progress) = (game.room.code(), Progress::of(game.room.series()));
        let began_or_ended =
            self.tournament.note_game(GameNote { room, pair: origin.pair, progress });
        self.announce(if began_or_ended { News::Standings } else { News::Wall });
    }

    /// Lets a connection in, and names the oldest with its token if that is now one too many.
    pub fn enter(&mut self, id: ConnectionId, role: Role) -> Option<ConnectionId> {
        let alike = self.present.entry(role).or_default();
        alike.push(id);
        let is_crowded = role != Role::Watcher && alike.len() > CONNECTIONS_PER_TOKEN;
        let oldest = alike.first().copied().filter(|_| is_crowded);
        self.note_presence(role);
        oldest
    }

    pub fn exit(&mut self, id: ConnectionId, role: Role) {
        let alike = self.present.entry(role).or_default();
        alike.retain(|&other| other != id);
        if alike.is_empty() {
            self.present.remove(&role);
        }
        self.note_presence(role);
    }

    /// The wall shows which entrants are away.
    pub fn note_presence(&mut self, role: Role) {
        if matches!(role, Role::Entrant(_)) {
            self.announce(News::Wall);
        }
    }

    pub fn present(&self) -> impl Iterator<Item = (Role, &[ConnectionId])> {
        self.present.iter().map(|(role, ids)| (*role, ids.as_slice()))
    }

    pub fn connections_of(&self, role: Role) -> &[ConnectionId] {
        self.present.get(&role).map_or(&[], Vec::as_slice)
    }

    pub fn is_connected(&self, id: EntrantId, connections: &Connections) -> bool {
        self.connections_of(Role::Entrant(id)).iter().any(|&id| connections.is_alive(id))
    }

    /// The entrants who could be paired now.
    pub fn candidates(&mut self, connections: &Connections, now: Millis) -> Vec<Candidate> {
        let is_free = |entrant: &&Entrant| {
            self.tournament.status(entrant) == EntrantStatus::Waiting
                && self.is_connected(entrant.id, connections)
        };
        let since = |id| (id, self.free_since.get(&id).copied().unwrap_or(now));
        let free = self.tournament.roster().remaining().filter(is_free);
        self.free_since = free.map(|entrant| since(entrant.id)).collect();
        self.free_since.iter().map(|(&id, since)| Candidate { id, waited: now - since }).collect()
    }

    /// What people should be told, if it is time to tell them.
    pub fn take_news(&mut self, now: Millis) -> Option<News> {
        let news = self.news.take_if(|_| now >= self.next_news)?;
        self.next_news = now + NEWS_EVERY;
        Some(news)
    }

    /// Whether it has anything to do as time passes.
    pub fn is_busy(&self) -> bool {
        self.is_running() || self.news.is_some()
    }

    fn announce(&mut self, news: News) {
        self.news = self.news.max(Some(news));
    }
}
