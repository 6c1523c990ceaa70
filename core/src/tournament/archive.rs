//! A tournament's earlier rounds, and the table of all of them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::results::EntrantId;
use super::roster::{Entrant, name_of_removed};
use crate::identity::fold_case;
use crate::protocol::{OverallRow, PlayerLabel, Standing};

/// A round that has been played, as its last table stood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptRound {
    /// From 1.
    pub number: u32,
    /// When it started, in seconds since 1970. That is unknown of one from before rounds were kept.
    pub date: Option<u32>,
    /// Its table, whose names no longer change.
    pub standings: Vec<Standing>,
}

/// The sums of some rounds. They go by the name in any case, since pupils change computers.
#[derive(Clone, Debug, Default)]
pub struct Archive {
    pub rounds: u32,
    by_name: BTreeMap<String, OverallRow>,
}

/// The table of all rounds.
#[derive(Debug)]
pub struct Overall {
    /// From first to last. Those with equal points share a rank.
    pub rows: Vec<OverallRow>,
    places: BTreeMap<String, usize>,
}

impl KeptRound {
    /// One of its players, as they were called then. Whoever is not in its table was removed.
    pub fn introduce(&self, id: EntrantId) -> PlayerLabel {
        match self.standings.iter().find(|row| row.id == id) {
            Some(row) => {
                PlayerLabel { id, name: row.name.clone(), namesake: row.namesake, bot: row.bot }
            }
            None => PlayerLabel { id, name: name_of_removed(id), namesake: None, bot: false },
        }
    }

    /// The numbers under which an entrant's name played in it.
    pub fn places_of(&self, entrant: &Entrant) -> Vec<EntrantId> {
        let name = fold_case(entrant.player.name.as_str());
        self.standings.iter().filter(|row| fold_case(&row.name) == name).map(|row| row.id).collect()
    }
}

impl Archive {
    pub fn add(&mut self, standings: &[Standing]) {
        self.rounds += 1;
        let mut counted = BTreeSet::new();
        for Standing { name, points, .. } in standings {
            let folded = fold_case(name);
            let sums = self.by_name.entry(folded.clone()).or_default();
            // The latest spelling is shown.
            sums.name.clone_from(name);
            sums.points = sums.points.saturating_add(*points);
            sums.rounds += u32::from(counted.insert(folded));
        }
    }

    pub fn into_table(self) -> Overall {
        let mut named = Vec::from_iter(self.by_name);
        named.sort_by_key(|(_, row)| Reverse(row.points));
        let (names, mut rows): (Vec<String>, Vec<OverallRow>) = named.into_iter().unzip();
        let mut rank = 1;
        for level in rows.chunk_by_mut(|one, other| one.points == other.points) {
            level.iter_mut().for_each(|row| row.rank = rank);
            rank += level.len() as u32;
        }
        Overall { rows, places: names.into_iter().zip(0..).collect() }
    }
}

impl Overall {
    pub fn row_of(&self, name: &str) -> Option<&OverallRow> {
        self.rows.get(*self.places.get(&fold_case(name))?)
    }
}
