//! What a client sends.

use serde::{Deserialize, Serialize};

use super::opening::{Opening, OpeningJson, tournament_length};
use super::reaction::Reaction;
use super::tournament::Order;
use crate::Refusal;
use crate::json::{self, Tag};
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

/// A message that is not an opening, as it is written: its type and whichever fields that has.
#[derive(Default, Serialize)]
struct Written<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    col: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<Variant>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reaction: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<u32>,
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
        let written = match self {
            Request::Open(opening, version) => {
                let mut json = opening.fields();
                json.protocol = (*version == Version::Two).then_some(2);
                return json::write(&json);
            }
            Request::Act { action, room } => Written { room: room.as_deref(), ..(*action).into() },
            Request::React(reaction) => {
                Written { reaction: Some(reaction.as_str()), ..Written::of("react") }
            }
            Request::Order(order) => (*order).into(),
            Request::Ping => Written::of("ping"),
        };
        json::write(&written)
    }
}

impl Written<'_> {
    fn of(kind: &str) -> Written<'_> {
        Written { kind, ..Written::default() }
    }
}

impl From<Action> for Written<'_> {
    fn from(action: Action) -> Self {
        let of_game = |kind, game| Written { game: Some(game), ..Written::of(kind) };
        match action {
            Action::Move { game, turn, row, col } => Written {
                turn: Some(turn),
                row: Some(row),
                col: Some(col),
                ..of_game("move", game)
            },
            Action::PlayAgain { game } => {
                Written { answer: Some(PLAY_AGAIN), ..of_game("replay", game) }
            }
            Action::FunTimes => Written { answer: Some(FUN_TIMES), ..Written::of("replay") },
            Action::Resign { game } => of_game("resign", game),
            Action::Offer { game, variant } => {
                Written { variant: Some(variant), ..of_game("offer", game) }
            }
        }
    }
}

impl From<Order> for Written<'_> {
    fn from(order: Order) -> Self {
        match order {
            Order::Start => Written::of("start"),
            Order::Finish => Written::of("finish"),
            Order::Remove { id } => Written { id: Some(id), ..Written::of("remove") },
            Order::Entry { open } => Written { open: Some(open), ..Written::of("entry") },
            Order::Length { seconds } => {
                Written { seconds: Some(seconds), ..Written::of("length") }
            }
            Order::Again { round } => Written { round: Some(round), ..Written::of("again") },
            Order::Games { from } => Written { from: Some(from), ..Written::of("games") },
            Order::Ready => Written::of("ready"),
            Order::Rest => Written::of("rest"),
        }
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
