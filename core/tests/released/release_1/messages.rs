use std::error::Error;
use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tictactoe_core::client::{Client, Effect, Event, Millis, Status};
use tictactoe_core::wire::{MAX_MESSAGE_BYTES, Opening, Reply, ReplyError, Request, State};
use tictactoe_core::{Command, Mark, PerMark, Refusal, RoomCode, Series};

const STATE: &str = concat!(
    r#"{"type":"state","room":"K7QM2XAB","you":"X","phase":"playing","game":1,"first":"X","#,
    r#""moves":[],"board":["...","...","..."],"to_move":"X","result":null,"players":{"#,
    r#""X":{"name":"Ada","online":true,"wins":0},"O":{"name":"Bo","online":false,"wins":0}},"#,
    r#""ties":0,"last_mover":null,"alternate":false,"rematch_wish":false,"ended_by":null,"#,
    r#""previous":null,"invite":"http://a/#room=K7QM2XAB"}"#,
);

#[test]
fn requests() {
    have!([Clone + Debug + Eq]: Request);
    have!([Clone + Debug + Eq + Serialize + DeserializeOwned]: Opening);
    let parse: fn(&str) -> Result<Request, Refusal> = Request::parse;
    let text = || String::from("a");
    let openings = [
        Opening::Create { name: text(), token: text(), seat: Some(Mark::O), alternate: true },
        Opening::Pair { name: text(), token: text(), seat: None },
        Opening::Join { room: text(), name: text(), token: text() },
        Opening::Resume { room: text(), token: text() },
        Opening::Watch { room: text() },
    ];
    assert_eq!((openings[0].room(), openings[0].token()), (None, Some("a")));
    assert_eq!((openings[4].room(), openings[4].token()), (Some("a"), None));
    for opening in &openings {
        let json = Request::Open(opening.clone()).to_json();
        assert_eq!(serde_json::to_string(opening).unwrap(), json);
    }
    let others = [Request::Ping, Request::Command(Command::FunTimes)];
    for request in openings.map(Request::Open).into_iter().chain(others) {
        assert_eq!(parse(&request.to_json()), Ok(request));
    }
}

#[test]
fn replies() {
    have!([Clone + Debug + Eq]: Reply, State);
    have!([Copy + Eq + Error]: ReplyError);
    assert_eq!((MAX_MESSAGE_BYTES, format!("{:?}", Reply::Pong)), (4096usize, "Pong".into()));
    assert_eq!(Reply::parse("{"), Err(ReplyError));
    for reply in [Reply::Pong, Reply::Unknown, Reply::Error(Refusal::not_seated())] {
        assert_eq!(Reply::parse(&reply.to_json()), Ok(reply));
    }
    let Ok(Reply::State(state)) = Reply::parse(STATE) else { panic!("not a state") };
    let State { room, you, series, online, invite, .. } = state.clone();
    let _: (RoomCode, Series, PerMark<bool>, Option<String>) = (room, series, online, invite);
    assert_eq!(state.to_json(), STATE);
    assert_eq!(state.to_json_for_each()(you), STATE);
}

#[test]
fn a_client() {
    have!([Clone + Debug]: Client);
    have!([Clone + Debug + Eq]: Event, Effect);
    have!([Copy + Debug + Eq]: Status);
    let start: fn(Opening, u64, Millis) -> (Client, Vec<Effect>) = Client::start;
    let submit: fn(&mut Client, Command) -> Result<Vec<Effect>, Refusal> = Client::submit;
    let opening = Opening::Resume { room: "K7QM2XAB".into(), token: "t".into() };
    let (mut client, effects) = start(opening.clone(), 1, 0u64);
    assert_eq!((effects, client.status()), (vec![Effect::Connect], Status::Connecting));
    assert_eq!(client.handle(Event::Closed, 0), [Effect::Disconnect]);
    assert_eq!(client.status(), Status::Unreachable);
    assert_eq!(client.handle(Event::Tick, client.deadline().unwrap()), [Effect::Connect]);
    let resume = r#"{"type":"resume","room":"K7QM2XAB","token":"t"}"#;
    assert_eq!(client.handle(Event::Opened, 500), [Effect::Send(resume.into())]);
    assert_eq!(client.handle(Event::Received(STATE.into()), 500), [Effect::Updated]);
    let state: &State = client.state().unwrap();
    assert_eq!((state.you, client.status()), (Some(Mark::X), Status::Online));

    submit(&mut client, Command::FunTimes).unwrap();
    client.handle(Event::Closed, 500);
    assert_eq!((client.pending(), client.reopening()), (Some(Command::FunTimes), opening));
    assert_eq!(client.status(), Status::Reconnecting);
    client.handle(Event::Wake, 600);
    let gone = r#"{"type":"error","code":"no_such_room","message":"Gone."}"#;
    let effects = client.handle(Event::Received(gone.into()), 600);
    assert!(matches!(&effects[..], [_, Effect::Refused(refusal)] if refusal.message == "Gone."));
    assert_eq!(client.status(), Status::Stopped);
}
