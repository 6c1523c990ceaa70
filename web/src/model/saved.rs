//! A match on this device, as it is written down.

use engine::Strength;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::Settings;
use tictactoe_core::{Mark, PerMark};

use super::fields::Fields;

// In the log a move is its cell's digit, which in ultimate follows its board's.
pub const PLAY_AGAIN: char = '+';
pub const FUN_TIMES: char = '.';
pub const RESIGN: char = '!';

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedMatch {
    /// Tells it from the others in storage.
    pub id: u32,
    pub settings: Settings,
    /// The computer's level and the person's mark.
    pub computer: Option<(Strength, Mark)>,
    /// Empty for the computer, and for a second player who gave none.
    pub names: PerMark<String>,
    /// Everything that has happened, from which the match can be replayed.
    pub log: String,
    /// When it was last played, in seconds since 1970.
    pub seen: u32,
}

impl SavedMatch {
    pub fn read(fields: &Fields) -> Option<SavedMatch> {
        let variant = Variant::parse(&fields.get("game"))?;
        Some(SavedMatch {
            id: fields.number("id"),
            settings: Settings::usual(variant).alternating(fields.flag("alternate")),
            computer: Strength::parse(&fields.get("level"), variant)
                .zip(Mark::parse(&fields.get("you"))),
            names: PerMark { x: fields.get("x"), o: fields.get("o") },
            log: fields.get("log"),
            seen: fields.number("seen"),
        })
    }

    pub fn has_ended(&self) -> bool {
        self.log.ends_with(FUN_TIMES)
    }

    pub fn write(&self, fields: &mut Fields) {
        let Settings { variant, alternate, .. } = self.settings;
        fields
            .put_number("id", self.id)
            .put("game", variant.as_str())
            .put_flag("alternate", alternate);
        if let Some((strength, you)) = self.computer {
            fields.put("level", strength.name(variant)).put("you", you.as_str());
        }
        fields.put("x", &self.names.x).put("o", &self.names.o);
        fields.put("log", &self.log).put_number("seen", self.seen);
    }
}
