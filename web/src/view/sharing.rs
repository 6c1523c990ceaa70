//! A link on offer: its QR code, its field and its buttons.

use super::painter::Painter;
use crate::browser::dom::Node;
use crate::model::context::Place;
use crate::model::route::works_only_here;
use crate::model::screen::Screen;
use crate::text::{self, Text};

pub struct Sharing {
    parts: Vec<Node>,
}

impl Sharing {
    pub fn new(id: &str) -> Sharing {
        Sharing { parts: Node::by_id(id).parts() }
    }

    /// Paints the invite or the review's link, unless a private link may have been asked for.
    pub fn paint_page(&mut self, p: &Painter) {
        let label = match p.screen {
            Screen::Review => text::review_link(),
            Screen::Waiting | Screen::Projector => text::invite_link(),
            _ => return,
        };
        if p.app.at.dialog.is_none() {
            self.paint(p, label, &p.app.link().unwrap_or_default());
        }
    }

    pub fn paint(&mut self, p: &Painter, name: Text, link: &str) {
        let [qr, code, label, field, note, warning] = &mut self.parts[..] else { return };
        if qr.repaints("link", Some(link)) {
            qr.draw_qr(p.host, link);
        }
        let room = p
            .app
            .at
            .page
            .room()
            .and_then(|room| room.seating.code())
            .filter(|_| !code.is("[hidden]"));
        code.bare_text(&room.map(|code| code.grouped()).unwrap_or_default());
        p.say(label, name);
        field.set_value(link);
        if !link.is_empty() {
            p.note(note, Place::Link);
        }
        warning.show(works_only_here(link));
    }
}
