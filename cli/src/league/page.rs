//! `index.html`: the whole league in one file, which has no script and loads nothing.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::conclusions;
use super::folder::{Folder, PAGE};
use super::games_page::Piles;
use super::options::LeagueOptions;
use super::schedule::Schedule;
use super::table::{self, HEADINGS, NAME_COLUMN};
use super::tally::{Results, Standing};

/// With more entrants than this, each one's games start out folded away.
const MOST_UNFOLDED: usize = 2;

pub fn write(
    folder: &Folder,
    options: &LeagueOptions,
    schedule: &Schedule,
    standings: &[Standing],
    verdict: &[String],
) -> Result<()> {
    let piles = Piles::sort(folder, options, schedule)?;
    let mut page = BufWriter::new(File::create(folder.path.join(PAGE))?);
    let head = head(options);
    let top = top(options, schedule, standings, verdict);
    write!(page, "{}<html lang=\"en\">{}<body><main>{}", DOCTYPE.0, head.0, top.0)?;
    let open = if standings.len() <= MOST_UNFOLDED { " open" } else { "" };
    for standing in standings {
        let summary = summary(standing);
        let entrant = standing.entrant;
        // A link to something inside a fold opens the fold.
        write!(page, "<details{open}>{}<ol id=\"games-{entrant}\">", summary.0)?;
        piles.copy(entrant, &mut page)?;
        writeln!(page, "</ol></details>")?;
    }
    writeln!(page, "</main></body></html>")?;
    Ok(page.flush()?)
}

fn head(options: &LeagueOptions) -> Markup {
    html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
            title { "League of " (options.variant.as_str()) }
            style { (PreEscaped(include_str!("page.css"))) }
        }
    }
}

fn top(
    options: &LeagueOptions,
    schedule: &Schedule,
    standings: &[Standing],
    verdict: &[String],
) -> Markup {
    let played = standings.iter().map(|it| it.totals.results.games()).sum::<u64>() / 2;
    html! {
        h1 { "League of " (options.variant.as_str()) }
        p.quiet {
            (played) " of " (schedule.games) " games played, with seed " (options.seed) ". "
            "A move has " (options.move_ms) " ms, and a margin of " (options.margin_ms) " ms."
        }
        h2 { "Table" }
        section tabindex="0" aria-label="Table" { (standings_table(standings)) }
        @for sentence in verdict { p { (sentence) } }
        p.quiet { (conclusions::KEY) }
        h2 { "Cross-table" }
        p.quiet { "The games that each row won, tied and lost against each column." }
        section tabindex="0" aria-label="Cross-table" { (cross_table(standings)) }
        h2 { "Games" }
        p.quiet {
            "Losses come first, and the last move is shaded. A review opens at " (options.page.as_str())
            ", so a relay must be running there."
        }
    }
}

fn standings_table(standings: &[Standing]) -> Markup {
    html! {
        table.standings {
            tr { @for (column, heading) in HEADINGS.iter().enumerate() { th.name[column == NAME_COLUMN] { (heading) } } }
            @for standing in standings {
                tr {
                    @for (column, cell) in table::cells(standing).iter().enumerate() {
                        @if column == NAME_COLUMN { (name(standing)) } @else { td { (cell) } }
                    }
                }
            }
        }
    }
}

fn cross_table(standings: &[Standing]) -> Markup {
    let cell = |Results { wins, ties, losses }| {
        html! { td.Won[wins > losses].Lost[wins < losses] { (wins) "–" (ties) "–" (losses) } }
    };
    html! {
        table {
            tr { td {} @for column in standings { th { bdi { (column.name) } } } }
            @for row in standings {
                tr {
                    (name(row))
                    @for column in standings {
                        @if row.entrant == column.entrant { td {} } @else { (cell(row.totals.against[column.entrant])) }
                    }
                }
            }
        }
    }
}

fn name(standing: &Standing) -> Markup {
    html! { th.name scope="row" { a href={ "#games-" (standing.entrant) } { bdi { (standing.name) } } } }
}

fn summary(standing: &Standing) -> Markup {
    let Results { wins, ties, losses } = standing.totals.results;
    let faults = table::faults(standing);
    html! {
        summary {
            b { bdi { (standing.name) } } " "
            span.quiet {
                (losses) " lost, " (ties) " tied, " (wins) " won"
                @if !faults.is_empty() { ". Faults: " (faults) }
            }
        }
    }
}
