use tictactoe_core::{ErrorCode, Game, Mark, Room, Series, Snapshot};

#[test]
fn error_codes() {
    let codes = [ErrorCode::NeedsNewerClient, ErrorCode::WrongBoard, ErrorCode::NotHost];
    assert_eq!(codes.map(|code| code as usize), [16, 17, 18]);
    assert_eq!(codes.map(ErrorCode::as_str), ["needs_newer_client", "wrong_board", "not_host"]);
    assert!(!codes.into_iter().any(ErrorCode::is_temporary));
}

#[test]
fn a_match_can_name_its_game() {
    let series: Series<Game> = Series::between("Ada", "Bo", false);
    let snapshot: Snapshot<Game> = series.snapshot();
    assert_eq!(snapshot.game, Game::new(Mark::X));
    assert_eq!(Series::<Game>::restore(snapshot), Ok(series));
    let _: fn(&Room<Game>) -> &Series<Game> = Room::series;
}
