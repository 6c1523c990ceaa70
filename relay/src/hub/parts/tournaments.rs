//! The tournaments in memory: those that are running, or that somebody is connected to.

use std::cmp::Reverse;
use std::collections::HashMap;

use tictactoe_core::connection::Millis;
use tictactoe_core::{Reason, RoomCode};

use super::live_tournament::LiveTournament;
use crate::store::{RoomRecord, Saved, Store, StoreError, TournamentRecord};

/// How often tournaments pair their entrants and send their updates.
const TICK: Millis = 100;
/// An idle tournament stays in memory if its entrants and games add up to this: it is slow to load.
const LEAST_SIZE_KEPT: usize = 500;
const MOST_KEPT: usize = 16;

#[derive(Default)]
pub struct Tournaments {
    live: HashMap<RoomCode, LiveTournament>,
    /// The largest of the idle ones, so that visiting one again and again does not hold up moves.
    idle: Vec<LiveTournament>,
    next_tick: Millis,
    /// Whether any was busy at the last tick, or has been touched since.
    needs_tick: bool,
    /// How many were running at the last tick.
    pub running: usize,
}

impl Tournaments {
    /// Loads the tournaments that were running.
    pub fn recover(store: &Store, now: Millis) -> Tournaments {
        let mut tournaments = Tournaments::default();
        // A failure to read has been logged, and shows in `/healthz`.
        for code in store.running_tournaments().unwrap_or_default() {
            let _ = tournaments.load(store, code, now);
        }
        tournaments
    }

    pub fn get(&self, code: RoomCode) -> Option<&LiveTournament> {
        self.live.get(&code)
    }

    pub fn require(&self, code: RoomCode) -> Result<&LiveTournament, Reason> {
        self.get(code).ok_or(Reason::RoomUnknown)
    }

    pub fn get_mut(&mut self, code: RoomCode) -> Option<&mut LiveTournament> {
        self.needs_tick = true;
        self.live.get_mut(&code)
    }

    /// Finds a tournament, in memory or else in the database.
    pub fn load(
        &mut self,
        store: &Store,
        code: RoomCode,
        now: Millis,
    ) -> Result<Option<&LiveTournament>, StoreError> {
        if let Some(live) = self.take_idle(code) {
            self.needs_tick = true;
            self.live.insert(code, live);
        } else if !self.live.contains_key(&code)
            && let Some(record) = store.tournament(code)?
        {
            self.install(record, now);
        }
        Ok(self.get(code))
    }

    pub fn install(&mut self, record: Saved<TournamentRecord>, now: Millis) {
        self.needs_tick = true;
        self.live.insert(record.tournament.schedule().code, LiveTournament::new(record, now));
    }

    /// Takes note of a change in a room, if it is a tournament's game.
    pub fn note_game(&mut self, game: &Saved<RoomRecord>) {
        let Some(code) = game.origin.map(|origin| origin.tournament) else { return };
        self.needs_tick = true;
        let idle = self.idle.iter_mut().find(|idle| idle.tournament().schedule().code == code);
        if let Some(live) = self.live.get_mut(&code).or(idle) {
            live.note_game(game);
        }
    }

    pub fn remove(&mut self, code: RoomCode) -> Option<LiveTournament> {
        self.live.remove(&code).or_else(|| self.take_idle(code))
    }

    /// Stops keeping an idle tournament, and returns it.
    pub fn take_idle(&mut self, code: RoomCode) -> Option<LiveTournament> {
        self.idle.extract_if(.., |idle| idle.tournament().schedule().code == code).next()
    }

    pub fn iter(&self) -> impl Iterator<Item = (RoomCode, &LiveTournament)> {
        self.live.iter().map(|(code, live)| (*code, live))
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.needs_tick.then_some(self.next_tick)
    }

    /// If a tick is due, unloads the idle tournaments and returns those with something to do.
    pub fn tick(&mut self, now: Millis) -> Vec<RoomCode> {
        if self.deadline().is_none_or(|due| now < due) {
            return Vec::new();
        }
        self.unload_idle();
        let busy = self.iter().filter(|(_, live)| live.is_busy());
        let mut busy: Vec<RoomCode> = busy.map(|(code, _)| code).collect();
        // The map's order differs from run to run, and a simulation must not.
        busy.sort_by(|one, other| one.as_str().cmp(other.as_str()));
        self.running = self.live.values().filter(|live| live.is_running()).count();
        self.needs_tick = !busy.is_empty();
        self.next_tick = now + TICK;
        busy
    }

    /// Brings the next tick forward, if a tournament has an update that is due before it.
    pub fn bring_tick_forward(&mut self, code: RoomCode, now: Millis) {
        if let Some(due) = self.get(code).and_then(|live| live.audience.next_due(now)) {
            self.next_tick = self.next_tick.min(due);
        }
    }

    fn unload_idle(&mut self) {
        let size = |live: &LiveTournament| {
            let tournament = live.tournament();
            tournament.ranked().len()
                + tournament.counted_games().len()
                + tournament.overall().len()
        };
        let idle = self.live.extract_if(|_, live| !live.is_busy() && live.audience.is_empty());
        self.idle.extend(idle.map(|(_, live)| live).filter(|live| size(live) >= LEAST_SIZE_KEPT));
        self.idle.sort_by_key(|live| Reverse(size(live)));
        self.idle.truncate(MOST_KEPT);
    }
}
