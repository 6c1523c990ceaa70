//! What a client sends.

use serde::Deserialize;

use super::opening::{Opening, OpeningJson, tournament_length};
use super::reaction::Reaction;
use super::tournament::Order;
use crate::Refusal;
use crate::json::Writer;
use crate::reason::Reason;
use crate::rules::Variant;
use crate::series::Action;

const PLAY_AGAIN: &str = "Play Again";
const FUN_TIMES: &str = "Fun Times";

/// A parser's complaint can quote the message, so it is cut to keep the answer small.
const MAX_COMPLAINT_CHARS: usize = 200;

/// The protocol that a client speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// It knows only plain rooms.
    One,
    /// It knows everything here.
    Two,
}

/// A message from a client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Enter a room or a tournament.
    Open(Opening, Version),
    /// Act from a seat.
    Act {
        /// What to do.
        action: Action,
        /// The room that it was meant for, as the client wrote it.
        room: Option<String>,
    },
    /// Say something to the room.
    React(Reaction),
    /// Act in a tournament.
    Order(Order),
    /// Ask for a sign of life.
    Ping,
}

/// The one field that every message has. Reading it first, and then the rest, spares serde from
/// buffering the whole message.
#[derive(Deserialize)]
struct Tag {
    #[serde(rename = "type")]
    kind: String,
}

/// Most messages are moves, so those are read without the buffering that [`Rare`] needs.
#[derive(Deserialize)]
struct MoveJson {
    room: Option<String>,
    game: u32,
    turn: u32,
    row: i64,
    col: i64,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Rare {
    Replay {
        game: Option<u32>,
        answer: String,
    },
    Resign {
        room: Option<String>,
        game: u32,
    },
    Offer {
        room: Option<String>,
        game: u32,
        variant: Variant,
    },
    React {
        reaction: Reaction,
    },
    Start,
    Finish,
    Remove {
        id: u32,
    },
    Entry {
        open: bool,
    },
    Length {
        seconds: u32,
    },
    Again {
        round: u32,
    },
    Games {
        from: Option<u32>,
    },
    Ready,
    Rest,
    #[serde(other)]
    Unknown,
}

impl Request {
    /// Reads a message, ignoring fields that it does not know.
    ///
    /// # Errors
    /// `bad_message`, with what is wrong.
    pub fn parse(text: &str) -> Result<Request, Refusal> {
        // Serde would also read a struct from an array.
        if !text.trim_start().starts_with('{') {
            return Err(malformed("it is not a JSON object"));
        }
        match read::<Tag>(text)?.kind.as_str() {
            "ping" => Ok(Request::Ping),
            "move" => {
                let MoveJson { room, game, turn, row, col } = read(text)?;
                Ok(Request::Act { action: Action::Move { game, turn, row, col }, room })
            }
            "create" | "join" | "pair" | "resume" | "watch" | "host" | "lobby" => {
                let json: OpeningJson = read(text)?;
                let version = if json.protocol >= Some(2) { Version::Two } else { Version::One };
                Ok(Request::Open(json.opening().map_err(malformed)?, version))
            }
            kind => read::<Rare>(text)?.request(kind),
        }
    }

    /// The message as it is sent.
    pub fn to_json(&self) -> String {
        let mut json = Writer::default();
        match self {
            Request::Open(opening, version) => opening.write(*version == Version::Two, &mut json),
            Request::Act { action, room } => write_action(*action, room.as_deref(), &mut json),
            Request::React(reaction) => {
                json.kind("react").text("reaction", Some(reaction.as_str()))
            }
            Request::Order(order) => write_order(*order, &mut json),
            Request::Ping => json.kind("ping"),
        }
        .finish()
    }
}

fn write_action<'a>(action: Action, room: Option<&str>, json: &'a mut Writer) -> &'a mut Writer {
    let (kind, game) = match action {
        Action::Move { game, .. } => ("move", Some(game)),
        Action::PlayAgain { game } => ("replay", Some(game)),
        Action::FunTimes => ("replay", None),
        Action::Resign { game } => ("resign", Some(game)),
        Action::Offer { game, .. } => ("offer", Some(game)),
    };
    json.kind(kind).text("room", room);
    if let Some(game) = game {
        json.number("game", game);
    }
    match action {
        Action::Move { turn, row, col, .. } => {
            json.number("turn", turn).number("row", row).number("col", col)
        }
        Action::PlayAgain { .. } => json.text("answer", Some(PLAY_AGAIN)),
        Action::FunTimes => json.text("answer", Some(FUN_TIMES)),
        Action::Resign { .. } => json,
        Action::Offer { variant, .. } => json.text("variant", Some(variant.as_str())),
    }
}

fn write_order(order: Order, json: &mut Writer) -> &mut Writer {
    match order {
        Order::Start => json.kind("start"),
        Order::Finish => json.kind("finish"),
        Order::Remove { id } => json.kind("remove").number("id", id),
        Order::Entry { open } => json.kind("entry").flag("open", Some(open)),
        Order::Length { seconds } => json.kind("length").number("seconds", seconds),
        Order::Again { round } => json.kind("again").number("round", round),
        Order::Games { from } => json.kind("games").number("from", from),
        Order::Ready => json.kind("ready"),
        Order::Rest => json.kind("rest"),
    }
}

impl Rare {
    fn request(self, kind: &str) -> Result<Request, Refusal> {
        Ok(match self {
            Rare::Replay { game, answer } => {
                Request::Act { action: replay(game, &answer)?, room: None }
            }
            Rare::Resign { room, game } => Request::Act { action: Action::Resign { game }, room },
            Rare::Offer { room, game, variant } => {
                Request::Act { action: Action::Offer { game, variant }, room }
            }
            Rare::React { reaction } => Request::React(reaction),
            Rare::Start => Request::Order(Order::Start),
            Rare::Finish => Request::Order(Order::Finish),
            Rare::Remove { id } => Request::Order(Order::Remove { id }),
            Rare::Entry { open } => Request::Order(Order::Entry { open }),
            Rare::Length { seconds } => Request::Order(Order::Length {
                seconds: tournament_length(seconds).map_err(malformed)?,
            }),
            Rare::Again { round } => Request::Order(Order::Again { round }),
            Rare::Games { from } => Request::Order(Order::Games { from: from.unwrap_or(0) }),
            Rare::Ready => Request::Order(Order::Ready),
            Rare::Rest => Request::Order(Order::Rest),
            Rare::Unknown => return Err(malformed(&format!("there is no type {kind:?}"))),
        })
    }
}

fn replay(game: Option<u32>, answer: &str) -> Result<Action, Refusal> {
    if answer.eq_ignore_ascii_case(FUN_TIMES) {
        Ok(Action::FunTimes)
    } else if answer.eq_ignore_ascii_case(PLAY_AGAIN) {
        Ok(Action::PlayAgain { game: game.ok_or_else(|| malformed("missing field `game`"))? })
    } else {
        Err(malformed(&format!("the answer is {PLAY_AGAIN:?} or {FUN_TIMES:?}")))
    }
}

fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(|error| malformed(&error.to_string()))
}

fn malformed(complaint: &str) -> Refusal {
    let complaint: String = complaint.chars().take(MAX_COMPLAINT_CHARS).collect();
    Refusal::because(Reason::Malformed, format!("That message was not understood: {complaint}."))
}
