//! A whole tournament: who may enter it, and what is due in it.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::archive::{Archive, ByName, KeptRound, MOST_ROUNDS, Overall};
use super::arena;
use super::game::{GameNote, Progress};
use super::results::{EntrantId, Pair};
use super::roster::{Entrant, Intent, Roster};
use super::round::Round;
use super::schedule::Schedule;
use super::swiss::{self, Heat};
use super::waiting::{Candidate, Waiting};
use crate::connection::Millis;
use crate::identity::Name;
use crate::protocol::{Format, Stage};
use crate::refusal::{Reason, Refusal};
use crate::series::{Clock, Credentials};

/// A round that has had this many games ends as if its time were up.
const MOST_GAMES: usize = 100_000;
/// Those who are removed or absent take no place, but each is kept, so there is a limit to them too.
const MOST_UNRANKED: usize = 10_000;
/// More at once would hold up a relay's other rooms. The rest are due at the next look.
const MOST_GAMES_AT_ONCE: usize = 16;
/// The longest that a resigned game keeps its players out of an arena, as a number of moves' time.
const MOVES_SAT_OUT: Millis = 4;

/// A change to a tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    /// Replaces the schedule. A new round starts with no games.
    Schedule(Schedule),
    /// Keeps a round that has finished.
    Keep(KeptRound),
    /// Adds or replaces an entrant.
    Entrant(Entrant),
    /// Begins a heat of a Swiss.
    Heat(Heat),
    /// Adds a game. An entrant's games must come in order.
    GameBegun(GameNote),
    /// Ends a game that is under way. A result counts once, however often it comes.
    GameEnded(GameNote),
}

/// What a tournament should do now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Due {
    /// Begin these games, which may be none.
    Games(Vec<Pair>),
    /// Begin a heat, whose games are then due.
    Heat(Heat),
    /// Finish.
    Finish,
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
    title: String,
    nicknames: Vec<String>,
    roster: Roster,
    /// Shared, like the caches of it, so that a copy costs no more after many rounds than after one.
    pub(super) archive: Arc<Archive>,
    /// A cache of it, emptied when a round is kept or a name changes.
    pub(super) earlier_by_name: OnceCell<Arc<ByName>>,
    pub(super) round: Round,
    /// A cache, emptied whenever a result or the list of entrants changes.
    ranking: OnceCell<Ranking>,
    /// Another, emptied with it.
    pub(super) overall: OnceCell<Arc<Overall>>,
}

impl Tournament {
    /// A tournament that nobody has entered. With any `nicknames`, each entrant is named by one of
    /// them and a number, whatever name they give.
    ///
    /// # Errors
    /// `invalid_name`: a nickname and a number would not make a name.
    pub fn new(
        schedule: Schedule,
        title: String,
        mut nicknames: Vec<String>,
    ) -> Result<Tournament, Refusal> {
        nicknames.retain(|word| !word.trim().is_empty());
        for word in &nicknames {
            format!("{word}{MOST_UNRANKED}").parse::<Name>()?;
        }
        Ok(Tournament {
            schedule,
            title,
            nicknames,
            roster: Roster::default(),
            archive: Arc::default(),
            earlier_by_name: OnceCell::new(),
            round: Round::new(schedule.format),
            ranking: OnceCell::new(),
            overall: OnceCell::new(),
        })
    }

    /// What its host calls it, which may be nothing.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What its host controls.
    pub fn schedule(&self) -> Schedule {
        self.schedule
    }

    /// The words that its entrants' names are made from, if they do not choose their own.
    pub fn nicknames(&self) -> &[String] {
        &self.nicknames
    }

    /// Who has entered.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Applies an update.
    pub fn apply(&mut self, update: Update) {
        let changes_ranking = match update {
            Update::Schedule(schedule) => {
                let is_new_round = schedule.round != self.schedule.round;
                if is_new_round {
                    self.round = Round::new(schedule.format);
                }
                let is_new_stage = schedule.stage != self.schedule.stage;
                self.schedule = schedule;
                is_new_round || is_new_stage
            }
            Update::Keep(round) => {
                Arc::make_mut(&mut self.archive).add(&round.standings);
                self.earlier_by_name.take();
                true
            }
            Update::Entrant(entrant) => {
                let is_renamed = self
                    .roster
                    .get(entrant.id)
                    .is_some_and(|it| it.public_name() != entrant.public_name());
                if is_renamed {
                    self.earlier_by_name.take();
                }
                self.roster.put(entrant) || is_renamed
            }
            Update::Heat(heat) => {
                self.round.begin_heat(heat);
                true
            }
            Update::GameBegun(note) => {
                self.round.begin_game(note);
                note.progress != Progress::UnderWay
            }
            Update::GameEnded(note) => self.round.end_game(note),
        };
        if changes_ranking {
            self.ranking.take();
            self.overall.take();
        }
    }

