//! A match on this device: two people, or one against the computer.

mod computer;

use computer::ComputerTurn;
use engine::Question;
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::AnySeries;
use tictactoe_core::{Mark, PerMark, Phase};

use super::effect::PageEffect;
use super::event::{Event, Input, Moment};
use super::game::{Play, Role, ShownMatch};
use super::navigation::Route;
use super::screen::{Layout, Next, Screen};
use super::status::{Notice, Status};
use super::storage::{FinishedGame, LogEntry, Preferences, SavedMatch, Storage};

/// The relay never sees these names, so they are only cut to length.
const NAME_CHARS: usize = 40;

controls! {
    "again" => PlayAgain,
    "fun-times" => FunTimes,
    "resign" => Resign,
    "review" => Review,
    /// Starts a match of another game between the same players.
    "offer" => Switch(Variant),
    "new-match" => NewMatch,
}

pub struct Local {
    saved: SavedMatch,
    series: AnySeries,
    computer_turn: Option<ComputerTurn>,
    /// Whether the engine could not be run, until it has answered.
    has_engine_failed: bool,
    /// Whether it only passes the wait for a quick match, and so is not stored.
    is_practice: bool,
    play: Play,
}

impl Local {
    /// Replays a match, or storage's copy if that has got further. A new one gets its id and names.
    pub fn open(mut saved: SavedMatch, moment: Moment, storage: &Storage) -> Local {
        if saved.id == 0 {
            (saved.id, saved.names) = (moment.number().max(1), names(&saved, &storage.preferences));
        }
        let further =
            storage.local_matches.get(saved.id).filter(|it| it.log.len() > saved.log.len());
        let saved = further.cloned().unwrap_or(saved);
        let series = saved.replay();
        let mut local = Local {
            saved,
            series,
            computer_turn: None,
            has_engine_failed: false,
            is_practice: false,
            play: Play::default(),
        };
        local.play.arrive(&shown(&local.saved, &local.series));
        local.start_computer_turn(moment);
        local
    }

    pub fn practice(saved: SavedMatch, moment: Moment, storage: &Storage) -> Local {
        Local { is_practice: true, ..Local::open(saved, moment, storage) }
    }

    fn submit(&mut self, entry: LogEntry, moment: Moment, storage: &mut Storage) -> Option<Next> {
        let before = self.series.clone();
        if !self.saved.apply(&mut self.series, entry) {
            return None;
        }
        self.saved.append(entry);
        self.start_computer_turn(moment);
        self.saved.seen = moment.date;
        if before.outcome().is_none() {
            let (id, (level, you)) = (self.saved.id.to_string(), self.saved.computer.unzip());
            let game = FinishedGame::of(&self.series, before.game_number(), &id, moment.date);
            game.into_iter().for_each(|game| storage.note_local_game(game.played_as(you, level)));
        }
        let shown = shown(&self.saved, &self.series);
        let tune = self.play.follow(&shown, &self.series.changes_since(Some(&before)));
        if !self.is_practice {
            self.play.consider_suggesting(&shown, &mut storage.preferences);
            // An ended match is saved too, or an older history entry would bring it back.
            storage.local_matches.save(&self.saved);
        }
        tune.map(PageEffect::Sound).map(Next::Effect)
    }

    /// Takes up the moves that another tab has made. The computer's answer is left to that tab,
    /// until this one is woken or touched.
    fn follow_other_tab(&mut self, moment: Moment, storage: &Storage) {
        let is_ahead =
            |it: &&SavedMatch| it.log != self.saved.log && it.log.len() >= self.saved.log.len();
        if let Some(stored) = storage.local_matches.get(self.saved.id).filter(is_ahead) {
            *self = Local { computer_turn: None, ..Local::open(stored.clone(), moment, storage) };
        }
    }

    fn start_computer_turn(&mut self, moment: Moment) {
        let computer =
            self.saved.computer.filter(|(_, you)| self.series.to_move() == Some(you.opponent()));
        self.computer_turn =
            computer.map(|(strength, _)| ComputerTurn::start(self.series.game(), strength, moment));
    }
}

impl Screen for Local {
    fn layout(&self) -> Layout {
        if self.series.phase() == Phase::Ended { Layout::Ended } else { Layout::Match }
    }

    fn route(&self) -> Route {
        Route::Local(self.saved.settings.variant, self.saved.computer)
    }

    fn status(&self, _: Millis) -> Status {
        self.shown().map(|(shown, play)| play.status(&shown)).unwrap_or_default()
    }

