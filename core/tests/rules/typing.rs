//! What people paste and type.

use tictactoe_core::identity::{RoomAddress, fold_to_ascii};
use tictactoe_core::series::Credentials;
use tictactoe_core::{Invite, Name, NameError};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test(unsupported = test)]
fn a_link_is_found_among_whatever_is_stuck_to_it() {
    for text in [
        "https://a.example/t/#room=K7QM2XAB.",
        "(https://a.example/t/#room=K7QM2XAB)",
        "<https://a.example/t/#room=k7qm-2xab>",
        "See http://b.example or play: https://a.example/t/#room=K7QM2XAB see you there",
        "https://a.example/t/#room=K7QM2XAB%20see%20you",
        "https://a.example/t/%23room=K7QM2XAB",
        "https://a.example/t/%23room%3DK7QM2XAB",
        "https://a.example/t/#room=K7QM2XAB。快来",
        "https://a.example/t/#room=K7QM%E2%80%932XAB",
    ] {
        let invite: Invite = text.parse().unwrap();
        assert_eq!(invite.to_string(), "https://a.example/t/#room=K7QM2XAB", "{text}");
    }
    for cut_or_stretched in ["K7QM2X is it", "K7QM2XABC", "K7QM2XA."] {
        assert!(Invite::room_in(&format!("room={cut_or_stretched}")).is_err());
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_code_is_read_as_any_keyboard_writes_it() {
    for text in
        ["Ｋ７ＱＭ　２ＸＡＢ", "K7QM–2XAB", "k٧qm ۲xab", "\u{2068}K7QM 2XAB\u{2069}", "K7QM2XAB."]
    {
        let pasted: RoomAddress = text.parse().unwrap();
        assert_eq!((pasted.room.as_str(), pasted.page, pasted.seat), ("K7QM2XAB", None, None));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_code_is_found_among_words() {
    for code in ["TSE2 7AKZ", "tse2 7akz", "TSE27AKZ", "TSEW-BAKZ", "TSEO 7AKL"] {
        for text in [
            "Room code #",
            "ROOM CODE\n#",
            "Code: #",
            "\"#\"",
            "« # »",
            "my room code is #, come play",
            "Code du salon #",
            "Código de sala #",
            "Raumcode #",
            "# at 1530 1600",
            "房间码#。",
            "رمز الغرفة #",
        ] {
            let text = text.replace('#', code);
            assert_eq!(text.parse::<RoomAddress>().unwrap().room, code.parse().unwrap(), "{text}");
        }
    }
    for text in ["the code is TSE2 7AK", "Room code TSE2 7AK", "Room codeTSE2 7AKZ"] {
        assert!(text.parse::<RoomAddress>().is_err(), "{text}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_private_link_has_its_seat() {
    let token = "a-_".repeat(8);
    let link = "http://a/#room=K7QM2XAB".parse::<Invite>().unwrap().private_link(&token) + ").";
    let RoomAddress { page, seat, .. } = link.parse().unwrap();
    assert_eq!((page.unwrap().as_str(), seat.unwrap().as_str()), ("http://a/", token.as_str()));
}

#[wasm_bindgen_test(unsupported = test)]
fn every_decimal_digit_of_unicode_has_its_value() {
    let is_digit = |c: &char| c.general_category() == GeneralCategory::DecimalNumber;
    let digits = ('\0'..='\u{1FFFF}').filter(is_digit);
    for (digit, value) in digits.zip(('0'..='9').cycle()) {
        assert_eq!(fold_to_ascii(digit), value, "{:X}", u32::from(digit));
    }
    assert_eq!(['½', '\u{66A}', '李'].map(fold_to_ascii), ['½', '\u{66A}', '李']);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_name_may_hold_what_its_script_needs_between_its_letters() {
    for name in ["علی\u{200C}رضا", "ශ්\u{200D}රී", "Gal·la", "བཀྲ་ཤིས", "ג׳ון"]
    {
        assert_eq!(name.parse::<Name>().unwrap().as_str(), name);
    }
    for name in [
        "\u{200C}",
        "\u{200C}ع",
        "ع\u{200C}",
        "ع\u{200C}\u{200C}ع",
        "A\u{200C}da",
        "ع\u{202E}ع",
        "ع\u{200F}ع",
    ] {
        assert_eq!(name.parse::<Name>(), Err(NameError::NotLetters), "{name:?}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_refused_name_comes_with_a_repair() {
    let long = "a".repeat(30);
    for (typed, repaired) in [
        ("Mary Jane", Some("MaryJane")),
        ("O'Brien 😀", Some("OBrien")),
        ("\u{301}علی\u{200C}رضا!", Some("علی\u{200C}رضا")),
        (&long, Some(&long[..20])),
        ("?!", None),
    ] {
        assert_eq!(Name::suggest(typed).as_ref().map(Name::as_str), repaired);
        assert_eq!(
            Credentials::check(typed, "", false).unwrap_err().suggestion.as_deref(),
            repaired
        );
    }
}
