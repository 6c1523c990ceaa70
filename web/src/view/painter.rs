//! What every section of the view is given to paint with.

use tictactoe_core::protocol::Tournament;

use crate::browser::dom::Node;
use crate::browser::host::Host;
use crate::model::app::App;
use crate::model::frame::Frame;
use crate::model::game::{Play, ShownMatch};
use crate::model::screen::Layout;
use crate::model::status::Beside;
use crate::text::{FENCES, Language, Text, unfenced};

pub struct Painter<'a> {
    pub app: &'a App,
    pub frame: Frame<'a>,
    pub layout: Layout,
    pub host: &'a Host,
}

impl<'a> Painter<'a> {
    /// The match that is on screen.
    pub fn shown(&self) -> Option<(ShownMatch<'a>, &'a Play)> {
        if matches!(self.layout, Layout::Match | Layout::Ended) {
            self.frame.front.board
        } else {
            None
        }
    }

    /// The tournament that the page is in or looking at.
    pub fn tournament(&self) -> Option<&'a Tournament> {
        self.app.context().tournament()
    }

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

    /// Shows the screen's notice in a node, if it belongs beside that control.
    pub fn note(&self, node: &mut Node, beside: Beside) {
        let notice = self.frame.front.notice;
        self.offer(node, (notice.beside == beside).then(|| notice.text.clone()))
            .flag("data-alert", notice.is_alert);
    }
}

impl Language for Host {
    fn sentence(&self, key: &str, count: Option<u32>) -> Option<String> {
        Host::sentence(self, key, count)
    }

    fn date(&self, date: u32) -> String {
        Host::date(self, date)
    }
}
