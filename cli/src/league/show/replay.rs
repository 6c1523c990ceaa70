//! A lost game to step through. Each step is a radio button, so that takes no script.

use engine::{Engine, Fault};
use maud::{Markup, html};
use tictactoe_core::rules::{AnyGame, Rules};

use super::board_picture::picture;
use super::html::quoted;
use super::losses::{Loss, Turning};
use super::outcome::Outcome;
use crate::league::folder::{Folder, as_text};

struct Step {
    label: String,
    is_turning: bool,
    board: Markup,
    text: Markup,
}

pub fn replay(folder: &Folder, outcome: &Outcome, loss: &Loss, engine: &mut Engine) -> Markup {
    let Loss { game, mark } = loss;
    let Ok(end) = game.replay(outcome.schedule.terms.variant) else { return html! {} };
    let turning = if game.ending.is_none() { loss.turning(&end, engine) } else { None };
    let errors = folder.errors_of(game, *mark);
    let errors = errors.iter().map(String::as_str).chain(std::iter::repeat(""));
    let own_moves = loss.own_turns(&end).zip(errors);
    let mut steps = Vec::from_iter(own_moves.map(|(turn, errors)| {
        own_move(
            &end.rewound(turn + 1),
            turning.as_ref().filter(|it| it.mistake.turn == turn),
            errors,
        )
    }));
    steps.push(last_step(loss, &end));
    let first_shown = steps.iter().position(|it| it.is_turning).unwrap_or(steps.len() - 1);
    let id = |place: usize| format!("g{}-{place}", game.game);
    html! {
        article {
            h3 { "Game " (game.game) ", as " (mark) " against " bdi { (game.name(mark.opponent())) } }
            div.replay role="radiogroup" aria-label={ "Moves of game " (game.game) } {
                @for (place, step) in steps.iter().enumerate() {
                    input type="radio" name={ "g" (game.game) } id=(id(place)) checked[place == first_shown];
                    label.turning[step.is_turning] for=(id(place)) { (step.label) }
                    div.step { (step.board) div { (step.text) } }
                }
            }
            p.quiet { a href=(outcome.options.review_link(&end)) { "Review it" } " on a running relay's page." }
        }
    }
}

fn own_move(after: &AnyGame, turning: Option<&Turning>, errors: &str) -> Step {
    let played = |turn: Option<usize>| after.played(turn?);
    let text = html! {
        @if let Some(point) = played(after.turn().checked_sub(2)) { p.quiet { "The opponent played " (point) "." } }
        @if let Some((_, point)) = after.last_move() { p { "Move " (after.turn()) ": it played " (point) "." } }
        @if let Some(Turning { mistake, better }) = turning {
            p { b.lost { "This is the move that lost. " } (what_was_wrong(mistake.fault)) }
            p { b.won { "Better: " (better) "." } }
        }
        (quoted("Its standard error", errors))
    };
    let board = picture(after, turning.map(|it| it.better));
    Step { label: after.turn().to_string(), is_turning: turning.is_some(), board, text }
}

fn last_step(loss: &Loss, end: &AnyGame) -> Step {
    let winner = loss.mark.opponent();
    let text = html! {
        @if let Some((ending, report)) = loss.game.fault_of(loss.mark) {
            p { b.lost { "Lost by a fault: " (ending.as_str()) ". " } (as_text(&report.to_string())) }
            (quoted("Its standard error", &report.stderr))
        } @else if end.outcome().and_then(|it| it.winner()).is_some() {
            p { (winner) " made a line." }
        } @else {
            p { "Nobody made a line, and " (winner) " won more boards." }
        }
    };
    Step { label: "End".into(), is_turning: false, board: picture(end, None), text }
}

fn what_was_wrong(fault: Fault) -> &'static str {
    match fault {
        Fault::MissesWin => "Another move won at once.",
        Fault::Loses => "It lets the opponent force a win.",
        Fault::OnlyTies => "It gives up a forced win.",
        Fault::LosesSooner => "It lets the opponent win at once.",
        Fault::SeemsWeaker => "By the computer's estimate, no move of the game cost more.",
    }
}