    /// Checks that a newcomer may take one of `places`, and returns the entrant to add.
    ///
    /// # Errors
    /// Why they cannot enter.
    pub fn admit(&self, player: Credentials, places: usize) -> Result<Entrant, Refusal> {
        let id = self.roster.next_id();
        if self.schedule.stage == Stage::Finished {
            return Err(Reason::TournamentOver.into());
        } else if !self.schedule.entry_open {
            return Err(Reason::EntryClosed.into());
        } else if self.ranked().len() >= places
            || id as usize > places.saturating_add(MOST_UNRANKED)
        {
            return Err(Reason::TournamentFull.into());
        }
        let player = match self.nicknames.iter().cycle().nth(id as usize - 1) {
            Some(word) => player.renamed(&format!("{word}{id}"))?,
            None => player,
        };
        Ok(Entrant { id, player, intent: Intent::Ready })
    }

    /// Returns an entrant who was absent as they are to be, now that they have come. Once the round
    /// has finished, they wait for the next.
    ///
    /// # Errors
    /// All of the `places` are taken.
    pub fn welcome_back(&self, id: EntrantId, places: usize) -> Result<Option<Entrant>, Reason> {
        if self.schedule.stage == Stage::Finished {
            Ok(None)
        } else {
            self.take_back(id, Intent::Absent, places)
        }
    }

    /// Returns the entrants whose intent changes as a new round begins or starts: whoever `is_there`
    /// is ready, and the others are absent.
    pub fn call_the_roll(
        &self,
        is_there: impl Fn(EntrantId) -> bool,
        places: usize,
    ) -> Vec<Entrant> {
        let mut places_left = places;
        let called = |entrant: &Entrant| {
            let has_place = places_left > 0 && is_there(entrant.id);
            places_left -= usize::from(has_place);
            let intent = if has_place { Intent::Ready } else { Intent::Absent };
            (intent != entrant.intent).then(|| entrant.wanting(intent))
        };
        self.roster.members().filter_map(called).collect()
    }

    /// Checks that one more round can be kept.
    ///
    /// # Errors
    /// It has as many as it may.
    pub fn check_another_round(&self) -> Result<(), Reason> {
        if self.archive.rounds + 1 < MOST_ROUNDS { Ok(()) } else { Err(Reason::TooManyRounds) }
    }

    /// Returns an entrant who was removed as they are to be again, with the points that they had.
    ///
    /// # Errors
    /// All of the `places` have been taken since.
    pub fn readmit(&self, id: EntrantId, places: usize) -> Result<Option<Entrant>, Reason> {
        self.take_back(id, Intent::Removed, places)
    }

    /// Returns an entrant who has not been removed.
    ///
    /// # Errors
    /// They have been.
    pub fn remaining_entrant(&self, id: EntrantId) -> Result<&Entrant, Reason> {
        self.roster
            .get(id)
            .filter(|entrant| entrant.intent != Intent::Removed)
            .ok_or(Reason::Removed)
    }

    /// An entrant's intent after they send `ready`. During a game it only cancels a break, so that
    /// a late repeat does not ask for the next game too.
    pub fn intent_when_ready(&self, id: EntrantId) -> Intent {
        if self.game_under_way(id).is_some() { Intent::Resting } else { Intent::Ready }
    }

