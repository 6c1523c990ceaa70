//! The standings as a table, for a terminal, the page or a spreadsheet.

use std::path::Path;

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::tally::{Results, Standing};

pub const HEADINGS: [&str; 11] = [
    "#", "Name", "Points", "Games", "Won", "Tied", "Lost", "Rating", "Faults", "ms/move", "Longest",
];
pub const NAME_COLUMN: usize = 1;
const FIELDS: [&str; 12] = [
    "rank",
    "name",
    "points",
    "games",
    "wins",
    "ties",
    "losses",
    "faults",
    "rating",
    "margin",
    "mean_ms",
    "longest_ms",
];

pub fn cells(standing: &Standing) -> [String; 11] {
    let [rank, name, points, games, wins, ties, losses, faults, _, _, mean, longest] =
        values(standing);
    let (rating, margin) = standing.score.rating();
    let rating = format!("{rating:+} ± {margin}");
    [rank, name, points, games, wins, ties, losses, rating, faults, mean, longest]
}

/// The table, in columns that line up.
pub fn lines(standings: &[Standing]) -> Vec<String> {
    let rows =
        Vec::from_iter([HEADINGS.map(String::from)].into_iter().chain(standings.iter().map(cells)));
    let pad = |(column, cell): (usize, &String)| {
        let width = rows.iter().map(|row| row[column].width()).max().unwrap_or_default();
        let room = " ".repeat(width - cell.width());
        if column == NAME_COLUMN { format!("{cell}{room}") } else { format!("{room}{cell}") }
    };
    rows.iter().map(|row| Vec::from_iter(row.iter().enumerate().map(pad)).join("  ")).collect()
}

/// A bot's faults by kind, such as `2 crash, 1 time`.
pub fn faults(standing: &Standing) -> String {
    let kinds = standing.totals.faults.iter().map(|(kind, count)| format!("{count} {kind}"));
    Vec::from_iter(kinds).join(", ")
}

pub fn write_csv(path: &Path, standings: &[Standing]) -> Result<()> {
    let mut file = csv::Writer::from_path(path)?;
    file.write_record(FIELDS)?;
    for mut row in standings.iter().map(values) {
        // A spreadsheet would run it as a formula.
        if row[NAME_COLUMN].starts_with(['=', '+', '-', '@']) {
            row[NAME_COLUMN].insert(0, '\'');
        }
        file.write_record(row)?;
    }
    Ok(file.flush()?)
}

fn values(Standing { rank, name, totals, score, .. }: &Standing) -> [String; 12] {
    let results @ Results { wins, ties, losses } = totals.results;
    let time = totals.time;
    let (rating, margin) = score.rating();
    let milliseconds = |micros: u64| format!("{:.1}", micros as f64 / 1e3);
    [
        rank.to_string(),
        name.to_string(),
        results.points().to_string(),
        results.games().to_string(),
        wins.to_string(),
        ties.to_string(),
        losses.to_string(),
        totals.faults.values().sum::<u64>().to_string(),
        rating.to_string(),
        margin.to_string(),
        milliseconds(time.total_us / time.moves.max(1)),
        milliseconds(time.longest_us),
    ]
}
