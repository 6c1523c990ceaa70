//! Every message that a client can send, field by field, and how each becomes a [`Request`].

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::format::Format;
use super::opening::Opening;
use super::order::Order;
use super::reaction::Reaction;
use super::request::{FUN_TIMES, PLAY_AGAIN, Request};
use super::tournament::{LONGEST_ARENA_SECONDS, LONGEST_TITLE};
use crate::identity::RoomCode;
use crate::mark::Mark;
use crate::refusal::{Reason, Refusal};
use crate::rules::Variant;
use crate::series::{Action, Clock, GameClock, Settings};

/// A parser's error can quote the message, so it is cut to keep the answer small. This has room for
/// the list of every type.
const MAX_PROBLEM_CHARS: usize = 500;

const ARENA_SECONDS: RangeInclusive<u32> = 1..=LONGEST_ARENA_SECONDS;
const SWISS_GAMES: RangeInclusive<u32> = 1..=50;

/// What `host` gets where it does not say.
const USUAL_CLOCK: Clock = Clock::Move(30);
const USUAL_ARENA_SECONDS: u32 = 600;
const USUAL_SWISS_GAMES: u32 = 6;

/// An optional field may be missing or `null`.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum RequestMessage {
    Create(Newcomer),
    Pair(Newcomer),
    Join { room: String, name: String, token: String, bot: Option<bool> },
    Resume { room: String, token: String },
    Watch { room: String },
    Lobby { except: Option<Vec<String>> },
    Host(NewTournament),

    Move { game: u32, turn: u32, row: i64, col: i64, room: Option<String> },
    Resign { game: u32, room: Option<String> },
    Offer { game: u32, variant: Variant, room: Option<String> },
    Decline { game: u32, variant: Variant, room: Option<String> },
    Withdraw { game: u32, variant: Variant, room: Option<String> },
    Replay { game: Option<u32>, answer: String },

    Start,
    Finish,
    Remove { id: u32 },
    Readmit { id: u32 },
    Rename { id: u32, name: String },
    Pause { paused: bool },
    EndGame { room: RoomCode },
    Entry { open: bool },
    Length { seconds: u32 },
    Again { round: u32 },
    Games { from: Option<u32>, own: Option<bool>, round: Option<u32> },
    Delete,
    Ready,
    Rest,

    React { reaction: Reaction },
    Hidden { hidden: bool },
    Ping,
}

