//! Seeded property tests of everything that parses input from outside.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tictactoe_core::protocol::{
    Format, MAX_MESSAGE_BYTES, Opening, Order, Reaction, Reply, Request, State,
};
use tictactoe_core::rules::{Rules, Variant};
use tictactoe_core::series::{Action, Clock, Settings};
use tictactoe_core::{ErrorCode, Invite, Mark, Name, PerMark, RoomCode, Series};

/// JSON objects built from the protocol's own words, so that many get past the first checks.
const NEAR_MESSAGE: &str = concat!(
    r#"\{"type":"(move|resign|replay|offer|decline|withdraw|react|hidden|ping|create|join|pair|"#,
    r#"resume|watch|host|lobby|start|finish|remove|readmit|rename|pause|end_game|entry|length|"#,
    r#"again|games|ready|rest|state|error|\PC{0,9})""#,
    r#"(,"(game|turn|row|col|answer|name|token|room|seat|variant|move_seconds|seconds|format|"#,
    r#"games_each|nicknames|reaction|hidden|id|paused|open|round|from|own|protocol|code|message)":"#,
    r#"(-?[0-9]{1,21}|[0-9]|1\.5|null|true|\[\]|\{\}|"#,
    r#""(X|Play Again|ultimate|swiss|wow|K7QM2XAB|\\u[0-9a-f]{4}|\PC{0,900})")){0,6}\}"#,
);
const ANY_TEXT: &str = "(?s).*";

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(9);
    ProptestConfig { cases: 2_000, rng_seed, failure_persistence: None, ..Default::default() }
}

fn variant() -> impl Strategy<Value = Variant> {
    prop::sample::select(Variant::ALL)
}

fn code() -> impl Strategy<Value = RoomCode> {
    any::<[u8; 8]>().prop_map(RoomCode::from_random)
}

fn settings() -> impl Strategy<Value = Settings> {
    let clock = (Clock::SECONDS, prop::option::of(Clock::INCREMENT))
        .prop_map(|(seconds, increment)| Clock::from_parts(seconds, increment));
    (variant(), any::<bool>(), prop::option::of(clock))
        .prop_map(|(variant, alternate, clock)| Settings { variant, alternate, clock })
}

fn opening() -> impl Strategy<Value = Opening> {
    let words = prop::collection::vec(ANY_TEXT, 0..3);
    let parts = (ANY_TEXT, ANY_TEXT, code(), settings(), words, 1..=50_u32, any::<bool>());
    parts.prop_flat_map(|(name, token, room, settings, words, number, bot)| {
        let clock = settings.clock.unwrap_or(Clock::Move(number));
        let host = |format| Opening::host(&token, settings.variant, clock, format).titled("Club");
        let pair = Opening::pair(&name, &token, Some(settings.variant), settings.alternate);
        prop::sample::select(vec![
            Opening::create(&name, &token, settings).in_seat(Mark::O).as_bot(bot),
            Opening::join(room, &name, &token).as_bot(bot),
            pair.cancelling(words.clone()).as_bot(bot),
            Opening::resume(room, &token),
            Opening::watch(room),
            host(Format::Swiss { games_each: number }).with_nicknames(words.clone()),
            host(Format::Arena { seconds: number }),
            Opening::lobby(words),
        ])
    })
}

fn action() -> impl Strategy<Value = Action> {
    (any::<(u32, u32, i64, i64)>(), variant()).prop_flat_map(|((game, turn, row, col), variant)| {
        prop::sample::select(vec![
            Action::Move { game, turn, row, col },
            Action::PlayAgain { game },
            Action::FunTimes,
            Action::Resign { game },
            Action::Offer { game, variant },
            Action::Decline { game, variant },
            Action::Withdraw { game, variant },
        ])
    })
}

fn order() -> impl Strategy<Value = Order> {
    (1..=86_400_u32, any::<bool>(), ANY_TEXT, code()).prop_flat_map(|(number, flag, name, room)| {
        prop::sample::select(vec![
            Order::Start,
            Order::Finish,
            Order::Remove { id: number },
            Order::Readmit { id: number },
            Order::Rename { id: number, name },
            Order::Pause { paused: flag },
            Order::EndGame { room },
            Order::Entry { open: flag },
            Order::Length { seconds: number },
            Order::Again { round: number },
            Order::Games { from: number, own: flag, round: flag.then_some(number) },
            Order::Delete,
            Order::Ready,
            Order::Rest,
        ])
    })
}

