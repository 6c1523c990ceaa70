//! A tournament's results as rows for a spreadsheet.

use tictactoe_core::Mark;
use tictactoe_core::identity::fold_to_ascii;
use tictactoe_core::protocol::{GameRecord, Tournament};
use tictactoe_core::series::Ending;

use crate::text::{self, Text};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub fn standings(tournament: &Tournament) -> Vec<Vec<Text>> {
    let mut rows = vec![vec![
        text::column_rank(),
        text::column_name(),
        text::column_bot(),
        text::column_points(),
        text::stat_wins(),
        text::stat_ties(),
        text::stat_losses(),
    ]];
    for it in &tournament.standings {
        let mut row = vec![it.rank.into(), name(&it.name, it.namesake)];
        row.extend([it.bot.into(), it.points, it.wins, it.ties, it.losses].map(Text::from));
        rows.push(row);
    }
    rows
}

pub fn games(games: &[GameRecord]) -> Vec<Vec<Text>> {
    let mut rows = vec![vec![
        "X".into(),
        "O".into(),
        text::column_result(),
        text::column_ending(),
        text::column_moves(),
    ]];
    for game in games {
        let mut row = Vec::new();
        for player in [&game.players.x, &game.players.o] {
            let name = name(&player.name, player.namesake);
            row.push(if player.bot { text::bot_named(name) } else { name });
        }
        let ending = match game.ending {
            Some(Ending::Time) => text::ending_time(),
            Some(Ending::Resigned) => text::ending_resigned(),
            _ => Text::NOTHING,
        };
        let moves: Vec<String> =
            game.moves.iter().map(|(row, col)| format!("r{row}c{col}")).collect();
        row.extend([
            Mark::parse(&game.result).map_or_else(text::result_tie, |mark| mark.as_str().into()),
            ending,
            Text::plain(&moves.join(" ")),
        ]);
        rows.push(row);
    }
    rows
}

fn name(name: &str, namesake: Option<u32>) -> Text {
    let name = Text::plain(&as_text(name));
    match namesake {
        Some(number) => text::numbered(name, number),
        None => name,
    }
}

/// Puts an apostrophe before whatever a spreadsheet would take for a formula, a number, a date or a
/// truth value: `=1`, `007`, `1E5`, `May5` or `TRUE`.
fn as_text(cell: &str) -> String {
    let lower: String = cell.chars().map(|c| fold_to_ascii(c).to_ascii_lowercase()).collect();
    let starts_oddly = lower.starts_with(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
    let is_date = MONTHS.iter().any(|month| lower.starts_with(month))
        && lower.ends_with(|c: char| c.is_ascii_digit());
    let is_misread = starts_oddly || is_date || matches!(lower.as_str(), "true" | "false");
    [if is_misread { "'" } else { "" }, cell].concat()
}