/// Somebody who wants a seat in a new room.
#[derive(Deserialize)]
struct Newcomer {
    name: String,
    token: String,
    seat: Option<Mark>,
    variant: Option<Variant>,
    alternate: Option<bool>,
    bot: Option<bool>,
    /// Only for `create`.
    move_seconds: Option<u32>,
    /// Only for `create`.
    clock: Option<GameClock>,
    /// Only for `pair`.
    cancels: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct NewTournament {
    token: String,
    variant: Option<Variant>,
    move_seconds: Option<u32>,
    clock: Option<GameClock>,
    title: Option<String>,
    format: Option<FormatName>,
    seconds: Option<u32>,
    games_each: Option<u32>,
    nicknames: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum FormatName {
    Arena,
    Swiss,
}

impl Request {
    /// Reads a message, ignoring fields that it does not know.
    ///
    /// # Errors
    /// `bad_message`, with what is wrong.
    pub fn parse(text: &str) -> Result<Request, Refusal> {
        // Serde would also read a message from an array.
        if !text.trim_start().starts_with('{') {
            return Err(malformed("it is not a JSON object"));
        }
        let message = serde_json::from_str(text).map_err(|error| malformed(&error.to_string()))?;
        request(message)
    }
}

fn request(message: RequestMessage) -> Result<Request, Refusal> {
    use Request::Open;
    use RequestMessage::*;
    let act = |action, room| Request::Act { action, room };
    Ok(match message {
        Create(newcomer) => Open(newcomer.create()?),
        Pair(newcomer) => Open(newcomer.pair()),
        Join { room, name, token, bot } => {
            Open(Opening::Join { room, name, token, bot: bot.unwrap_or(false) })
        }
        Resume { room, token } => Open(Opening::Resume { room, token }),
        Watch { room } => Open(Opening::Watch { room }),
        Lobby { except } => Open(Opening::lobby(except.unwrap_or_default())),
        Host(tournament) => Open(tournament.host()?),

        Move { game, turn, row, col, room } => act(Action::Move { game, turn, row, col }, room),
        Resign { game, room } => act(Action::Resign { game }, room),
        Offer { game, variant, room } => act(Action::Offer { game, variant }, room),
        Decline { game, variant, room } => act(Action::Decline { game, variant }, room),
        Withdraw { game, variant, room } => act(Action::Withdraw { game, variant }, room),
        Replay { game, answer } => act(replay(game, &answer)?, None),

        Start => Request::Order(Order::Start),
        Finish => Request::Order(Order::Finish),
        Remove { id } => Request::Order(Order::Remove { id }),
        Readmit { id } => Request::Order(Order::Readmit { id }),
        Rename { id, name } => Request::Order(Order::Rename { id, name }),
        Pause { paused } => Request::Order(Order::Pause { paused }),
        EndGame { room } => Request::Order(Order::EndGame { room }),
        Entry { open } => Request::Order(Order::Entry { open }),
        Length { seconds } => {
            Request::Order(Order::Length { seconds: within(ARENA_SECONDS, "seconds", seconds)? })
        }
        Again { round } => Request::Order(Order::Again { round }),
        Delete => Request::Order(Order::Delete),
        Games { from, own, round } => Request::Order(Order::Games {
            from: from.unwrap_or(0),
            own: own.unwrap_or(false),
            round,
        }),
        Ready => Request::Order(Order::Ready),
        Rest => Request::Order(Order::Rest),

        React { reaction } => Request::React(reaction),
        Hidden { hidden } => Request::Hidden(hidden),
        Ping => Request::Ping,
    })
}

impl Newcomer {
    fn create(self) -> Result<Opening, Refusal> {
        let Newcomer { name, token, seat, .. } = self;
        let settings = Settings {
            variant: self.variant.unwrap_or_default(),
            alternate: self.alternate.unwrap_or(false),
            clock: clock(self.move_seconds, self.clock)?,
        };
        Ok(Opening::Create { name, token, seat, settings, bot: self.bot.unwrap_or(false) })
    }

    fn pair(self) -> Opening {
        Opening::Pair {
            name: self.name,
            token: self.token,
            seat: self.seat,
            variant: self.variant,
            alternate: self.alternate.unwrap_or(false),
            bot: self.bot.unwrap_or(false),
            cancels: self.cancels.unwrap_or_default(),
        }
    }
}

impl NewTournament {
    fn host(self) -> Result<Opening, Refusal> {
        let games_each =
            within(SWISS_GAMES, "games_each", self.games_each.unwrap_or(USUAL_SWISS_GAMES))?;
        let seconds =
            within(ARENA_SECONDS, "seconds", self.seconds.unwrap_or(USUAL_ARENA_SECONDS))?;
        Ok(Opening::Host {
            token: self.token,
            variant: self.variant.unwrap_or_default(),
            clock: clock(self.move_seconds, self.clock)?.unwrap_or(USUAL_CLOCK),
            title: title(&self.title.unwrap_or_default())?,
            format: match self.format {
                Some(FormatName::Arena) | None => Format::Arena { seconds },
                Some(FormatName::Swiss) => Format::Swiss { games_each },
            },
            nicknames: self.nicknames.unwrap_or_default(),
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

fn clock(move_seconds: Option<u32>, for_game: Option<GameClock>) -> Result<Option<Clock>, Refusal> {
    Ok(match (move_seconds, for_game) {
        (None, None) => None,
        (Some(seconds), None) => {
            Some(Clock::Move(within(Clock::SECONDS, "move_seconds", seconds)?))
        }
        (None, Some(clock)) => {
            within(Clock::SECONDS, "clock.seconds", clock.seconds)?;
            within(Clock::INCREMENT, "clock.increment", clock.increment)?;
            Some(Clock::Game(clock))
        }
        (Some(_), Some(_)) => {
            return Err(malformed("give `clock` or `move_seconds`, and not both"));
        }
    })
}

/// A title is one line, so any run of spaces or control characters becomes one space.
fn title(text: &str) -> Result<String, Refusal> {
    let words =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let title = Vec::from_iter(words).join(" ");
    if title.chars().count() > LONGEST_TITLE {
        return Err(malformed(&format!("`title` has at most {LONGEST_TITLE} characters")));
    }
    Ok(title)
}

fn within(range: RangeInclusive<u32>, field: &str, value: u32) -> Result<u32, Refusal> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(malformed(&format!("`{field}` goes from {} to {}", range.start(), range.end())))
}

fn malformed(problem: &str) -> Refusal {
    let problem: String = problem.chars().take(MAX_PROBLEM_CHARS).collect();
    Refusal::because(Reason::Malformed, format!("That message was not understood: {problem}."))
}
