//! A tournament in the form of its messages.

use super::archive::{KeptRound, Overall};
use super::game::{GameNote, Progress};
use super::results::{EntrantId, Pair};
use super::roster::{Entrant, Intent};
use super::state::Tournament;
use crate::mark::PerMark;
use crate::protocol::{
    self, After, EntrantStatus, GameRecord, OverallRow, Pause, PlayerLabel, Stage, Standing,
    WallBoard, outcome_name, row_and_col,
};
use crate::rules::{AnyGame, Rules};
use crate::series::Ending;

impl Tournament {
    /// The `tournament` message with `ms_left` on the clock, before any rows or boards are added.
    pub fn summary(&self, ms_left: u32) -> protocol::Tournament {
        let schedule = self.schedule();
        let (seconds, games_each) = schedule.format.parts();
        protocol::Tournament {
            room: schedule.code,
            phase: schedule.stage,
            variant: schedule.variant,
            title: self.title().to_owned(),
            move_seconds: schedule.clock.seconds(),
            game_clock: schedule.clock.for_game(),
            format_name: <&str>::from(schedule.format).to_owned(),
            games_each,
            games_begun: schedule.format.is_swiss().then_some(self.round.heats),
            games_under_way: self.round.under_way as u32,
            paused: schedule.is_paused,
            held_by: None,
            generated_names: !self.nicknames().is_empty(),
            ms_left,
            seconds,
            round: schedule.round,
            earlier_rounds: self.archive.rounds,
            date: schedule.date,
            name_changes: schedule.name_changes,
            entry_open: schedule.entry_open,
            host: false,
            entrants: self.ranked().len() as u32,
            you: None,
            opponent: None,
            standings: Vec::new(),
            overall: Vec::new(),
            overall_rows: self.overall().len() as u32,
            removed: Vec::new(),
            boards: Vec::new(),
            invite: None,
        }
    }

    /// An entrant's row of the standings, as if they were connected.
    pub fn standing(&self, id: EntrantId) -> Option<Standing> {
        let entrant = self.roster().get(id)?;
        let totals = self.round.results.of(id);
        let known_as = self.roster().identify(entrant);
        Some(Standing {
            id,
            status: Some(self.status(entrant)),
            pause: self.pause(entrant),
            after: self.after(id),
            rank: self.rank(id),
            name: known_as.name,
            namesake: known_as.namesake,
            bot: known_as.bot,
            points: totals.points(),
            wins: totals.wins,
            ties: totals.ties,
            losses: totals.losses,
            opponents_points: self.schedule().format.is_swiss().then_some(totals.opponents_points),
            byes: totals.byes,
            missed: self.round.heats.saturating_sub(totals.heats),
            away: false,
            room: self.game_under_way(id).map(|game| game.room),
        })
    }

    /// A game under way, as the wall shows it. `game` is `None` if its moves cannot be read.
    pub fn wall_board(&self, note: GameNote, game: Option<&AnyGame>) -> Option<WallBoard> {
        Some(WallBoard {
            room: note.room,
            players: players(note.pair, |id| self.roster().introduce(id))?,
            moves: moves(game),
        })
    }

    /// The round that has finished, as it is to be kept.
    pub fn finished_round(&self) -> KeptRound {
        let schedule = self.schedule();
        KeptRound { number: schedule.round, date: schedule.date, standings: self.results_table() }
    }

    /// The table of all rounds, which is empty during the first.
    pub fn overall(&self) -> &[OverallRow] {
        &self.all_rounds().rows
    }

    /// The row of that table which has an entrant's name.
    pub fn overall_of(&self, id: EntrantId) -> Option<&OverallRow> {
        self.all_rounds().row_of(self.roster().get(id)?.player.name.as_str())
    }

    fn all_rounds(&self) -> &Overall {
        self.overall.get_or_init(|| {
            let earlier =
                self.earlier_by_name.get_or_init(|| self.archive.by_name(self.roster()).into());
            let mut all = (**earlier).clone();
            if self.archive.rounds > 0 && self.schedule().stage != Stage::Lobby {
                all.add_round(self.archive.rounds, &self.results_table());
            }
            all.into_table().into()
        })
    }

    /// An entrant's row without what they are doing now.
    pub fn results_of(&self, id: EntrantId) -> Option<Standing> {
        Some(Standing { status: None, pause: None, after: None, room: None, ..self.standing(id)? })
    }

    fn results_table(&self) -> Vec<Standing> {
        self.ranked().iter().filter_map(|&id| self.results_of(id)).collect()
    }

    /// Why an entrant is not to be paired until they say so.
    pub fn pause(&self, entrant: &Entrant) -> Option<Pause> {
        let lost_on_time = |game: GameNote| game.was_lost(entrant.id, Ending::Time);
        match entrant.intent {
            Intent::Break => Some(Pause::Break),
            Intent::Resting => {
                self.latest_game(entrant.id).is_some_and(lost_on_time).then_some(Pause::Time)
            }
            Intent::Ready | Intent::Absent | Intent::Removed => None,
        }
    }

    fn status(&self, entrant: &Entrant) -> EntrantStatus {
        match entrant.intent {
            Intent::Removed => EntrantStatus::Removed,
            Intent::Absent => EntrantStatus::Absent,
            _ if self.game_under_way(entrant.id).is_some() => EntrantStatus::Playing,
            Intent::Ready => EntrantStatus::Waiting,
            Intent::Resting | Intent::Break => EntrantStatus::Resting,
        }
    }

    fn after(&self, id: EntrantId) -> Option<After> {
        let is_arena = !self.schedule().format.is_swiss();
        if self.round.bye == Some(id) {
            Some(After::Bye)
        } else if self.round.heats > 0 && !self.round.is_in_heat(id) {
            Some(After::Missing)
        } else if self.latest_game(id)?.progress == Progress::Stopped {
            Some(After::Stopping)
        } else {
            (is_arena && self.round.ended_in_resignation(id)).then_some(After::Resignation)
        }
    }
}

impl GameNote {
    /// Its record, if it counts. `game` is `None` if its moves cannot be read.
    pub fn record(
        &self,
        game: Option<&AnyGame>,
        introduce: impl Fn(EntrantId) -> Option<PlayerLabel>,
    ) -> Option<GameRecord> {
        Some(GameRecord {
            room: Some(self.room),
            players: players(self.pair, introduce)?,
            moves: moves(game),
            result: outcome_name(self.progress.outcome()?),
            ending: self.progress.ending(),
            stopped: self.progress == Progress::Stopped,
            damaged: game.is_none(),
        })
    }
}

fn players(
    pair: Pair,
    introduce: impl Fn(EntrantId) -> Option<PlayerLabel>,
) -> Option<PerMark<PlayerLabel>> {
    Some(PerMark { x: introduce(pair.x)?, o: introduce(pair.o)? })
}

fn moves(game: Option<&AnyGame>) -> Vec<(u8, u8)> {
    game.map(|game| game.moves().map(row_and_col).collect()).unwrap_or_default()
}
