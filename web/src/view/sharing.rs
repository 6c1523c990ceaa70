//! A link on offer: its QR code, its field and its buttons.

use super::painter::Painter;
use crate::browser::dom::Node;
use crate::model::dialog::Dialog;
use crate::model::navigation::works_only_here;
use crate::model::screen::Layout;
use crate::model::status::Beside;
use crate::text::{self, Text};

section! { SharingView { sharing room_code transfer nudge lan_advice } }

impl SharingView {
    pub fn paint(&mut self, p: &Painter) {
        let dialog = &p.app.navigator.dialog;
        let link = p.frame.link().unwrap_or_default();
        // The private link is emptied when its dialog closes, so that it is nowhere in the page.
        let is_private = *dialog == Some(Dialog::Transfer);
        paint_link(
            &mut self.transfer,
            p,
            text::private_link(),
            if is_private { &link } else { "" },
        );
        if *dialog == Some(Dialog::Nudge) {
            paint_link(&mut self.nudge, p, text::match_link(), &link);
        }
        let label = match p.layout {
            _ if dialog.is_some() => return,
            Layout::Review => text::review_link(),
            Layout::Waiting | Layout::Projector => text::invite_link(),
            _ => return,
        };
        paint_link(&mut self.sharing, p, label, &link);
        self.lan_advice.show(p.layout != Layout::Review);
        let code = p.app.session.as_ref().and_then(|session| session.connection().code());
        self.room_code.bare_text(&code.map(|code| code.grouped()).unwrap_or_default());
    }
}

fn paint_link(block: &mut Node, p: &Painter, label: Text, link: &str) {
    if block.repaints("link", Some(link)) {
        block.part("qr").draw_qr(p.host, link);
        block.style("--letters", &link.len().to_string());
    }
    p.say(block.part("label"), label);
    block.part("link").set_value(link);
    block.part("only-here").show(works_only_here(link));
    if !link.is_empty() {
        p.note(block.part("note"), Beside::Link);
    }
}
