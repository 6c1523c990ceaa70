//! What must stay the same while a league goes on. It is the folder's `league.json`.

use serde::{Deserialize, Serialize};
use tictactoe_core::rules::{NoLine, Variant};

use super::options::LeagueOptions;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LeagueTerms {
    #[serde(rename = "--variant")]
    pub variant: Variant,
    #[serde(rename = "--no-line", default)]
    pub no_line: NoLine,
    #[serde(rename = "--seed")]
    pub seed: u64,
    #[serde(rename = "--move-ms")]
    pub move_ms: u64,
    #[serde(rename = "--margin-ms")]
    pub margin_ms: u32,
}

impl LeagueTerms {
    /// A league keeps the rule that it began with, whoever enters later.
    pub fn of(options: &LeagueOptions, stored: Option<LeagueTerms>) -> LeagueTerms {
        let LeagueOptions { variant, seed, move_ms, margin_ms, .. } = *options;
        let no_line =
            options.no_line.or(stored.map(|it| it.no_line)).unwrap_or(options.usual_no_line());
        LeagueTerms { variant, no_line, seed, move_ms, margin_ms }
    }

    /// The first option in which two sets of terms differ.
    pub fn difference(&self, other: &LeagueTerms) -> Option<&'static str> {
        let options = [
            ("--variant", self.variant == other.variant),
            ("--no-line", self.no_line == other.no_line),
            ("--seed", self.seed == other.seed),
            ("--move-ms", self.move_ms == other.move_ms),
            ("--margin-ms", self.margin_ms == other.margin_ms),
        ];
        options.into_iter().find(|(_, is_same)| !is_same).map(|(name, _)| name)
    }

    pub fn sentence(&self) -> String {
        let LeagueTerms { move_ms, margin_ms, no_line, .. } = self;
        let rule = match no_line {
            NoLine::Tie => "",
            NoLine::Boards => " With no line, whoever has more boards wins.",
        };
        format!("A move has {move_ms} ms, and a margin of {margin_ms} ms.{rule}")
    }
}
