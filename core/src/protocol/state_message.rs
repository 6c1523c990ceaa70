//! The `state` message: how a [`State`] is written, and replayed through the rules when it is read.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::state::State;
use super::tournament::{outcome_name, row_and_col};
use super::turn::{rows, small_boards};
use crate::identity::RoomCode;
use crate::lenient::if_known;
use crate::mark::{Mark, PerMark};
use crate::rules::{AnyGame, Outcome, Rules, Variant};
use crate::series::{Clock, Ending, Forfeit, GameClock, Phase, Played, Series, Snapshot};

/// Room for any state of classic, so that writing one allocates once.
const USUAL_BYTES: usize = 768;

/// The message's fields. Those marked `skip_deserializing` are written for clients that do not have
/// the rules.
#[derive(Serialize, Deserialize)]
struct StateMessage {
    room: RoomCode,
    #[serde(default, deserialize_with = "if_known")]
    you: Option<Mark>,
    #[serde(default, deserialize_with = "if_known")]
    phase: Option<Phase>,
    game: u32,
    first: Mark,
    moves: Vec<(u8, u8)>,
    #[serde(skip_deserializing)]
    board: Vec<String>,
    #[serde(skip_deserializing)]
    to_move: Option<Mark>,
    result: Option<String>,
    players: PerMark<Option<SeatFields>>,
    ties: u32,
    #[serde(default, deserialize_with = "if_known")]
    last_mover: Option<Mark>,
    alternate: bool,
    rematch_wish: bool,
    #[serde(default, deserialize_with = "if_known")]
    ended_by: Option<Mark>,
    previous: Option<GameFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    invite: Option<String>,
    #[serde(default)]
    variant: Variant,
    #[serde(skip_deserializing)]
    legal: Vec<(u8, u8)>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    boards: Option<String>,
    move_seconds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<ClockFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result_date: Option<u32>,
    #[serde(default, deserialize_with = "if_known")]
    ms_left: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    clock_held: bool,
    ending: Option<Ending>,
    #[serde(default, deserialize_with = "if_known", skip_serializing_if = "Option::is_none")]
    next: Option<RoomCode>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    one_game: bool,
}

#[derive(Serialize, Deserialize)]
struct SeatFields {
    name: String,
    online: bool,
    wins: u32,
    #[serde(default)]
    bot: bool,
    #[serde(default, deserialize_with = "if_known", skip_serializing_if = "Option::is_none")]
    offer: Option<Variant>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct ClockFields {
    seconds: u32,
    increment: u32,
    #[serde(rename = "X")]
    x_ms: u32,
    #[serde(rename = "O")]
    o_ms: u32,
}

#[derive(Serialize, Deserialize)]
struct GameFields {
    first: Mark,
    moves: Vec<(u8, u8)>,
    result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<Ending>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "state")]
struct Tagged<T> {
    #[serde(flatten)]
    fields: T,
}

impl State {
    /// The message as it is sent.
    pub fn to_json(&self) -> String {
        tagged(StateMessage::of(self, self.you))
    }