fn request() -> impl Strategy<Value = Request> {
    prop_oneof![
        opening().prop_map(Request::Open),
        action().prop_map(|action| Request::Act { action, room: None }),
        order().prop_map(Request::Order),
        prop::sample::select(Reaction::ALL).prop_map(Request::React),
        any::<bool>().prop_map(Request::Hidden),
        Just(Request::Ping),
    ]
}

/// Takes a match one step on: mostly a move, and now and then a forfeit, an offer or its end.
fn take_step(series: &mut Series, random: u8) {
    let game = series.game_number();
    let mark = Mark::BOTH[usize::from(random % 2)];
    let legal = Vec::from_iter(series.game().legal());
    // Many of these are refused, which changes nothing.
    let _ = match (random, series.to_move()) {
        (0, _) => series.act(mark, Action::FunTimes),
        (1..=4, _) => series.act(mark, Action::Resign { game }),
        (5..=8, _) => Ok(series.time_out()),
        (9..=60, None) => series.act(mark, Action::Offer { game, variant: Variant::Ultimate }),
        (_, None) => series.act(mark, Action::PlayAgain { game }),
        (_, Some(mover)) => {
            series.act(mover, series.move_to(legal[usize::from(random) % legal.len()]))
        }
    };
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_text_is_a_request_or_a_small_bad_message(text in prop_oneof![NEAR_MESSAGE, ANY_TEXT]) {
        match Request::parse(&text) {
            Ok(request) => prop_assert_eq!(Request::parse(&request.to_json()), Ok(request)),
            Err(refusal) => {
                prop_assert_eq!(refusal.code, ErrorCode::BadMessage);
                let reply = Reply::Error(refusal);
                prop_assert!(reply.to_json().len() <= MAX_MESSAGE_BYTES);
                prop_assert_eq!(Reply::parse(&reply.to_json()), Ok(reply));
            }
        }
    }

    #[test]
    fn requests_survive_the_wire(request in request()) {
        prop_assert_eq!(Request::parse(&request.to_json()), Ok(request));
    }

    #[test]
    fn states_survive_the_wire_and_damaged_ones_obey_the_rules(
        name in r"\p{Lu}{1,20}",
        settings in settings(),
        steps in prop::collection::vec(any::<u8>(), 0..60),
        (at, damage) in (any::<prop::sample::Index>(), r#"[0-9XO",:\[\]{}\\é]{0,2}"#),
    ) {
        let mut series = Series::new(settings).seating(&name, "Bo");
        steps.into_iter().for_each(|random| take_step(&mut series, random));
        let state = State::new(RoomCode::from_random([7; 8]), series, PerMark { x: true, o: false });
        let reply = Reply::State(Box::new(State { you: Some(Mark::O), ..state }));
        let mut chars: Vec<char> = reply.to_json().chars().collect();
        prop_assert_eq!(Reply::parse(&reply.to_json()), Ok(reply));

        let at = at.index(chars.len());
        chars.splice(at..=at, damage.chars());
        if let Ok(Reply::State(state)) = Reply::parse(&String::from_iter(chars)) {
            prop_assert_eq!(Reply::parse(&state.to_json()), Ok(Reply::State(state)));
        }
    }

    #[test]
    fn an_accepted_name_is_settled_and_plain(text in r" ?[\pL\pM\p{Nd}]{0,22}(?s:.)?") {
        if let Ok(name) = text.parse::<Name>() {
            prop_assert!((1..=200).contains(&name.as_str().len()));
            let plain = |c: char| !c.is_whitespace() && !c.is_control() && !c.is_ascii_punctuation();
            prop_assert!(name.as_str().chars().all(plain));
            prop_assert_eq!(name.as_str().parse(), Ok(name.clone()));
        }
    }

    #[test]
    fn links_survive_being_written_and_retyped(
        page in "https?://[a-z]{1,9}(:[0-9]{2,4})?/([a-z]{1,5}/){0,3}",
        random: [u8; 8],
    ) {
        let invite = Invite::new(&page, RoomCode::from_random(random));
        let retyped = format!(" {page}#Room={} ", invite.room().grouped().to_lowercase());
        prop_assert_eq!(Invite::socket_of(&page), format!("ws{}ws", &page[4..]));
        prop_assert_eq!(invite.to_string().parse(), Ok(invite.clone()));
        prop_assert_eq!(retyped.parse(), Ok(invite));
    }

    #[test]
    fn any_text_is_a_link_or_an_error(text in r"(https?://)?\PC{0,12}(#room=)?[0-9a-z%é ]{7,9}") {
        if let Ok(invite) = text.parse::<Invite>() {
            prop_assert!(Invite::socket_of(invite.page()).ends_with("/ws"));
            prop_assert_eq!(invite.to_string().parse(), Ok(invite));
        }
    }
}
