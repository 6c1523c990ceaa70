//! A link that leads nowhere. It also stands behind a review that has no match.

use tictactoe_core::connection::Millis;

use super::event::{Input, Moment};
use super::navigation::Route;
use super::screen::{Layout, Next, Screen};
use super::status::{Notice, Status};
use super::storage::Storage;
use crate::text::{self, Text};

controls! {
    "new-match" => NewMatch,
}

pub struct DeadEnd {
    route: Route,
    notice: Notice,
}

impl DeadEnd {
    pub fn new(route: Route, reason: Text) -> DeadEnd {
        let mut notice = Notice::default();
        notice.alert(reason);
        DeadEnd { route, notice }
    }
}

impl Screen for DeadEnd {
    fn layout(&self) -> Layout {
        Layout::DeadEnd
    }

    fn route(&self) -> Route {
        self.route
    }

    fn status(&self, _: Millis) -> Status {
        Status::new(text::no_match_here(), Text::NOTHING)
    }

    fn notice(&self) -> &Notice {
        &self.notice
    }

    fn notice_mut(&mut self) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, _: Moment, _: &mut Storage) -> Option<Next> {
        match Control::read(input)? {
            Control::NewMatch => Some(Next::Home),
        }
    }
}
