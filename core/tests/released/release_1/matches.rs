use std::error::Error;
use std::fmt::{Debug, Display};

use serde::Serialize;
use tictactoe_core::wire::State;
use tictactoe_core::{
    Applied, Cell, Command, ErrorCode, Fingerprint, Game, Mark, MoveError, Name, PerMark, Phase,
    Refusal, Room, RoomCode, Scoreboard, Series, Snapshot, SnapshotError,
};

#[test]
fn scoreboards() {
    have!([Clone + Debug + Display + Eq]: Scoreboard);
    let update: fn(&mut Scoreboard, Mark, i64, i64) -> Result<Cell, MoveError> =
        Scoreboard::update_game_board;
    let mut score = Scoreboard::new(Mark::O, "Bo", "Ada");
    score.update_games_played();
    score.reset_game_board(Mark::O);
    update(&mut score, Mark::O, 2, 2).unwrap();
    assert!(!score.is_winner() && !score.board_is_full());
    let game: &Game = score.game();
    let counts: [u32; 4] = [score.games_played(), score.wins(), score.losses(), score.ties()];
    assert_eq!((game.turn(), counts), (1, [1, 0, 0, 0]));
    assert_eq!((score.name(), score.last_move_by()), ("Bo", Some("Bo")));
    let stats: [(&'static str, String); 6] = score.stats();
    let mut printed = Vec::new();
    score.print_stats(&mut printed).unwrap();
    assert_eq!(
        printed,
        stats.map(|(label, value)| format!("{label}: {value}\n")).concat().as_bytes()
    );
}

#[test]
fn a_series() {
    have!([Clone + Debug + Eq]: Series);
    have!([Copy + Debug + Eq]: Command, Applied);
    have!([Copy + Debug + Eq + Serialize]: Phase);
    let apply: fn(&mut Series, Mark, Command) -> Result<Applied, Refusal> = Series::apply;
    let (Phase::Waiting | Phase::Playing | Phase::Finished | Phase::Ended) =
        Series::new(false).phase();
    assert_eq!(Series::new(true).free_seat(), Some(Mark::X));

    let mut series = Series::between("Ada", "Bo", true);
    let centre = series.move_at(Cell::new(2, 2).unwrap());
    assert_eq!(centre, Command::Move { game: 1u32, turn: 0u32, row: 2i64, col: 2i64 });
    let (Applied::Changed | Applied::Unchanged) = apply(&mut series, Mark::X, centre).unwrap();
    assert_eq!(series.play_again(), Command::PlayAgain { game: series.game_number() });
    assert_eq!(
        series.apply(Mark::O, Command::Move { game: 1, turn: 1, row: 0, col: 1 }),
        Err(Refusal::new(ErrorCode::OffBoard, "Rows and columns go from 1 to 3."))
    );
    let (game, previous): (&Game, Option<&Game>) = (series.game(), series.previous());
    assert_eq!((game.digits(), previous, series.rematch_wish()), ("5".into(), None, false));
    assert_eq!((series.to_move(), series.name(Mark::O)), (Some(Mark::O), Some("Bo")));
    series.apply(Mark::O, Command::FunTimes).unwrap();
    let score: Scoreboard = series.scoreboard(Mark::O);
    assert_eq!((series.ended_by(), score.name()), (Some(Mark::O), "Bo"));
}

#[test]
fn snapshots() {
    have!([Clone + Debug + Default + Eq]: Snapshot);
    have!([Copy + Eq + Error]: SnapshotError);
    assert_eq!(Snapshot::default().games, 0);
    assert!(format!("{:?}", Snapshot::default()).starts_with("Snapshot"));
    let mut snapshot = Snapshot::default();
    snapshot.names = PerMark { x: Some("Ada".to_owned()), o: Some("Bo".to_owned()) };
    snapshot.alternate = true;
    snapshot.games = 2u32;
    snapshot.game = Game::new(Mark::O);
    snapshot.previous = Game::from_digits(Mark::X, "14253").ok();
    snapshot.wins = PerMark { x: 1u32, o: 0 };
    snapshot.ties = 0u32;
    snapshot.rematch_wish = false;
    snapshot.ended_by = Some(Mark::X);
    assert_eq!(Series::restore(snapshot.clone()).unwrap().snapshot(), snapshot);
    snapshot.games = 9;
    assert_eq!(Series::restore(snapshot), Err(SnapshotError));
    assert_eq!(Series::restore(Default::default()).unwrap().game_number(), 0);
}

#[test]
fn rooms() {
    have!([Clone + Debug + Eq]: Room);
    let new: fn(RoomCode, Mark, &Name, Fingerprint, bool) -> Room = Room::new;
    let join: fn(&mut Room, &Name, Fingerprint) -> Result<Mark, Refusal> = Room::join;
    let (code, name) = ("K7QM2XAB".parse().unwrap(), "Ada".parse().unwrap());
    let [host, guest] = [Fingerprint([1; 16]), Fingerprint([2; 16])];
    let mut room = new(code, Mark::X, &name, host, false);
    assert_eq!(Room::new(code, Mark::X, &name, host, false).code(), code);
    room.give_way(Mark::X);
    assert_eq!((join(&mut room, &name, guest), room.seat_of(host)), (Ok(Mark::X), Some(Mark::O)));
    assert_eq!(room.apply(Mark::X, Command::FunTimes), Ok(Applied::Changed));
    let (seats, series): (&PerMark<Option<Fingerprint>>, &Series) = (room.seats(), room.series());
    assert_eq!(Room::restore(room.code(), *seats, series.clone()).as_ref(), Ok(&room));
    let state: State = room.state(None, PerMark::default());
    assert_eq!(&state.series, series);
}
