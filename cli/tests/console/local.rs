//! `tictactoe local`.

use crate::support::{EMPTY_BOARD, Program};

/// Every cell in reading order, which finishes any game: taken ones are just asked again.
const EVERY_CELL: &str = "1 1\n1 2\n1 3\n2 1\n2 2\n2 3\n3 1\n3 2\n3 3\n";

#[test]
fn a_move_is_a_row_and_then_a_column() {
    let output = Program::start("local").types("2\n2\n1\n3\n").end_input().exits(0);
    let expected = "\
        It is X's turn.\nRow: \nColumn: \nX played row 2, column 2.\n\
        \x20 1 2 3\n1 . . .\n2 . X .\n3 . . .\n\
        It is O's turn.\nRow: \nColumn: \nO played row 1, column 3.\n\
        \x20 1 2 3\n1 . . O\n2 . X .\n3 . . .\n\
        It is X's turn.\nRow: \n";
    assert_eq!(output, format!("{EMPTY_BOARD}{expected}"));
}

#[test]
fn the_game_stops_at_its_result() {
    for (moves, ending) in [
        ("1 1\n2 1\n1 2\n2 2\n1 3\n", "3 . . .\nX wins.\n"),
        ("1 1\n2 1\n1 2\n2 2\n3 3\n2 3\n", "3 . . X\nO wins.\n"),
        ("1 1\n1 2\n1 3\n2 2\n2 1\n2 3\n3 2\n3 1\n3 3\n", "3 O X X\nIt is a draw.\n"),
        ("1 1\n1 2\n1 3\n2 1\n2 2\n2 3\n3 2\n3 1\n3 3\n", "3 O X X\nX wins.\n"),
    ] {
        Program::start("local").types(moves).ends_with(ending);
    }
}

#[test]
fn a_taken_cell_is_asked_again_of_the_same_player() {
    let mut game = Program::start("local");
    game.types("2 2\n2\n2\n1\n1\n");
    game.expect("Row 2, column 2 is already taken.\nRow: \nColumn: \nO played row 1, column 1.");
}

#[test]
fn the_perfect_computer_beats_careless_play_from_either_seat() {
    Program::start("local --computer perfect").types(EVERY_CELL).ends_with("O wins.\n");
    let mut game = Program::start("local --computer PERFECT --as O");
    assert!(game.expect("Row: ").contains("X played"), "the computer opens");
    let output = game.types(EVERY_CELL).exits(0);
    assert!(!output.contains("O wins") && !output.contains("It is X's turn"), "{output}");
}

#[test]
fn every_level_answers_a_move() {
    for level in ["easy", "medium", "perfect"] {
        let mut game = Program::start(&format!("local --computer {level} --as x"));
        game.types("2 2\n").expect("X played row 2, column 2.");
        assert!(game.expect("Row: ").contains("O played"), "{level}");
    }
}

#[test]
fn the_command_line_explains_itself() {
    for (args, code, text) in [
        ("--help", 0, "player2"),
        ("--version", 0, concat!("tictactoe ", env!("CARGO_PKG_VERSION"))),
        ("", 2, "Usage:"),
        ("local --computer best", 2, "easy, medium or perfect"),
        ("local --variant ultimate --computer perfect", 2, "easy, medium or hard"),
        ("local --variant chess", 2, "classic, vanishing or ultimate"),
        ("local --think 100", 2, "--computer"),
        ("local --computer hard --think 0", 2, "1 to 3600000"),
        ("invite --clock 3601", 2, "1 to 3600"),
        ("player1 --name O'Brien", 2, "Try OBrien."),
        ("local --as o", 2, "--computer"),
        ("player1 --port 65536", 2, "A port is a number"),
        ("player2 --name a_b", 2, "letters and digits only"),
        ("join http://127.0.0.1/", 2, "#room="),
    ] {
        let output = Program::start(args).exits(code);
        assert!(output.contains(text), "{args}: {output}");
    }
}
