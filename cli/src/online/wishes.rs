//! Carries out what the player asks for beside their moves: the words, and leaving.

use std::time::Duration;

use tictactoe_core::connection::Status;
use tictactoe_core::protocol::{Order, Stage};
use tictactoe_core::series::{Action, Choices};
use tictactoe_core::{ErrorCode, Reason, Refusal};
use tokio::time::error::Elapsed;
use tokio::time::timeout;

use super::connection::Connection;
use crate::word::Word;

/// How long a player who is leaving waits for the relay to confirm it.
const GOODBYE: Duration = Duration::from_secs(3);

/// What the player can do now. A watcher can do nothing.
pub fn choices(connection: &Connection) -> Choices {
    let state = connection.machine().state();
    state.and_then(|state| Some(Choices::of(&state.series, state.you?))).unwrap_or_default()
}

/// Tells whether a script's next line is meant for now, when nothing is being asked.
pub fn timely(connection: &Connection) -> impl Fn(Word) -> bool + use<> {
    let (machine, choices) = (connection.machine(), choices(connection));
    let pause = machine.tournament().and_then(|it| it.you.as_ref()).map(|you| you.pause);
    let is_sending = machine.pending().is_some();
    move |word| match word {
        _ if is_sending => false,
        // It stands in for a move, and so waits for the turn as a move does.
        Word::Resign => false,
        Word::Offer(_) => choices.may_offer,
        Word::Accept => choices.offered.is_some(),
        Word::Break => pause.is_some(),
        Word::Ready => pause.flatten().is_some(),
    }
}

pub fn obey(connection: &mut Connection, word: Word) -> Result<(), Refusal> {
    let machine = connection.machine();
    let game = machine.state().map_or(0, |state| state.series.game_number());
    let action = match (word, machine.tournament().filter(|it| it.you.is_some())) {
        (Word::Resign, _) => Action::Resign { game },
        (Word::Offer(variant), _) => Action::Offer { game, variant },
        (Word::Accept, _) => {
            let none = || Refusal::new(ErrorCode::WrongPhase, "No new match has been offered.");
            Action::Offer { game, variant: choices(connection).offered.ok_or_else(none)? }
        }
        (Word::Break | Word::Ready, None) => return Err(Reason::NotEntered.into()),
        (_, Some(it)) if it.phase == Stage::Finished => return Err(Reason::TournamentOver.into()),
        (Word::Break | Word::Ready, Some(_)) => {
            connection.order(if word == Word::Break { Order::Rest } else { Order::Ready });
            return Ok(());
        }
    };
    connection.submit(action)
}

/// Ends the match, or resigns a tournament's game, and stays until the relay has that.
pub async fn leave(connection: &mut Connection) -> Result<(), Elapsed> {
    if connection.opening().token().is_none() {
        return Ok(());
    }
    if connection.machine().tournament().is_none() {
        connection.leave();
    } else if choices(connection).may_resign {
        // A refusal changes nothing here: the player is leaving anyway.
        let _ = obey(connection, Word::Resign);
    }
    connection.hurry();
    let deliver = async {
        while !has_left(connection) {
            connection.step().await;
        }
    };
    // No signal cuts this short: a closing window both ends the input and sends one.
    timeout(GOODBYE, deliver).await
}

fn has_left(connection: &Connection) -> bool {
    let machine = connection.machine();
    let is_resigning = matches!(machine.pending(), Some(Action::Resign { .. }));
    machine.status() == Status::Stopped || (machine.tournament().is_some() && !is_resigning)
}