    fn notice(&self) -> &Notice {
        &self.play.notice
    }

    fn notice_mut(&mut self) -> &mut Notice {
        &mut self.play.notice
    }

    fn act(&mut self, input: &Input, moment: Moment, storage: &mut Storage) -> Option<Next> {
        let shown = shown(&self.saved, &self.series);
        match Control::read(input)? {
            Control::PlayAgain => self.submit(LogEntry::PlayAgain, moment, storage),
            Control::FunTimes => match shown.before_ending().filter(|_| !input.is_confirmed) {
                Some(confirmation) => Some(Next::Confirm(confirmation)),
                None => self.submit(LogEntry::FunTimes, moment, storage),
            },
            Control::Resign if !input.is_confirmed => Some(Next::Confirm(shown.before_resigning())),
            Control::Resign => self.submit(LogEntry::Resign, moment, storage),
            Control::Review => shown.reviewable().map(Next::Review),
            Control::Switch(variant) => {
                let (id, settings) =
                    (moment.number().max(1), self.saved.settings.followed_by(variant));
                Some(Next::Local(SavedMatch {
                    id,
                    settings,
                    log: String::new(),
                    ..self.saved.clone()
                }))
            }
            Control::NewMatch => Some(Next::Home),
        }
    }

    fn update(&mut self, event: &Event, moment: Moment, storage: &mut Storage) -> Option<Next> {
        match (event, self.computer_turn) {
            (Event::Board(input), turn) => {
                if turn.is_none() {
                    self.start_computer_turn(moment);
                }
                let point = self.play.handle(
                    *input,
                    &shown(&self.saved, &self.series),
                    &storage.preferences,
                )?;
                return self.submit(LogEntry::Move(point), moment, storage);
            }
            (Event::Alarm, Some(ComputerTurn::Ready(point, due))) if due <= moment.now => {
                return self.submit(LogEntry::Move(point), moment, storage);
            }
            (Event::EngineAnswered(answer), Some(ComputerTurn::Thinking(due))) => {
                let turn =
                    ComputerTurn::answered(answer.as_ref(), self.series.game(), due, moment.now);
                (self.computer_turn, self.has_engine_failed) =
                    (Some(turn), matches!(turn, ComputerTurn::Failed(_)));
            }
            (Event::Alarm, Some(ComputerTurn::Failed(due))) if due <= moment.now => {
                self.start_computer_turn(moment)
            }
            (Event::Wake, None | Some(ComputerTurn::Failed(_))) => self.start_computer_turn(moment),
            (Event::Storage(_), _) => self.follow_other_tab(moment, storage),
            _ => {}
        }
        None
    }

    fn deadline(&self, _: Millis) -> Option<Millis> {
        match self.computer_turn? {
            ComputerTurn::Ready(_, due) | ComputerTurn::Failed(due) => Some(due),
            ComputerTurn::Thinking(_) => None,
        }
    }

    fn shown(&self) -> Option<(ShownMatch<'_>, &Play)> {
        let is_computer_thinking = self.computer_turn.is_some() && !self.has_engine_failed;
        Some((ShownMatch { is_computer_thinking, ..shown(&self.saved, &self.series) }, &self.play))
    }

    fn saved_match(&self) -> Option<&SavedMatch> {
        Some(&self.saved)
    }

    fn question(&self) -> Option<Question> {
        let (strength, _) = self.saved.computer?;
        matches!(self.computer_turn?, ComputerTurn::Thinking(_))
            .then(|| Question::about(self.series.game(), Some(strength)))
    }

    fn has_engine_failed(&self) -> bool {
        self.has_engine_failed && self.computer_turn.is_some()
    }
}

fn shown<'a>(saved: &SavedMatch, series: &'a AnySeries) -> ShownMatch<'a> {
    let role = saved.computer.map_or(Role::Both, |(_, you)| Role::Player(you));
    ShownMatch {
        computer: saved.computer.map(|(strength, _)| strength),
        ..ShownMatch::here(series, role)
    }
}

fn names(saved: &SavedMatch, preferences: &Preferences) -> PerMark<String> {
    PerMark::from_fn(|mark| {
        let name = match saved.computer {
            Some((_, you)) if mark != you => String::new(),
            None if mark == Mark::O => preferences.second_name.clone(),
            _ => preferences.player_name(),
        };
        name.trim().chars().take(NAME_CHARS).collect()
    })
}
