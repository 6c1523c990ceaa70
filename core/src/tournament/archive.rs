//! A tournament's earlier rounds, and the table of all of them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::results::EntrantId;
use super::roster::{Entrant, Intent, Roster};
use crate::identity::fold_case;
use crate::protocol::{OverallRow, PlayerLabel, Standing};

/// The most rounds that a tournament keeps, counting its latest. Each has a bit of [`Sums::rounds`].
pub const MOST_ROUNDS: u32 = 100;

/// A round that has been played, as its last table stood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptRound {
    /// From 1.
    pub number: u32,
    /// When it started, in seconds since 1970. That is unknown of one from before rounds were kept.
    pub date: Option<u32>,
    /// Its table.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    points: u32,
    /// A bit for each round that they came to.
    rounds: u128,
}

/// What each entrant has scored in the earlier rounds.
#[derive(Clone, Debug, Default)]
pub struct Archive {
    pub rounds: u32,
    by_entrant: BTreeMap<EntrantId, Sums>,
}

/// The same by name in any case, since pupils change computers. Each has its latest spelling.
#[derive(Clone, Debug, Default)]
pub struct ByName(BTreeMap<String, (String, Sums)>);

/// The table of all rounds.
#[derive(Debug)]
pub struct Overall {
    /// From first to last. Those with equal points share a rank.
    pub rows: Vec<OverallRow>,
    places: BTreeMap<String, usize>,
}

impl KeptRound {
    /// The round with the names that its entrants have now.
    #[must_use]
    pub fn renamed(mut self, roster: &Roster) -> KeptRound {
        for row in &mut self.standings {
            if let Some(name) =
                roster.get(row.id).map(Entrant::public_name).filter(|it| *it != row.name)
            {
                row.name = name;
                row.namesake = None;
            }
        }
        self
    }

    /// One of its players, unless they were removed before it ended.
    pub fn introduce(&self, id: EntrantId) -> Option<PlayerLabel> {
        let row = self.standings.iter().find(|row| row.id == id)?;
        Some(PlayerLabel { id, name: row.name.clone(), namesake: row.namesake, bot: row.bot })
    }

    /// The numbers under which an entrant's name played in it.
    pub fn places_of(&self, entrant: &Entrant) -> Vec<EntrantId> {
        let name = fold_case(entrant.player.name.as_str());
        self.standings.iter().filter(|row| fold_case(&row.name) == name).map(|row| row.id).collect()
    }
}

impl Sums {
    fn of_round(earlier_rounds: u32, points: u32) -> Sums {
        Sums { points, rounds: 1 << earlier_rounds.min(MOST_ROUNDS) }
    }

    fn add(&mut self, more: Sums) {
        self.points = self.points.saturating_add(more.points);
        self.rounds |= more.rounds;
    }
}

impl Archive {
    pub fn add(&mut self, standings: &[Standing]) {
        for row in standings {
            self.by_entrant.entry(row.id).or_default().add(Sums::of_round(self.rounds, row.points));
        }
        self.rounds += 1;
    }

    /// It leaves out whoever is removed.
    pub fn by_name(&self, roster: &Roster) -> ByName {
        let mut by_name = ByName::default();
        for (&id, &sums) in &self.by_entrant {
            if let Some(entrant) = roster.get(id).filter(|it| it.intent != Intent::Removed) {
                by_name.add(entrant.player.name.as_str(), sums);
            }
        }
        by_name
    }
}

impl ByName {
    fn add(&mut self, name: &str, more: Sums) {
        let (spelling, sums) = self.0.entry(fold_case(name)).or_default();
        name.clone_into(spelling);
        sums.add(more);
    }

    /// Adds the round that follows so many earlier ones.
    pub fn add_round(&mut self, earlier_rounds: u32, standings: &[Standing]) {
        for row in standings {
            self.add(&row.name, Sums::of_round(earlier_rounds, row.points));
        }
    }

    pub fn into_table(self) -> Overall {
        let mut named = Vec::from_iter(self.0);
        named.sort_by_key(|(_, (_, sums))| Reverse(sums.points));
        let mut table = Overall { rows: Vec::new(), places: BTreeMap::new() };
        for (place, (folded, (name, Sums { points, rounds }))) in named.into_iter().enumerate() {
            let equal = table.rows.last().filter(|above| above.points == points);
            let rank = equal.map_or(place as u32 + 1, |above| above.rank);
            table.rows.push(OverallRow { rank, name, points, rounds: rounds.count_ones() });
            table.places.insert(folded, place);
        }
        table
    }
}

impl Overall {
    pub fn row_of(&self, name: &str) -> Option<&OverallRow> {
        self.rows.get(*self.places.get(&fold_case(name))?)
    }
}
