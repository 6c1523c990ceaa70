//! Readers for what earlier releases stored. The first wrote bare values parted by spaces, and the
//! second named fields, as in a URL's query.

use engine::Strength;
use tictactoe_core::protocol::Opening;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Action, Settings};
use tictactoe_core::{Mark, PerMark};

use super::choices::Choices;
use super::history_state::HistoryState;
use super::saved_match::SavedMatch;
use super::seat::{Holder, PREFIX, Score, Seat};
use super::writes;
use crate::model::event::Stored;
use crate::model::navigation::query_field as field;

/// Both releases kept each choice under a key of its own.
pub const CHOICE_KEYS: [&str; 7] =
    ["name", "nickname", "game", "level", "muted", "reactions-muted", "ultimate-suggested"];

pub fn choices(stored: &Stored) -> Choices {
    let [name, nickname, game, level, muted, reactions_muted, suggested] =
        CHOICE_KEYS.map(|key| writes::text(stored, key));
    Choices {
        name: name.to_owned(),
        nickname: nickname.parse().ok(),
        variant: Variant::parse(game).unwrap_or_default(),
        strength: Strength::parse(level, Variant::Classic).unwrap_or_default(),
        is_muted: muted == "1",
        are_reactions_muted: reactions_muted == "1",
        has_seen_ultimate_suggested: suggested == "1",
        ..Choices::default()
    }
}

/// Reads `1/2/3`, or `wins=1&losses=2&ties=3`.
pub fn score(text: &str) -> Score {
    let mut bare = text.split('/').map(str::parse);
    let mut count = |name| bare.next().and_then(Result::ok).unwrap_or_else(|| number(text, name));
    Score { wins: count("wins"), losses: count("losses"), ties: count("ties") }
}

pub fn seat(key: &str, text: &str) -> Option<Seat> {
    let mut bare = text.split(' ');
    let [room, holder, status, seen, counted, uncounted, opponent, game] =
        ["room", "holder", "tenure", "seen", "score", "uncounted", "opponent", "game"].map(
            |name| {
                if text.starts_with("room=") {
                    field(text, name)
                } else {
                    bare.next().unwrap_or_default().to_owned()
                }
            },
        );
    Some(Seat {
        key: key.to_owned(),
        token: key.strip_prefix(PREFIX)?.split('.').next()?.to_owned(),
        room: room.parse().ok()?,
        holder: Mark::parse(&holder).map(Holder::Player).or(serde_plain::from_str(&holder).ok())?,
        status: serde_plain::from_str(&status).ok()?,
        variant: Variant::parse(&game).unwrap_or_default(),
        seen: seen.parse().ok()?,
        score: score(&counted),
        uncounted: score(&uncounted),
        is_borrowed: false,
        opponent,
        moves: String::new(),
        to_move: None,
        turn_began: None,
    })
}

pub fn saved_match(text: &str) -> Option<SavedMatch> {
    let variant = Variant::parse(&field(text, "game"))?;
    Some(SavedMatch {
        id: number(text, "id"),
        settings: settings(text),
        computer: Strength::parse(&field(text, "level"), variant)
            .zip(Mark::parse(&field(text, "you"))),
        names: PerMark { x: field(text, "x"), o: field(text, "o") },
        log: field(text, "log"),
        seen: number(text, "seen"),
    })
}

pub fn history_state(text: &str) -> HistoryState {
    first_history_state(text).unwrap_or_else(|| HistoryState {
        times_cleared: number(text, "era"),
        opening: opening(text),
        pending: action(text),
        is_quick: number(text, "quick") != 0,
        local: saved_match(&field(text, "local")),
        is_record: false,
        last_token: field(text, "last"),
    })
}

/// Reads a kind that ends in `1`, a detail, a token and a name.
fn first_history_state(text: &str) -> Option<HistoryState> {
    let mut words = text.splitn(4, ' ');
    let [kind, detail, token, name] = [(); 4].map(|()| words.next().unwrap_or_default());
    let opening = match kind {
        "local1" => {
            let local = SavedMatch { log: detail.to_owned(), ..SavedMatch::default() };
            return Some(HistoryState { local: Some(local), ..HistoryState::default() });
        }
        "create1" => {
            Opening::create(name, token, Settings::default().alternating(detail.ends_with('+')))
                .in_seat(if detail.starts_with('O') { Mark::O } else { Mark::X })
        }
        "pair1" => Opening::pair(name, token, Some(Variant::Classic), false),
        "join1" => Opening::join(detail.parse().ok()?, name, token),
        "resume1" => Opening::resume(detail.parse().ok()?, token),
        "watch1" => Opening::watch(detail.parse().ok()?),
        _ => return None,
    };
    Some(HistoryState {
        opening: Some(opening),
        is_quick: kind == "pair1",
        ..HistoryState::default()
    })
}

fn opening(text: &str) -> Option<Opening> {
    let (room, name, token) =
        (field(text, "room").parse().ok(), field(text, "name"), field(text, "token"));
    let (settings, seat) = (settings(text), Mark::parse(&field(text, "seat")).unwrap_or(Mark::X));
    Some(match field(text, "open").as_str() {
        "create" => Opening::create(&name, &token, settings).in_seat(seat),
        "pair" => Opening::pair(&name, &token, Some(settings.variant), settings.alternate),
        "join" => Opening::join(room?, &name, &token),
        "resume" => Opening::resume(room?, &token),
        "watch" => Opening::watch(room?),
        "host" => {
            Opening::host(&token, settings.variant, settings.move_seconds?, number(text, "seconds"))
        }
        _ => return None,
    })
}

fn action(text: &str) -> Option<Action> {
    let [game, turn, row, col] = ["number", "turn", "row", "col"].map(|name| number(text, name));
    Some(match field(text, "action").as_str() {
        "move" => Action::Move { game, turn, row: row.into(), col: col.into() },
        "again" => Action::PlayAgain { game },
        "resign" => Action::Resign { game },
        "offer" => Action::Offer { game, variant: Variant::parse(&field(text, "offer"))? },
        "end" => Action::FunTimes,
        _ => return None,
    })
}

fn settings(text: &str) -> Settings {
    Settings::usual(Variant::parse(&field(text, "game")).unwrap_or_default())
        .alternating(number(text, "alternate") != 0)
        .with_clock(field(text, "clock").parse().ok())
}

/// A number that was 0 was left out.
fn number(text: &str, name: &str) -> u32 {
    field(text, name).parse().unwrap_or(0)
}
