//! The player's choices and name, as this tab has them and as they are stored.

use std::ops::Deref;

use super::choices::StoredChoices;
use super::released;
use super::writes::{self, Writes};
use crate::model::event::Stored;

const KEY: &str = "preferences";
const WAITS_KEPT: usize = 4;

/// Far more than a name may have, and far less than a message.
pub const MOST_TYPED_CHARS: usize = 256;

/// A choice made in one tab is stored for the next, and changes no other tab that is open.
pub struct Preferences {
    in_this_tab: StoredChoices,
    stored: StoredChoices,
    /// The name as it stands in its field.
    pub typed_name: String,
    /// The language's words to make a name from, parted by spaces.
    pub nicknames: String,
    /// Picks the generated name.
    pub nickname_number: u32,
    /// The keys of an earlier release, which the first write removes.
    released_keys: Vec<&'static str>,
    pub(super) writes: Writes,
}

impl Deref for Preferences {
    type Target = StoredChoices;

    fn deref(&self) -> &StoredChoices {
        &self.in_this_tab
    }
}

impl Preferences {
    pub(super) fn read(stored: &Stored, random: u32) -> Preferences {
        let choices = read_choices(stored);
        let is_stored = |key: &&str| !writes::text(stored, key).is_empty();
        Preferences {
            typed_name: choices.name.clone(),
            nicknames: String::new(),
            nickname_number: choices.nickname.unwrap_or(random),
            released_keys: released::CHOICE_KEYS.into_iter().filter(is_stored).collect(),
            writes: Writes::default(),
            in_this_tab: choices.clone(),
            stored: choices,
        }
    }

    /// Takes in other tabs' writes. Only "Not you?" changes this tab too.
    pub(super) fn reread(&mut self, stored: &Stored, random: u32) {
        self.stored = read_choices(stored);
        if self.has_played() && !self.stored.has_played() {
            self.forget_name(random);
        }
    }

    pub fn change(&mut self, edit: impl Fn(&mut StoredChoices)) {
        edit(&mut self.in_this_tab);
        edit(&mut self.stored);
        self.writes.set(KEY, &self.stored);
        self.released_keys.drain(..).for_each(|key| self.writes.remove(key));
    }

    /// The tokens of the latest waits for a quick match, in any tab.
    pub fn own_waits(&self) -> &[String] {
        &self.stored.wait_tokens
    }

    pub fn note_wait(&mut self, token: &str) {
        self.change(|it| {
            it.wait_tokens.insert(0, token.to_owned());
            it.wait_tokens.truncate(WAITS_KEPT);
        });
    }

    /// The name that stands in for an empty field, such as `Otter42`.
    pub fn generated_name(&self) -> String {
        let number = self.nickname_number;
        let words: Vec<&str> = self.nicknames.split(' ').collect();
        format!("{}{}", words[(number / 90) as usize % words.len()], 10 + number % 90)
    }

    /// The name to play under.
    pub fn player_name(&self) -> String {
        let name = self.trimmed_name();
        if name.is_empty() { self.generated_name() } else { name }
    }

    /// What stands in the name field, if that is not the name that is kept.
    pub fn unplayed_name(&self) -> Option<String> {
        Some(self.trimmed_name()).filter(|name| *name != self.name)
    }

    /// Keeps the name for next time. Online, that waits until the relay has accepted it.
    pub fn remember_name(&mut self) {
        let name = self.trimmed_name();
        let nickname = Some(self.nickname_number);
        self.change(|it| {
            it.name.clone_from(&name);
            it.nickname = nickname;
        });
    }

    /// Takes the name that the player has on another device, unless one has been chosen here.
    pub fn take_name_if_none(&mut self, name: &str) {
        if self.trimmed_name().is_empty() && !name.is_empty() && name != self.generated_name() {
            name.clone_into(&mut self.typed_name);
            self.remember_name();
        }
    }

    /// Forgets both names, and generates another.
    pub(super) fn forget_name(&mut self, random: u32) {
        self.typed_name = String::new();
        self.nickname_number = random;
        self.change(|it| {
            it.name.clear();
            it.second_name.clear();
            it.nickname = None;
        });
    }

    fn trimmed_name(&self) -> String {
        self.typed_name.trim().chars().take(MOST_TYPED_CHARS).collect()
    }
}

fn read_choices(stored: &Stored) -> StoredChoices {
    writes::read(stored, KEY).unwrap_or_else(|| released::choices(stored))
}
