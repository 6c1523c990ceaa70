//! A value that only a later relay knows never stops a client.

use serde_json::{Value, json};
use tictactoe_core::connection::{Connection, Event, Status};
use tictactoe_core::protocol::{Opening, Reply, Request, Stage, State};
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Clock, Series, Settings};
use tictactoe_core::{Mark, Outcome, PerMark, Phase};
use wasm_bindgen_test::wasm_bindgen_test;

/// A state of a classic game that has just begun, with some of its fields replaced.
fn state(changes: &[(&str, Value)]) -> Value {
    let series = Series::new(Settings::default()).seating("Ada", "Bo");
    let state = State::new("K7QM2XAB".parse().unwrap(), series, PerMark::default());
    let mut message: Value = serde_json::from_str(&state.to_json()).unwrap();
    message["players"]["O"]["offer"] = Value::Null;
    message["next"] = Value::Null;
    for (pointer, value) in changes {
        *message.pointer_mut(pointer).unwrap() = value.clone();
    }
    message
}

fn connection_after(message: &Value) -> Connection {
    let mut connection = Connection::start(Opening::watch("K7QM2XAB".parse().unwrap()), 1, 0).0;
    connection.handle(Event::Opened, 0);
    connection.handle(Event::Received(message.to_string()), 0);
    assert_ne!(connection.status(), Status::Stopped, "{message}");
    connection
}

#[wasm_bindgen_test(unsupported = test)]
fn an_unknown_value_in_a_state_is_passed_over() {
    let usual = connection_after(&state(&[]));
    let pointers = [
        "/players/O/offer",
        "/phase",
        "/you",
        "/to_move",
        "/last_mover",
        "/ended_by",
        "/ending",
        "/result",
        "/next",
        "/ms_left",
        "/board",
        "/legal",
    ];
    for pointer in pointers {
        let connection = connection_after(&state(&[(pointer, json!("gomoku"))]));
        assert_eq!(connection.state(), usual.state(), "{pointer}");
    }
    let slow = connection_after(&state(&[("/move_seconds", json!(86_400))]));
    assert_eq!(slow.state().unwrap().series.settings().clock, Some(Clock::Move(3_600)));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_game_that_ended_in_an_unknown_way_has_its_result() {
    for (result, counter, outcome) in
        [("O", "/players/O/wins", Outcome::Win(Mark::O)), ("tie", "/ties", Outcome::Tie)]
    {
        let changes =
            [("/ending", json!("ruled")), ("/result", json!(result)), (counter, json!(1))];
        let connection = connection_after(&state(&changes));
        let series = &connection.state().unwrap().series;
        assert_eq!((series.phase(), series.outcome()), (Phase::Finished, Some(outcome)));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn an_unknown_stage_status_or_pause_in_a_tournament_is_passed_over() {
    let row = json!({"id": 1, "status": "bye", "pause": "lunch", "rank": 1, "name": "Ada",
        "bot": false, "points": 0, "wins": 0, "ties": 0, "losses": 0});
    let connection = connection_after(&json!({"type": "tournament", "room": "K7QM2XAB",
        "phase": "tiebreak", "variant": "classic", "move_seconds": 30, "ms_left": 1, "seconds": 1,
        "round": 1, "entry_open": true, "host": false, "entrants": 1, "you": row, "standings": []}));
    let tournament = connection.tournament().unwrap();
    let you = tournament.you.as_ref().unwrap();
    assert_eq!((tournament.phase, you.status, you.pause), (Stage::Running, None, None));
}

#[wasm_bindgen_test(unsupported = test)]
fn an_unknown_game_reaction_or_reason_is_passed_over() {
    let lobby = connection_after(&json!({"type": "lobby", "waiting": ["gomoku", "ultimate"]}));
    assert_eq!(lobby.waiting(), [Variant::Ultimate]);
    connection_after(&json!({"type": "reaction", "by": "host", "reaction": "party"}));
    let error = json!({"type": "error", "code": "stale", "message": "No.", "reason": "moon"});
    assert!(
        matches!(Reply::parse(&error.to_string()), Ok(Reply::Error(it)) if it.reason.is_none())
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn what_is_not_json_is_no_message() {
    for text in [r#"{"type","pong"}"#, r#"{"type":"pong"} x"#, r#"{"type":"pong",}"#] {
        assert!(Reply::parse(text).is_err(), "{text}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn an_optional_field_may_be_null() {
    for (bare, optional) in [
        (
            json!({"type": "create", "name": "A", "token": "t"}),
            "seat alternate variant move_seconds bot protocol",
        ),
        (json!({"type": "host", "token": "t"}), "variant move_seconds seconds"),
        (json!({"type": "games"}), "from"),
    ] {
        let mut with_nulls = bare.clone();
        optional.split(' ').for_each(|field| with_nulls[field] = Value::Null);
        assert_eq!(
            Request::parse(&with_nulls.to_string()),
            Ok(Request::parse(&bare.to_string()).unwrap())
        );
    }
}
