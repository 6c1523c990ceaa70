//! The tournaments in memory: those that are running, or that somebody is connected to.

use std::collections::HashMap;

use tictactoe_core::RoomCode;
use tictactoe_core::internal::connection::Millis;

use super::live_tournament::LiveTournament;
use crate::store::{Saved, Store, StoreError, TournamentRecord};

/// How often tournaments pair their entrants and send their news.
const BEAT: Millis = 100;

#[derive(Default)]
pub struct Tournaments {
    live: HashMap<RoomCode, LiveTournament>,
    next_beat: Millis,
    /// Whether any was busy at the last beat, or has been touched since.
    is_awake: bool,
    running: usize,
}

impl Tournaments {
    pub fn get(&self, code: RoomCode) -> Option<&LiveTournament> {
        self.live.get(&code)
    }

    pub fn get_mut(&mut self, code: RoomCode) -> Option<&mut LiveTournament> {
        self.is_awake = true;
        self.live.get_mut(&code)
    }

    /// Finds a tournament, in memory or else in the database.
    pub fn load(
        &mut self,
        store: &Store,
        code: RoomCode,
        now: Millis,
    ) -> Result<Option<&LiveTournament>, StoreError> {
        if !self.live.contains_key(&code)
            && let Some(record) = store.tournament(code)?
        {
            self.install(record, now);
        }
        Ok(self.get(code))
    }

    pub fn install(&mut self, record: Saved<TournamentRecord>, now: Millis) {
        self.is_awake = true;
        self.live.insert(record.tournament.schedule().code, LiveTournament::new(record, now));
    }

    pub fn iter(&self) -> impl Iterator<Item = (RoomCode, &LiveTournament)> {
        self.live.iter().map(|(code, live)| (*code, live))
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.is_awake.then_some(self.next_beat)
    }

    /// If a beat is due, unloads the idle tournaments and gives those with something to do.
    pub fn beat(&mut self, now: Millis) -> Vec<RoomCode> {
        if self.deadline().is_none_or(|due| now < due) {
            return Vec::new();
        }
        self.live.retain(|_, live| live.is_busy() || !live.audience.is_empty());
        let busy = self.iter().filter(|(_, live)| live.is_busy());
        let mut busy: Vec<RoomCode> = busy.map(|(code, _)| code).collect();
        // The map's order differs from run to run, and a simulation must not.
        busy.sort_by(|one, other| one.as_str().cmp(other.as_str()));
        self.running = self.live.values().filter(|live| live.is_running()).count();
        (self.is_awake, self.next_beat) = (!busy.is_empty(), now + BEAT);
        busy
    }

    /// Brings the next beat forward, if a tournament has news that is due before it.
    pub fn hurry_for(&mut self, code: RoomCode, now: Millis) {
        if let Some(due) = self.get(code).and_then(|live| live.audience.next_due(now)) {
            self.next_beat = self.next_beat.min(due);
        }
    }

    /// As of the last beat.
    pub fn count_running(&self) -> usize {
        self.running
    }
}
