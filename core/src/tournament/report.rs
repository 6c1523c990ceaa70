//! A tournament in the form of its messages.

use super::game::{GameNote, Progress};
use super::results::{EntrantId, Pair};
use super::roster::{Entrant, Intent};
use super::state::Tournament;
use crate::mark::PerMark;
use crate::protocol::{
    self, After, EntrantStatus, GameRecord, Pause, Standing, WallBoard, outcome_name, row_and_col,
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
            move_seconds: schedule.move_seconds,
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
            entry_open: schedule.entry_open,
            host: false,
            entrants: self.ranked().len() as u32,
            you: None,
            opponent: None,
            standings: Vec::new(),
            removed: Vec::new(),
            boards: Vec::new(),
            invite: None,
        }
    }

    /// An entrant's row of the standings, as if they were connected.
    pub fn standing(&self, id: EntrantId) -> Option<Standing> {
        let entrant = self.roster().get(id)?;
        let totals = self.round.results.of(id);
        let known_as = self.roster().introduce(id)?;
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
        Some(WallBoard { room: note.room, players: self.players(note.pair)?, moves: moves(game) })
    }

    /// The record of a game, if it counts. `game` is `None` if its moves cannot be read.
    pub fn game_record(&self, note: GameNote, game: Option<&AnyGame>) -> Option<GameRecord> {
        Some(GameRecord {
            players: self.players(note.pair)?,
            moves: moves(game),
            result: outcome_name(note.progress.outcome()?),
            ending: note.progress.ending(),
            stopped: note.progress == Progress::Stopped,
            damaged: game.is_none(),
        })
    }

    /// Why an entrant is not to be paired until they say so.
    pub fn pause(&self, entrant: &Entrant) -> Option<Pause> {
        let lost_on_time = |game: GameNote| game.was_lost(entrant.id, Ending::Time);
        match entrant.intent {
            Intent::Break => Some(Pause::Break),
            Intent::Resting => {
                self.latest_game(entrant.id).is_some_and(lost_on_time).then_some(Pause::Time)
            }
            Intent::Ready | Intent::Removed => None,
        }
    }

    fn status(&self, entrant: &Entrant) -> EntrantStatus {
        match entrant.intent {
            Intent::Removed => EntrantStatus::Removed,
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

    fn players(&self, pair: Pair) -> Option<PerMark<protocol::PlayerLabel>> {
        Some(PerMark { x: self.roster().introduce(pair.x)?, o: self.roster().introduce(pair.o)? })
    }
}

fn moves(game: Option<&AnyGame>) -> Vec<(u8, u8)> {
    game.map(|game| game.moves().map(row_and_col).collect()).unwrap_or_default()
}
