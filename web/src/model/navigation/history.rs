//! The browser's history, as far as the page knows it and steers it.

use crate::model::effect::PageEffect;
use crate::model::event::HistoryEntry;

#[derive(Default)]
pub struct History {
    /// The entry that the browser is on, or `None` while it is going back at the page's request.
    entry: Option<HistoryEntry>,
    /// Whether an earlier entry is this page's too. Only then can it ask before Back leaves a match.
    pub has_home_behind: bool,
    pub effects: Vec<PageEffect>,
}

impl History {
    /// Records that the browser is on this entry. Returns whether the page had asked to go back.
    pub fn arrive(&mut self, entry: HistoryEntry) -> bool {
        self.entry.replace(entry).is_none()
    }

    /// Whether the browser is going back at the page's request.
    pub fn is_going_back(&self) -> bool {
        self.entry.is_none()
    }

    pub fn push(&mut self, entry: HistoryEntry) {
        self.has_home_behind = true;
        if let Some(current) = &mut self.entry {
            current.clone_from(&entry);
            self.effects.push(PageEffect::Push(entry));
        }
    }

    /// Writes only if something differs, since browsers ration these calls.
    pub fn replace(&mut self, entry: HistoryEntry) {
        if let Some(current) = self.entry.as_mut().filter(|current| **current != entry) {
            current.clone_from(&entry);
            self.effects.push(PageEffect::Replace(entry));
        }
    }

    pub fn back(&mut self) {
        if self.entry.take().is_some() {
            self.effects.push(PageEffect::Back);
        }
    }
}
