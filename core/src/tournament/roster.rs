//! Who has entered a tournament.

use std::collections::{BTreeMap, HashMap};

use super::results::EntrantId;
use crate::identity::{Fingerprint, Name};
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

    /// Those who have not been removed, in the order of joining.
    pub fn remaining(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.values().filter(|entrant| entrant.intent != Intent::Removed)
    }

    /// Those who have been removed, in the order of joining.
    pub fn removed(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.values().filter(|entrant| entrant.intent == Intent::Removed)
    }

    /// An entrant as messages show them. Those who share a name keep their numbers when one is
    /// removed.
    pub fn introduce(&self, id: EntrantId) -> Option<protocol::PlayerLabel> {
        let Credentials { name, bot, .. } = &self.get(id)?.player;
        let namesakes = self.by_name.get(name.as_str()).filter(|ids| ids.len() > 1);
        let namesake = namesakes.map(|ids| ids.partition_point(|&other| other <= id) as u32);
        Some(protocol::PlayerLabel { id, name: name.to_string(), namesake, bot: *bot })
    }

    pub(super) fn next_id(&self) -> EntrantId {
        self.entrants.last_key_value().map_or(1, |(id, _)| id.saturating_add(1))
    }

    /// Adds or replaces an entrant, and says whether that changes who remains.
    pub(super) fn put(&mut self, entrant: Entrant) -> bool {
        let id = entrant.id;
        let is_removed = entrant.intent == Intent::Removed;
        let name = entrant.player.name.clone();
        self.by_token.insert(entrant.player.token, id);
        let before = self.entrants.insert(id, entrant);
        let name_before = before.as_ref().map(|before| &before.player.name);
        if name_before != Some(&name) {
            self.move_name(id, name_before, &name);
        }
        before.is_none_or(|before| (before.intent == Intent::Removed) != is_removed)
    }

    fn move_name(&mut self, id: EntrantId, from: Option<&Name>, to: &Name) {
        if let Some(from) = from.map(Name::as_str)
            && let Some(ids) = self.by_name.get_mut(from)
        {
            ids.retain(|&other| other != id);
            if ids.is_empty() {
                self.by_name.remove(from);
            }
        }
        let ids = self.by_name.entry(to.to_string()).or_default();
        ids.insert(ids.partition_point(|&other| other < id), id);
    }
}
