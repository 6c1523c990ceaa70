//! What every screen can reach while it handles an event.

use tictactoe_core::connection::Millis;
use tictactoe_core::{ErrorCode, Refusal, Token};

use super::effect::{Effect, Tune};
use super::event::{LineId, Moment, Stored};
use super::preferences::Preferences;
use super::records::Records;
use crate::text::{self, Text};

/// Where a notice is shown: beside the control that it answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Place {
    #[default]
    Status,
    Name,
    Code,
    Link,
    Record,
}

/// The latest thing that happened.
#[derive(Clone, Debug, Default)]
pub struct Notice {
    pub text: Text,
    pub place: Place,
    pub is_refusal: bool,
    /// A name that would do in place of the one refused.
    pub suggestion: Option<String>,
    /// Tells a notice from the same words said before, which must be announced again.
    pub serial: u32,
}

pub struct Context {
    pub moment: Moment,
    pub effects: Vec<Effect>,
    pub records: Records,
    pub preferences: Preferences,
    pub notice: Notice,
    /// The page's URL as this browser has it.
    pub own_page: String,
    /// The page's URL as the relay gives it out, where it knows one.
    pub public_page: Option<String>,
    /// The token that this tab played with last, so that it returns to its own seat.
    pub last_token: String,
    /// The lines that the browser has been told of.
    pub lines: Vec<LineId>,
    /// Whether the latest notice must not wait behind a dialog.
    pub is_urgent: bool,
    serial: u32,
}

impl Context {
    pub fn new(own_page: String, stored: &Stored, moment: Moment) -> Context {
        Context {
            moment,
            effects: Vec::new(),
            records: Records::read(stored),
            preferences: Preferences::read(stored, number(&moment, 0)),
            notice: Notice::default(),
            own_page,
            public_page: None,
            last_token: String::new(),
            lines: Vec::new(),
            is_urgent: false,
            serial: 0,
        }
    }

    pub fn now(&self) -> Millis {
        self.moment.now
    }

    /// The same throughout one event, which never has need of two.
    pub fn fresh_token(&self) -> String {
        Token::from_random(self.moment.random).as_str().to_owned()
    }

    /// A number for what need not be secret. It tells nothing of the same event's token.
    pub fn random(&self) -> u32 {
        number(&self.moment, self.serial)
    }

    pub fn next_line(&mut self) -> LineId {
        self.serial += 1;
        self.lines.push(self.serial);
        self.serial
    }

    /// The page's URL for links that others will open.
    pub fn page(&self) -> &str {
        self.public_page.as_ref().unwrap_or(&self.own_page)
    }

    pub fn say(&mut self, text: Text) {
        self.say_at(Place::Status, text);
    }

    pub fn say_at(&mut self, place: Place, text: Text) {
        self.serial += 1;
        self.notice = Notice { text, place, serial: self.serial, ..Notice::default() };
    }

    pub fn complain(&mut self, place: Place, text: Text) {
        self.say_at(place, text);
        self.notice.is_refusal = true;
    }

    /// "Copied." must never stand beside another link than the one that was.
    pub fn forget_link_notice(&mut self) {
        if self.notice.place == Place::Link {
            self.say(Text::NOTHING);
        }
    }

    pub fn refuse(&mut self, refusal: &Refusal) {
        let place =
            if refusal.code == ErrorCode::InvalidName { Place::Name } else { Place::Status };
        self.complain(place, text::refusal(refusal));
        self.notice.suggestion.clone_from(&refusal.suggestion);
    }

    pub fn sound(&mut self, tune: Tune) {
        if !self.preferences.muted {
            self.effects.push(Effect::Sound(tune));
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        // First, so that a token is stored before anything could send it.
        let mut effects = self.records.take_writes();
        effects.append(&mut self.preferences.take_writes());
        effects.append(&mut self.effects);
        effects
    }
}

/// A token takes the low six bits of each byte, and this takes the other two.
fn number(moment: &Moment, salt: u32) -> u32 {
    moment.random.iter().fold(0, |number: u32, byte| number << 2 | u32::from(byte >> 6)) ^ salt
}
