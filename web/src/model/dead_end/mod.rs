//! A link that leads nowhere. It is also the screen behind a review that has no match.

use super::event::Input;
use super::navigation::Route;
use super::request::{Destination, Request};
use super::screen::{Context, Layout, Scene, Screen};
use super::status::{Notice, Status};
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
    fn scene(&self, _: Context) -> Scene<'_> {
        Scene::new(Layout::DeadEnd, self.route, &self.notice)
    }

    fn status(&self, _: Context) -> Status {
        Status::new(text::no_match_here(), Text::NOTHING)
    }

    fn notice_mut(&mut self, _: Context) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, _: Context) -> Vec<Request> {
        match Control::read(input) {
            Some(Control::NewMatch) => vec![Request::Go(Destination::Home)],
            None => Vec::new(),
        }
    }
}
