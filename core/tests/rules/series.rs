//! The scoreboard, and the turns and score of a match.

use tictactoe_core::rules::{Point, Rules, Variant};
use tictactoe_core::series::{Action, Settings};
use tictactoe_core::{Applied, Cell, ErrorCode, Mark, Phase, Scoreboard, Series, Snapshot};
use wasm_bindgen_test::wasm_bindgen_test;

const X_WINS: &str = "14253";
const O_WINS: &str = "142596";
const TIE: &str = "123546879";
const NINTH_MOVE_WIN: &str = "123456879";

fn cells(digits: &str) -> impl Iterator<Item = Cell> {
    digits.chars().map(|digit| Cell::from_digit(digit).unwrap())
}

fn between(x: &str, o: &str, alternate: bool) -> Series {
    Series::new(Settings::default().alternating(alternate)).seating(x, o)
}

fn play_again(series: &Series) -> Action {
    Action::PlayAgain { game: series.game_number() }
}

fn play(series: &mut Series, digits: &str) {
    for cell in cells(digits) {
        let applied = series.act(series.to_move().unwrap(), series.move_to(cell.into()));
        assert_eq!(applied, Ok(Applied::Changed));
    }
}

fn scored(digits: &str) -> Scoreboard {
    let mut score = Scoreboard::new(Mark::O, "Bo", "Ada");
    score.update_games_played();
    for cell in cells(digits) {
        let mark = score.game().to_move().unwrap();
        score.update_game_board(mark, cell.row().into(), cell.col().into()).unwrap();
    }
    score
}

