//! Takes up the games that a folder already has, and sets aside those that no longer hold.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use tictactoe_core::rules::Rules;
use tictactoe_core::{Mark, PerMark};

use super::entrant::LeagueEntrant;
use super::folder::{Folder, REPLACED};
use super::played_game::PlayedGame;
use super::roster::Roster;
use super::schedule::{Schedule, Slot};
use super::tally::Tally;

/// What has happened since the folder's games were played.
#[derive(Default)]
struct Changes {
    /// Everybody who played in them.
    known: BTreeSet<String>,
    /// The entrants that are no longer what they were, each with its number of games.
    changed: BTreeMap<String, u64>,
    /// The games of those who have left, or who no longer meet.
    unscheduled: u64,
    has_unversioned: bool,
}

/// The tally of the games that still hold, and what to tell the user about the rest.
pub fn recall(folder: &Folder, schedule: &Schedule) -> Result<(Tally, Vec<String>)> {
    let roster = schedule.roster;
    let mut tally = Tally::new(roster.members.len());
    let mut changes = Changes::default();
    if folder.listed_entrants.is_none() {
        // Before any other file, since a folder without it is taken for somebody else's.
        folder.write_terms()?;
    }
    folder.sift_games(|game| {
        if game.round == 0 {
            complete(game, folder.listed_entrants.as_deref(), roster);
            changes.has_unversioned = true;
        }
        let Some(slot) = changes.slot_if_it_holds(game, schedule) else { return Ok(false) };
        check(game, slot, schedule, &tally)?;
        tally.add(slot, game);
        Ok(true)
    })?;
    folder.write_terms()?;
    let mut sentences = changes.sentences(roster);
    if !folder.has_known_terms && tally.games() > 0 {
        sentences.push(
            "league.json was empty, so the earlier games' times and rule are taken to be these."
                .into(),
        );
    }
    Ok((tally, sentences))
}

/// Gives a game from the first folders its round and its versions. They listed only the commands, so
/// a bot whose command is the same is taken to be unchanged.
fn complete(game: &mut PlayedGame, listed: Option<&[String]>, roster: &Roster) {
    let entrants = listed.map_or(roster.members.len(), <[String]>::len) as u64;
    let pairs = (entrants * entrants.saturating_sub(1) / 2).max(1);
    game.round = u32::try_from(game.game.saturating_sub(1) / 2 / pairs + 1).unwrap_or(u32::MAX);
    let version = |mark| {
        let member = &roster.members[roster.find(game.name(mark))?];
        let is_the_same = |then: LeagueEntrant| {
            then.name == member.entrant.name
                && then.digest().text() == member.entrant.digest().text()
                && then.is_for_codingame() == member.entrant.is_for_codingame()
        };
        let is_listed =
            |listed: &[String]| listed.iter().filter_map(|it| it.parse().ok()).any(is_the_same);
        listed.is_none_or(is_listed).then(|| member.version.clone())
    };
    game.versions = PerMark::from_fn(|mark| version(mark).unwrap_or_default());
}

fn check(game: &PlayedGame, slot: Slot, schedule: &Schedule, tally: &Tally) -> Result<()> {
    let number = game.game;
    ensure!(slot.round <= schedule.rounds, "--games is too few to include game {number}");
    ensure!(!tally.has(slot) && !tally.has_number(number), "game {number} is there twice");
    let opening = schedule.opening(slot);
    let has_same_start = game.replay(opening.variant())?.rewound(opening.turn()) == opening;
    ensure!(has_same_start, "game {number} is of a league with another --variant or --seed");
    Ok(())
}

impl Changes {
    fn slot_if_it_holds(&mut self, game: &PlayedGame, schedule: &Schedule) -> Option<Slot> {
        self.known.extend(Mark::BOTH.map(|mark| game.name(mark).to_owned()));
        let Some(slot) = schedule.slot_of(game) else {
            self.unscheduled += 1;
            return None;
        };
        let mut holds = true;
        for mark in Mark::BOTH {
            if schedule.roster.members[slot.seats[mark]].version != game.versions[mark] {
                *self.changed.entry(game.name(mark).to_owned()).or_default() += 1;
                holds = false;
            }
        }
        holds.then_some(slot)
    }

    fn sentences(&self, roster: &Roster) -> Vec<String> {
        let changed =
            |(name, games)| format!("{name} has changed, so its {games} games are played again.");
        let mut sentences = Vec::from_iter(self.changed.iter().map(changed));
        let names = (0..roster.members.len()).map(|member| roster.name(member));
        let new = Vec::from_iter(names.filter(|&name| !self.known.contains(name)));
        if !self.known.is_empty() && !new.is_empty() {
            sentences.push(format!("New, with no game so far: {}.", new.join(", ")));
        }
        if self.unscheduled > 0 {
            let games = self.unscheduled;
            sentences.push(format!(
                "{games} earlier games are no longer of this league, and were moved to {REPLACED}."
            ));
        }
        if self.has_unversioned {
            sentences.push(
                "This folder does not say what its bots' files were. They are taken to be unchanged, \
                 and are remembered from now on."
                    .into(),
            );
        }
        sentences
    }
}
