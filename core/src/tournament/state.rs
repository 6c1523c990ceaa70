//! A whole tournament, and what each entrant is doing in it.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::game::{GameNote, Progress};
use super::pairing::{Candidate, REMATCH_AFTER, pair};
use super::results::{EntrantId, Pair, Results};
use super::roster::{Entrant, Intent, Roster};
use super::schedule::Schedule;
use crate::Reason;
use crate::protocol::{self, EntrantStatus, Pause, Stage, Standing};
use crate::series::Credentials;
use crate::{Outcome, RoomCode};

/// A round that has had this many games ends as if its time were up.
const MOST_GAMES: usize = 100_000;

/// A change to a tournament, other than in one of its games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    /// Replaces the schedule. A new round starts with no games.
    Schedule(Schedule),
    /// Adds or replaces an entrant.
    Entrant(Entrant),
}

#[derive(Clone, Debug, Default)]
struct Round {
    results: Results,
    latest: BTreeMap<EntrantId, GameNote>,
    counted: Vec<RoomCode>,
}

#[derive(Clone, Debug)]
struct Ranking {
    order: Vec<EntrantId>,
    ranks: BTreeMap<EntrantId, u32>,
}

/// A tournament. Who is connected, and what the time is, are not part of it.
#[derive(Clone, Debug)]
pub struct Tournament {
    schedule: Schedule,
    roster: Roster,
    round: Round,
    /// A cache, emptied whenever a result or the list of entrants changes.
    ranking: OnceCell<Ranking>,
}

impl Tournament {
    /// A tournament that nobody has entered.
    pub fn new(schedule: Schedule) -> Tournament {
        let (roster, round) = (Roster::default(), Round::default());
        Tournament { schedule, roster, round, ranking: OnceCell::new() }
    }

    /// What its host controls.
    pub fn schedule(&self) -> Schedule {
        self.schedule
    }

    /// Who has entered.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Applies an update.
    pub fn apply(&mut self, update: Update) {
        match update {
            Update::Schedule(schedule) => {
                if schedule.round != self.schedule.round {
                    (self.round, self.ranking) = Default::default();
                }
                self.schedule = schedule;
            }
            Update::Entrant(entrant) => {
                let is_removed = entrant.intent == Intent::Removed;
                if self.roster.put(entrant) || is_removed {
                    self.ranking.take();
                }
            }
        }
    }

    /// Records a game, and returns whether it has just begun or ended. An entrant's games must come
    /// in order. A result counts once, however often it is recorded.
    pub fn note_game(&mut self, note: GameNote) -> bool {
        match self.latest_game(note.pair.x).filter(|known| known.room == note.room) {
            None => self.round.results.begin(note.pair),
            Some(known) if known.progress != Progress::UnderWay || known == note => return false,
            Some(_) => {}
        }
        if let Progress::Decided { outcome, .. } = note.progress {
            self.round.results.count(note.pair, outcome);
            self.round.counted.push(note.room);
            self.ranking.take();
        }
        self.round.latest.extend([(note.pair.x, note), (note.pair.o, note)]);
        true
    }

    /// Checks that a newcomer may enter, and returns the entrant to add with [`Update::Entrant`].
    /// At most `most` may ever enter.
    ///
    /// # Errors
    /// Why they cannot enter.
    pub fn admit(&self, player: Credentials, most: usize) -> Result<Entrant, Reason> {
        let id = self.roster.next_id();
        if self.schedule.stage == Stage::Finished {
            Err(Reason::TournamentOver)
        } else if !self.schedule.entry_open {
            Err(Reason::EntryClosed)
        } else if id as usize > most {
            Err(Reason::TournamentFull)
        } else {
            Ok(Entrant { id, player, intent: Intent::Ready })
        }
    }

    /// An entrant's intent after they send `ready`. During a game it only cancels a break, so that
    /// a late repeat does not ask for the next game too.
    pub fn intent_when_ready(&self, id: EntrantId) -> Intent {
        if self.game_under_way(id).is_some() { Intent::Resting } else { Intent::Ready }
    }

    /// Whether games may start, with `ms_left` on the tournament's clock.
    pub fn is_pairing(&self, ms_left: u32) -> bool {
        self.schedule.stage == Stage::Running
            && ms_left > 0
            && self.round.counted.len() < MOST_GAMES
    }