fn printed(score: &Scoreboard) -> String {
    let mut out = Vec::new();
    score.print_stats(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn mv(game: u32, turn: u32, row: i64, col: i64) -> Action {
    Action::Move { game, turn, row, col }
}

/// Applies an action that must leave the match as it was.
fn without_change(series: &Series, mark: Mark, action: Action) -> Result<Applied, ErrorCode> {
    let mut after = series.clone();
    let answer = after.act(mark, action).map_err(|refusal| refusal.code);
    assert_eq!(&after, series);
    answer
}

#[wasm_bindgen_test(unsupported = test)]
fn asking_twice_counts_a_result_once() {
    for (digits, answers, counts) in [
        ("1425", (false, false), (0, 0, 0)),
        (X_WINS, (true, false), (0, 1, 0)),
        (O_WINS, (true, false), (1, 0, 0)),
        (TIE, (false, true), (0, 0, 1)),
        (NINTH_MOVE_WIN, (true, true), (0, 1, 0)),
    ] {
        let mut score = scored(digits);
        for _ in 0..2 {
            let full = score.board_is_full();
            assert_eq!((score.is_winner(), full), answers, "{digits}");
        }
        assert_eq!((score.wins(), score.losses(), score.ties()), counts, "{digits}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_scoreboard_counts_the_tie_of_a_game_whose_board_never_fills() {
    let mut score = Scoreboard::new(Mark::X, "Ada", "Bo").playing(Variant::Vanishing);
    while let Some(mark) = score.game().to_move() {
        assert!(!score.board_is_full());
        let after = |point: Point| {
            let mut next = score.clone();
            next.update_game_board(mark, point.row().into(), point.col().into()).unwrap();
            next
        };
        let quiet = score.game().legal().map(after).find(|next| !next.clone().is_winner());
        score = quiet.unwrap();
    }
    assert!(score.board_is_full());
    assert_eq!(score.ties(), 1);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_reset_clears_the_moves_and_keeps_the_statistics() {
    let mut score = scored(O_WINS);
    score.is_winner();
    score.reset_game_board(Mark::X);
    assert!(score.game().turn() == 0 && !score.is_winner());
    assert_eq!((score.wins(), score.last_move_by()), (1, Some("Bo")));
}

#[wasm_bindgen_test(unsupported = test)]
fn each_player_sees_their_own_six_lines() {
    let mut series = between("Ada", "player2", false);
    assert!(printed(&Scoreboard::of(&series, Mark::X)).contains("Last move by: nobody yet\n"));
    for digits in [X_WINS, TIE, NINTH_MOVE_WIN] {
        play(&mut series, digits);
        series.act(Mark::X, play_again(&series)).unwrap();
    }
    play(&mut series, "51");
    series.act(Mark::O, Action::FunTimes).unwrap();
    assert_eq!(
        Mark::BOTH.map(|mark| printed(&Scoreboard::of(&series, mark))),
        [
            "Player: Ada\nLast move by: player2\nGames played: 4\nWins: 2\nLosses: 0\nTies: 1\n",
            "Player: player2\nLast move by: player2\nGames played: 4\nWins: 0\nLosses: 2\nTies: 1\n",
        ]
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn player_1_decides_and_player_2_wishes() {
    let mut series = between("Ada", "Ada", false);
    play(&mut series, X_WINS);
    series.act(Mark::O, play_again(&series)).unwrap();
    assert_eq!((series.phase(), series.rematch_wish()), (Phase::Finished, true));
    assert_eq!(without_change(&series, Mark::O, play_again(&series)), Ok(Applied::Unchanged));
    series.act(Mark::X, play_again(&series)).unwrap();
    assert_eq!((series.game_number(), series.rematch_wish()), (2, false));
    assert_eq!(series.snapshot().previous.unwrap().game.notation(), "X14253");
}

#[wasm_bindgen_test(unsupported = test)]
fn o_opens_even_games_only_when_alternating() {
    for (alternate, expected) in [(false, "XXXX"), (true, "XOXO")] {
        let mut series = between("Ada", "Bo", alternate);
        for first in expected.chars() {
            assert_eq!(series.to_move().unwrap().to_string(), first.to_string());
            play(&mut series, TIE);
            series.act(Mark::X, play_again(&series)).unwrap();
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_first_fitting_code_is_given() {
    let mut series = between("Ada", "Bo", false);
    play(&mut series, "5");
    for (mark, action, code) in [
        (Mark::X, Action::PlayAgain { game: 7 }, ErrorCode::WrongPhase),
        (Mark::X, mv(2, 1, 9, 9), ErrorCode::Stale),
        (Mark::O, mv(1, 0, 2, 2), ErrorCode::Stale),
        (Mark::O, mv(1, u32::MAX, 9, 9), ErrorCode::Stale),
        (Mark::X, mv(1, 1, 9, 9), ErrorCode::NotYourTurn),
        (Mark::O, mv(1, 1, 0, 2), ErrorCode::OffBoard),
        (Mark::O, mv(1, 1, 2, 2), ErrorCode::CellTaken),
    ] {
        assert_eq!(without_change(&series, mark, action), Err(code), "{action:?}");
    }
    let waiting = Series::new(Settings::default());
    assert_eq!(without_change(&waiting, Mark::X, mv(0, 0, 1, 1)), Err(ErrorCode::WrongPhase));
}

#[wasm_bindgen_test(unsupported = test)]
fn repeats_and_latecomers_change_nothing() {
    let mut series = between("Ada", "Bo", false);
    play(&mut series, X_WINS);
    series.act(Mark::X, play_again(&series)).unwrap();
    play(&mut series, "5");
    let spent = [mv(2, 0, 2, 2), mv(1, 7, 3, 3), Action::PlayAgain { game: 1 }];
    for action in spent {
        assert_eq!(without_change(&series, Mark::X, action), Ok(Applied::Unchanged));
    }
    series.act(Mark::O, Action::FunTimes).unwrap();
    for action in spent.into_iter().chain([Action::FunTimes, Action::PlayAgain { game: 9 }]) {
        assert_eq!(without_change(&series, Mark::X, action), Ok(Applied::Unchanged));
    }
    assert_eq!(without_change(&series, Mark::O, mv(2, 1, 1, 1)), Err(ErrorCode::WrongPhase));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_snapshot_restores_unless_it_contradicts_itself() {
    let mut series = between("Ada", "Bo", true);
    play(&mut series, O_WINS);
    assert_eq!(Series::restore(series.snapshot().clone()).as_ref(), Ok(&series));
    series.act(Mark::X, play_again(&series)).unwrap();
    assert_eq!(Series::restore(series.snapshot().clone()).as_ref(), Ok(&series));
    let damages: [fn(&mut Snapshot); 4] = [
        |s| s.wins.x = u32::MAX,
        |s| s.names.o = None,
        |s| s.previous = None,
        |s| s.rematch_wish = true,
    ];
    for damage in damages {
        let mut snapshot = series.snapshot().clone();
        damage(&mut snapshot);
        assert!(Series::restore(snapshot).is_err());
    }
}
