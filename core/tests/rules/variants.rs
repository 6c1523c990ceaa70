//! The rules of vanishing and ultimate, and the published counts of their game trees.

use std::collections::HashSet;

use tictactoe_core::rules::{AnyGame, MoveError, Point, Rules, Vanishing, Variant};
use tictactoe_core::{Cell, Mark, Outcome};
use wasm_bindgen_test::wasm_bindgen_test;

fn game(variant: Variant, text: &str) -> AnyGame {
    AnyGame::from_notation(variant, text).unwrap()
}

fn after<G: Rules>(mut game: G, point: Point) -> G {
    game.advance(point).unwrap();
    game
}

fn count_sequences(game: AnyGame, counts: &mut [u32]) {
    let [here, deeper @ ..] = counts else { return };
    for point in game.legal() {
        *here += 1;
        if !deeper.is_empty() {
            count_sequences(after(game, point), deeper);
        }
    }
}

fn random_game(variant: Variant, random: &mut fastrand::Rng) -> AnyGame {
    let mut game = AnyGame::new(variant, random.choice(Mark::BOTH).unwrap());
    while let Some(point) = random.choice(game.legal().collect::<Vec<_>>()) {
        game = after(game, point);
    }
    game
}

#[wasm_bindgen_test(unsupported = test)]
fn vanishing_has_the_published_move_sequences() {
    let mut counts = [0; 8];
    count_sequences(AnyGame::new(Variant::Vanishing, Mark::X), &mut counts);
    assert_eq!(counts, [9, 72, 504, 3_024, 15_120, 54_720, 148_176, 396_576]);
}

#[wasm_bindgen_test(unsupported = test)]
fn ultimate_has_the_published_move_sequences() {
    let mut counts = [0; 5];
    count_sequences(AnyGame::new(Variant::Ultimate, Mark::X), &mut counts);
    assert_eq!(counts, [81, 720, 6_336, 55_080, 473_256]);
}

#[wasm_bindgen_test(unsupported = test)]
fn vanishing_has_the_published_positions() {
    let position = |game: &Vanishing| {
        let mover = game.mover(game.turn());
        [mover, mover.opponent()].map(|mark| game.marks(mark).collect::<Vec<_>>())
    };
    let mut frontier = vec![Vanishing::new(Mark::X)];
    let mut seen = HashSet::from([position(&frontier[0])]);
    let mut finals = 0;
    while !frontier.is_empty() {
        let next = frontier.iter().flat_map(|game| game.legal().map(|point| after(*game, point)));
        frontier = next.filter(|game| seen.insert(position(game))).collect();
        finals += frontier.iter().filter(|game| game.outcome().is_some()).count();
    }
    assert_eq!((seen.len(), finals), (73_450, 6_768));
}

#[wasm_bindgen_test(unsupported = test)]
fn the_mark_that_is_about_to_go_blocks_its_cell_and_completes_no_line() {
    let AnyGame::Vanishing(mut game) = game(Variant::Vanishing, "X142697") else { panic!() };
    assert_eq!(Mark::BOTH.map(|mark| game.next_to_vanish(mark).unwrap().digit()), ['1', '4']);
    assert!(matches!(game.play(Mark::X, 1, 1), Err(MoveError::CellTaken(_))));
    game.play(Mark::X, 1, 3).unwrap();
    assert_eq!((game.outcome(), game.board()), (None, ".XX O.O O.X".parse().unwrap()));
    assert_eq!(game.last_vanished(), Cell::new(1, 1));
}

#[wasm_bindgen_test(unsupported = test)]
fn vanishing_is_a_tie_after_sixty_moves() {
    let mut game = AnyGame::new(Variant::Vanishing, Mark::X);
    let wins = |game: AnyGame| matches!(game.outcome(), Some(Outcome::Win(_)));
    while game.outcome().is_none() {
        let quiet = game.legal().find(|&point| !wins(after(game, point))).unwrap();
        game = after(game, quiet);
    }
    assert_eq!((game.turn(), game.outcome(), game.legal().count()), (60, Some(Outcome::Tie), 0));
}

#[wasm_bindgen_test(unsupported = test)]
fn ultimate_sends_the_opponent_and_frees_them_from_a_closed_board() {
    let mut sent = game(Variant::Ultimate, "X53");
    assert_eq!(sent.last_move().unwrap().1.to_string(), "row 4, column 6");
    assert_eq!(sent.play(Mark::O, 10, 1), Err(MoveError::OffBoard(Variant::Ultimate)));
    assert!(matches!(sent.play(Mark::O, 4, 6), Err(MoveError::CellTaken(_))));
    assert_eq!(
        sent.play(Mark::O, 1, 1).unwrap_err().to_string(),
        "You must play in the board of rows 1 to 3 and columns 7 to 9."
    );

    // X takes the top row of the centre board, and O's last move sends X back there.
    let mut free = game(Variant::Ultimate, "X511552255335");
    assert_eq!(free.deciding_board(), "... .X. ...".parse().unwrap());
    assert_eq!(free.legal().count(), 81 - 9 - 3);
    assert_eq!(free.play(Mark::X, 5, 5), Err(MoveError::ClosedBoard));
}

#[wasm_bindgen_test(unsupported = test)]
fn ultimate_ends_on_a_line_of_won_boards_or_when_all_are_closed() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut ties = 0;
    for _ in 0..200 {
        let AnyGame::Ultimate(game) = random_game(Variant::Ultimate, &mut random) else { panic!() };
        for board in Cell::all() {
            assert_eq!(game.large_board().mark_at(board), game.small_board(board).winner());
        }
        match game.large_board().winner() {
            Some(mark) => assert_eq!(game.outcome(), Some(Outcome::Win(mark))),
            None => {
                assert!(Cell::all().all(|board| game.small_outcome(board).is_some()));
                assert_eq!(game.outcome(), Some(Outcome::Tie));
                ties += 1;
            }
        }
    }
    assert!((10..100).contains(&ties), "{ties}");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_game_reads_back_from_its_text_and_nothing_else_does() {
    let mut random = fastrand::Rng::with_seed(2);
    for &variant in Variant::ALL {
        let game = random_game(variant, &mut random);
        assert_eq!(AnyGame::from_notation(variant, &game.notation()), Some(game));
        assert_eq!(game.rewound(usize::MAX), game);
        for text in ["", "Z1", "X0", "X5555", "é", &format!("{}11", game.notation())] {
            assert_eq!(AnyGame::from_notation(variant, text), None, "{text}");
        }
    }
    assert_eq!(AnyGame::from_notation(Variant::Ultimate, "X535"), None);
}
