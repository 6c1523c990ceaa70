//! The browser's history, as far as the page knows it and steers it.

use super::effect::Effect;
use super::event::Entry;

pub struct History {
    /// The entry that the browser is on, or `None` while it is going back at the page's request.
    entry: Option<Entry>,
    /// Whether Back stays within the page, which can then ask first.
    has_home_behind: bool,
}

impl History {
    pub fn new(has_home_behind: bool) -> History {
        History { entry: None, has_home_behind }
    }

    pub fn has_home_behind(&self) -> bool {
        self.has_home_behind
    }

    /// Takes in that the browser is on this entry, and says whether the page had asked it to move.
    pub fn arrive(&mut self, entry: Entry) -> bool {
        self.entry.replace(entry).is_none()
    }

    pub fn push(&mut self, entry: Entry) -> Option<Effect> {
        self.has_home_behind = true;
        self.entry.as_mut()?.clone_from(&entry);
        Some(Effect::Push(entry))
    }

    /// Writes only if something differs, since browsers ration these calls.
    pub fn replace(&mut self, entry: Entry) -> Option<Effect> {
        self.entry.as_mut().filter(|current| **current != entry)?.clone_from(&entry);
        Some(Effect::Replace(entry))
    }

    pub fn back(&mut self) -> Option<Effect> {
        self.entry.take().map(|_| Effect::Back)
    }
}
