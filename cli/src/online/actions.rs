//! Carries out what the player asks for besides moves: the keywords, and leaving.

use std::time::Duration;

use tictactoe_core::connection::Status;
use tictactoe_core::protocol::{Order, Stage};
use tictactoe_core::series::{Action, Choices};
use tictactoe_core::{ErrorCode, Reason, Refusal};
use tokio::time::error::Elapsed;
use tokio::time::timeout;

use super::driver::Driver;
use crate::keyword::Keyword;

/// How long a player who is leaving waits for the relay to confirm it.
const LEAVE_WITHIN: Duration = Duration::from_secs(3);

/// What the player can do now. A watcher can do nothing.
pub fn choices(driver: &Driver) -> Choices {
    let state = driver.connection().state();
    state.and_then(|state| Some(Choices::of(&state.series, state.you?))).unwrap_or_default()
}

/// Returns a test of whether a keyword can take effect now. A script's line waits until it can.
pub fn applies_now(driver: &Driver) -> impl Fn(Keyword) -> bool + use<> {
    let connection = driver.connection();
    let choices = choices(driver);
    let pause = connection.tournament().and_then(|it| it.you.as_ref()).map(|you| you.pause);
    let is_sending = connection.pending().is_some();
    move |keyword| match keyword {
        _ if is_sending => false,
        // `resign` replaces a move, so it waits for the question that asks for one.
        Keyword::Resign => false,
        Keyword::Offer(_) => choices.may_offer,
        Keyword::Accept | Keyword::Decline => choices.offered.is_some(),
        Keyword::Withdraw => choices.own_offer.is_some(),
        Keyword::Break => pause.is_some(),
        Keyword::Ready => pause.flatten().is_some(),
    }
}

/// Sends the action or the order that a keyword stands for.
pub fn send_keyword(driver: &mut Driver, keyword: Keyword) -> Result<(), Refusal> {
    let connection = driver.connection();
    let game = connection.state().map_or(0, |state| state.series.game_number());
    let Choices { offered, own_offer, .. } = choices(driver);
    let no_offer = || Refusal::new(ErrorCode::WrongPhase, "No new match has been offered.");
    let action = match (keyword, connection.tournament().filter(|it| it.you.is_some())) {
        (Keyword::Resign, _) => Action::Resign { game },
        (Keyword::Offer(variant), _) => Action::Offer { game, variant },
        (Keyword::Accept, _) => Action::Offer { game, variant: offered.ok_or_else(no_offer)? },
        (Keyword::Decline, _) => Action::Decline { game, variant: offered.ok_or_else(no_offer)? },
        (Keyword::Withdraw, _) => {
            Action::Withdraw { game, variant: own_offer.ok_or_else(no_offer)? }
        }
        (Keyword::Break | Keyword::Ready, None) => return Err(Reason::NotEntered.into()),
        (_, Some(it)) if it.phase == Stage::Finished => return Err(Reason::TournamentOver.into()),
        (Keyword::Break | Keyword::Ready, Some(_)) => {
            driver.order(if keyword == Keyword::Break { Order::Rest } else { Order::Ready });
            return Ok(());
        }
    };
    driver.submit(action)
}

/// Ends the match, or resigns a tournament's game, and waits for the relay to confirm it.
pub async fn leave(driver: &mut Driver) -> Result<(), Elapsed> {
    if driver.opening().token().is_none() {
        return Ok(());
    }
    if driver.connection().tournament().is_none() {
        driver.leave();
    } else if choices(driver).may_resign {
        // A refusal changes nothing here: the player is leaving anyway.
        let _ = send_keyword(driver, Keyword::Resign);
    }
    driver.reconnect_now();
    let deliver = async {
        while !has_left(driver) {
            driver.step().await;
        }
    };
    // No signal cuts this short: a closing window both ends the input and sends one.
    timeout(LEAVE_WITHIN, deliver).await
}

fn has_left(driver: &Driver) -> bool {
    let connection = driver.connection();
    let is_resigning = matches!(connection.pending(), Some(Action::Resign { .. }));
    connection.status() == Status::Stopped || (connection.tournament().is_some() && !is_resigning)
}
