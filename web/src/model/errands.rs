//! What the relay still has to be told about rooms that are no longer on screen.
//!
//! An errand keeps its line until the relay has confirmed it. It is also in storage, for the next
//! visit if this tab closes first.

use tictactoe_core::connection::{self, Status};
use tictactoe_core::protocol::Opening;
use tictactoe_core::series::Action;

use super::context::{Context, Place};
use super::effect::Effect;
use super::event::{Event, Stored};
use super::line::{Line, is_about_the_page};
use super::memo::Memo;
use crate::text::{self, Text};

const LEAVING: &str = "leaving:";

#[derive(Default)]
pub struct Errands {
    lines: Vec<Line>,
}

impl Errands {
    /// Takes up what an earlier visit left undone: actions to send, and claims that had no answer.
    pub fn read(stored: &Stored, cx: &mut Context) -> Errands {
        let mut errands = Errands::default();
        for (_, value) in stored.iter().filter(|(key, _)| key.starts_with(LEAVING)) {
            if let Memo { opening: Some(opening), pending, .. } = Memo::parse(value) {
                let mut line = Line::open(opening, cx);
                line.connection.take_over(pending);
                errands.adopt(line, cx);
            }
        }
        for opening in cx.records.claims() {
            errands.lines.push(Line::open(opening, cx));
        }
        errands
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Takes over the line of a room that is being left, if it has something to deliver or a claim
    /// to see answered.
    pub fn adopt(&mut self, mut line: Line, cx: &mut Context) {
        let was_pending = line.connection.pending().is_some();
        if is_leaving(&line) {
            let effects = line.connection.leave();
            line.carry_out(effects, cx);
        }
        let is_claiming = matches!(line.connection.reopening(), Opening::Join { .. });
        if was_pending || is_claiming {
            note_pending(&line, cx);
            self.lines.push(line);
        }
    }

    pub fn handle(&mut self, event: &Event, cx: &mut Context) {
        self.lines.retain_mut(|line| {
            let was_pending = line.connection.pending().is_some();
            for effect in line.handle(event, cx) {
                match effect {
                    connection::Effect::Updated => line.note_answer(cx),
                    // It stays in storage, for a page that the relay will listen to.
                    connection::Effect::Refused(refusal) if is_about_the_page(&refusal) => {
                        return false;
                    }
                    connection::Effect::Refused(_) if line.is(Status::Stopped) => {
                        line.note_gone(cx)
                    }
                    connection::Effect::Lapsed(Action::Move { .. }) => {
                        cx.complain(Place::Status, text::move_lapsed())
                    }
                    _ => {}
                }
            }
            if was_pending && line.connection.pending().is_none() {
                note_pending(line, cx);
            }
            line.connection.pending().is_some()
                || !(line.is(Status::Online) || line.is(Status::Stopped))
        });
    }

    /// Whether the seat of `token` is being given up.
    pub fn is_leaving(&self, token: &str) -> bool {
        self.lines
            .iter()
            .any(|line| is_leaving(line) && line.connection.reopening().token() == Some(token))
    }

    /// What to say while one of them is held up.
    pub fn pending(&self) -> Option<Text> {
        let line = self.lines.iter().find(|line| line.connection.pending().is_some())?;
        Some(if is_leaving(line) { text::leaving_pending() } else { text::action_pending() })
    }
}

pub fn is_leaving(line: &Line) -> bool {
    line.connection.pending() == Some(Action::FunTimes)
}

/// Writes down what a line still has to deliver.
pub fn note_pending(line: &Line, cx: &mut Context) {
    let (opening, pending) = (line.connection.reopening(), line.connection.pending());
    let key = [LEAVING, opening.token().unwrap_or_default()].concat();
    let memo = Memo { opening: Some(opening), pending, ..Memo::default() };
    cx.effects.push(Effect::Store(key, pending.map(|_| memo.text())));
}
