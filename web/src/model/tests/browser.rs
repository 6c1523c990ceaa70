//! One tab as a browser would run it, and the words that it would show.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::model::app::App;
use crate::model::event::{ConnectionId, HistoryEntry};
use crate::model::home;
use crate::model::status::Status;
use crate::text::{Language, Text, unfenced};

pub struct Catalogue(pub BTreeMap<String, Value>);

impl Catalogue {
    pub fn read(text: &str) -> Catalogue {
        Catalogue(serde_json::from_str(text).unwrap())
    }
}

/// With the plural rule of English.
impl Language for Catalogue {
    fn sentence(&self, key: &str, count: Option<u32>) -> Option<String> {
        let forms = self.0.get(key)?;
        let form = if count == Some(1) { "one" } else { "other" };
        forms.get(form).unwrap_or(forms).as_str().map(str::to_owned)
    }

    fn date(&self, date: u32) -> String {
        format!("{:02}:{:02}", date / 3_600 % 24, date / 60 % 60)
    }
}

thread_local! {
    static ENGLISH: Catalogue = Catalogue::read(include_str!("../../../lang/en.json"));
}

pub fn english(text: &Text) -> String {
    ENGLISH.with(|english| unfenced(text.word(english)))
}

pub fn english_csv(rows: &[Vec<Text>]) -> String {
    ENGLISH.with(|english| Text::csv(rows, english))
}

pub struct Tab {
    pub app: App,
    /// Which browser's storage it uses.
    pub browser: usize,
    pub history: Vec<HistoryEntry>,
    pub at: usize,
    /// The relay's id for each open socket.
    pub sockets: BTreeMap<ConnectionId, u64>,
    pub is_cut: bool,
    /// Whether its network passes HTTP and no WebSocket.
    pub blocks_sockets: bool,
    /// Each file's name and text.
    pub downloads: Vec<(String, String)>,
    pub stays_awake: bool,
    pub badge: u32,
}

impl Tab {
    /// The whole status, and any notice that is shown beside a control.
    pub fn says(&self) -> String {
        let Status { headline, news, aside, spoken } = self.app.frame().status();
        english(&Text::several(&[headline, news, spoken, aside]))
    }

    pub fn rows(&self) -> Vec<String> {
        let rows = home::rows(&self.app.storage, &self.app.background).into_iter();
        rows.map(|row| english(&row.label.then(row.detail).then(row.badge.map(|it| it.1))))
            .collect()
    }

    pub fn totals(&self) -> [u32; 3] {
        let totals = self.app.storage.scores.totals();
        [totals.wins, totals.losses, totals.ties]
    }

    pub fn entry(&self) -> &HistoryEntry {
        &self.history[self.at]
    }
}