    /// Looks at who is present, and returns what is due with `ms_left` on an arena's clock.
    pub fn due(
        &self,
        waiting: &mut Waiting,
        is_present: impl Fn(EntrantId) -> bool,
        ms_left: u32,
        now: Millis,
    ) -> Due {
        waiting.observe(&self.roster, &self.round, is_present, now);
        if !self.schedule.is_in_play() {
            waiting.put_off_heat();
            return Due::Games(Vec::new());
        }
        let has_more = match self.schedule.format {
            Format::Swiss { games_each } => self.round.heats < games_each,
            Format::Arena { .. } => ms_left > 0 && self.round.counted.len() < MOST_GAMES,
        };
        match self.schedule.format {
            _ if !has_more && self.round.is_quiet() => Due::Finish,
            Format::Arena { .. } if has_more => Due::Games(self.pair_arena(waiting, now)),
            Format::Swiss { games_each } if waiting.is_heat_due(&self.round, now) => {
                let free = self.ranked().iter().copied().filter(|&id| waiting.is_free(id));
                let free = Vec::from_iter(free);
                let number = self.round.heats + 1;
                Due::Heat(swiss::plan(&self.round.results, &free, number, number == games_each))
            }
            _ => Due::Games(self.planned_games().take(MOST_GAMES_AT_ONCE).collect()),
        }
    }

    /// An entrant's game under way, or else their last of this round.
    pub fn latest_game(&self, id: EntrantId) -> Option<GameNote> {
        self.round.latest_game(id)
    }

    /// The game that an entrant is playing.
    pub fn game_under_way(&self, id: EntrantId) -> Option<GameNote> {
        self.round.game_under_way(id)
    }

    /// Every game under way, the leaders' first.
    pub fn games_under_way(&self) -> impl Iterator<Item = GameNote> {
        let place = |id| (self.rank(id), id);
        self.ranked().iter().filter_map(move |&id| {
            let game = self.game_under_way(id)?;
            (place(id) < place(game.pair[game.seat_of(id).opponent()])).then_some(game)
        })
    }

    /// The games of a Swiss's latest heat that have yet to begin.
    pub fn planned_games(&self) -> impl Iterator<Item = Pair> {
        self.round.planned.iter().copied()
    }

    /// This round's games that count, in the order in which they ended.
    pub fn counted_games(&self) -> &[GameNote] {
        &self.round.counted
    }

    /// This round's entrants, from first to last.
    pub fn ranked(&self) -> &[EntrantId] {
        &self.ranking().order
    }

    /// An entrant's rank. One who is not in the table is last.
    pub(super) fn rank(&self, id: EntrantId) -> u32 {
        let Ranking { order, ranks } = self.ranking();
        ranks.get(&id).copied().unwrap_or(order.len() as u32 + 1)
    }

    fn take_back(
        &self,
        id: EntrantId,
        from: Intent,
        places: usize,
    ) -> Result<Option<Entrant>, Reason> {
        match self.roster.get(id).filter(|entrant| entrant.intent == from) {
            Some(_) if self.ranked().len() >= places => Err(Reason::TournamentFull),
            entrant => Ok(entrant.map(|entrant| entrant.wanting(Intent::Ready))),
        }
    }

    fn pair_arena(&self, waiting: &mut Waiting, now: Millis) -> Vec<Pair> {
        let longest = match self.schedule.clock {
            clock @ Clock::Move(_) => MOVES_SAT_OUT * Millis::from(clock.first_ms()),
            clock @ Clock::Game(_) => clock.first_ms().into(),
        };
        let has_waited = |Candidate { id, waited }| {
            let waited = match waiting.pace.usual_end(id, &self.round, longest) {
                // Two who are alone have nobody else to wait for, or to gain on.
                _ if self.ranked().len() == 2 => Millis::MAX,
                Some(end) => now.checked_sub(end)?.min(waited),
                None => waited,
            };
            Some(Candidate { id, waited })
        };
        let free = waiting.candidates(now).filter_map(has_waited).collect();
        let pairs = arena::pair(&self.round.results, free, 2 * self.round.under_way);
        let pairs = Vec::from_iter(pairs.take(MOST_GAMES_AT_ONCE));
        pairs.iter().for_each(|&pair| waiting.pace.note_beginning(pair, now));
        pairs
    }

    fn ranking(&self) -> &Ranking {
        self.ranking.get_or_init(|| {
            let ranked = self.round.results.ranking(self.roster.remaining().map(|it| it.id));
            let order = ranked.iter().map(|&(_, id)| id).collect();
            Ranking { order, ranks: ranked.into_iter().map(|(rank, id)| (id, rank)).collect() }
        })
    }
}
