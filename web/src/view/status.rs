//! The status, the tab's title, and the buttons that get out of trouble or of a wait.

use super::painter::Painter;
use crate::model::status::{Beside, Status};
use crate::text::{self, Text};

/// Beyond these many characters, in the headline or below it, the status is set smaller.
const LONG_HEADLINE: usize = 22;
const LONG_DETAIL: usize = 84;

section! { StatusView { status title headline news aside echo rescue give_up leave } }

impl StatusView {
    pub fn paint(&mut self, p: &Painter) {
        let Status { headline, news, aside, spoken } = p.frame.status();
        let width = |text: &Text| {
            p.words(text.clone()).chars().map(|c| if c < '\u{1100}' { 1 } else { 2 }).sum::<usize>()
        };
        self.status.flag(
            "data-long",
            width(&headline) > LONG_HEADLINE || width(&news) + width(&aside) > LONG_DETAIL,
        );
        self.title.bare_text(&p.words(p.frame.title(&headline)));
        p.say(&mut self.headline, headline);
        self.paint_news(p, news, spoken);
        let is_full = p.app.storage.is_full && p.frame.game_under_way().is_none();
        p.say(&mut self.aside, aside.then(is_full.then(text::storage_full)))
            .flag("data-alert", p.frame.has_connection_trouble());

        self.rescue.show(p.frame.may_retry());
        self.give_up.show(p.frame.may_call_off());
        p.offer(&mut self.leave, p.frame.leave_label());
    }

    fn paint_news(&mut self, p: &Painter, news: Text, spoken: Text) {
        let notice = p.frame.front.notice;
        let is_here = notice.beside == Beside::Status && !notice.text.is_nothing();
        // The same words again would be no change, and so would not be announced.
        if self.status.repaints("notice", Some(&notice.serial.to_string())) {
            p.say(if is_here { &mut self.news } else { &mut self.echo }, Text::NOTHING);
        }
        self.news.state("aria-hidden", is_here && notice.is_silent);
        p.say(&mut self.news, news)
            .flag("data-alert", is_here && notice.is_alert || p.app.engine.has_failed);
        p.say(&mut self.echo, spoken);
    }
}
