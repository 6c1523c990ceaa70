//! The one worker in which the engine answers every screen's questions, as far as the page knows it.

use engine::{Answer, Question, Task};
use tictactoe_core::connection::Millis;

use super::effect::PageEffect;
use super::event::Event;

/// How long after the engine could not be run it is tried again.
const RETRY_AFTER: Millis = 5_000;

#[derive(Default)]
pub struct EngineWorker {
    /// What it is thinking about.
    asked: Option<Question>,
    pub retry_at: Option<Millis>,
    /// Whether it could not be run. An answer clears this, as does having nothing to ask.
    pub has_failed: bool,
}

impl EngineWorker {
    /// Takes in an event. Returns the question that it answers, if any, with that answer.
    pub fn handle(&mut self, event: &Event, now: Millis) -> Option<(Question, Answer)> {
        match event {
            Event::EngineAnswered(answer) => {
                let question = self.asked.take()?;
                self.has_failed = answer.is_none();
                self.retry_at = self.has_failed.then_some(now + RETRY_AFTER);
                return Some((question, answer.clone()?));
            }
            Event::Alarm => _ = self.retry_at.take_if(|due| *due <= now),
            Event::Wake => self.retry_at = None,
            _ => {}
        }
        None
    }

    /// Returns the effect, if one is needed, that starts it on `wanted` or with `None` stops it.
    pub fn ask(&mut self, wanted: Option<Question>) -> Option<PageEffect> {
        if wanted.is_none() {
            self.has_failed = false;
            self.retry_at = None;
        }
        // Interrupting means restarting the worker, which takes longer than finishing an assessment.
        let is_assessing = self.asked.as_ref().is_some_and(|it| it.task == Task::Assess);
        if is_assessing || self.retry_at.is_some() || wanted == self.asked {
            return None;
        }
        self.asked.clone_from(&wanted);
        Some(PageEffect::Think(wanted))
    }
}
