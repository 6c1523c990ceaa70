//! Readers for what earlier releases stored. The first wrote bare values parted by spaces, and the
//! second named fields, as in a URL's query.

use engine::Strength;
use tictactoe_core::protocol::{Format, Opening};
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Action, Settings};
use tictactoe_core::{Mark, PerMark};

use super::choices::StoredChoices;
use super::history_state::HistoryState;
use super::saved_match::SavedMatch;
use super::scores::{MatchScore, Opponent, Score};
use super::seat::{Holder, PREFIX, Seat};
use super::writes;
use crate::model::event::Stored;
use crate::model::navigation::query_field as field;

/// Both releases kept each choice under a key of its own.
pub const CHOICE_KEYS: [&str; 7] =
    ["name", "nickname", "game", "level", "muted", "reactions-muted", "ultimate-suggested"];

pub fn choices(stored: &Stored) -> StoredChoices {
    let [name, nickname, game, level, muted, reactions_muted, suggested] =
        CHOICE_KEYS.map(|key| writes::text(stored, key));
    StoredChoices {
        name: name.to_owned(),
        nickname: nickname.parse().ok(),
        variant: Variant::parse(game).unwrap_or_default(),
        strength: Strength::parse(level, Variant::Classic).unwrap_or_default(),
        is_muted: muted == "1",
        are_reactions_muted: reactions_muted == "1",
        has_seen_ultimate_suggested: suggested == "1",
        ..StoredChoices::default()
    }
}

/// The sums that were kept in place of each match's score: of all, and the parts of it that were against
/// friends and against levels. Nothing writes to them.
pub const SCORE_KEYS: [&str; 3] = ["computer", "friends", "levels"];

pub fn scores(stored: &Stored, device: u32) -> Vec<MatchScore> {
    let [all, friends, levels] = SCORE_KEYS;
    let all = writes::read(stored, all).unwrap_or_else(|| score(writes::text(stored, all)));
    let friends: Vec<(String, Score)> = writes::read(stored, friends).unwrap_or_default();
    let levels: Vec<((Variant, Strength), Score)> =
        writes::read(stored, levels).unwrap_or_default();
    let mut parts =
        Vec::from_iter(friends.into_iter().map(|(name, it)| (Opponent::Friend(name), it)));
    parts.extend(
        levels.into_iter().map(|((variant, level), it)| (Opponent::Computer(variant, level), it)),
    );
    parts.push((Opponent::Other, parts.iter().fold(all, |rest, (_, part)| rest - *part)));
    // Every tab must make the same id, and no other device.
    let named = |((opponent, score), number): ((Opponent, Score), u32)| {
        MatchScore::new(format!("{device}-{}.{number}", all.games()), opponent, score)
    };
    parts.into_iter().filter(|(_, score)| score.games() > 0).zip(0..).map(named).collect()
}

/// Reads `1/2/3`, or `wins=1&losses=2&ties=3`.
fn score(text: &str) -> Score {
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
    let token = key.strip_prefix(PREFIX)?.split('.').next()?;
    let holder = Mark::parse(&holder).map(Holder::Player).or(serde_plain::from_str(&holder).ok())?;
    Some(Seat {
        key: key.to_owned(),
        status: serde_plain::from_str(&status).ok()?,
        variant: Variant::parse(&game).unwrap_or_default(),
        score: score(&counted),
        uncounted: score(&uncounted),
        opponent,
        ..Seat::claimed(token, room.parse().ok()?, holder, seen.parse().ok()?)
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
        opener: None,
        log: field(text, "log"),
        seen: number(text, "seen"),
    })
}

pub fn history_state(text: &str) -> HistoryState {
    first_history_state(text).unwrap_or_else(|| HistoryState {
        times_cleared: number(text, "era"),
        opening: second_opening(text),
        pending: second_action(text),
        is_quick: number(text, "quick") != 0,
        local: saved_match(&field(text, "local")),
        last_token: field(text, "last"),
        ..HistoryState::default()
    })
}

/// Reads a kind that ends in `1`, a detail, a token and a name.
fn first_history_state(text: &str) -> Option<HistoryState> {
    let mut words = text.splitn(4, ' ');
    let [kind, detail, token, name] = [(); 4].map(|()| words.next().unwrap_or_default());
    let kind = kind.strip_suffix('1')?;
    if kind == "local" {
        let local = SavedMatch { log: detail.to_owned(), ..SavedMatch::default() };
        return Some(HistoryState { local: Some(local), ..HistoryState::default() });
    }
    // The detail is a room's code, or for `create` the seat and then `+` to take turns opening.
    let opening = match kind {
        "create" => {
            let settings = Settings::default().alternating(detail.ends_with('+'));
            let seat = detail.get(..1).and_then(Mark::parse).unwrap_or(Mark::X);
            Opening::create(name, token, settings).in_seat(seat)
        }
        "pair" => Opening::pair(name, token, Some(Variant::Classic), false),
        _ => opening_of_room(kind, detail, name, token)?,
    };
    Some(HistoryState {
        opening: Some(opening),
        is_quick: kind == "pair",
        ..HistoryState::default()
    })
}

fn second_opening(text: &str) -> Option<Opening> {
    let [kind, room, name, token, seat] =
        ["open", "room", "name", "token", "seat"].map(|it| field(text, it));
    let settings = settings(text);
    Some(match kind.as_str() {
        "create" => {
            Opening::create(&name, &token, settings).in_seat(Mark::parse(&seat).unwrap_or(Mark::X))
        }
        "pair" => Opening::pair(&name, &token, Some(settings.variant), settings.alternate),
        "host" => {
            let format = Format::Arena { seconds: number(text, "seconds") };
            Opening::host(&token, settings.variant, settings.clock?, format)
        }
        _ => opening_of_room(&kind, &room, &name, &token)?,
    })
}

fn opening_of_room(kind: &str, room: &str, name: &str, token: &str) -> Option<Opening> {
    let room = room.parse().ok()?;
    match kind {
        "join" => Some(Opening::join(room, name, token)),
        "resume" => Some(Opening::resume(room, token)),
        "watch" => Some(Opening::watch(room)),
        _ => None,
    }
}

fn second_action(text: &str) -> Option<Action> {
    let [game, turn, row, col] = ["number", "turn", "row", "col"].map(|it| number(text, it));
    let variant = Variant::parse(&field(text, "offer")).unwrap_or_default();
    Some(match field(text, "action").as_str() {
        "move" => Action::Move { game, turn, row: row.into(), col: col.into() },
        "again" => Action::PlayAgain { game },
        "resign" => Action::Resign { game },
        "offer" => Action::Offer { game, variant },
        "end" => Action::FunTimes,
        _ => return None,
    })
}

fn settings(text: &str) -> Settings {
    Settings::usual(Variant::parse(&field(text, "game")).unwrap_or_default())
        .alternating(number(text, "alternate") != 0)
        .with_clock(field(text, "clock").parse().ok())
}

/// A missing number is 0, since the second release left those out.
fn number(text: &str, name: &str) -> u32 {
    field(text, name).parse().unwrap_or(0)
}
