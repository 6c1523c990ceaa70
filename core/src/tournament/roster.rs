//! Who has entered a tournament.

use std::collections::{BTreeMap, HashMap};

use super::results::EntrantId;
use crate::identity::{Fingerprint, fold_case};
use crate::protocol;
use crate::series::Credentials;

/// Whether an entrant is to be paired once any game that they are in has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// They are to be paired.
    Ready,
    /// They have been given a game, and have not yet asked for another.
    Resting,
    /// They have asked for a break.
    Break,
    /// They entered an earlier round, and have not come to this one.
    Absent,
    /// The host has taken them out.
    Removed,
}

/// Somebody who has entered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    /// Their number.
    pub id: EntrantId,
    /// Who they are.
    pub player: Credentials,
    /// Whether they are to be paired.
    pub intent: Intent,
}

impl Entrant {
    /// The same entrant with another intent.
    #[must_use]
    pub fn wanting(&self, intent: Intent) -> Entrant {
        Entrant { intent, ..self.clone() }
    }

    /// The name that others see. A name is a usual reason for a removal, so it goes with its entrant.
    pub fn public_name(&self) -> String {
        if self.intent == Intent::Removed {
            name_of_removed(self.id)
        } else {
            self.player.name.to_string()
        }
    }

    /// Whether they are in this round's table.
    pub fn is_ranked(&self) -> bool {
        !matches!(self.intent, Intent::Absent | Intent::Removed)
    }

    /// What makes namesakes, of whom one who is absent is none.
    fn shared_name(&self) -> Option<String> {
        (self.intent != Intent::Absent).then(|| fold_case(self.player.name.as_str()))
    }
}

/// What an entrant who has been removed is called in their games.
pub fn name_of_removed(id: EntrantId) -> String {
    format!("Player{id}")
}

/// Everybody who has entered, those who were removed included.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    entrants: BTreeMap<EntrantId, Entrant>,
    by_token: HashMap<Fingerprint, EntrantId>,
    /// Each list is in rising order.
    by_name: HashMap<String, Vec<EntrantId>>,
}

impl Roster {
    /// The entrant with this number.
    pub fn get(&self, id: EntrantId) -> Option<&Entrant> {
        self.entrants.get(&id)
    }

    /// The number of the entrant who holds this token.
    pub fn holder_of(&self, token: Fingerprint) -> Option<EntrantId> {
        self.by_token.get(&token).copied()
    }

    /// Those who are in this round, in the order of joining.
    pub fn remaining(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.values().filter(|entrant| entrant.is_ranked())
    }

    /// Those who have not been removed, whether or not they have come to this round.
    pub(super) fn members(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.values().filter(|entrant| entrant.intent != Intent::Removed)
    }

    /// Those who have been removed, in the order of joining.
    pub fn removed(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.values().filter(|entrant| entrant.intent == Intent::Removed)
    }

    /// An entrant as their games show them.
    pub fn introduce(&self, id: EntrantId) -> Option<protocol::PlayerLabel> {
        let entrant = self.get(id)?;
        let namesake = if entrant.is_ranked() { self.namesake(entrant) } else { None };
        Some(protocol::PlayerLabel {
            id,
            name: entrant.public_name(),
            namesake,
            bot: entrant.player.bot,
        })
    }

    /// An entrant under their own name, even if they have been removed.
    pub fn identify(&self, entrant: &Entrant) -> protocol::PlayerLabel {
        let Credentials { name, bot, .. } = &entrant.player;
        protocol::PlayerLabel {
            id: entrant.id,
            name: name.to_string(),
            namesake: self.namesake(entrant),
            bot: *bot,
        }
    }

    /// Those who share a name keep their numbers when one is removed.
    fn namesake(&self, entrant: &Entrant) -> Option<u32> {
        let namesakes = self.by_name.get(&entrant.shared_name()?).filter(|ids| ids.len() > 1)?;
        Some(namesakes.partition_point(|&other| other <= entrant.id) as u32)
    }

    pub(super) fn next_id(&self) -> EntrantId {
        self.entrants.last_key_value().map_or(1, |(id, _)| id.saturating_add(1))
    }

    /// Adds or replaces an entrant, and says whether that changes who is in the table or under which name.
    pub(super) fn put(&mut self, entrant: Entrant) -> bool {
        let id = entrant.id;
        let name = entrant.shared_name();
        let listed = |entrant: &Entrant| entrant.is_ranked().then(|| entrant.player.name.clone());
        let listed_now = listed(&entrant);
        self.by_token.insert(entrant.player.token, id);
        let before = self.entrants.insert(id, entrant);
        let name_before = before.as_ref().and_then(Entrant::shared_name);
        if name_before != name {
            self.move_name(id, name_before, name);
        }
        before.as_ref().and_then(listed) != listed_now
    }

    fn move_name(&mut self, id: EntrantId, from: Option<String>, to: Option<String>) {
        if let Some(from) = from
            && let Some(ids) = self.by_name.get_mut(&from)
        {
            ids.retain(|&other| other != id);
            if ids.is_empty() {
                self.by_name.remove(&from);
            }
        }
        if let Some(to) = to {
            let ids = self.by_name.entry(to).or_default();
            ids.insert(ids.partition_point(|&other| other < id), id);
        }
    }
}
