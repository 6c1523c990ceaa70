//! The matches played on this device that can be returned to.

use super::released;
use super::saved_match::SavedMatch;
use super::writes::Writes;
use crate::model::event::Stored;

const PREFIX: &str = "local:";

pub struct LocalMatches {
    matches: Vec<SavedMatch>,
    pub(super) writes: Writes,
}

impl LocalMatches {
    pub(super) fn read(stored: &Stored) -> LocalMatches {
        let texts = stored.iter().filter(|(key, _)| key.starts_with(PREFIX)).map(|(_, text)| text);
        let read =
            |text: &String| tictactoe_core::from_json(text).or_else(|| released::saved_match(text));
        LocalMatches { matches: texts.filter_map(read).collect(), writes: Writes::default() }
    }

    pub fn get(&self, id: u32) -> Option<&SavedMatch> {
        self.matches.iter().find(|saved| saved.id == id)
    }

    pub fn unfinished(&self) -> impl Iterator<Item = &SavedMatch> {
        self.matches.iter().filter(|saved| !saved.has_ended())
    }

    /// A new attempt from a position of a review takes the place of the last.
    pub fn save(&mut self, saved: &SavedMatch) {
        if let Some(moves) = saved.borrowed_moves() {
            self.remove(|it| {
                it.id != saved.id
                    && it.settings == saved.settings
                    && it.borrowed_moves() == Some(moves)
            });
        }
        self.writes.set(&key(saved), saved);
        self.matches.retain(|other| other.id != saved.id);
        self.matches.push(saved.clone());
    }

    pub(super) fn drop_before(&mut self, date: u32) {
        self.remove(|saved| saved.seen < date);
    }

    pub(super) fn clear(&mut self) {
        self.remove(|_| true);
    }

    fn remove(&mut self, should_remove: impl Fn(&SavedMatch) -> bool) {
        for saved in self.matches.extract_if(.., |saved| should_remove(saved)) {
            self.writes.remove(&key(&saved));
        }
    }
}

fn key(saved: &SavedMatch) -> String {
    format!("{PREFIX}{}", saved.id)
}
