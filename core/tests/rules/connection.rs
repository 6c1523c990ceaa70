//! The connection machine, on a virtual clock.

use tictactoe_core::connection::{Connection, Effect, Event, Status};
use tictactoe_core::protocol::{Opening, Reply, State};
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Action, Settings};
use tictactoe_core::{ErrorCode, Mark, PerMark, Reason, Refusal, Series};
use wasm_bindgen_test::wasm_bindgen_test;

const CENTRE: Action = Action::Move { game: 1, turn: 0, row: 2, col: 2 };
const CENTRE_JSON: &str = r#"{"type":"move","game":1,"turn":0,"row":2,"col":2,"room":"K7QM2XAB"}"#;
const PAIR_JSON: &str = r#"{"type":"pair","name":"Ada","token":"t"}"#;
const PING_JSON: &str = r#"{"type":"ping"}"#;
const RESUME: &str = r#"{"type":"resume","room":"K7QM2XAB","token":"t"}"#;
const FUN_TIMES: &str = r#"{"type":"replay","answer":"Fun Times","room":"K7QM2XAB"}"#;

fn waiting() -> Series {
    let mut facts = Series::new(Settings::usual(Variant::Vanishing)).snapshot().clone();
    facts.names.x = Some("Ada".into());
    Series::restore(facts).unwrap()
}

