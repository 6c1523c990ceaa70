//! A place in a room or a tournament that this browser holds or held.

use serde::{Deserialize, Serialize};
use tictactoe_core::protocol::State;
use tictactoe_core::rules::{Rules, Variant};
use tictactoe_core::series::{Choices, Ending};
use tictactoe_core::{Mark, Phase, RoomCode};

use super::scores::{MatchScore, Opponent, Score};

/// What every seat's key in storage begins with.
pub const PREFIX: &str = "seat:";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Holder {
    Player(Mark),
    Entrant,
    Host,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SeatStatus {
    /// Asked for. It is kept in case the tab closes before the answer, and goes if that is no.
    Claimed,
    Open,
    /// The match has ended with an offer of another, which waits for an answer.
    Offered,
    /// The match ended while its player was away, and they have not looked at it since.
    Missed,
    /// The relay dropped its room during a game, and its player has not looked at it since.
    Expired,
    /// The match has ended, and the opponent may yet offer another.
    Ended,
    Over,
}

/// Each seat has a key of its own, so that two tabs never overwrite each other's matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    #[serde(skip)]
    pub key: String,
    pub token: String,
    pub room: RoomCode,
    pub holder: Holder,
    pub status: SeatStatus,
    pub variant: Variant,
    /// When it was last in use, in seconds since 1970.
    pub seen: u32,
    pub score: Score,
    /// The part of the score from before this browser began to count.
    pub uncounted: Score,
    /// Whether it is the opponent's seat, opened by their private link. It then counts for nothing.
    #[serde(default)]
    pub is_borrowed: bool,
    /// The name that an entrant gave, which tells those who share a browser apart.
    #[serde(default)]
    pub name: String,
    /// What a tournament is called, if anything.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Empty until somebody has come.
    pub opponent: String,
    /// The latest game, as a link writes it.
    #[serde(default)]
    pub moves: String,
    /// Whose turn it is, while a game is under way.
    #[serde(default)]
    pub to_move: Option<Mark>,
    /// Whether the opponent has asked its player for another game.
    #[serde(default)]
    pub is_asked: bool,
    /// When the current turn began, in seconds since 1970, if this browser saw it.
    #[serde(default)]
    pub turn_began: Option<u32>,
    /// How the latest game was lost and by whom, if not on the board.
    #[serde(default)]
    pub ending: Option<(Ending, Mark)>,
    /// Who has offered a new match, and of which game.
    #[serde(default)]
    pub offer: Option<(Mark, Variant)>,
    /// Whether the opponent comes from quick match.
    #[serde(default)]
    pub is_quick: bool,
    /// Whether its score has games that this browser never saw.
    #[serde(default)]
    pub has_unseen_games: bool,
}

impl Seat {
    pub fn claimed(token: &str, room: RoomCode, holder: Holder, date: u32) -> Seat {
        Seat {
            // One token can hold a seat in each of a run of rooms, so the key has both.
            key: format!("{PREFIX}{token}.{room}"),
            token: token.to_owned(),
            room,
            holder,
            status: SeatStatus::Claimed,
            variant: Variant::Classic,
            seen: date,
            score: Score::default(),
            uncounted: Score::default(),
            is_borrowed: false,
            name: String::new(),
            title: String::new(),
            opponent: String::new(),
            moves: String::new(),
            to_move: None,
            is_asked: false,
            turn_began: None,
            ending: None,
            offer: None,
            is_quick: false,
            has_unseen_games: false,
        }
    }

    pub fn is_your_turn(&self) -> bool {
        self.status == SeatStatus::Open && self.to_move.map(Holder::Player) == Some(self.holder)
    }

    /// Whether the match cannot go on until its player does something.
    pub fn waits_for_player(&self) -> bool {
        self.is_your_turn() || (self.is_live() && (self.is_asked || self.has_offer_to_answer()))
    }

    pub fn has_offer_to_answer(&self) -> bool {
        self.offer.is_some_and(|(by, _)| Holder::Player(by) != self.holder)
    }

    /// Whether a match or an offer of one is under way.
    pub fn is_live(&self) -> bool {
        matches!(self.status, SeatStatus::Open | SeatStatus::Offered)
    }

    /// What its match adds to the player's scores, if it has had a result.
    pub(super) fn match_score(&self) -> Option<MatchScore> {
        let Holder::Player(mark) = self.holder else { return None };
        (self.score.games() > 0).then(|| MatchScore {
            id: format!("{}.{mark}", self.room),
            opponent: if self.is_quick {
                Opponent::Other
            } else {
                Opponent::Friend(self.opponent.clone())
            },
            score: self.score,
            uncounted: self.uncounted,
            is_partly_elsewhere: self.has_unseen_games || self.uncounted.games() > 0,
        })
    }

    /// Whether it belongs among the unfinished matches.
    pub fn is_listed(&self) -> bool {
        self.is_live() || matches!(self.status, SeatStatus::Missed | SeatStatus::Expired)
    }

    /// Brings the seat of `mark` up to date with its room.
    pub(super) fn follow(&mut self, mark: Mark, state: &State, date: u32) {
        let series = &state.series;
        let offer =
            [mark.opponent(), mark].into_iter().find_map(|by| Some((by, series.offer(by)?)));
        self.offer = if state.next.is_none() { offer } else { None };
        self.ending =
            series.snapshot().current.forfeit.and_then(|it| Some((it.ending, it.loser()?)));
        let was_there =
            state.online[mark] || series.ended_by() == Some(mark) || state.next.is_some();
        self.status = match (series.phase(), self.status) {
            (Phase::Ended, _) if self.offer.is_some() => SeatStatus::Offered,
            (Phase::Ended, SeatStatus::Open | SeatStatus::Missed) if !was_there => {
                SeatStatus::Missed
            }
            (Phase::Ended, _) if Choices::of(series, mark).may_offer => SeatStatus::Ended,
            (Phase::Ended, _) => SeatStatus::Over,
            (Phase::Waiting | Phase::Playing | Phase::Finished, _) => SeatStatus::Open,
        };
        let moves = series.game().notation();
        if (&moves, series.to_move()) != (&self.moves, self.to_move) {
            self.turn_began = self.sees_turn_begin(mark, state).then_some(date);
            self.moves = moves;
            self.to_move = series.to_move();
        }
        self.variant = series.game().variant();
        self.score = Score::of(series.statistics(mark));
        series.name(mark.opponent()).unwrap_or_default().clone_into(&mut self.opponent);
        self.is_asked =
            mark == Mark::X && series.rematch_wish() && series.phase() == Phase::Finished;
    }

    /// Whether a turn that is new to this seat has only just begun. One that the opponent began
    /// before they left may have stood for days, and the relay does not say how long.
    fn sees_turn_begin(&self, mark: Mark, state: &State) -> bool {
        let series = &state.series;
        let is_first_sight = self.moves.is_empty();
        match series.game().turn() {
            0 if series.game_number() == 1 => is_first_sight || state.away().is_none(),
            0 => !is_first_sight && (mark == Mark::X || state.away().is_none()),
            _ => !is_first_sight,
        }
    }
}
