//! `tictactoe local`: one game at one keyboard.

use anyhow::{Context, Result};
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Action, AnySeries, Settings};
use tictactoe_core::{Mark, Outcome};

use crate::computer::Computer;
use crate::console::Console;
use crate::keyword::Keyword;
use crate::move_input::{Entry, MoveInput};

/// Plays one game. Two people take turns, unless there is a `computer` to play against `human`.
pub async fn play(
    console: &mut Console,
    variant: Variant,
    mut computer: Option<&mut Computer>,
    human: Mark,
) -> Result<()> {
    let mut series = AnySeries::with(Settings::usual(variant)).seating("X", "O");
    console.screen.show_game(series.game());
    while let Some(mark) = series.to_move() {
        let entry = match computer.as_deref_mut().filter(|_| mark != human) {
            Some(computer) => {
                let chosen = console.wait_for(computer.choose(*series.game(), None)).await?;
                // Only an unsolved game takes the engine long enough for a line to be typed before
                // its move is seen.
                if !variant.is_solved() {
                    console.keyboard.forget_type_ahead();
                }
                Entry::Move(chosen.context("the bot made no move")?)
            }
            None => {
                console.screen.say(format!("It is {mark}'s turn."));
                MoveInput::default().ask(console, *series.game()).await?
            }
        };
        match entry {
            Entry::Move(point) => {
                series.act(mark, series.move_to(point))?;
                console.screen.say(format!("{mark} played {point}."));
                console.screen.show_game(series.game());
            }
            Entry::Keyword(Keyword::Resign) => {
                match series.act(mark, Action::Resign { game: series.game_number() }) {
                    Ok(_) => console.screen.say(format!("{mark} resigned.")),
                    Err(refusal) => console.screen.say(refusal),
                }
            }
            Entry::Keyword(
                Keyword::Offer(_)
                | Keyword::Accept
                | Keyword::Decline
                | Keyword::Withdraw
                | Keyword::Break
                | Keyword::Ready,
            ) => {
                console.screen.say("That is for a match through a relay.");
            }
        }
    }
    match series.outcome() {
        Some(Outcome::Win(mark)) => console.screen.say(format!("{mark} wins.")),
        Some(Outcome::Tie) | None => console.screen.say("It is a draw."),
    }
    Ok(())
}
