//! What the league's pages have in common. Each is one file, which has no script and loads nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::league::folder::as_text;
use crate::league::tally::Results;

pub fn document(title: &str, body: &Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { main { h1 { bdi { (title) } } (body) } }
        }
    }
}

/// Wins, ties and losses, as a cell of a table.
pub fn results_cell(Results { wins, ties, losses }: Results) -> Markup {
    html! { td.won[wins > losses].lost[wins < losses] { (wins) "–" (ties) "–" (losses) } }
}

/// What a program wrote, if it wrote anything.
pub fn quoted(heading: &str, text: &str) -> Markup {
    html! {
        @if !text.is_empty() {
            p.quiet { (heading) ":" }
            pre { (as_text(text)) }
        }
    }
}
