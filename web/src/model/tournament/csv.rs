//! A tournament's results as rows for a spreadsheet.

use tictactoe_core::Mark;
use tictactoe_core::protocol::{GameRecord, Tournament};
use tictactoe_core::spreadsheet::is_misread;

use super::games::position;
use super::narration;
use crate::model::event::Moment;
use crate::model::navigation::Route;
use crate::text::{self, Text};

/// A file's name: what it holds, the title or else the code, and the round's day where the player is.
pub fn file_name(what: &str, tournament: &Tournament, moment: Moment) -> String {
    let title =
        if tournament.title.is_empty() { tournament.room.as_str() } else { &tournament.title };
    let day = moment.day_of(tournament.date.unwrap_or(moment.date));
    match tournament.round {
        1 => format!("{what}-{title}-{day}.csv"),
        round => format!("{what}-{title}-{day}-round-{round}.csv"),
    }
}

pub fn all_rounds(tournament: &Tournament) -> Vec<Vec<Text>> {
    let header = vec![
        text::column_rank(),
        text::column_name(),
        text::column_points(),
        text::column_rounds(),
    ];
    let rows = tournament.overall.iter().map(|it| {
        vec![it.rank.into(), name(&it.name, None, false), it.points.into(), it.rounds.into()]
    });
    [header].into_iter().chain(rows).collect()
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
