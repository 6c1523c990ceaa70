//! What the player has typed and chosen.

use engine::Strength;
use serde::{Deserialize, Serialize};
use tictactoe_core::Mark;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Clock, GameClock, Settings};

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredChoices {
    /// The name that was last played under. It is empty if that was a generated one.
    pub name: String,
    /// Picks the generated name. It is stored once the player has played.
    pub nickname: Option<u32>,
    pub variant: Variant,
    /// The level of each game for which one has been chosen.
    pub levels: Vec<(Variant, Strength)>,
    /// The level of any other.
    pub(super) strength: Strength,
    pub is_muted: bool,
    pub are_reactions_muted: bool,
    pub has_seen_ultimate_suggested: bool,
    pub has_been_offered_a_file: bool,
    /// Whether a move of ultimate takes two taps. With `None`, the size of the cells decides.
    pub confirms_moves: Option<bool>,
    pub second_name: String,
    /// Whether to take turns going first, if not as the game usually does.
    pub alternate: Option<bool>,
    /// With `increment`, the clock of an invite.
    #[serde(rename = "move_seconds")]
    pub(super) seconds: Option<u32>,
    pub(super) increment: Option<u32>,
    /// The seat to take in an invite.
    pub seat: Mark,
    /// The mark to play against the computer.
    pub side: Mark,
    /// How many games everybody plays. With `None` it is an arena, of `tournament_minutes`.
    pub tournament_games: Option<u32>,
    pub tournament_minutes: u32,
    /// With `tournament_increment`, the clock of a tournament of any game but ultimate.
    #[serde(rename = "tournament_move_seconds")]
    pub(super) tournament_seconds: u32,
    pub(super) tournament_increment: Option<u32>,
    pub(super) ultimate_tournament_clock: Clock,
    pub tournament_title: String,
    pub tournament_generates_names: bool,
    /// The tokens of the latest waits for a quick match, which Home must not offer as a stranger's.
    pub wait_tokens: Vec<String>,
}

impl Default for StoredChoices {
    fn default() -> StoredChoices {
        StoredChoices {
            name: String::new(),
            nickname: None,
            variant: Variant::default(),
            levels: Vec::new(),
            strength: Strength::default(),
            is_muted: false,
            are_reactions_muted: false,
            has_seen_ultimate_suggested: false,
            has_been_offered_a_file: false,
            confirms_moves: None,
            second_name: String::new(),
            alternate: None,
            seconds: None,
            increment: None,
            seat: Mark::X,
            side: Mark::X,
            tournament_games: Some(6),
            tournament_minutes: 10,
            tournament_seconds: 30,
            tournament_increment: None,
            ultimate_tournament_clock: Clock::Game(GameClock { seconds: 180, increment: 2 }),
            tournament_title: String::new(),
            tournament_generates_names: false,
            wait_tokens: Vec::new(),
        }
    }
}

impl StoredChoices {
    /// Whether a name is kept from an earlier match.
    pub fn has_played(&self) -> bool {
        !self.name.is_empty() || self.nickname.is_some()
    }

    /// The level that was chosen, or the nearest that a game has.
    pub fn level(&self, variant: Variant) -> Strength {
        let chosen = self.levels.iter().find(|(game, _)| *game == variant);
        chosen.map_or(self.strength, |&(_, level)| level).within(variant)
    }

    pub fn set_level(&mut self, variant: Variant, level: Strength) {
        self.levels.retain(|(game, _)| *game != variant);
        self.levels.push((variant, level));
    }

    pub fn clock(&self) -> Option<Clock> {
        self.seconds.map(|seconds| Clock::from_parts(seconds, self.increment))
    }

    pub fn set_clock(&mut self, clock: Option<Clock>) {
        self.seconds = clock.map(Clock::seconds);
        self.increment = clock.and_then(Clock::increment);
    }

    /// Ultimate has its own, since its games are so much longer.
    pub fn tournament_clock(&self) -> Clock {
        match self.variant {
            Variant::Ultimate => self.ultimate_tournament_clock,
            _ => Clock::from_parts(self.tournament_seconds, self.tournament_increment),
        }
    }

    pub fn set_tournament_clock(&mut self, clock: Clock) {
        if self.variant == Variant::Ultimate {
            self.ultimate_tournament_clock = clock;
        } else {
            self.tournament_seconds = clock.seconds();
            self.tournament_increment = clock.increment();
        }
    }

    /// The rules of the next match.
    pub fn settings(&self) -> Settings {
        self.settings_of(self.variant)
    }

    /// The rules that the next match would have in `variant`.
    pub fn settings_of(&self, variant: Variant) -> Settings {
        let usual = Settings::usual(variant).with_clock(self.clock());
        usual.alternating(self.alternate.unwrap_or(usual.alternate))
    }
}
