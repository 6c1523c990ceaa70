//! `marks.csv`: a row for each entrant, in the order of a class list.

use anyhow::Result;
use tictactoe_core::spreadsheet;

use super::outcome::Outcome;
use crate::league::standings::Standing;
use crate::league::tally::Totals;

const HEADINGS: [&str; 8] =
    ["Name", "Percent", "Points", "Games", "Wins", "Ties", "Losses", "Faults"];

/// UTF-16 with tabs, which is the one form that Excel splits into columns in every region.
pub fn csv(outcome: &Outcome) -> Result<Vec<u8>> {
    let roster = outcome.roster();
    let levels = roster.ranked..roster.members.len();
    let row = |name: &str, totals: &Totals, problem: String| {
        let results = totals.results;
        let counts = [
            results.points(),
            results.games(),
            results.wins,
            results.ties,
            results.losses,
            totals.faults(),
        ];
        // Whole numbers, since regions write a decimal point differently.
        let mut row = vec![as_text(name), results.percent().round().to_string()];
        row.extend(counts.map(|count| count.to_string()));
        let against = |level| totals.against.get(&level).copied().unwrap_or_default();
        row.extend(levels.clone().map(|level| against(level).percent().round().to_string()));
        row.push(problem);
        (name.to_lowercase(), row)
    };
    let played = outcome.standings.iter().map(|it| row(it.name, it.totals, problem(outcome, it)));
    let left_out =
        roster.left_out.iter().map(|(name, it)| row(name, &Totals::default(), it.cause.clone()));
    let mut rows = Vec::from_iter(played.chain(left_out));
    rows.sort();

    let mut file = csv::WriterBuilder::new()
        .delimiter(b'\t')
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    let by_level = levels.clone().map(|level| format!("Percent against {}", roster.name(level)));
    file.write_record(
        HEADINGS.map(String::from).into_iter().chain(by_level).chain(["Problem".into()]),
    )?;
    for (_, row) in rows {
        file.write_record(row.iter().map(|cell| crate::console::printable(cell)))?;
    }
    let text = String::from_utf8(file.into_inner()?)?;
    Ok(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect())
}

fn problem(outcome: &Outcome, standing: &Standing) -> String {
    let commonest_fault = || Some(standing.totals.causes().first()?.report.reason.clone());
    outcome.shortfall(standing).or_else(commonest_fault).unwrap_or_default()
}

fn as_text(name: &str) -> String {
    if spreadsheet::is_misread(name) { format!("'{name}") } else { name.to_owned() }
}
