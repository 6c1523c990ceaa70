//! In a real pseudo-terminal.

use crate::support::{self, Program, stats};

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

/// `player2` on pipes, and Ada in a terminal, having just played the centre.
fn on_the_turn_of_o() -> (Program, Program) {
    let (host, port) = support::player2();
    let mut ada = Program::in_terminal(&support::ada_calls(port), &[]);
    ada.expect("Row: ");
    ada.types("2 2\n").expect("It is player2's turn.");
    (host, ada)
}

#[test]
fn what_is_typed_out_of_turn_is_never_played() {
    let (mut host, mut ada) = on_the_turn_of_o();
    ada.types("3 3\n").expect("That was not played. It is player2's turn.");
    // Not even a line that has yet to be entered.
    ada.types("3 1").expect("3 1");
    host.types("1 1\n");
    ada.expect("Row: ");
    ada.types("\n").expect("Type the row");

    ada.types("1 3\n");
    host.expect("Ada played row 1, column 3.\n  1 2 3\n1 O . X\n2 . X .\n3 . . .\n");
}

#[test]
fn quitting_works_out_of_turn() {
    for keys in [CTRL_C, CTRL_D, "quit\n"] {
        let (mut host, mut ada) = on_the_turn_of_o();
        ada.types(keys).ends_with(&stats("Ada", "Ada", [1, 0, 0, 0]));
        host.ends_with(&stats("player2", "Ada", [1, 0, 0, 0]));
    }
}

#[test]
fn ctrl_c_while_waiting_for_a_caller_prints_no_statistics() {
    let mut host = Program::in_terminal("player2 --host 127.0.0.1 --port 0", &[]);
    host.expect("Waiting for player 1.");
    let output = host.types(CTRL_C).exits(0);
    assert!(!output.contains("Player:"), "{output}");
}

#[test]
fn marks_are_coloured_unless_no_color_is_set() {
    let play = |variables| {
        let mut game = Program::in_terminal("local", variables);
        game.expect("Row: ");
        game.types("2 2\n").expect("It is O's turn.")
    };
    let coloured = play(&[]);
    assert!(coloured.contains("\x1b[31mX\x1b[0m"), "{coloured:?}");
    let plain = play(&[("NO_COLOR", "1"), ("CLICOLOR_FORCE", "1")]);
    assert!(plain.contains("2 . X .") && !plain.contains('\x1b'), "{plain:?}");
}

#[test]
fn a_name_that_is_refused_can_be_repaired_with_enter() {
    let (mut host, port) = support::player2();
    let mut mary = Program::in_terminal(&format!("player1 --host 127.0.0.1:{port}"), &[]);
    mary.expect("Name: ");
    mary.types("Mary Jane\n").expect("Press Enter to be MaryJane.");
    mary.types("\n");
    host.expect("You are O, against MaryJane.");
}

#[test]
fn resigning_works_out_of_turn() {
    let (mut host, port) = support::host("--variant vanishing");
    let mut ada = Program::in_terminal(&support::ada_calls(port), &[]);
    ada.expect("Row: ");
    ada.types("2 2\n").expect("It is player2's turn.");
    ada.types("resign\n");
    host.expect("Ada resigned.\nYou win!");
}

#[test]
fn ctrl_c_stops_the_computer_in_the_middle_of_a_long_think() {
    let args = "local --variant ultimate --computer hard --as o --think 3600000";
    let mut game = Program::in_terminal(args, &[]);
    game.expect("X may play in any open board.");
    assert!(!game.types(CTRL_C).exits(0).contains("X played"));
}
