//! The whole view: which blocks are showing, and where the focus is.

use super::arena::ArenaView;
use super::board::BoardView;
use super::dialogs::Dialogs;
use super::entry::EntryView;
use super::painter::Painter;
use super::review::ReviewView;
use super::sharing::Sharing;
use super::status::StatusView;
use super::table::TableView;
use crate::browser::dom::{self, Node};
use crate::browser::host::Host;
use crate::browser::window;
use crate::model::app::App;
use crate::model::screen::Screen;

part! {
    View { page home mute }
    blocks: Vec<Node> = Node::by_id("page").all("[data-on]");
    status: StatusView = StatusView::new();
    entry: EntryView = EntryView::new();
    sharing: Sharing = Sharing::new("sharing");
    board: BoardView = BoardView::new();
    table: TableView = TableView::new();
    review: ReviewView = ReviewView::new();
    arena: ArenaView = ArenaView::new();
    dialogs: Dialogs = Dialogs::new();
    screen: Option<Screen> = None;
    had_dialog: bool = false;
}

impl View {
    pub fn paint(&mut self, app: &App, host: &Host) {
        let p = &Painter { app, screen: Screen::of(app), host };
        let (focus, is_new) = (dom::focused(), self.screen.replace(p.screen) != Some(p.screen));
        if is_new {
            self.page.set("data-screen", p.screen.as_str());
            for block in &mut self.blocks {
                block.show(block.get("data-on").split(' ').any(|name| name == p.screen.as_str()));
            }
        }
        self.mute.show(true).state("aria-pressed", app.cx.preferences.muted);
        self.status.paint(p);
        self.entry.paint(p);
        self.sharing.paint_page(p);
        self.table.paint(p);
        self.board.paint(p);
        self.review.paint(p);
        self.arena.paint(p);
        self.dialogs.paint(p);
        // A dialog that closes hands the focus back to its opener, which may be gone by then.
        let had_dialog = std::mem::replace(&mut self.had_dialog, app.at.dialog.is_some());
        let focus = if had_dialog { dom::focused() } else { focus };
        let is_lost = !focus.is_shown() || (had_dialog && focus.is("body"));
        if app.at.dialog.is_none() && (is_new || is_lost) {
            self.restore_focus(p.screen);
        }
        // Home is longer than a phone's screen, and what goes wrong is said at its top.
        let is_alarming =
            p.screen == Screen::Home && !self.page.all("#status [data-alert]").is_empty();
        if (self.page.repaints("alarm", is_alarming.then_some("")) && is_alarming) || is_new {
            window::scroll_to_top();
        }
        self.entry.focus_refused_field(p);
    }

    /// Focuses the first showing element that `index.html` marks for this screen.
    fn restore_focus(&self, screen: Screen) {
        let selector =
            ["[data-focus~=", screen.as_str(), "], [data-screen=match] #board [tabindex='0']"]
                .concat();
        let marked = self.page.all(&selector);
        marked.iter().find(|node| node.is_shown()).unwrap_or(&self.home).focus();
    }
}
