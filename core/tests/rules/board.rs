//! The board's rules and text form, and the published counts of the whole game tree.

use std::collections::HashSet;

use tictactoe_core::rules::{AnyGame, Rules, Variant};
use tictactoe_core::{Board, Cell, Game, Mark, MoveError, Outcome, ParseBoardError};
use wasm_bindgen_test::wasm_bindgen_test;

#[derive(Default)]
struct Census {
    x_wins: u32,
    o_wins: u32,
    ties: u32,
    positions: HashSet<Board>,
    finals: HashSet<Board>,
}

impl Census {
    fn walk(&mut self, game: Game) {
        self.positions.insert(game.board());
        if let Some(outcome) = game.outcome() {
            self.finals.insert(game.board());
            *match outcome {
                Outcome::Win(Mark::X) => &mut self.x_wins,
                Outcome::Win(Mark::O) => &mut self.o_wins,
                Outcome::Tie => &mut self.ties,
            } += 1;
        }
        for cell in Cell::all() {
            let mut next = game;
            if next.play(game.mover(game.turn()), cell.row().into(), cell.col().into()).is_ok() {
                self.walk(next);
            }
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_whole_tree_has_the_published_counts() {
    let mut census = Census::default();
    census.walk(Game::new(Mark::X));
    assert_eq!((census.x_wins, census.o_wins, census.ties), (131_184, 77_904, 46_080));
    assert_eq!(census.x_wins + census.o_wins + census.ties, 255_168);
    assert_eq!((census.positions.len(), census.finals.len()), (5_478, 958));
}

#[wasm_bindgen_test(unsupported = test)]
fn each_mark_is_the_others_opponent() {
    assert_eq!(Mark::BOTH.map(Mark::opponent), [Mark::O, Mark::X]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_refused_mark_leaves_the_board_untouched() {
    let before: Board = ".../.X./...".parse().unwrap();
    let mut board = before;
    for (row, col) in [(0, 1), (1, 0), (4, 1), (1, 4), (-1, 2), (258, 2), (i64::MIN, i64::MAX)] {
        assert_eq!(board.place(Mark::O, row, col), Err(MoveError::OffBoard(Variant::Classic)));
    }
    let taken = board.place(Mark::O, 2, 2).unwrap_err();
    assert_eq!(taken.to_string(), "Row 2, column 2 is already taken.");
    assert_eq!(board, before);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_board_parses_from_three_rows_in_either_case() {
    for text in ["..O\n.X.\n...", "..o\r\n.x.\r\n...\r\n", "..O .x. ...", ". . O/. X ./. . ."] {
        let board: Board = text.parse().unwrap();
        assert_eq!(board.to_string(), "  1 2 3\n1 . . O\n2 . X .\n3 . . .", "{text:?}");
    }
    for text in ["", "...\n...", "....\n..\n...", ".........", "...\n...\n...\n..."] {
        assert_eq!(text.parse::<Board>(), Err(ParseBoardError::Shape), "{text:?}");
    }
    assert_eq!("..0/.../...".parse::<Board>(), Err(ParseBoardError::Symbol('0')));
}

#[wasm_bindgen_test(unsupported = test)]
fn two_lines_on_a_full_board_are_one_win() {
    let board: Board = "XXX/OXO/OOX".parse().unwrap();
    let ends: Vec<_> = board.winning_lines().map(|(a, b)| (a.digit(), b.digit())).collect();
    assert_eq!((board.winner(), board.full()), (Some(Mark::X), true));
    assert_eq!(ends, [('1', '3'), ('1', '9')]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_game_is_played_in_turn_and_stops_at_its_result() {
    let replay = |notation| AnyGame::from_notation(Variant::Classic, notation).unwrap();
    assert_eq!(Game::new(Mark::O).play(Mark::X, 9, 9), Err(MoveError::NotYourTurn));
    assert_eq!(replay("X14253").play(Mark::O, 2, 3), Err(MoveError::GameOver));
    assert_eq!(replay("X1").play(Mark::O, 0, 0), Err(MoveError::OffBoard(Variant::Classic)));
    let game = replay("O14253");
    assert_eq!(game.outcome(), Some(Outcome::Win(Mark::O)));
    assert_eq!(game.rewound(2), replay("O14"));
    assert_eq!(game.rewound(99).notation(), "O14253");
}
