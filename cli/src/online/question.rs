//! What the match needs from the player at the moment.

use std::time::Duration;

use tictactoe_core::RoomCode;
use tictactoe_core::series::{Action, AnySeries, Rematch};

use super::connection::Connection;
use super::patience::Absentee;
use super::wishes::choices;
use crate::computer::Computer;
use crate::console::{Console, Quit, yes_or_no};
use crate::turn::{Entry, Turn};
use crate::word::Word;

/// Each carries the moment it belongs to, so that the next turn is a different question.
#[derive(PartialEq, Eq)]
pub enum Question {
    Move(RoomCode, Box<AnySeries>),
    PlayAgain(Action),
    KeepWaiting(Absentee),
}

pub enum Answer {
    Send(Action),
    Word(Word),
    KeepWaiting,
}

impl Question {
    /// `gone` has been missing too long. A move can still be made without the opponent, but not
    /// without the host.
    pub fn now(connection: &Connection, gone: Option<Absentee>) -> Option<Question> {
        let in_play = Question::in_play(connection).filter(|_| gone != Some(Absentee::Host));
        in_play.or(gone.map(Question::KeepWaiting))
    }

    fn in_play(connection: &Connection) -> Option<Question> {
        let machine = connection.machine();
        let state = machine.state().filter(|_| machine.pending().is_none())?;
        let choices = choices(connection);
        if choices.may_move {
            return Some(Question::Move(state.room, state.series.clone().into()));
        }
        let action = Action::PlayAgain { game: state.series.game_number() };
        (choices.rematch == Some(Rematch::Start)).then_some(Question::PlayAgain(action))
    }

    /// Every "no" is a wish to stop, and so the same as `quit`.
    pub async fn ask(&self, console: &mut Console, turn: &mut Turn) -> Result<Answer, Quit> {
        let answer = match self {
            Question::Move(_, series) => Some(match turn.ask(console, *series.game()).await? {
                Entry::Move(point) => Answer::Send(series.move_to(point)),
                Entry::Word(word) => Answer::Word(word),
            }),
            Question::PlayAgain(action) => {
                let read = |text: &str| match Word::read(text) {
                    Some(word) => Ok(Some(Answer::Word(word))),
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

    /// The computer always plays on.
    pub async fn put_to(
        &self,
        computer: &mut Computer,
        time_left: Option<Duration>,
    ) -> Result<Answer, Quit> {
        match self {
            Question::Move(_, series) => {
                let point = computer.choose(*series.game(), time_left).await.ok_or(Quit)?;
                Ok(Answer::Send(series.move_to(point)))
            }
            Question::PlayAgain(action) => Ok(Answer::Send(*action)),
            Question::KeepWaiting(_) => Ok(Answer::KeepWaiting),
        }
    }
}
