//! What a screen says: its status, worked out from its state, and its notice of what just happened.

use tictactoe_core::connection::Millis;
use tictactoe_core::{ErrorCode, Refusal};

use crate::text::{self, Text};

/// How long a brief notice stays.
pub const BRIEF_NOTICE_TIME: Millis = 4_000;

/// The three lines at the top of every screen.
#[derive(Debug, Default)]
pub struct Status {
    pub headline: Text,
    /// The second line. A notice follows it in a match, and takes its place elsewhere.
    pub news: Text,
    pub aside: Text,
    /// A line for screen readers alone, of what others see on the board or beside a control.
    pub spoken: Text,
}

/// The control that a notice is shown beside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Beside {
    #[default]
    Status,
    Name,
    Code,
    Link,
    Totals,
}

/// The latest thing that happened on one screen.
#[derive(Clone, Debug, Default)]
pub struct Notice {
    pub text: Text,
    /// What goes with it for a screen reader alone.
    pub spoken: Text,
    pub beside: Beside,
    pub is_alert: bool,
    /// A name that would do in place of the one refused.
    pub suggestion: Option<String>,
    /// When it goes by itself, if it is brief.
    pub until: Option<Millis>,
    /// Whether it only brings the last one up to date, and so is not announced.
    pub is_silent: bool,
    /// Counts the notices, so that the same words said again are announced again.
    pub serial: u32,
}

impl Status {
    pub fn new(headline: Text, news: Text) -> Status {
        Status { headline, news, ..Status::default() }
    }

    /// Adds a sentence to the aside.
    pub fn with_aside(self, more: impl Into<Text>) -> Status {
        Status { aside: self.aside.then(more), ..self }
    }
}

impl Notice {
    pub fn say(&mut self, text: Text) {
        self.say_beside(Beside::Status, text);
    }

    /// Says something that is soon out of date, and so goes by itself.
    pub fn say_briefly(&mut self, text: Text, now: Millis) {
        self.say(text);
        self.until = Some(now + BRIEF_NOTICE_TIME);
    }

    pub fn say_beside(&mut self, beside: Beside, text: Text) {
        *self = Notice { text, beside, serial: self.serial.wrapping_add(1), ..Notice::default() };
    }

    pub fn alert(&mut self, text: Text) {
        self.alert_beside(Beside::Status, text);
    }

    pub fn alert_beside(&mut self, beside: Beside, text: Text) {
        self.say_beside(beside, text);
        self.is_alert = true;
    }

    pub fn refuse(&mut self, refusal: &Refusal) {
        let is_name = refusal.code == ErrorCode::InvalidName;
        self.alert_beside(
            if is_name { Beside::Name } else { Beside::Status },
            text::refusal(refusal),
        );
        self.suggestion.clone_from(&refusal.suggestion);
    }

    pub fn clear(&mut self) {
        self.say(Text::NOTHING);
    }

    /// Clears a brief notice whose time is up.
    pub fn expire(&mut self, now: Millis) {
        if self.until.is_some_and(|until| until <= now) {
            self.clear();
        }
    }

    /// Clears the notice only if it stands beside this control.
    pub fn clear_beside(&mut self, beside: Beside) {
        if self.beside == beside {
            self.clear();
        }
    }
}
