//! The `state` message: a whole room, seen from one connection.

use serde::{Serialize, Serializer};

use super::request::Version;
use crate::rules::{AnyGame, Point, Rules, Variant};
use crate::series::{self, AnySeries, Change, Ending, Played};
use crate::{Mark, Outcome, PerMark, Phase, RoomCode};

/// Room for a usual state, so that writing one allocates once.
const USUAL_BYTES: usize = 768;

/// A room as one connection sees it. A state that was parsed has been replayed through the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// The room's code.
    pub room: RoomCode,
    /// The receiver's seat; `None` for a watcher.
    pub you: Option<Mark>,
    /// The match.
    pub series: AnySeries,
    /// Whether each seat has a live connection.
    pub online: PerMark<bool>,
    /// What remained of the move's time when this was sent, if a clock is running.
    pub ms_left: Option<u32>,
    /// The room of the new match that the players agreed on.
    pub next: Option<RoomCode>,
    /// The room's link, where the relay knows its own public address.
    pub invite: Option<String>,
}

/// Every field, including those that a client with the rules could work out.
#[derive(Serialize)]
#[serde(tag = "type", rename = "state")]
struct Sent<'a> {
    room: RoomCode,
    you: Option<Mark>,
    phase: Phase,
    game: u32,
    first: Mark,
    #[serde(serialize_with = "moves")]
    moves: &'a AnyGame,
    #[serde(serialize_with = "rows")]
    board: &'a AnyGame,
    to_move: Option<Mark>,
    result: Option<&'static str>,
    players: PerMark<Option<Player<'a>>>,
    ties: u32,
    last_mover: Option<Mark>,
    alternate: bool,
    rematch_wish: bool,
    ended_by: Option<Mark>,
    previous: Option<SentGame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    invite: Option<&'a str>,
    #[serde(flatten)]
    added: Option<Added<'a>>,
}

/// What protocol 2 adds.
#[derive(Serialize)]
struct Added<'a> {
    variant: Variant,
    #[serde(serialize_with = "legal")]
    legal: &'a AnySeries,
    move_seconds: Option<u32>,
    ms_left: Option<u32>,
    ending: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<RoomCode>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    one_game: bool,
}

#[derive(Serialize)]
struct SentGame {
    first: Mark,
    #[serde(serialize_with = "moves")]
    moves: AnyGame,
    result: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<Ending>,
}

#[derive(Serialize)]
struct Player<'a> {
    name: &'a str,
    online: bool,
    wins: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    bot: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offer: Option<Variant>,
}

impl State {
    /// A watcher's view of a match, with no clock running, no successor and no link.
    pub fn new(room: RoomCode, series: AnySeries, online: PerMark<bool>) -> State {
        State { room, you: None, series, online, ms_left: None, next: None, invite: None }
    }

    /// A player other than the receiver who has no connection, while that matters to the match.
    pub fn away(&self) -> Option<Mark> {
        let is_other = |&mark: &Mark| self.series.name(mark).is_some() && self.you != Some(mark);
        let away = Mark::BOTH.into_iter().filter(is_other).find(|&mark| !self.online[mark]);
        away.filter(|_| self.series.phase() != Phase::Ended)
    }

    /// What has happened since an earlier state, in order. One of another room counts as none.
    pub fn changes_since(&self, before: Option<&State>) -> Vec<Change> {
        let before = before.filter(|before| before.room == self.room);
        let mut changes = series::changes(before.map(|before| &before.series), &self.series);
        let was_away = before.and_then(State::away);
        if was_away != self.away() {
            let is_back = |&mark: &Mark| self.online[mark] && self.series.phase() != Phase::Ended;
            changes.extend(was_away.filter(is_back).map(Change::Returned));
            changes.extend(self.away().map(Change::Left));
        }
        changes
    }

    /// The message as it is sent.
    pub fn to_json(&self) -> String {
        self.to_json_for(self.you, Version::Two)
    }

    /// The message for the receiver in the seat of `you`, with the fields that `version` has.
    pub fn to_json_for(&self, you: Option<Mark>, version: Version) -> String {
        let mut json = Vec::with_capacity(USUAL_BYTES);
        // Strings, numbers and flags cannot fail to serialise.
        let _ = serde_json::to_writer(&mut json, &self.sent(you, version == Version::Two));
        String::from_utf8(json).unwrap_or_default()
    }

    fn sent(&self, you: Option<Mark>, with_additions: bool) -> Sent<'_> {
        let (series, facts) = (&self.series, self.series.facts());
        let player = |mark: Mark| {
            let (online, wins, offer) =
                (self.online[mark], facts.wins[mark], facts.extras.offers[mark]);
            let bot = with_additions.then_some(facts.extras.bots[mark]);
            series.name(mark).map(|name| Player { name, online, wins, bot, offer })
        };
        let current = SentGame::of(facts.current());
        Sent {
            room: self.room,
            you,
            phase: series.phase(),
            game: facts.games,
            first: current.first,
            moves: &facts.game,
            board: &facts.game,
            to_move: series.to_move(),
            result: current.result,
            players: PerMark::from_fn(player),
            ties: facts.ties,
            last_mover: facts.last_mover(),
            alternate: facts.alternate,
            rematch_wish: facts.rematch_wish,
            ended_by: facts.ended_by,
            previous: facts.earlier().map(SentGame::of),
            invite: self.invite.as_deref(),
            added: with_additions.then(|| Added {
                variant: facts.game.variant(),
                legal: series,
                move_seconds: facts.extras.move_seconds,
                ms_left: self.ms_left,
                ending: current.ending,
                next: self.next,
                one_game: facts.extras.one_game,
            }),
        }
    }
}

impl SentGame {
    fn of(played: Played) -> SentGame {
        let result = played.outcome().map(|outcome| match outcome {
            Outcome::Win(mark) => mark.as_str(),
            Outcome::Tie => "tie",
        });
        let ending = played.forfeit.map(|forfeit| forfeit.ending);
        SentGame { first: played.game.first(), moves: played.game, result, ending }
    }
}

fn pair(point: Point) -> [u8; 2] {
    [point.row(), point.col()]
}

fn moves<S: Serializer>(game: &AnyGame, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(game.moves().map(pair))
}

fn legal<S: Serializer>(series: &AnySeries, serializer: S) -> Result<S::Ok, S::Error> {
    let in_play = series.to_move().map(|_| series.game().legal());
    serializer.collect_seq(in_play.into_iter().flatten().map(pair))
}

fn rows<S: Serializer>(game: &AnyGame, serializer: S) -> Result<S::Ok, S::Error> {
    let symbol = |point| game.mark_at(point).map_or(".", Mark::as_str);
    let symbols: String = Point::all(game.variant()).map(symbol).collect();
    let side = usize::from(game.variant().side());
    serializer.collect_seq((0..side).map(|row| &symbols[row * side..][..side]))
}
