//! The standings as a table, for a terminal, the page or a script.

use std::collections::BTreeMap;

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use crate::league::standings::Standing;
use crate::league::tally::Results;

pub const HEADINGS: [&str; 11] = [
    "#", "Name", "Points", "Games", "Won", "Tied", "Lost", "Rating", "Faults", "ms/move", "Longest",
];
pub const NAME_COLUMN: usize = 1;
const FIELDS: &str =
    "rank,name,points,games,wins,ties,losses,faults,rating,margin,mean_ms,longest_ms";

pub fn cells(standing: &Standing) -> [String; 11] {
    let [rank, name, points, games, wins, ties, losses, faults, rating, margin, mean, longest] =
        values(standing);
    let rating = format!("{}{rating} ± {margin}", if rating.starts_with('-') { "" } else { "+" });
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
    let mut kinds: BTreeMap<&str, u64> = BTreeMap::new();
    for cause in standing.totals.causes() {
        *kinds.entry(cause.ending.as_str()).or_default() += cause.games;
    }
    Vec::from_iter(kinds.iter().map(|(kind, count)| format!("{count} {kind}"))).join(", ")
}

pub fn csv(standings: &[Standing]) -> Result<Vec<u8>> {
    let mut file = csv::Writer::from_writer(Vec::new());
    file.write_record(FIELDS.split(','))?;
    for mut row in standings.iter().map(values) {
        if tictactoe_core::spreadsheet::is_formula(&row[NAME_COLUMN]) {
            row[NAME_COLUMN].insert(0, '\'');
        }
        file.write_record(row)?;
    }
    Ok(file.into_inner()?)
}

fn values(Standing { rank, name, totals, rating, .. }: &Standing) -> [String; 12] {
    let results @ Results { wins, ties, losses } = totals.results;
    let time = totals.time;
    let whole = |elo: f64| (elo.round() as i64).to_string();
    let milliseconds = |micros: u64| format!("{:.1}", micros as f64 / 1e3);
    [
        rank.to_string(),
        name.to_string(),
        results.points().to_string(),
        results.games().to_string(),
        wins.to_string(),
        ties.to_string(),
        losses.to_string(),
        totals.faults().to_string(),
        whole(rating.value),
        whole(rating.margin),
        milliseconds(time.total_us / time.moves.max(1)),
        milliseconds(time.longest_us),
    ]
}