    /// Gives the message for the player of each mark, or with `None` for a watcher. They differ only
    /// in `you`, so the rest is serialised once.
    pub fn to_json_for_each(&self) -> impl Fn(Option<Mark>) -> String {
        let json = tagged(StateMessage::of(self, None));
        move |you| match you.zip(json.split_once(r#""you":null"#)) {
            Some((mark, (head, tail))) => [head, r#""you":""#, mark.as_str(), "\"", tail].concat(),
            None => json.clone(),
        }
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StateMessage::of(self, self.you).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<State, D::Error> {
        let state = StateMessage::deserialize(deserializer)?.replay();
        state.ok_or_else(|| de::Error::custom("the match breaks the rules"))
    }
}

impl StateMessage {
    fn of(state: &State, you: Option<Mark>) -> StateMessage {
        let series = &state.series;
        let snapshot = series.snapshot();
        let game = series.game();
        let seat = |mark: Mark| {
            Some(SeatFields {
                name: series.name(mark)?.to_owned(),
                online: state.online[mark],
                wins: snapshot.wins[mark],
                bot: series.is_bot(mark),
                offer: series.offer(mark),
            })
        };
        let GameFields { first, moves, result, ending } = GameFields::of(snapshot.current);
        let legal = series.to_move().into_iter().flat_map(|_| game.legal());
        let game_clock = snapshot.clock.and_then(Clock::for_game).zip(state.ms_each);
        StateMessage {
            room: state.room,
            you,
            phase: Some(series.phase()),
            game: snapshot.games,
            first,
            moves,
            board: rows(game),
            to_move: series.to_move(),
            result,
            players: PerMark::from_fn(seat),
            ties: snapshot.ties,
            last_mover: snapshot.last_mover(),
            alternate: snapshot.alternate,
            rematch_wish: snapshot.rematch_wish,
            ended_by: snapshot.ended_by,
            previous: snapshot.previous.map(GameFields::of),
            invite: state.invite.clone(),
            variant: game.variant(),
            legal: legal.map(row_and_col).collect(),
            boards: small_boards(game),
            move_seconds: if let Some(Clock::Move(seconds)) = snapshot.clock {
                Some(seconds)
            } else {
                None
            },
            clock: game_clock.map(|(GameClock { seconds, increment }, PerMark { x, o })| {
                ClockFields { seconds, increment, x_ms: x, o_ms: o }
            }),
            ms_left: state.ms_left,
            result_date: state.result_date,
            clock_held: state.is_clock_held,
            ending,
            next: state.next,
            one_game: snapshot.one_game,
        }
    }

    fn replay(self) -> Option<State> {
        let is_online = |mark| self.players[mark].as_ref().is_some_and(|seat| seat.online);
        Some(State {
            room: self.room,
            you: self.you,
            series: Series::restore(self.snapshot()?).ok()?,
            online: PerMark::from_fn(is_online),
            ms_left: self.ms_left,
            result_date: self.result_date,
            ms_each: self.clock.map(|it| PerMark { x: it.x_ms, o: it.o_ms }),
            is_clock_held: self.clock_held,
            next: self.next,
            invite: self.invite,
        })
    }

    fn snapshot(&self) -> Option<Snapshot> {
        let current = GameFields {
            first: self.first,
            moves: self.moves.clone(),
            result: self.result.clone(),
            ending: self.ending,
        };
        let current = current.replay(self.variant)?;
        let previous = match &self.previous {
            Some(game) => Some(game.replay(self.variant)?),
            None => None,
        };
        let has_no_move =
            current.game.turn() == 0 && previous.is_some_and(|it| it.game.turn() == 0);
        let seat = |mark: Mark| self.players[mark].as_ref();
        let game_clock = self.clock.map(|it| Clock::from_parts(it.seconds, Some(it.increment)));
        Some(Snapshot {
            names: PerMark::from_fn(|mark| Some(seat(mark)?.name.clone())),
            bots: PerMark::from_fn(|mark| seat(mark).is_some_and(|seat| seat.bot)),
            alternate: self.alternate,
            clock: game_clock.or(self.move_seconds.map(Clock::Move)).map(Clock::within_range),
            one_game: self.one_game,
            games: self.game,
            current,
            previous,
            earlier_mover: if has_no_move { self.last_mover } else { None },
            wins: PerMark::from_fn(|mark| seat(mark).map_or(0, |seat| seat.wins)),
            ties: self.ties,
            rematch_wish: self.rematch_wish,
            offers: PerMark::from_fn(|mark| seat(mark)?.offer),
            ended_by: self.ended_by,
            called_off: self.ended_by.is_none() && self.phase == Some(Phase::Ended),
        })
    }
}

impl GameFields {
    fn of(played: Played) -> GameFields {
        GameFields {
            first: played.game.first(),
            moves: played.game.moves().map(row_and_col).collect(),
            result: played.outcome().map(outcome_name),
            ending: played.forfeit.map(|forfeit| forfeit.ending),
        }
    }

    fn replay(&self, variant: Variant) -> Option<Played> {
        let game = AnyGame::from_moves(variant, self.first, self.moves.iter().copied()).ok()?;
        let outcome =
            self.result.as_deref().map(|it| Mark::parse(it).map_or(Outcome::Tie, Outcome::Win));
        // A later relay may also name how a game ended on the board.
        let forfeit = if game.outcome().is_none() { outcome.zip(self.ending) } else { None };
        Some(Played { game, forfeit: forfeit.map(|(outcome, ending)| Forfeit { outcome, ending }) })
    }
}

fn tagged(fields: impl Serialize) -> String {
    let mut json = Vec::with_capacity(USUAL_BYTES);
    // Strings, numbers and flags cannot fail to serialise.
    let _ = serde_json::to_writer(&mut json, &Tagged { fields });
    String::from_utf8(json).unwrap_or_default()
}
