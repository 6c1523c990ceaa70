//! Vanishing and ultimate.

use crate::support::{self, Program, stats};

/// X takes the top row, but only once its first mark has gone and been played again.
const VANISHING: [&str; 2] = ["1 1\n1 2\n3 2\n1 3\n1 1\n1 2\n", "2 1\n2 2\n3 1\n3 3\n2 1\n"];

/// Every point in reading order, often enough to finish any game: illegal ones are asked again.
fn every_point(side: u8, times: usize) -> String {
    let points = (1..=side).flat_map(|row| (1..=side).map(move |col| format!("{row} {col}\n")));
    points.collect::<String>().repeat(times)
}

#[test]
fn vanishing_shows_the_marks_that_go_next_and_keeps_their_cells_taken() {
    let mut game = Program::start("local --variant vanishing");
    game.types("1 1\n2 1\n1 2\n2 2\n3 2\n3 1\n1 1\n1 3\n");
    game.expect("1 x X .\n2 o O .\n3 O X .\n");
    game.expect("Next to vanish: X at row 1, column 1; O at row 2, column 1.\n");
    game.expect("Row 1, column 1 is already taken.");
    game.expect("1 . x X\n2 o O .\n3 O X .\n");
    assert!(!game.end_input().exits(0).contains("wins"));
}

#[test]
fn vanishing_counts_down_to_its_limit() {
    let round = "1 1\n1 2\n1 3\n2 3\n3 2\n3 1\n2 1\n3 3\n";
    let mut game = Program::start("local --variant VANISHING");
    let output = game.types(round.repeat(8)).ends_with("It is a draw.\n");
    assert_eq!(output.matches(" played ").count(), 60);
    assert_eq!(output.matches("Moves left before a tie: ").count(), 10);
}

#[test]
fn ultimate_shows_where_to_play_and_explains_a_move_elsewhere() {
    let mut game = Program::start("local --variant ultimate");
    game.types("4 6\n5 5\n10 1\n").expect(
        "  1 2 3   4 5 6   7 8 9\n\
         1 . . . | . . . | * * *\n\
         2 . . . | . . . | * * *\n\
         3 . . . | . . . | * * *\n  ------+-------+------\n\
         4 . . . | . . X | . . .\n",
    );
    game.expect("O must play in the top right board: rows 1 to 3, columns 7 to 9.");
    game.expect("You must play in the board of rows 1 to 3 and columns 7 to 9.");
    game.expect("Rows and columns go from 1 to 9.");
    game.types("2 8\n5 5\n4 4\n2 2\n5 6\n5 8\n6 6\n8 8\n6 4\n8 2\n4 5\n2 5\n5 4\n5 2\n6 5\n");
    game.expect("Boards won by O: centre.");
}

#[test]
fn the_top_level_beats_careless_play_in_both_games() {
    let mut game = Program::start("local --variant vanishing --computer perfect --as o");
    game.types(every_point(3, 30)).ends_with("X wins.\n");
    let mut game = Program::start("local --variant ultimate --computer hard --think 5");
    game.types(every_point(9, 41)).ends_with("O wins.\n");
}

#[test]
fn a_game_at_one_keyboard_can_be_resigned() {
    Program::start("local --variant ultimate").types("5\nresign\n").ends_with("O wins.\n");
    Program::start("local").types("resign\n").ends_with("X resigned.\nO wins.\n");
}

#[test]
fn player1_takes_whatever_game_is_hosted() {
    let (mut host, port) = support::host("--variant vanishing");
    host.types(VANISHING[1]);
    let mut ada = support::player1(port);
    let output = ada.types(VANISHING[0]).types("n\n").ends_with(&stats("Ada", "Ada", [1, 1, 0, 0]));
    assert!(output.contains("The game is vanishing"), "{output}");
    host.ends_with(&stats("player2", "Ada", [1, 0, 1, 0]));
}

#[test]
fn two_who_name_a_new_game_take_turns_to_open_it() {
    let (mut host, port) = support::host("--variant ultimate");
    let mut ada = Program::start(&format!("{} --variant ultimate", support::ada_calls(port)));
    host.types("9 9\n");
    ada.types("resign\ny\n").expect("Game 2 has begun.");
    ada.expect("player2 played row 9, column 9.");
    ada.end_input().ends_with(&stats("Ada", "player2", [2, 0, 1, 0]));
}

#[test]
fn a_caller_who_names_another_game_is_turned_away() {
    let (_host, port) = support::host("--variant ultimate");
    let mut ada = Program::start(&format!("{} --variant vanishing", support::ada_calls(port)));
    assert!(ada.expect("Try again?").contains("waiting to play"));
}
