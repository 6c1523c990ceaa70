use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use tictactoe_core::{
    ErrorCode, Fingerprint, Invite, InviteError, MoveError, Name, NameError, Refusal, RoomCode,
    RoomCodeError, Token, TokenError,
};

#[test]
fn names_codes_and_tokens() {
    have!([Clone + Debug + Display + Eq + FromStr<Err = NameError>]: Name);
    have!([Copy + Debug + Display + Eq + Hash + FromStr<Err = RoomCodeError>]: RoomCode);
    have!([Clone + Debug + Eq + FromStr<Err = TokenError>]: Token);
    have!([Copy + Debug + Eq + Hash]: Fingerprint);
    have!([Copy + Eq + Error]: NameError, RoomCodeError, TokenError);
    assert_eq!(" Ada ".parse::<Name>().unwrap().as_str(), "Ada");
    let errors = ["", &"a".repeat(21), "a b"].map(|name| name.parse::<Name>().unwrap_err());
    assert_eq!(errors, [NameError::Empty, NameError::TooLong, NameError::NotLetters]);

    let code = RoomCode::from_random([0, 1, 2, 3, 10, 11, 12, 31]);
    assert_eq!((code.as_str(), code.grouped()), ("0123ABCZ", "0123 ABCZ".to_owned()));
    let token = Token::from_random([26; 22]);
    let Fingerprint(bytes): Fingerprint = token.fingerprint();
    assert_eq!((token.as_str(), bytes.len()), ("a".repeat(22).as_str(), 16));
}

#[test]
fn invites() {
    have!([Clone + Debug + Display + Eq + FromStr<Err = InviteError>]: Invite);
    have!([Copy + Eq + Error + From<RoomCodeError>]: InviteError);
    let invite = Invite::new("https://a.example/t/", Invite::room_in("room=K7QM2XAB").unwrap());
    assert_eq!(invite.to_string(), format!("{}#room={}", invite.page(), invite.room()));
    assert_eq!(Invite::socket_of(invite.page()), "wss://a.example/t/ws");
    assert_eq!(
        ["a", "http://a/", "http://a/#room=K"].map(|link| link.parse::<Invite>().unwrap_err()),
        [InviteError::NotAPage, InviteError::NoRoom, InviteError::Code(RoomCodeError)]
    );
}

#[test]
fn refusals() {
    use ErrorCode::*;
    have!([Copy + Debug + Eq + Hash]: ErrorCode);
    have!([Clone + Eq + Error + From<MoveError> + From<NameError>]: Refusal);
    let access = [ForbiddenOrigin, RelayFull, RateLimited, BadMessage, InvalidName, InvalidToken];
    let rooms = [NoSuchRoom, RoomFull, NotSeated, WrongPhase, Stale];
    let moves = [NotYourTurn, OffBoard, CellTaken, StorageFailed, Unknown];
    let codes = [&access[..], &rooms, &moves].concat();
    assert!(codes.iter().enumerate().all(|(number, &code)| code as usize == number));
    assert_eq!(
        codes.iter().map(|code| code.as_str()).collect::<Vec<_>>().join(" "),
        "forbidden_origin relay_full rate_limited bad_message invalid_name invalid_token \
         no_such_room room_full not_seated wrong_phase stale not_your_turn off_board cell_taken \
         storage_failed unknown"
    );
    assert!(RelayFull.is_temporary() && !Stale.is_temporary());

    let Refusal { code, message, .. } = Refusal::not_seated();
    assert_eq!(Refusal::new(code, message), Refusal::not_seated());
    let codes = [Refusal::from(TokenError).code, Refusal::from(RoomCodeError).code];
    assert_eq!(codes, [InvalidToken, NoSuchRoom]);
}
