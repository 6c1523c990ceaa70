//! The solution of classic, and its three levels.

#![cfg(test)]

use std::collections::HashMap;

use engine::{Forecast, Strength, classic};
use tictactoe_core::rules::{AnyGame, Rules, Variant};
use tictactoe_core::{Board, Cell, Game, Mark, Outcome};

fn game(digits: &str) -> Game {
    AnyGame::from_notation(Variant::Classic, &format!("X{digits}")).unwrap().classic().unwrap()
}

fn after(before: &Game, cell: Cell) -> Game {
    let mut game = *before;
    game.advance(cell.into()).unwrap();
    game
}

/// Whether any line of play ends with the computer beaten.
fn can_lose(level: Strength, computer: Mark, game: Game, seen: &mut HashMap<Board, bool>) -> bool {
    if let Some(&known) = seen.get(&game.board()) {
        return known;
    }
    let options = match game.to_move() {
        None => return game.outcome() == Some(Outcome::Win(computer.opponent())),
        Some(mark) if mark == computer => classic::candidates(&game, level),
        Some(_) => game.board().free_cells().collect(),
    };
    assert!(!options.is_empty());
    let loses = options.iter().any(|&cell| can_lose(level, computer, after(&game, cell), seen));
    seen.insert(game.board(), loses);
    loses
}

/// Plain minimax as a second opinion: positive if X wins, and further from zero the sooner.
fn minimax(game: Game, table: &mut HashMap<Board, (Game, i32)>) -> i32 {
    if let Some(&(_, value)) = table.get(&game.board()) {
        return value;
    }
    let values = game.board().free_cells().map(|cell| minimax(after(&game, cell), table));
    let value = match game.outcome() {
        Some(Outcome::Win(Mark::X)) => 10 - game.turn() as i32,
        Some(Outcome::Win(Mark::O)) => game.turn() as i32 - 10,
        Some(Outcome::Tie) => 0,
        None if game.to_move() == Some(Mark::X) => values.max().unwrap(),
        None => values.min().unwrap(),
    };
    table.insert(game.board(), (game, value));
    value
}

#[test]
fn perfect_never_loses_and_the_others_can() {
    for mark in Mark::BOTH {
        let loses = |level| can_lose(level, mark, game(""), &mut HashMap::new());
        assert_eq!(
            [Strength::EASY, Strength::MEDIUM, Strength::HARD].map(loses),
            [true, true, false]
        );
    }
}

#[test]
fn in_every_position_the_best_moves_are_those_that_win_soonest() {
    let mut table = HashMap::new();
    assert_eq!(minimax(game(""), &mut table), 0);
    assert_eq!(table.len(), 5_478);
    for (position, value) in table.values().filter(|(game, _)| game.to_move().is_some()) {
        let keeps_value = |&cell: &Cell| table[&after(position, cell).board()].1 == *value;
        let best: Vec<Cell> = position.board().free_cells().filter(keeps_value).collect();
        assert_eq!(classic::best_moves(position), best, "{}", position.board());
    }
}

#[test]
fn medium_takes_a_win_before_it_blocks() {
    let digits = |moves| {
        String::from_iter(
            classic::candidates(&game(moves), Strength::MEDIUM).iter().map(|c| c.digit()),
        )
    };
    assert_eq!([digits("1425"), digits("142")], ["3", "3"]);
    assert_eq!(digits("14259"), "6");
    assert_eq!(digits("14253"), "");
}

#[test]
fn a_player_who_only_takes_wins_and_blocks_usually_beats_easy() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut won = 0;
    for _ in 0..200 {
        let mut now = game("");
        while let Some(mark) = now.to_move() {
            let level = if mark == Mark::O { Strength::MEDIUM } else { Strength::EASY };
            now = after(&now, random.choice(classic::candidates(&now, level)).unwrap());
        }
        won += u32::from(now.outcome() == Some(Outcome::Win(Mark::O)));
    }
    assert!(won > 120, "won {won} of 200, moving second");
}

#[test]
fn against_the_centre_corners_tie_and_edges_lose() {
    for (cell, forecast) in classic::forecasts(&game("5")) {
        let corner = "1379".contains(cell.digit());
        assert_eq!(forecast, if corner { Forecast::Ties } else { Forecast::LosesIn(6) });
    }
}
