//! A place in a room or a tournament that this browser holds or held.

use tictactoe_core::rules::Variant;
use tictactoe_core::series::Statistics;
use tictactoe_core::{Mark, RoomCode};

use super::fields::Fields;

/// What every seat's key in storage begins with.
pub const SEAT: &str = "seat:";

/// Wins, losses and ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score(pub [u32; 3]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Player(Mark),
    Entrant,
    Host,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tenure {
    /// Asked for. It is kept in case the tab closes before the answer, and goes if that is no.
    Claimed,
    Open,
    /// The match has ended with an offer of another, which the opponent may yet accept.
    Offered,
    Over,
}

/// Each seat has a key of its own with the match's whole score, and the totals are sums. So seeing
/// a state twice counts nothing twice, and two tabs never overwrite each other's matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub key: String,
    pub token: String,
    pub room: RoomCode,
    pub holder: Holder,
    pub tenure: Tenure,
    pub variant: Variant,
    /// When it was last in use, in seconds since 1970.
    pub seen: u32,
    pub score: Score,
    /// The part of the score from before this browser began to count.
    pub uncounted: Score,
    /// Empty until somebody has come.
    pub opponent: String,
}

impl Score {
    pub fn of(statistics: Statistics) -> Score {
        Score([statistics.wins, statistics.losses, statistics.ties])
    }

    pub fn plus(self, other: Score) -> Score {
        Score([0, 1, 2].map(|i| self.0[i].saturating_add(other.0[i])))
    }

    pub fn minus(self, other: Score) -> Score {
        Score([0, 1, 2].map(|i| self.0[i].saturating_sub(other.0[i])))
    }

    /// Reads either `wins=1&losses=2&ties=3` or the first release's `1/2/3`.
    pub fn parse(text: &str) -> Score {
        let (fields, mut counts) = (Fields::parse(text), text.split('/'));
        Score(["wins", "losses", "ties"].map(|name| {
            counts
                .next()
                .and_then(|count| count.parse().ok())
                .unwrap_or_else(|| fields.number(name))
        }))
    }

    pub fn text(self) -> String {
        let (mut fields, [wins, losses, ties]) = (Fields::default(), self.0);
        fields.put_number("wins", wins).put_number("losses", losses).put_number("ties", ties);
        fields.into_text()
    }
}

impl Holder {
    const ALL: [Holder; 4] =
        [Holder::Player(Mark::X), Holder::Player(Mark::O), Holder::Entrant, Holder::Host];

    fn as_str(self) -> &'static str {
        match self {
            Holder::Player(mark) => mark.as_str(),
            Holder::Entrant => "entrant",
            Holder::Host => "host",
        }
    }
}

impl Tenure {
    const ALL: [Tenure; 4] = [Tenure::Claimed, Tenure::Open, Tenure::Offered, Tenure::Over];

    fn as_str(self) -> &'static str {
        match self {
            Tenure::Claimed => "claimed",
            Tenure::Open => "open",
            Tenure::Offered => "offered",
            Tenure::Over => "over",
        }
    }
}

impl Seat {
    /// One token can hold a seat in each of a run of rooms, so the key has both.
    pub fn claimed(token: &str, room: RoomCode, holder: Holder, date: u32) -> Seat {
        Seat {
            key: [SEAT, token, ".", room.as_str()].concat(),
            token: token.to_owned(),
            room,
            holder,
            tenure: Tenure::Claimed,
            variant: Variant::Classic,
            seen: date,
            score: Score::default(),
            uncounted: Score::default(),
            opponent: String::new(),
        }
    }

    pub fn read(key: &str, text: &str) -> Option<Seat> {
        let fields =
            if text.starts_with("room=") { Fields::parse(text) } else { first_format(text) };
        let (holder, tenure) = (fields.get("holder"), fields.get("tenure"));
        Some(Seat {
            key: key.to_owned(),
            token: key.strip_prefix(SEAT)?.split('.').next()?.to_owned(),
            room: fields.get("room").parse().ok()?,
            holder: Holder::ALL.into_iter().find(|it| it.as_str() == holder)?,
            tenure: Tenure::ALL.into_iter().find(|it| it.as_str() == tenure)?,
            variant: Variant::parse(&fields.get("game")).unwrap_or_default(),
            seen: fields.get("seen").parse().ok()?,
            score: Score::parse(&fields.get("score")),
            uncounted: Score::parse(&fields.get("uncounted")),
            opponent: fields.get("opponent"),
        })
    }

    pub fn text(&self) -> String {
        let mut fields = Fields::default();
        fields.put("room", self.room.as_str()).put("holder", self.holder.as_str());
        fields.put("tenure", self.tenure.as_str()).put("game", self.variant.as_str());
        fields.put_number("seen", self.seen).put("opponent", &self.opponent);
        fields.put("score", &self.score.text()).put("uncounted", &self.uncounted.text());
        fields.into_text()
    }
}

/// The first release wrote the values alone, parted by spaces.
fn first_format(text: &str) -> Fields {
    let mut fields = Fields::default();
    let names = ["room", "holder", "tenure", "seen", "score", "uncounted", "opponent"];
    for (name, value) in names.into_iter().zip(text.split(' ')) {
        fields.put(name, value);
    }
    fields
}
