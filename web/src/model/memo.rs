//! What a history entry remembers of its match, so that a reload, a duplicated tab, Back and
//! Forward all return to the same seat, even where storage is blocked.

use tictactoe_core::Mark;
use tictactoe_core::protocol::Opening;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Action, Settings};

use super::fields::Fields;
use super::saved::SavedMatch;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Memo {
    /// How often the history had been cleared when this was written. An older memo is void.
    pub era: u32,
    /// How to get back into a room.
    pub opening: Option<Opening>,
    /// What the relay had not yet confirmed.
    pub pending: Option<Action>,
    /// Whether the room is a quick match's.
    pub is_quick: bool,
    pub local: Option<SavedMatch>,
    /// The token that this tab played with last.
    pub last_token: String,
}

impl Memo {
    pub fn parse(text: &str) -> Memo {
        if let Some(memo) = Memo::parse_first_format(text) {
            return memo;
        }
        let fields = Fields::parse(text);
        Memo {
            era: fields.number("era"),
            opening: read_opening(&fields),
            pending: read_action(&fields),
            is_quick: fields.flag("quick"),
            local: SavedMatch::read(&Fields::parse(&fields.get("local"))),
            last_token: fields.get("last"),
        }
    }

    pub fn text(&self) -> String {
        let mut fields = Fields::default();
        fields
            .put_number("era", self.era)
            .put_flag("quick", self.is_quick)
            .put("last", &self.last_token);
        if let Some(opening) = &self.opening {
            write_opening(opening, &mut fields);
        }
        if let Some(action) = self.pending {
            write_action(action, &mut fields);
        }
        if let Some(local) = &self.local {
            let mut inner = Fields::default();
            local.write(&mut inner);
            fields.put("local", &inner.into_text());
        }
        fields.into_text()
    }

    /// The first release wrote a kind, a detail, a token and a name, parted by spaces.
    fn parse_first_format(text: &str) -> Option<Memo> {
        let mut words = text.splitn(4, ' ');
        let mut word = || words.next().unwrap_or_default();
        let (kind, detail, token, name) = (word().strip_suffix('1')?, word(), word(), word());
        if kind == "local" {
            let local = SavedMatch { log: detail.to_owned(), ..SavedMatch::default() };
            return Some(Memo { local: Some(local), ..Memo::default() });
        }
        let mut fields = Fields::default();
        fields.put("open", kind).put("room", detail).put("token", token).put("name", name);
        fields
            .put("seat", detail.get(..1).unwrap_or_default())
            .put_flag("alternate", detail.ends_with('+'));
        Some(Memo {
            opening: Some(read_opening(&fields)?),
            is_quick: kind == "pair",
            ..Memo::default()
        })
    }
}

fn read_opening(fields: &Fields) -> Option<Opening> {
    let (room, name, token) = (fields.get("room"), fields.get("name"), fields.get("token"));
    let variant = Variant::parse(&fields.get("game")).unwrap_or_default();
    let (alternate, move_seconds) = (fields.flag("alternate"), fields.number("clock"));
    Some(match fields.get("open").as_str() {
        "create" => {
            let settings = Settings::usual(variant)
                .alternating(alternate)
                .with_clock(Some(move_seconds).filter(|&it| it > 0));
            Opening::create(&name, &token, settings)
                .in_seat(Mark::parse(&fields.get("seat")).unwrap_or(Mark::X))
        }
        "pair" => Opening::pair(&name, &token, Some(variant), alternate),
        "join" => Opening::join(room.parse().ok()?, &name, &token),
        "resume" => Opening::Resume { room, token },
        "watch" => Opening::Watch { room },
        "host" => Opening::host(&token, variant, move_seconds, fields.number("seconds")),
        _ => return None,
    })
}

fn write_opening(opening: &Opening, fields: &mut Fields) {
    fields
        .put("room", opening.room().unwrap_or_default())
        .put("token", opening.token().unwrap_or_default());
    match opening {
        Opening::Create { name, seat, settings, .. } => {
            fields
                .put("open", "create")
                .put("name", name)
                .put("seat", seat.map_or("", Mark::as_str));
            fields.put("game", settings.variant.as_str()).put_flag("alternate", settings.alternate);
            fields.put_number("clock", settings.move_seconds.unwrap_or(0))
        }
        Opening::Pair { name, variant, alternate, .. } => {
            fields.put("open", "pair").put("name", name).put_flag("alternate", *alternate);
            fields.put("game", variant.unwrap_or_default().as_str())
        }
        Opening::Host { variant, move_seconds, seconds, .. } => {
            fields.put("open", "host").put("game", variant.as_str());
            fields.put_number("clock", *move_seconds).put_number("seconds", *seconds)
        }
        Opening::Join { name, .. } => fields.put("open", "join").put("name", name),
        Opening::Resume { .. } => fields.put("open", "resume"),
        Opening::Watch { .. } => fields.put("open", "watch"),
        _ => fields,
    };
}

fn read_action(fields: &Fields) -> Option<Action> {
    let (game, turn) = (fields.number("number"), fields.number("turn"));
    Some(match fields.get("action").as_str() {
        "move" => Action::Move {
            game,
            turn,
            row: fields.number("row").into(),
            col: fields.number("col").into(),
        },
        "again" => Action::PlayAgain { game },
        "resign" => Action::Resign { game },
        "offer" => Action::Offer { game, variant: Variant::parse(&fields.get("offer"))? },
        "end" => Action::FunTimes,
        _ => return None,
    })
}

fn write_action(action: Action, fields: &mut Fields) {
    let (kind, game) = match action {
        Action::Move { game, turn, row, col } => {
            fields
                .put_number("turn", turn)
                .put_number("row", row as u32)
                .put_number("col", col as u32);
            ("move", game)
        }
        Action::Offer { game, variant } => {
            fields.put("offer", variant.as_str());
            ("offer", game)
        }
        Action::PlayAgain { game } => ("again", game),
        Action::Resign { game } => ("resign", game),
        Action::FunTimes => ("end", 0),
        _ => return,
    };
    fields.put("action", kind).put_number("number", game);
}
