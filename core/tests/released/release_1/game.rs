use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tictactoe_core::solver::{self, Mistake, Verdict};
use tictactoe_core::{
    Board, Cell, Game, Level, Mark, MoveError, Outcome, ParseBoardError, PerMark,
};

#[test]
fn marks() {
    have!([Copy + Debug + Eq + Hash + Serialize + DeserializeOwned]: Mark, PerMark<u8>);
    have!([Default]: PerMark<u8>);
    let [x, o]: [Mark; 2] = Mark::BOTH;
    let parse: fn(&str) -> Option<Mark> = Mark::parse;
    let as_str: fn(Mark) -> &'static str = Mark::as_str;
    let (Mark::X | Mark::O) = x;
    assert_eq!((parse("o"), as_str(x.opponent()), o.to_string()), (Some(o), "O", "O".into()));

    let mut pair = PerMark::from_fn(|mark| mark as u8);
    pair[o] += 1;
    assert_eq!(pair, PerMark { x: 0, o: 2 });
    assert_eq!(serde_json::to_string(&pair).unwrap(), r#"{"X":0,"O":2}"#);
}

#[test]
fn cells_and_boards() {
    have!([Copy + Debug + Default + Display + Eq + Hash]: Cell, Board);
    have!([Copy + Eq + Error]: MoveError, ParseBoardError);
    have!([FromStr<Err = ParseBoardError>]: Board);
    let new: fn(i64, i64) -> Option<Cell> = Cell::new;
    let cell = new(1, 3).unwrap();
    let parts: (u8, u8, char) = (cell.row(), cell.col(), cell.digit());
    assert_eq!((parts, Cell::from_digit('3'), Cell::all().count()), ((1, 3, '3'), Some(cell), 9));

    let place: fn(&mut Board, Mark, i64, i64) -> Result<Cell, MoveError> = Board::place;
    let mut board: Board = "XX. OO. ...".parse().unwrap();
    let free = board.free_cells();
    assert_eq!(place(&mut board, Mark::X, 1, 3), Ok(cell));
    assert_eq!(place(&mut board, Mark::O, 1, 3), Err(MoveError::CellTaken(cell)));
    assert_eq!((free.count(), board.mark_at(cell), board.full()), (5, board.winner(), false));
    assert_eq!(board.winning_lines().collect::<Vec<_>>(), [(Cell::default(), cell)]);
    assert_eq!(Board::new().display_board(), "  1 2 3\n1 . . .\n2 . . .\n3 . . .");
    assert_eq!("X".parse::<Board>(), Err(ParseBoardError::Shape));
    assert_eq!("..? ... ...".parse::<Board>(), Err(ParseBoardError::Symbol('?')));
}

#[test]
fn games() {
    have!([Copy + Debug + Eq]: Game);
    have!([Copy + Debug + Eq + Hash]: Outcome);
    let play: fn(&mut Game, Mark, i64, i64) -> Result<Cell, MoveError> = Game::play;
    let moves: fn(&Game) -> &[Cell] = Game::moves;
    let mut game = Game::from_moves(Mark::O, [(1, 1), (2, 1), (1, 2), (2, 2)]).unwrap();
    assert_eq!(play(&mut game, Mark::X, 1, 3), Err(MoveError::NotYourTurn));
    assert_eq!(play(&mut game, Mark::O, 1, 4), Err(MoveError::OffBoard));
    let cell = play(&mut game, Mark::O, 1, 3).unwrap();
    assert_eq!(play(&mut game, Mark::X, 3, 3), Err(MoveError::GameOver));
    assert_eq!(Game::from_digits(game.first(), &game.digits()), Ok(game));
    assert_eq!((game.turn(), moves(&game).len(), game.mover(1)), (5usize, 5, Mark::X));
    assert_eq!((game.last_move(), game.to_move()), (Some((Mark::O, cell)), None));
    assert_eq!(game.rewound(0), Game::new(Mark::O));
    match game.outcome().unwrap() {
        Outcome::Win(mark) => assert_eq!(game.board().winner(), Some(mark)),
        Outcome::Tie => panic!("O won"),
    }
}

#[test]
fn the_solver_and_the_computer() {
    have!([Copy + Debug + Eq]: Level, Mistake);
    have!([Copy + Debug + Ord]: Verdict);
    let game = Game::from_digits(Mark::X, "1425").unwrap();
    let verdicts: Vec<(Cell, Verdict)> = solver::verdicts(&game);
    let (Verdict::Loses | Verdict::Ties | Verdict::Wins) = verdicts[0].1;
    let best: Vec<Cell> = solver::best_moves(&game);
    let Mistake { turn, mark, played, better, .. } = solver::turning_point(&game).unwrap();
    assert_eq!((turn, mark, played.1, better.1), (1, Mark::O, Verdict::Loses, Verdict::Ties));

    let choose: fn(Level, &Game, u32) -> Option<Cell> = Level::choose;
    for level in [Level::Easy, Level::Medium, Level::Perfect] {
        assert_eq!(Level::parse(level.as_str()), Some(level));
        assert_eq!(choose(level, &game, 0), Some(best[0]));
    }
}
