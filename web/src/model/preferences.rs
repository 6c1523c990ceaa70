//! What the player has typed and chosen, and which of that is remembered.

use engine::Strength;
use tictactoe_core::Mark;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::Settings;

use super::effect::Effect;
use super::event::{Field, Stored};

const NAME: &str = "name";
const MUTED: &str = "muted";
const QUIET: &str = "reactions-muted";
const GAME: &str = "game";
const LEVEL: &str = "level";
const NICKNAME: &str = "nickname";
const SUGGESTED: &str = "ultimate-suggested";

/// Far more than a name may have, and far less than a message.
const MOST_TYPED_CHARS: usize = 256;

pub struct Preferences {
    /// As it stands in its field.
    pub name: String,
    pub second_name: String,
    pub settings: Settings,
    /// The seat to take in an invite.
    pub seat: Mark,
    pub strength: Strength,
    /// The mark to play against the computer.
    pub side: Mark,
    pub tournament_minutes: u32,
    pub tournament_move_seconds: u32,
    pub muted: bool,
    /// Whether the opponent's reactions are muted.
    pub quiet: bool,
    /// Whether a name was kept from an earlier match.
    pub is_known: bool,
    pub has_suggested_ultimate: bool,
    /// The language's words to make a name from, parted by spaces.
    pub nicknames: String,
    /// Chooses among those.
    nickname: u32,
    writes: Vec<Effect>,
}

impl Preferences {
    pub fn read(stored: &Stored, random: u32) -> Preferences {
        let get =
            |name: &str| stored.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value);
        let variant = Variant::parse(get(GAME)).unwrap_or_default();
        Preferences {
            name: get(NAME).to_owned(),
            second_name: String::new(),
            settings: Settings::usual(variant),
            seat: Mark::X,
            strength: Strength::parse(get(LEVEL), Variant::Classic).unwrap_or_default(),
            side: Mark::X,
            tournament_minutes: 10,
            tournament_move_seconds: 30,
            muted: get(MUTED) == "1",
            quiet: get(QUIET) == "1",
            is_known: !get(NAME).is_empty() || !get(NICKNAME).is_empty(),
            has_suggested_ultimate: get(SUGGESTED) == "1",
            nicknames: String::new(),
            nickname: get(NICKNAME).parse().unwrap_or(random),
            writes: if variant == Variant::Classic { Vec::new() } else { vec![Effect::KeepEngine] },
        }
    }

    pub fn take_writes(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.writes)
    }

    /// The name that stands in for an empty field, such as `Otter42`.
    pub fn generated_name(&self) -> String {
        let words = self.nicknames.split(' ');
        let word = words.clone().nth((self.nickname / 90) as usize % words.count());
        [word.unwrap_or_default(), &(10 + self.nickname % 90).to_string()].concat()
    }

    /// The name to play under.
    pub fn player_name(&self) -> String {
        let typed = cut(&self.name, MOST_TYPED_CHARS);
        if typed.is_empty() { self.generated_name() } else { typed }
    }

    /// Keeps the name for next time. Online, that waits until the relay has accepted it.
    pub fn remember_name(&mut self) {
        self.is_known = true;
        self.write(NAME, &cut(&self.name, MOST_TYPED_CHARS));
        self.write(NICKNAME, &self.nickname.to_string());
    }

    /// Makes way for somebody else, who gets a generated name of their own.
    pub fn forget_name(&mut self, random: u32) {
        (self.name, self.second_name, self.nickname, self.is_known) =
            (String::new(), String::new(), random, false);
        self.write(NAME, "");
        self.write(NICKNAME, "");
    }

    /// Forgets the name here too, if "Not you?" has been pressed in another tab.
    pub fn follow_other_tabs(&mut self, stored: &Stored, random: u32) {
        if self.is_known && !stored.iter().any(|(key, _)| key == NAME || key == NICKNAME) {
            self.forget_name(random);
        }
    }

    pub fn toggle_mute(&mut self) {
        self.muted = !self.muted;
        self.write(MUTED, if self.muted { "1" } else { "0" });
    }

    pub fn note_suggested(&mut self) {
        self.has_suggested_ultimate = true;
        self.write(SUGGESTED, "1");
    }

    pub fn set(&mut self, field: Field, value: &str) {
        let (mark, number) = (Mark::parse(value).unwrap_or(Mark::X), value.parse::<u32>().ok());
        match field {
            Field::Name => value.clone_into(&mut self.name),
            Field::SecondName => value.clone_into(&mut self.second_name),
            Field::Game => self.choose_game(Variant::parse(value).unwrap_or_default()),
            Field::Alternate => self.settings.alternate = !value.is_empty(),
            Field::Seat => self.seat = mark,
            Field::Clock => self.settings.move_seconds = number,
            Field::Side => self.side = mark,
            Field::Minutes => self.tournament_minutes = number.unwrap_or(self.tournament_minutes),
            Field::MoveSeconds => {
                self.tournament_move_seconds = number.unwrap_or(self.tournament_move_seconds)
            }
            Field::Level => {
                self.strength = Strength::parse(value, Variant::Classic).unwrap_or_default();
                self.write(LEVEL, value);
            }
            Field::Quiet => {
                self.quiet = !value.is_empty();
                self.write(QUIET, if self.quiet { "1" } else { "" });
            }
            Field::Code | Field::ReviewTurn => {}
        }
    }

    fn choose_game(&mut self, variant: Variant) {
        self.settings = Settings::usual(variant).with_clock(self.settings.move_seconds);
        self.write(GAME, variant.as_str());
        self.writes.extend((variant != Variant::Classic).then_some(Effect::KeepEngine));
    }

    fn write(&mut self, key: &str, value: &str) {
        self.writes
            .push(Effect::Store(key.to_owned(), (!value.is_empty()).then(|| value.to_owned())));
    }
}

/// A text trimmed, and cut to so many characters.
pub fn cut(text: &str, chars: usize) -> String {
    text.trim().chars().take(chars).collect()
}
