//! What the connection machine does beyond the first release's client.

#![cfg(test)]

use tictactoe_core::connection::{Connection, Effect, Event, Status};
use tictactoe_core::protocol::{Opening, Reply, State};
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Action, AnySeries, Settings};
use tictactoe_core::{Mark, PerMark, Reason, Refusal, Series};
use wasm_bindgen_test::wasm_bindgen_test;

const CENTRE: Action = Action::Move { game: 1, turn: 0, row: 2, col: 2 };
const RESUME: &str = r#"{"type":"resume","room":"K7QM2XAB","token":"t","protocol":2}"#;
const FUN_TIMES: &str = r#"{"type":"replay","answer":"Fun Times","room":"K7QM2XAB"}"#;

fn waiting() -> AnySeries {
    let mut facts = Series::with(Settings::usual(Variant::Vanishing)).snapshot();
    facts.names.x = Some("Ada".into());
    Series::restore(facts).unwrap()
}

fn state(series: AnySeries) -> State {
    let mut state = State::new("K7QM2XAB".parse().unwrap(), series, PerMark::default());
    state.you = Some(Mark::X);
    state
}

fn playing() -> State {
    state(waiting().seating("", "Bo"))
}

fn heard(state: &State) -> Event {
    Event::Received(state.to_json())
}

fn dialing() -> Connection {
    Connection::start(Opening::pair("Ada", "t", None, false), 1, 0).0
}

fn online(state: &State) -> Connection {
    let mut connection = dialing();
    connection.handle(Event::Opened, 0);
    connection.handle(heard(state), 0);
    connection
}

fn sent(text: &str) -> Effect {
    Effect::Send(text.to_owned())
}

#[wasm_bindgen_test(unsupported = test)]
fn a_state_that_cannot_be_read_stops_it_for_good() {
    let mut connection = online(&playing());
    let text = playing().to_json().replace(r#""moves":[]"#, r#""moves":[[4,4]]"#);
    let effects = connection.handle(Event::Received(text), 0);
    assert_eq!(effects, [Effect::Disconnect, Effect::Refused(Reason::Unreadable.into())]);
    assert_eq!((connection.status(), connection.deadline()), (Status::Stopped, None));
    assert_eq!(connection.submit(CENTRE), Err(Reason::Stopped.into()));
    assert_eq!(connection.pending(), None);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_message_nested_without_end_is_refused_without_a_crash() {
    assert!(Reply::parse(&format!(r#"{{"a":"]]\"","b":{}"#, "[".repeat(900_000))).is_err());
}

#[wasm_bindgen_test(unsupported = test)]
fn a_waiter_who_leaves_while_cut_off_ends_the_match_that_began_meanwhile() {
    assert_eq!(dialing().leave(), [Effect::Disconnect]);
    let mut connection = online(&state(waiting()));
    connection.handle(Event::Closed, 0);
    assert_eq!(connection.leave(), []);
    connection.handle(Event::Wake, 1);
    assert_eq!(connection.handle(Event::Opened, 1), [sent(RESUME)]);
    let mut paired = playing();
    assert_eq!(connection.handle(heard(&paired), 1), [Effect::Updated, sent(FUN_TIMES)]);
    paired.series.act(Mark::X, Action::FunTimes).unwrap();
    assert_eq!(connection.handle(heard(&paired), 1), [Effect::Updated, Effect::Disconnect]);
}

#[wasm_bindgen_test(unsupported = test)]
fn an_action_that_is_taken_over_is_sent_or_said_to_have_lapsed() {
    let mut too_late = playing();
    too_late.series.time_out();
    let json = r#"{"type":"move","game":1,"turn":0,"row":2,"col":2,"room":"K7QM2XAB"}"#;
    for (state, effect) in [(playing(), sent(json)), (too_late, Effect::Lapsed(CENTRE))] {
        let mut connection = dialing();
        connection.take_over(Some(CENTRE));
        connection.handle(Event::Opened, 0);
        assert_eq!(connection.handle(heard(&state), 0), [Effect::Updated, effect]);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn it_stays_for_an_offer_and_follows_the_players_to_their_next_room() {
    let mut ended = playing();
    ended.series.act(Mark::O, Action::FunTimes).unwrap();
    let mut connection = online(&ended);
    assert_eq!(connection.status(), Status::Online);
    ended.next = "00000000".parse().ok();
    assert_eq!(connection.handle(heard(&ended), 0), [Effect::Updated, Effect::Connect]);
    assert_eq!(connection.status(), Status::Connecting);
    assert_eq!(
        connection.handle(Event::Opened, 0),
        [sent(&RESUME.replace("K7QM2XAB", "00000000"))]
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn the_clock_is_the_relays_and_is_asked_for_again_on_waking() {
    let mut connection = online(&playing());
    let mut timed = playing();
    timed.ms_left = Some(700);
    connection.handle(heard(&timed), 2_000);
    assert_eq!(connection.move_ends(), Some(2_700));
    assert_eq!(connection.handle(Event::Wake, 2_100), [sent(RESUME)]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_limit_is_waited_out_for_as_long_as_the_relay_says() {
    let mut connection = online(&playing());
    connection.submit(CENTRE).unwrap();
    let mut refusal = Refusal::from(Reason::TooManyMessages);
    refusal.retry_ms = Some(40);
    connection.handle(Event::Received(Reply::Error(refusal).to_json()), 100);
    assert_eq!(connection.deadline(), Some(140));
}

#[wasm_bindgen_test(unsupported = test)]
fn an_offer_that_a_full_relay_refuses_is_not_sent_again() {
    let mut resigned = playing();
    resigned.series.act(Mark::X, Action::Resign { game: 1 }).unwrap();
    let mut connection = online(&resigned);
    connection.submit(Action::Offer { game: 1, variant: Variant::Classic }).unwrap();
    let refusal = Refusal::new(tictactoe_core::ErrorCode::RelayFull, "Full.");
    let effects = connection.handle(Event::Received(Reply::Error(refusal.clone()).to_json()), 0);
    assert_eq!((effects, connection.pending()), (vec![Effect::Refused(refusal)], None));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_hidden_screen_is_reported_ahead_of_each_opening() {
    let (mut connection, hidden) = (dialing(), sent(r#"{"type":"hidden","hidden":true}"#));
    assert_eq!(connection.set_hidden(true), []);
    assert_eq!(connection.handle(Event::Opened, 0).first(), Some(&hidden));
    assert_eq!(connection.set_hidden(true), []);
    assert_eq!(connection.set_hidden(false), [sent(r#"{"type":"hidden","hidden":false}"#)]);
}
