//! Forfeits, offers, and telling what has changed.

use tictactoe_core::protocol::{Reply, State};
use tictactoe_core::rules::{Point, Rules, Variant};
use tictactoe_core::series::{Action, Change, Choices, Ending, Rematch, Settings};
use tictactoe_core::{Applied, Cell, Mark, Outcome, PerMark, Phase, Reason, Scoreboard, Series};
use wasm_bindgen_test::wasm_bindgen_test;

const X_WINS: &str = "14253";

fn series(variant: Variant) -> Series {
    Series::new(Settings::usual(variant).alternating(false)).seating("Ada", "Bo")
}

fn play(series: &mut Series, digits: &str) {
    for digit in digits.chars() {
        let point = Point::from(Cell::from_digit(digit).unwrap());
        series.act(series.to_move().unwrap(), series.move_to(point)).unwrap();
    }
}

fn reason(series: &Series, mark: Mark, action: Action) -> Option<Reason> {
    series.clone().act(mark, action).err()?.reason
}

fn state(series: &Series) -> State {
    State::new("K7QM2XAB".parse().unwrap(), series.clone(), PerMark { x: true, o: true })
}

#[wasm_bindgen_test(unsupported = test)]
fn a_game_is_resigned_once() {
    let resign = Action::Resign { game: 1 };
    let mut series = series(Variant::Classic);
    assert_eq!(series.act(Mark::O, resign), Ok(Applied::Changed));
    assert_eq!(series.act(Mark::O, resign), Ok(Applied::Unchanged));
    assert_eq!(reason(&series, Mark::X, resign), Some(Reason::GameOver));
    assert_eq!(series.time_out(), Applied::Unchanged);
    assert_eq!((series.outcome(), series.snapshot().wins.x), (Some(Outcome::Win(Mark::X)), 1));
    series.act(Mark::X, Action::PlayAgain { game: 1 }).unwrap();
    assert_eq!(series.act(Mark::O, resign), Ok(Applied::Unchanged));
    assert_eq!(series.phase(), Phase::Playing);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_last_mover_outlives_games_that_were_lost_without_a_move() {
    let mut series = series(Variant::Vanishing);
    play(&mut series, "51");
    for game in 1..=3 {
        series.time_out();
        assert_eq!(series.last_result().unwrap().forfeit.unwrap().ending, Ending::Time);
        series.act(Mark::X, Action::PlayAgain { game }).unwrap();
        assert_eq!(Scoreboard::of(&series, Mark::X).last_move_by(), Some("Bo"));
        let reply = Reply::State(Box::new(state(&series)));
        assert_eq!(Reply::parse(&reply.to_json()), Ok(reply));
    }
    assert!(series.has_unfinished_game());
    assert_eq!(series.leader(), Some(Outcome::Win(Mark::O)));
}

#[wasm_bindgen_test(unsupported = test)]
fn two_like_offers_end_the_match_for_a_new_one() {
    let offer = |variant| Action::Offer { game: 1, variant };
    let mut series = series(Variant::Classic);
    assert_eq!(reason(&series, Mark::O, offer(Variant::Ultimate)), Some(Reason::GameNotOver));
    play(&mut series, X_WINS);
    series.act(Mark::O, offer(Variant::Ultimate)).unwrap();
    series.act(Mark::X, offer(Variant::Vanishing)).unwrap();
    assert_eq!((series.agreed(), series.phase()), (None, Phase::Finished));
    assert_eq!(Choices::of(&series, Mark::X).offered, Some(Variant::Ultimate));

    let mut played_on = series.clone();
    played_on.act(Mark::X, Action::PlayAgain { game: 1 }).unwrap();
    assert_eq!(played_on.snapshot().offers, PerMark::default());

    series.act(Mark::X, offer(Variant::Ultimate)).unwrap();
    assert_eq!((series.agreed(), series.phase()), (Some(Variant::Ultimate), Phase::Ended));
    assert_eq!(series.act(Mark::O, offer(Variant::Classic)), Ok(Applied::Unchanged));
    assert_eq!(Choices::of(&series, Mark::O), Choices::default());
}

#[wasm_bindgen_test(unsupported = test)]
fn choices_follow_the_match() {
    let mut series = series(Variant::Classic);
    let to_move = Choices { may_move: true, may_resign: true, may_end: true, ..Choices::default() };
    assert_eq!(Choices::of(&series, Mark::X), to_move);
    play(&mut series, X_WINS);
    let rematch = |series: &Series| Mark::BOTH.map(|mark| Choices::of(series, mark).rematch);
    assert_eq!(rematch(&series), [Some(Rematch::Start), Some(Rematch::Ask)]);
    series.act(Mark::O, Action::PlayAgain { game: 1 }).unwrap();
    assert_eq!((rematch(&series)[1], series.awaited()), (Some(Rematch::Asked), Some(Mark::X)));

    let mut single =
        Series::new(Settings::usual(Variant::Vanishing)).of_one_game().seating("A", "B");
    let resigns = Choices { may_resign: true, ..Choices::default() };
    assert_eq!(Choices::of(&single, Mark::O), resigns);
    play(&mut single, X_WINS);
    assert_eq!((Choices::of(&single, Mark::X), single.awaited()), (Choices::default(), None));
}

#[wasm_bindgen_test(unsupported = test)]
fn everything_missed_during_an_outage_is_told_in_order() {
    let mut series = series(Variant::Classic);
    play(&mut series, "1425");
    let before = series.clone();
    play(&mut series, "3");
    series.act(Mark::X, Action::PlayAgain { game: 1 }).unwrap();
    play(&mut series, "5");
    series.act(Mark::X, Action::FunTimes).unwrap();
    let told = series.changes_since(Some(&before)).into_iter().map(|change| match change {
        Change::Moved { position, .. } => position.notation(),
        Change::Finished(played) => format!("{:?}", played.game.outcome().unwrap()),
        other => format!("{other:?}"),
    });
    assert_eq!(told.collect::<Vec<_>>(), ["X14253", "Win(X)", "Began(2)", "X5", "Ended(Some(X))"]);
    assert_eq!(series.changes_since(Some(&series)), []);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_player_leaves_and_returns() {
    let mut here = state(&series(Variant::Classic));
    here.you = Some(Mark::X);
    let mut gone = here.clone();
    gone.online.o = false;
    assert_eq!(gone.changes_since(Some(&here)), [Change::Left(Mark::O)]);
    assert_eq!(here.changes_since(Some(&gone)), [Change::Returned(Mark::O)]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_score_that_contradicts_its_games_is_refused() {
    let mut series = series(Variant::Classic);
    play(&mut series, X_WINS);
    for next in [false, true] {
        if next {
            series.act(Mark::X, Action::PlayAgain { game: 1 }).unwrap();
        }
        let mut given_away = series.snapshot().clone();
        let mut tied = series.snapshot().clone();
        given_away.wins = PerMark { x: 0, o: 1 };
        tied.wins.x = 0;
        tied.ties = 1;
        assert!(Series::restore(given_away).is_err() && Series::restore(tied).is_err());
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn each_receiver_is_sent_the_state_with_their_own_mark() {
    let mut state = state(&series(Variant::Ultimate));
    state.invite = Some(r#""you":null"#.into());
    let written = state.clone();
    for you in [Some(Mark::X), Some(Mark::O), None] {
        state.you = you;
        assert_eq!(written.to_json_for_each()(you), state.to_json());
    }
}