fn state(series: Series) -> State {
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

fn error(code: ErrorCode) -> Event {
    Event::Received(Reply::Error(Refusal::new(code, "No.")).to_json())
}

fn next_tick(connection: &mut Connection) -> (u64, Vec<Effect>) {
    let now = connection.deadline().unwrap();
    (now, connection.handle(Event::Tick, now))
}

/// Cuts the link and opens the next socket, giving what is sent on it.
fn reconnect(connection: &mut Connection) -> Vec<Effect> {
    connection.handle(Event::Closed, 0);
    let (now, _) = next_tick(connection);
    connection.handle(Event::Opened, now)
}

#[wasm_bindgen_test(unsupported = test)]
fn a_silent_link_is_noticed_in_nine_seconds() {
    let mut connection = online(&playing());
    assert_eq!(connection.handle(Event::Tick, 3_999), []);
    assert_eq!(next_tick(&mut connection), (4_000, vec![sent(PING_JSON)]));
    assert_eq!(next_tick(&mut connection), (9_000, vec![Effect::Disconnect]));
    assert_eq!(connection.status(), Status::Reconnecting);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_timer_that_fires_a_minute_late_pings_before_it_judges() {
    let mut connection = online(&playing());
    assert_eq!(connection.handle(Event::Tick, 60_000), [sent(PING_JSON)]);
    connection.handle(Event::Received(r#"{"type":"pong"}"#.into()), 60_050);
    assert_eq!((connection.status(), connection.deadline()), (Status::Online, Some(64_050)));
}

#[wasm_bindgen_test(unsupported = test)]
fn retries_go_on_with_jitter_at_most_three_seconds_apart() {
    let mut connection = dialing();
    let mut now = 0;
    let mut pauses = Vec::new();
    for _ in 0..1_000 {
        // A proxy that accepts the socket and then drops it must not reset the back-off.
        connection.handle(Event::Opened, now);
        connection.handle(Event::Closed, now);
        let (then, effects) = next_tick(&mut connection);
        assert_eq!((effects, connection.status()), (vec![Effect::Connect], Status::Unreachable));
        pauses.push(then - now);
        now = then;
    }
    assert!(pauses[0] <= 250);
    assert!(pauses[5..].iter().all(|pause| (1_500..=3_000).contains(pause)));
    assert!(pauses[5..].iter().any(|&p| p < 1_600) && pauses.iter().any(|&p| p > 2_900));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_dial_that_hangs_is_replaced_with_no_further_pause() {
    let mut connection = dialing();
    assert_eq!(next_tick(&mut connection), (5_000, vec![Effect::Disconnect]));
    assert_eq!(connection.handle(Event::Tick, 5_000), [Effect::Connect]);
}

#[wasm_bindgen_test(unsupported = test)]
fn waking_checks_a_live_link_and_redials_a_lost_one() {
    let mut connection = online(&playing());
    assert_eq!(connection.handle(Event::Wake, 10), [sent(PING_JSON)]);
    connection.handle(Event::Closed, 20);
    assert_eq!(connection.handle(Event::Wake, 21), [Effect::Connect]);
    assert_eq!(connection.handle(Event::Wake, 22), []);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_waiter_pairs_again_and_a_player_resumes() {
    assert_eq!(reconnect(&mut online(&state(waiting()))), [sent(PAIR_JSON)]);
    assert_eq!(reconnect(&mut online(&playing())), [sent(RESUME)]);
}

#[wasm_bindgen_test(unsupported = test)]
fn an_unconfirmed_move_is_sent_again_only_if_it_never_arrived() {
    let mut room = playing();
    let mut connection = online(&room);
    assert_eq!(connection.submit(CENTRE), Ok(vec![sent(CENTRE_JSON)]));
    assert!(connection.submit(Action::Move { game: 1, turn: 0, row: 1, col: 1 }).is_err());
    reconnect(&mut connection);
    assert_eq!(connection.handle(heard(&room), 500), [sent(CENTRE_JSON)]);
    room.series.act(Mark::X, CENTRE).unwrap();
    reconnect(&mut connection);
    assert_eq!(connection.handle(heard(&room), 900), [Effect::Updated]);
    assert_eq!(connection.pending(), None);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_failed_write_is_reported_once_and_retried() {
    let mut connection = online(&playing());
    connection.submit(CENTRE).unwrap();
    assert!(matches!(
        connection.handle(error(ErrorCode::StorageFailed), 0)[..],
        [Effect::Refused(_)]
    ));
    assert_eq!(next_tick(&mut connection), (1_000, vec![sent(CENTRE_JSON)]));
    assert_eq!(connection.handle(error(ErrorCode::StorageFailed), 1_000), []);
    assert_eq!(next_tick(&mut connection), (2_000, vec![sent(CENTRE_JSON)]));
}

#[wasm_bindgen_test(unsupported = test)]
fn it_stops_when_a_wait_is_called_off_or_the_room_is_gone() {
    let mut room = state(waiting());
    let mut ended = online(&room);
    let mut gone = online(&playing());
    room.series.act(Mark::X, Action::FunTimes).unwrap();
    assert_eq!(ended.handle(heard(&room), 0), [Effect::Updated, Effect::Disconnect]);
    reconnect(&mut gone);
    let effects = gone.handle(error(ErrorCode::NoSuchRoom), 500);
    assert!(matches!(effects[..], [Effect::Disconnect, Effect::Refused(_)]));
    for mut connection in [ended, gone] {
        assert_eq!((connection.status(), connection.deadline()), (Status::Stopped, None));
        assert_eq!(connection.handle(Event::Wake, 9_000), []);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_watcher_outlasts_a_full_room_but_not_a_vanished_one() {
    let (mut watcher, _) = Connection::start(Opening::watch(playing().room), 1, 0);
    watcher.handle(Event::Opened, 0);
    watcher.handle(heard(&playing()), 0);
    reconnect(&mut watcher);
    watcher.handle(error(ErrorCode::RoomFull), 500);
    assert_eq!(next_tick(&mut watcher).1, [Effect::Connect]);
    watcher.handle(Event::Opened, 1_000);
    watcher.handle(heard(&playing()), 1_000);
    watcher.handle(error(ErrorCode::NoSuchRoom), 1_000);
    assert_eq!(watcher.status(), Status::Stopped);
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
    for (state, effect) in [(playing(), sent(CENTRE_JSON)), (too_late, Effect::Lapsed(CENTRE))] {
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
    let refusal = Refusal::new(ErrorCode::RelayFull, "Full.");
    let effects = connection.handle(Event::Received(Reply::Error(refusal.clone()).to_json()), 0);
    assert_eq!((effects, connection.pending()), (vec![Effect::Refused(refusal)], None));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_hidden_screen_is_reported_ahead_of_each_opening() {
    let mut connection = dialing();
    let hidden = sent(r#"{"type":"hidden","hidden":true}"#);
    assert_eq!(connection.set_hidden(true), []);
    assert_eq!(connection.handle(Event::Opened, 0).first(), Some(&hidden));
    assert_eq!(connection.set_hidden(true), []);
    assert_eq!(connection.set_hidden(false), [sent(r#"{"type":"hidden","hidden":false}"#)]);
}