    /// Chooses the games to start now. If there are only two entrants, they need not wait for a
    /// rematch.
    pub fn pair(&self, mut free: Vec<Candidate>) -> impl Iterator<Item = Pair> {
        if self.ranked().len() == 2 {
            free.iter_mut().for_each(|candidate| candidate.waited += REMATCH_AFTER);
        }
        pair(&self.round.results, free)
    }

    /// An entrant's game under way, or else their last of this round.
    pub fn latest_game(&self, id: EntrantId) -> Option<GameNote> {
        self.round.latest.get(&id).copied()
    }

    /// The game that an entrant is playing.
    pub fn game_under_way(&self, id: EntrantId) -> Option<GameNote> {
        self.latest_game(id).filter(|game| game.progress == Progress::UnderWay)
    }

    /// Every game under way, the leaders' first.
    pub fn games_under_way(&self) -> impl Iterator<Item = GameNote> {
        let place = |id| (self.ranking().ranks.get(&id), id);
        self.ranked().iter().filter_map(move |&id| {
            let game = self.game_under_way(id)?;
            (place(id) < place(game.pair[game.seat_of(id).opponent()])).then_some(game)
        })
    }

    /// The rooms of this round's games that have a result.
    pub fn counted_games(&self) -> &[RoomCode] {
        &self.round.counted
    }

    /// The entrants who have not been removed, from first to last.
    pub fn ranked(&self) -> &[EntrantId] {
        &self.ranking().order
    }

    /// What an entrant is doing.
    pub fn status(&self, entrant: &Entrant) -> EntrantStatus {
        match entrant.intent {
            Intent::Removed => EntrantStatus::Removed,
            _ if self.game_under_way(entrant.id).is_some() => EntrantStatus::Playing,
            Intent::Ready => EntrantStatus::Waiting,
            Intent::Resting | Intent::Break => EntrantStatus::Resting,
        }
    }

    /// An entrant's row of the standings, as if they were connected. One who was removed is last.
    pub fn standing(&self, id: EntrantId) -> Option<Standing> {
        let (entrant, score) = (self.roster.get(id)?, self.round.results.score(id));
        let (known_as, ranking) = (self.roster.introduce(id)?, self.ranking());
        Some(Standing {
            id,
            status: Some(self.status(entrant)),
            pause: self.pause(entrant),
            rank: ranking.ranks.get(&id).copied().unwrap_or(ranking.order.len() as u32 + 1),
            name: known_as.name,
            namesake: known_as.namesake,
            bot: known_as.bot,
            points: score.points(),
            wins: score.wins,
            ties: score.ties,
            losses: score.losses,
            away: false,
            room: self.game_under_way(id).map(|game| game.room),
        })
    }

    /// The `tournament` message with `ms_left` on the clock, before any rows or boards are added.
    pub fn summary(&self, ms_left: u32) -> protocol::Tournament {
        let Schedule { code, stage, variant, move_seconds, seconds, round, entry_open, .. } =
            self.schedule;
        protocol::Tournament {
            room: code,
            phase: stage,
            variant,
            move_seconds,
            ms_left,
            seconds,
            round,
            entry_open,
            host: false,
            entrants: self.ranked().len() as u32,
            you: None,
            opponent: None,
            standings: Vec::new(),
            boards: Vec::new(),
            invite: None,
        }
    }

    /// Why an entrant is not to be paired until they say so.
    pub fn pause(&self, entrant: &Entrant) -> Option<Pause> {
        let lost_on_time = |game: GameNote| {
            let outcome = Outcome::Win(game.seat_of(entrant.id).opponent());
            game.progress == Progress::Decided { outcome, on_time: true }
        };
        match entrant.intent {
            Intent::Break => Some(Pause::Break),
            Intent::Resting => {
                self.latest_game(entrant.id).is_some_and(lost_on_time).then_some(Pause::Time)
            }
            Intent::Ready | Intent::Removed => None,
        }
    }

    fn ranking(&self) -> &Ranking {
        self.ranking.get_or_init(|| {
            let ranked = self.round.results.ranking(self.roster.remaining().map(|it| it.id));
            let order = ranked.iter().map(|&(_, id)| id).collect();
            Ranking { order, ranks: ranked.into_iter().map(|(rank, id)| (id, rank)).collect() }
        })
    }
}
