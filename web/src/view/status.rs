//! The status, the tab's title, and the buttons that get out of trouble or of a wait.

use super::painter::Painter;
use crate::model::context::Place;
use crate::model::page::Page;
use crate::model::screen::Screen;
use crate::model::status::Status;
use crate::text::{self, Text};

/// Beyond these many characters, in the headline or below it, the status is set smaller.
const LONG_HEADLINE: usize = 26;
const LONG_DETAIL: usize = 84;

part! { StatusView { status title headline news aside echo rescue give_up leave } }

impl StatusView {
    pub fn paint(&mut self, p: &Painter) {
        let Status { headline, news, aside, is_troubled, is_stuck, title } = Status::of(p.app);
        let width = |text: &Text| {
            p.words(text.clone()).chars().map(|c| if c < '\u{1100}' { 1 } else { 2 }).sum::<usize>()
        };
        self.status.flag(
            "data-long",
            width(&headline) > LONG_HEADLINE || width(&news) + width(&aside) > LONG_DETAIL,
        );
        self.title.bare_text(&p.words(title));
        p.say(&mut self.headline, headline);
        self.paint_news(p, news);
        p.say(&mut self.aside, aside).flag("data-alert", is_troubled);

        let can_give_up = is_stuck && p.app.at.page.attempt().is_some();
        self.rescue.show(is_stuck);
        self.give_up.show(can_give_up);
        let room = p.app.at.page.room();
        let leave = match p.screen {
            Screen::Review if matches!(p.app.at.page, Page::Empty(_)) => Some(text::play_a_game()),
            Screen::Review => Some(text::back_to_match()),
            Screen::Match if room.is_some_and(|room| room.opened.is_some()) => {
                Some(text::back_to_tournament())
            }
            Screen::Match if room.is_some_and(|room| room.practice.is_some()) => {
                Some(text::cancel())
            }
            Screen::Hosting | Screen::Waiting | Screen::Searching | Screen::Connecting
                if !can_give_up =>
            {
                Some(text::cancel())
            }
            _ => None,
        };
        p.offer(&mut self.leave, leave);
    }

    /// A notice that is shown beside its control is also spoken from here, where it is not seen.
    fn paint_news(&mut self, p: &Painter, news: Text) {
        let notice = &p.app.cx.notice;
        let is_here = notice.place == Place::Status && !notice.text.is_nothing();
        // The same words again would be no change, and so would not be announced.
        if self.status.repaints("notice", Some(&notice.serial.to_string())) {
            p.say(if is_here { &mut self.news } else { &mut self.echo }, Text::NOTHING);
        }
        p.say(&mut self.news, news).flag("data-alert", is_here && notice.is_refusal);
        p.say(&mut self.echo, if is_here { Text::NOTHING } else { notice.text.clone() });
    }
}
