//! The status, the tab's title, and the buttons that get out of trouble or of a wait.

use super::painter::Painter;
use crate::model::any_screen::AnyScreen;
use crate::model::frame;
use crate::model::screen::Layout;
use crate::model::status::{Beside, Status};
use crate::text::{self, Text};

/// Beyond these many characters, in the headline or below it, the status is set smaller.
const LONG_HEADLINE: usize = 22;
const LONG_DETAIL: usize = 84;

section! { StatusView { status title headline news aside echo rescue give_up leave } }

impl StatusView {
    pub fn paint(&mut self, p: &Painter) {
        let at = &p.app.at;
        let Status { headline, news, aside, spoken } = frame::status(at, p.app.moment.now);
        let width = |text: &Text| {
            p.words(text.clone()).chars().map(|c| if c < '\u{1100}' { 1 } else { 2 }).sum::<usize>()
        };
        self.status.flag(
            "data-long",
            width(&headline) > LONG_HEADLINE || width(&news) + width(&aside) > LONG_DETAIL,
        );
        self.title.bare_text(&p.words(frame::title(at, &headline)));
        p.say(&mut self.headline, headline);
        self.paint_news(p, news, spoken);
        let is_full = p.app.storage.is_full && !at.is_playing();
        p.say(&mut self.aside, aside.then(is_full.then(text::storage_full)))
            .flag("data-alert", frame::is_troubled(at));

        let is_stuck = frame::is_stuck(at, p.app.moment.now);
        let can_give_up = is_stuck && at.screen.is_asking();
        self.rescue.show(is_stuck);
        self.give_up.show(can_give_up);
        let leave = match (p.layout, &at.screen) {
            (Layout::Review, AnyScreen::DeadEnd(_)) => Some(text::play_a_game()),
            (Layout::Review, AnyScreen::Tournament(_)) => Some(text::back_to_tournament()),
            (Layout::Review, AnyScreen::Record(_)) => Some(text::back_to_games()),
            (Layout::Record | Layout::Puzzle, _) | (Layout::Review, AnyScreen::Home(_)) => {
                Some(text::back_home())
            }
            (Layout::Review, _) => Some(text::back_to_match()),
            (Layout::Match, AnyScreen::Tournament(it)) => {
                it.opened.is_some().then(text::back_to_tournament)
            }
            (Layout::Match, AnyScreen::Online(it)) => it.practice.is_some().then(text::cancel),
            (Layout::Hosting | Layout::Waiting | Layout::Searching | Layout::Connecting, _) => {
                (!can_give_up).then(text::cancel)
            }
            _ => None,
        };
        p.offer(&mut self.leave, leave);
    }

    fn paint_news(&mut self, p: &Painter, news: Text, spoken: Text) {
        let notice = p.app.at.front().notice();
        let is_here = notice.beside == Beside::Status && !notice.text.is_nothing();
        // The same words again would be no change, and so would not be announced.
        if self.status.repaints("notice", Some(&notice.serial.to_string())) {
            p.say(if is_here { &mut self.news } else { &mut self.echo }, Text::NOTHING);
        }
        self.news.state("aria-hidden", is_here && notice.is_silent);
        p.say(&mut self.news, news)
            .flag("data-alert", is_here && notice.is_alert || p.app.at.engine.has_failed);
        p.say(&mut self.echo, spoken);
    }
}
