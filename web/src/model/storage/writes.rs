//! Reading one key, and the writes that the browser has yet to be given.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::effect::PageEffect;
use crate::model::event::Stored;

#[derive(Default)]
pub struct Writes {
    effects: Vec<PageEffect>,
}

impl Writes {
    pub fn set(&mut self, key: &str, value: &impl Serialize) {
        self.effects.push(PageEffect::Store(key.to_owned(), serde_json::to_string(value).ok()));
    }

    pub fn remove(&mut self, key: &str) {
        self.effects.push(PageEffect::Store(key.to_owned(), None));
    }

    pub fn take(&mut self) -> Vec<PageEffect> {
        std::mem::take(&mut self.effects)
    }
}

/// A key's text, which is empty if it is missing.
pub fn text<'a>(stored: &'a Stored, key: &str) -> &'a str {
    stored.iter().find(|(other, _)| other == key).map_or("", |(_, text)| text)
}

/// A key's value, unless it is missing or is not that type's JSON.
pub fn read<T: DeserializeOwned>(stored: &Stored, key: &str) -> Option<T> {
    tictactoe_core::from_json(text(stored, key))
}
