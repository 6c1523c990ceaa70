//! One entrant's report. It holds nothing that another bot wrote.

use std::fs;

use engine::Engine;
use maud::{Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};

use super::html::{document, quoted, results_cell};
use super::losses::Loss;
use super::outcome::Outcome;
use super::replay::replay;
use crate::league::folder::{self, Folder, as_text};
use crate::league::standings::Standing;
use crate::league::tally::{Cause, Results};
use crate::submissions::Unfit;

const MOST_CAUSES: usize = 10;

/// `losses` are everybody's, by the place in the roster.
pub fn page(
    folder: &Folder,
    outcome: &Outcome,
    standing: &Standing,
    losses: &[Vec<Loss>],
) -> Markup {
    let causes = standing.totals.causes();
    let losses = &losses[standing.member];
    let mut engine = Engine::with_rule(0, outcome.schedule.terms.no_line);
    let body = html! {
        (score(outcome, standing))
        @if !causes.is_empty() {
            h2 { "Faults" }
            @for cause in causes.iter().take(MOST_CAUSES) { (fault(folder, standing.name, cause)) }
            @if causes.len() > MOST_CAUSES { p.quiet { "There were " (causes.len() - MOST_CAUSES) " rarer causes too." } }
        }
        @if !losses.is_empty() {
            h2 { "Lost games" }
            p.quiet {
                @if (losses.len() as u64) < standing.totals.results.losses {
                    "Here are " (losses.len()) " of the " (standing.totals.results.losses) ". "
                }
                "Choose a move, or step with the arrow keys. "
                "Rows and columns count from 1. The last move is shaded, and a better one is in a green frame."
            }
            @for loss in losses { (replay(folder, outcome, loss, &mut engine)) }
        }
    };
    document(standing.name, &body)
}

pub fn of_unfit(name: &str, unfit: &Unfit) -> Markup {
    let body = html! {
        p { b { "This submission played no game. " } (as_text(&unfit.cause)) }
        (quoted("What the compiler said", &unfit.details))
    };
    document(name, &body)
}

fn score(outcome: &Outcome, standing: &Standing) -> Markup {
    let terms = outcome.schedule.terms;
    let results @ Results { wins, ties, losses } = standing.totals.results;
    html! {
        p.score { (results.percent().round()) "%" }
        p {
            (results.points()) " of " (2 * results.games()) " points at " (terms.variant.as_str()) ": "
            (wins) " won, " (ties) " tied and " (losses) " lost. "
            @if let Some(shortfall) = outcome.shortfall(standing) { b { (shortfall) } }
        }
        @if let Some(entry) = &outcome.roster().members[standing.member].entry {
            p { "It was started from " code { (as_text(entry)) } "." }
        }
        p.quiet { "A win is 2 points and a tie 1. " (terms.sentence()) }
        section tabindex="0" aria-label="Results" {
            table {
                tr { th.name { "Against" } th { "Won–tied–lost" } th { "Score" } }
                @for (&opponent, &results) in &standing.totals.against {
                    tr {
                        th.name scope="row" { bdi { (outcome.roster().name(opponent)) } }
                        (results_cell(results))
                        td { (results.percent().round()) "%" }
                    }
                }
            }
        }
    }
}

fn fault(folder: &Folder, name: &str, cause: &Cause) -> Markup {
    let file = format!("game-{}.txt", cause.example);
    let sent = fs::read(folder.path.join(folder::fault_input(name, cause.example)));
    html! {
        article {
            h3 { (cause.ending.as_str()) ", in " (cause.games) @if cause.games == 1 { " game" } @else { " games" } }
            p { "In game " (cause.example) ": " (as_text(&cause.report.reason)) }
            (quoted("It wrote", &cause.report.wrote))
            (quoted("Its standard error", &cause.report.stderr))
            @if let Ok(sent) = sent {
                p {
                    a download=(file) href={ "data:text/plain," (percent_encode(&sent, NON_ALPHANUMERIC)) } { "Save " (file) }
                    ", which is exactly what it was sent. To see the fault again, run your bot with "
                    code { "< " (file) } " after its command."
                }
            }
        }
    }
}
