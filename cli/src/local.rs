//! `tictactoe local`: one game at one keyboard.

use anyhow::{Context, Result};
use tictactoe_core::rules::{AnyGame, Rules, Variant};
use tictactoe_core::{Mark, Scoreboard};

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
    let mut score = Scoreboard::new(Mark::X, "X", "O").playing(variant);
    console.screen.show_game(score.game());
    let result = loop {
        let game = *score.game();
        let mark = game.mover(game.turn());
        let entry = match &mut computer {
            Some(computer) if mark != human => computers_move(console, computer, game).await?,
            _ => {
                console.screen.say(format!("It is {mark}'s turn."));
                MoveInput::default().ask(console, game).await?
            }
        };
        match entry {
            Entry::Move(point) => {
                score.update_game_board(mark, point.row().into(), point.col().into())?;
                console.screen.say(format!("{mark} played {point}."));
                console.screen.show_game(score.game());
            }
            Entry::Keyword(Keyword::Resign) => {
                console.screen.say(format!("{mark} resigned."));
                break format!("{} wins.", mark.opponent());
            }
            Entry::Keyword(_) => console.screen.say("That is for a match through a relay."),
        }
        if score.is_winner() {
            break format!("{mark} wins.");
        } else if score.board_is_full() {
            break "It is a draw.".to_owned();
        }
    };
    console.screen.say(result);
    Ok(())
}

async fn computers_move(
    console: &mut Console,
    computer: &mut Computer,
    game: AnyGame,
) -> Result<Entry> {
    let chosen = console.wait_for(computer.choose(game, None)).await?;
    // Only an unsolved game takes the engine long enough for a line to be typed before its move is
    // seen.
    if !game.variant().is_solved() {
        console.keyboard.forget_type_ahead();
    }
    Ok(Entry::Move(chosen.context("the bot made no move")?))
}
