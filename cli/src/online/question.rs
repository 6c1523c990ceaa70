//! What the match needs from the player at the moment.

use tictactoe_core::RoomCode;
use tictactoe_core::series::{Action, Rematch, Series};

use super::absence::Absentee;
use super::actions::choices;
use super::driver::Driver;
use crate::computer::{Computer, TimeLeft};
use crate::console::{Console, Quit, yes_or_no};
use crate::keyword::Keyword;
use crate::move_input::{Entry, MoveInput};

/// A question for the player. Each carries the turn or the game that it is about, so that the next
/// turn's question is not equal to this one's.
#[derive(PartialEq, Eq)]
pub enum Question {
    Move(RoomCode, Box<Series>),
    PlayAgain(Action),
    KeepWaiting(Absentee),
}

pub enum Answer {
    Send(Action),
    Keyword(Keyword),
    KeepWaiting,
    /// A bot made no move, for this reason.
    Fault(anyhow::Error),
}

impl Question {
    /// The question to ask now, given who has been `gone` too long. A move can still be made
    /// without the opponent, but not without the host.
    pub fn now(driver: &Driver, gone: Option<Absentee>) -> Option<Question> {
        let in_play = if gone != Some(Absentee::Host) { Question::in_play(driver) } else { None };
        in_play.or(gone.map(Question::KeepWaiting))
    }

    fn in_play(driver: &Driver) -> Option<Question> {
        let connection = driver.connection();
        if connection.pending().is_some() {
            return None;
        }
        let state = connection.state()?;
        let choices = choices(driver);
        if choices.may_move {
            return Some(Question::Move(state.room, state.series.clone().into()));
        }
        let action = Action::PlayAgain { game: state.series.game_number() };
        (choices.rematch == Some(Rematch::Start)).then_some(Question::PlayAgain(action))
    }

    /// Asks the player. Any "no" gives [`Quit`].
    pub async fn ask(
        &self,
        console: &mut Console,
        move_input: &mut MoveInput,
    ) -> Result<Answer, Quit> {
        let answer = match self {
            Question::Move(_, series) => {
                Some(match move_input.ask(console, *series.game()).await? {
                    Entry::Move(point) => Answer::Send(series.move_to(point)),
                    Entry::Keyword(keyword) => Answer::Keyword(keyword),
                })
            }
            Question::PlayAgain(action) => {
                let read = |text: &str| match Keyword::read(text) {
                    Some(keyword) => Ok(Some(Answer::Keyword(keyword))),
                    None => yes_or_no(text).map(|yes| yes.then_some(Answer::Send(*action))),
                };
                console.ask("Play again? (y/n) ", read).await?
            }
            Question::KeepWaiting(absentee) => {
                let question = match absentee {
                    Absentee::Host => "The host is still gone. Keep waiting?",
                    Absentee::Opponent => "Your opponent is still away. Keep waiting?",
                };
                console.confirm(question).await?.then_some(Answer::KeepWaiting)
            }
        };
        answer.ok_or(Quit)
    }

    /// Asks the computer, which always plays again and keeps waiting.
    pub async fn ask_computer(
        &self,
        computer: &mut Computer,
        time_left: Option<TimeLeft>,
    ) -> Answer {
        match self {
            Question::Move(_, series) => match computer.choose(*series.game(), time_left).await {
                Ok(point) => Answer::Send(series.move_to(point)),
                Err(reason) => Answer::Fault(reason),
            },
            Question::PlayAgain(action) => Answer::Send(*action),
            Question::KeepWaiting(_) => Answer::KeepWaiting,
        }
    }
}
