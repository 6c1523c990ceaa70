//! A tournament's results as rows for a spreadsheet.

use tictactoe_core::Mark;
use tictactoe_core::identity::fold_to_ascii;
use tictactoe_core::protocol::{GameRecord, Tournament};

use super::games::position;
use super::narration;
use crate::model::navigation::Route;
use crate::text::{self, Text};

/// The months of each of the page's languages. Three letters of one are enough for a spreadsheet.
const MONTHS: &str = "january february march april may june july august september october november \
    december enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre \
    diciembre janvier février mars avril mai juin juillet août septembre octobre novembre décembre \
    jänner märz mrz juni juli oktober dezember janeiro fevereiro março maio junho julho setembro \
    outubro novembro dezembro يناير فبراير مارس أبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر";
/// What makes a number or a time of the digits around it, as in `1E5` and `5pm`.
const UNITS: &str = "e a p am pm";
const CHINESE_DATE: &str = "年月日时分秒〇一二三四五六七八九十";
const TRUTH_VALUES: &str = "true false verdadero falso vrai faux wahr falsch verdadeiro";

/// A file's name, which has the round's number from the second on.
pub fn file_name(what: &str, tournament: &Tournament) -> String {
    match tournament.round {
        1 => format!("{what}-{}.csv", tournament.room),
        round => format!("{what}-{}-{round}.csv", tournament.room),
    }
}

pub fn standings(tournament: &Tournament) -> Vec<Vec<Text>> {
    let mut header = vec![
        text::column_rank(),
        text::column_name(),
        text::column_bot(),
        text::column_points(),
        text::stat_wins(),
        text::stat_ties(),
        text::stat_losses(),
    ];
    if tournament.format().is_swiss() {
        header.extend([text::column_opponents(), text::column_byes(), text::column_missed()]);
    }
    let mut rows = vec![header];
    for it in &tournament.standings {
        let mut row = vec![it.rank.into(), name(&it.name, it.namesake, false)];
        row.extend([it.bot.into(), it.points, it.wins, it.ties, it.losses].map(Text::from));
        if let Some(opponents_points) = it.opponents_points {
            row.extend([opponents_points, it.byes, it.missed].map(Text::from));
        }
        rows.push(row);
    }
    rows
}

/// The games, each with the link to its review on `page`.
pub fn games(tournament: &Tournament, games: &[GameRecord], page: &str) -> Vec<Vec<Text>> {
    let mut rows = vec![vec![
        "X".into(),
        "O".into(),
        text::column_result(),
        text::column_ending(),
        text::column_moves(),
        text::review_link(),
    ]];
    for game in games {
        let player = |mark: Mark| {
            let player = &game.players[mark];
            name(&player.name, player.namesake, player.bot)
        };
        let moves = Vec::from_iter(game.moves.iter().map(|(row, col)| format!("r{row}c{col}")));
        rows.push(vec![
            player(Mark::X),
            player(Mark::O),
            Mark::parse(&game.result).map_or_else(text::result_tie, |mark| mark.as_str().into()),
            narration::ending(game),
            Text::plain(&moves.join(" ")),
            Text::plain(&Route::Review(position(tournament.variant, &game.moves)).link(page)),
        ]);
    }
    rows
}

fn name(name: &str, namesake: Option<u32>, is_bot: bool) -> Text {
    let plain = Text::plain(name);
    let numbered = namesake.map_or(plain.clone(), |number| text::numbered(plain, number));
    match (is_bot, namesake) {
        (true, _) => text::bot_named(numbered),
        (false, None) if is_misread(name) => Text::plain(&format!("'{name}")),
        (false, _) => numbered,
    }
}

/// Whether a spreadsheet, in any of the page's languages, would take a name for a number, a date or
/// a truth value: `007`, `1E5`, `Mai5` or `WAHR`. A name has no sign that could begin a formula.
fn is_misread(name: &str) -> bool {
    let is_digit = |c: &char| c.is_ascii_digit();
    let folded = name.chars().map(|c| lower_case(fold_to_ascii(c)));
    let letters: String = folded.clone().filter(|c| !is_digit(c)).collect();
    let is_among = |words: &str| words.split(' ').any(|word| word == letters);
    let is_month =
        letters.chars().count() >= 3 && MONTHS.split(' ').any(|it| it.starts_with(&letters));
    match folded.clone().position(|c| is_digit(&c)) {
        None => is_among(TRUTH_VALUES),
        Some(0) if is_among(UNITS) => true,
        Some(_) => is_month || letters.chars().all(|c| CHINESE_DATE.contains(c)),
    }
}

/// `char::to_lowercase` would add kilobytes of tables to the wasm, and Latin-1 is enough.
fn lower_case(c: char) -> char {
    match u8::try_from(c) {
        Ok(capital @ (b'A'..=b'Z' | 0xC0..=0xDE)) => char::from(capital + 32),
        _ => c,
    }
}
