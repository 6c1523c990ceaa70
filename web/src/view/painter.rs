//! What every part of the view is given to paint with.

use crate::browser::dom::Node;
use crate::browser::host::Host;
use crate::model::app::App;
use crate::model::context::Place;
use crate::model::screen::Screen;
use crate::text::{FENCES, Language, Text, unfenced};

pub struct Painter<'a> {
    pub app: &'a App,
    pub screen: Screen,
    pub host: &'a Host,
}

impl Painter<'_> {
    /// Words for an attribute.
    pub fn words(&self, text: Text) -> String {
        unfenced(text.word(self.host))
    }

    pub fn say<'n>(&self, node: &'n mut Node, text: Text) -> &'n mut Node {
        node.text(&text.word(self.host), FENCES)
    }

    /// Shows a node with this text, or with `None` hides it.
    pub fn offer<'n>(&self, node: &'n mut Node, text: Option<Text>) -> &'n mut Node {
        node.show(text.is_some());
        self.say(node, text.unwrap_or_default())
    }

    /// Gives a node its accessible name.
    pub fn label<'n>(&self, node: &'n mut Node, text: Text) -> &'n mut Node {
        node.set("aria-label", &self.words(text))
    }

    /// Shows the latest notice beside its control, if it belongs at `place`.
    pub fn note(&self, node: &mut Node, place: Place) {
        let notice = &self.app.cx.notice;
        self.offer(node, (notice.place == place).then(|| notice.text.clone()))
            .flag("data-alert", notice.is_refusal);
    }
}

impl Language for Host {
    fn sentence(&self, key: &str, count: Option<u32>) -> Option<String> {
        Host::sentence(self, key, count)
    }
}
