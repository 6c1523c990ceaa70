//! Names, codes, tokens, links and messages, by example.

use tictactoe_core::protocol::{Reply, Request};
use tictactoe_core::{ErrorCode, Invite, InviteError, Mark, Name, NameError, RoomCode, Token};
use wasm_bindgen_test::wasm_bindgen_test;

const STATE: &str = concat!(
    r#"{"type":"state","room":"K7QM2XAB","you":"O","phase":"playing","game":1,"#,
    r#""first":"X","moves":[[2,2],[1,3]],"board":["..O",".X.","..."],"to_move":"X","result":null,"#,
    r#""players":{"X":{"name":"Ada","online":true,"wins":0,"bot":false},"#,
    r#""O":{"name":"Bo","online":true,"wins":0,"bot":false}},"ties":0,"last_mover":"O","alternate":false,"#,
    r#""rematch_wish":false,"ended_by":null,"previous":null,"variant":"classic","#,
    r#""legal":[[1,1],[1,2],[2,1],[2,3],[3,1],[3,2],[3,3]],"#,
    r#""move_seconds":null,"ms_left":null,"ending":null}"#,
);

#[wasm_bindgen_test(unsupported = test)]
fn names_of_any_script_are_trimmed_and_composed() {
    for name in ["Ada", "José", "李雷", "प्रिया", "น้ำ", "தமிழ்", "R2D2", "7", &"é".repeat(20)]
    {
        assert_eq!(name.parse::<Name>().unwrap().as_str(), name);
    }
    assert_eq!(" Jose\u{301}\r\n".parse::<Name>().unwrap().as_str(), "José");
}

#[wasm_bindgen_test(unsupported = test)]
fn bad_names_say_what_is_wrong() {
    assert_eq!(" \t".parse::<Name>(), Err(NameError::Empty));
    for name in ["a".repeat(21), format!("x{}", "\u{301}".repeat(100))] {
        assert_eq!(name.parse::<Name>(), Err(NameError::TooLong));
    }
    let invisible = ["\u{3164}", "\u{115F}", "\u{FFA0}", "a\u{200B}", "a\u{202E}b", "a\u{FE0F}"];
    for name in ["A B", "<b>", "a\nb", "😀", "1\u{20E3}", "\u{301}a", "½"].iter().chain(&invisible)
    {
        assert_eq!(name.parse::<Name>(), Err(NameError::NotLetters), "{name:?}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn codes_forgive_how_people_type_them() {
    assert_eq!(" k7qm-oil b\n".parse::<RoomCode>().unwrap().grouped(), "K7QM 011B");
    for code in ["", "K7QM2XA", "K7QM2XABC", "K7QM2XAU", "K7QM2XAé", "K7QM2XAB!"] {
        assert!(code.parse::<RoomCode>().is_err(), "{code:?}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn tokens_are_checked_and_never_printed() {
    let valid = |text: String| text.parse::<Token>().is_ok();
    assert_eq!([21, 22, 64, 65].map(|n| valid("_".repeat(n))), [false, true, true, false]);
    assert!(!valid("+".repeat(22)));
    let token = Token::from_random([26; 22]);
    assert_eq!((token.as_str(), format!("{token:?}").as_str()), (&*"a".repeat(22), "Token(..)"));
}

#[wasm_bindgen_test(unsupported = test)]
fn the_socket_is_relative_to_the_page() {
    for (link, socket) in [
        ("http://localhost:3000/#room=K7QM2XAB", "ws://localhost:3000/ws"),
        (" HTTP://a.example#ROOM=k7qm%202xab ", "ws://a.example/ws"),
        ("https://a.example/games/ttt#room=K7QM2XAB", "wss://a.example/games/ttt/ws"),
        ("https://[::1]:8/t/index.html?from=a/b#x&room=K7QM2XAB", "wss://[::1]:8/t/ws"),
    ] {
        let invite: Invite = link.parse().unwrap();
        assert_eq!(invite.room().as_str(), "K7QM2XAB");
        assert_eq!(Invite::socket_of(invite.page()), socket);
    }
    assert_eq!("ftp://a/#room=K7QM2XAB".parse::<Invite>(), Err(InviteError::NotAPage));
    assert_eq!("http://a/".parse::<Invite>(), Err(InviteError::NoRoom));
    assert!(matches!("http://a/#room=K7".parse::<Invite>(), Err(InviteError::Code(_))));
}

#[wasm_bindgen_test(unsupported = test)]
fn messages_are_written_as_they_were_read() {
    assert_eq!(Reply::parse(STATE).unwrap().to_json(), STATE);
    for text in [
        r#"{"type":"create","name":"A\"\\\n李","token":"t","seat":"O","alternate":true}"#,
        r#"{"type":"join","room":"r","name":"Bo","token":"t"}"#,
        r#"{"type":"pair","name":"Ada","token":"t"}"#,
        r#"{"type":"resume","room":"r","token":"t"}"#,
        r#"{"type":"watch","room":"r"}"#,
        r#"{"type":"move","game":1,"turn":0,"row":2,"col":-2}"#,
        r#"{"type":"replay","game":1,"answer":"Play Again"}"#,
        r#"{"type":"replay","answer":"Fun Times"}"#,
        r#"{"type":"ping"}"#,
    ] {
        assert_eq!(Request::parse(text).unwrap().to_json(), text);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn each_receivers_copy_of_a_state_differs_only_in_you() {
    let Ok(Reply::State(state)) = Reply::parse(STATE) else { panic!() };
    let json_for = state.to_json_for_each();
    for (you, text) in [(Some(Mark::X), r#""X""#), (Some(Mark::O), r#""O""#), (None, "null")] {
        assert_eq!(json_for(you), STATE.replace(r#""you":"O""#, &format!(r#""you":{text}"#)));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn an_unknown_type_is_named_beside_all_the_known_ones() {
    let message = Request::parse(r#"{"type":"zzz"}"#).unwrap_err().message;
    assert!(message.contains("`zzz`") && message.ends_with("at line 1 column 13."), "{message}");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_client_ignores_what_a_newer_relay_adds() {
    let extra = r#"{ "new" : {"a":[1.5e3,null,"}\"",{"type":[]}],"b":true}, "n":-1,"#;
    assert_eq!(Reply::parse(&STATE.replacen('{', extra, 1)), Reply::parse(STATE));
    assert_eq!(Reply::parse(r#"{"type":"chat","text":"hi"}"#), Ok(Reply::Unknown));
    let reply = Reply::parse(r#"{"type":"error","code":"new","message":"Say \"hi\" \u00e9"}"#);
    let Ok(Reply::Error(refusal)) = reply else { panic!("{reply:?}") };
    assert_eq!((refusal.code, refusal.message.as_str()), (ErrorCode::Unknown, "Say \"hi\" é"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_state_that_breaks_the_rules_is_refused() {
    for (from, to) in [("[1,3]", "[2,2]"), ("[1,3]", "[1,4]"), (r#""ties":0"#, r#""ties":5"#)] {
        assert!(Reply::parse(&STATE.replacen(from, to, 1)).is_err(), "{to}");
    }
}
