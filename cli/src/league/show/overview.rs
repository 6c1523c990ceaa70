//! The league's own page: the table, the cross-table and a link to each report.

use maud::{Markup, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::conclusions;
use super::html::{document, results_cell};
use super::outcome::Outcome;
use super::table::{self, HEADINGS, NAME_COLUMN};
use crate::league::folder;
use crate::league::standings::Standing;

/// A larger cross-table could not be read, and would take the page past a megabyte.
const MOST_CELLS: usize = 20_000;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.');

pub fn page(outcome: &Outcome) -> Markup {
    let terms = outcome.schedule.terms;
    let left_out = &outcome.roster().left_out;
    let body = html! {
        p.quiet {
            (outcome.tally.games())
            @if !outcome.is_complete() { " of " (outcome.schedule.games()) }
            " games played, with seed " (terms.seed) ". " (terms.sentence())
        }
        h2 { "Table" }
        p.quiet { "Each name leads to that entrant's report, which can be sent to them alone." }
        section tabindex="0" aria-label="Table" { (standings_table(&outcome.standings)) }
        @for sentence in conclusions::sentences(outcome) { p { (sentence) } }
        p.quiet { (conclusions::key(outcome.roster())) }
        @if !left_out.is_empty() {
            h2 { "Left out" }
            @for (name, unfit) in left_out { p { (link(name)) ": " (folder::as_text(&unfit.cause)) } }
        }
        h2 { "Cross-table" }
        @if outcome.standings.len() * outcome.roster().opponents().len() > MOST_CELLS {
            p.quiet { "It is too large for one page. Each report has its entrant's row." }
        } @else {
            p.quiet { "The games that each row won, tied and lost against each column." }
            section tabindex="0" aria-label="Cross-table" { (cross_table(outcome)) }
        }
    };
    document(&format!("League of {}", terms.variant.as_str()), &body)
}

fn standings_table(standings: &[Standing]) -> Markup {
    html! {
        table.standings {
            tr { @for (column, heading) in HEADINGS.iter().enumerate() { th.name[column == NAME_COLUMN] { (heading) } } }
            @for standing in standings {
                tr {
                    @for (column, cell) in table::cells(standing).iter().enumerate() {
                        @if column == NAME_COLUMN { th.name scope="row" { (link(standing.name)) } } @else { td { (cell) } }
                    }
                }
            }
        }
    }
}

fn cross_table(outcome: &Outcome) -> Markup {
    let roster = outcome.roster();
    let columns = if roster.has_fixed_opponents() {
        Vec::from_iter(roster.opponents())
    } else {
        Vec::from_iter(outcome.standings.iter().map(|it| it.member))
    };
    html! {
        table {
            tr { td {} @for &column in &columns { th { bdi { (roster.name(column)) } } } }
            @for row in &outcome.standings {
                tr {
                    th.name scope="row" { (link(row.name)) }
                    @for column in &columns {
                        @if let Some(&results) = row.totals.against.get(column) { (results_cell(results)) } @else { td {} }
                    }
                }
            }
        }
    }
}

fn link(name: &str) -> Markup {
    let escape =
        |part: &std::ffi::OsStr| utf8_percent_encode(&part.to_string_lossy(), ESCAPED).to_string();
    let address = Vec::from_iter(folder::report(name).iter().map(escape)).join("/");
    html! { a href=(address) { bdi { (name) } } }
}
