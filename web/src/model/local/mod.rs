//! A match on this device: two people, or one against the computer.

mod computer;

use computer::ComputerTurn;
use engine::{Answer, Question, Task};
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::{Point, Rules, Variant};
use tictactoe_core::{Mark, PerMark, Phase};

use super::effect::PageEffect;
use super::event::{Event, Input, Moment};
use super::game::{Help, Play, Role, ShownMatch, names};
use super::navigation::Route;
use super::screen::{Layout, Next, Screen};
use super::status::{Notice, Status};
use super::storage::{FinishedGame, LogEntry, Preferences, Replay, SavedMatch, Storage};
use crate::text;

/// The relay never sees these names, so they are only cut to length.
const NAME_CHARS: usize = 40;

controls! {
    "again" => PlayAgain,
    "fun-times" => FunTimes,
    "resign" => Resign,
    "review" => Review,
    "take-back" => TakeBack,
    "hint" => Hint,
    "next-level" => NextLevel,
    /// Starts a match of another game between the same players.
    "offer" => Switch(Variant),
    "new-match" => NewMatch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hint {
    Wanted,
    Shown(Point),
}

pub struct Local {
    saved: SavedMatch,
    replay: Replay,
    computer_turn: Option<ComputerTurn>,
    hint: Option<Hint>,
    /// Whether it only passes the wait for a quick match, and so is not stored.
    is_practice: bool,
    play: Play,
}

impl Local {
    /// Replays a match, or storage's copy if that has got further. A new one gets its id and names.
    pub fn open(mut saved: SavedMatch, moment: Moment, storage: &Storage) -> Local {
        if saved.id == 0 {
            (saved.id, saved.names) =
                (moment.number().max(1), player_names(&saved, &storage.preferences));
        }
        let further =
            storage.local_matches.get(saved.id).filter(|it| it.log.len() > saved.log.len());
        let saved = further.cloned().unwrap_or(saved);
        let replay = saved.replay();
        let mut local = Local {
            saved,
            replay,
            computer_turn: None,
            hint: None,
            is_practice: false,
            play: Play::default(),
        };
        local.play.arrive(&shown(&local.saved, &local.replay));
        local.start_computer_turn(moment);
        local
    }

    pub fn practice(saved: SavedMatch, moment: Moment, storage: &Storage) -> Local {
        Local { is_practice: true, ..Local::open(saved, moment, storage) }
    }

    fn submit(&mut self, entry: LogEntry, moment: Moment, storage: &mut Storage) -> Option<Next> {
        let before = self.replay.series.clone();
        if !self.saved.apply(&mut self.replay, entry) {
            return None;
        }
        self.saved.append(entry);
        (self.saved.seen, self.hint) = (moment.date, None);
        self.start_computer_turn(moment);
        if before.outcome().is_none() {
            self.finished_game(moment).into_iter().for_each(|game| storage.note_local_game(game));
        }
        let shown = shown(&self.saved, &self.replay);
        let tune = if entry == LogEntry::TakeBack {
            self.play.start_turn(&shown);
            self.play.notice.say(text::taken_back());
            None
        } else {
            self.play.follow(&shown, &shown.series.changes_since(Some(&before)))
        };
        if !self.is_practice {
            self.play.consider_suggesting(&shown, &mut storage.preferences);
            // An ended match is saved too, or an older history entry would bring it back.
            storage.local_matches.save(&self.saved);
        }
        tune.map(PageEffect::Sound).map(Next::Effect)
    }

    /// The game on the board, if it has a result. After a take-back it can get another, so one with
    /// help is told apart by the length of the log.
    fn finished_game(&self, moment: Moment) -> Option<FinishedGame> {
        let (Replay { series, is_helped, .. }, saved) = (&self.replay, &self.saved);
        let id = if *is_helped {
            format!("{}+{}", saved.id, saved.log.len())
        } else {
            saved.id.to_string()
        };
        let (level, you) = saved.computer.unzip();
        let mut game = FinishedGame::of(series, series.game_number(), &id, moment.date)?;
        game.is_helped = *is_helped;
        Some(game.played_as(you, level))
    }

    fn ask_for_hint(&mut self, moment: Moment, storage: &mut Storage) {
        if self.hint.is_none() && shown(&self.saved, &self.replay).mark_to_place().is_some() {
            self.submit(LogEntry::Help, moment, storage);
            self.hint = Some(Hint::Wanted);
            Answer::on_the_spot(self.replay.series.game()).inspect(|it| self.show_hint(it));
        }
    }

    fn show_hint(&mut self, answer: &Answer) {
        let best = answer.best_move(self.replay.series.game().variant());
        self.hint = best.map(Hint::Shown);
        if let Some((row, column)) = best.map(names::row_and_column) {
            self.play.notice.say(text::hint_shown());
            self.play.notice.spoken = text::best_is(row, column);
        }
    }

    /// Ends this match, and begins one against the level above.
    fn climb(&mut self, moment: Moment, storage: &mut Storage) -> Option<Next> {
        let (level, (_, you)) =
            shown(&self.saved, &self.replay).next_level().zip(self.saved.computer)?;
        storage.preferences.change(|it| it.strength = level);
        self.submit(LogEntry::FunTimes, moment, storage);
        Some(Next::Local(SavedMatch::new(self.saved.settings, Some((level, you)))))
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
        let series = &self.replay.series;
        let computer =
            self.saved.computer.filter(|(_, you)| series.to_move() == Some(you.opponent()));
        self.computer_turn =
            computer.map(|(strength, _)| ComputerTurn::start(series.game(), strength, moment));
    }
}

impl Screen for Local {
    fn layout(&self) -> Layout {
        if self.replay.series.phase() == Phase::Ended { Layout::Ended } else { Layout::Match }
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
        let shown = shown(&self.saved, &self.replay);
        match Control::read(input)? {
            Control::PlayAgain => self.submit(LogEntry::PlayAgain, moment, storage),
            Control::FunTimes => match shown.before_ending().filter(|_| !input.is_confirmed) {
                Some(confirmation) => Some(Next::Confirm(confirmation)),
                None => self.submit(LogEntry::FunTimes, moment, storage),
            },
            Control::Resign if !input.is_confirmed => Some(Next::Confirm(shown.before_resigning())),
            Control::Resign => self.submit(LogEntry::Resign, moment, storage),
            Control::Review => Some(Next::Review(shown.reviewable()?, shown.you())),
            Control::TakeBack => self.submit(LogEntry::TakeBack, moment, storage),
            Control::Hint => {
                self.ask_for_hint(moment, storage);
                None
            }
            Control::NextLevel if self.is_practice => None,
            Control::NextLevel => self.climb(moment, storage),
            Control::Switch(variant) => {
                let (id, settings) =
                    (moment.number().max(1), self.saved.settings.followed_by(variant));
                Some(Next::Local(SavedMatch {
                    id,
                    settings,
                    computer: self.saved.computer.map(|(level, you)| (level.within(variant), you)),
                    opener: None,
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
                    &shown(&self.saved, &self.replay),
                    &storage.preferences,
                )?;
                return self.submit(LogEntry::Move(point), moment, storage);
            }
            (Event::Alarm, Some(turn)) if turn.due <= moment.now => {
                return self.submit(LogEntry::Move(turn.chosen?), moment, storage);
            }
            (Event::Wake, None) => self.start_computer_turn(moment),
            (Event::Storage(_), _) => self.follow_other_tab(moment, storage),
            _ => {}
        }
        None
    }

    fn deadline(&self, _: Millis) -> Option<Millis> {
        self.computer_turn.filter(|turn| turn.chosen.is_some()).map(|turn| turn.due)
    }

    fn shown(&self) -> Option<(ShownMatch<'_>, &Play)> {
        let mut shown = shown(&self.saved, &self.replay);
        shown.is_computer_thinking = self.computer_turn.is_some();
        if let (Some(help), Some(Hint::Shown(point))) = (&mut shown.help, self.hint) {
            help.hint = Some(point);
        }
        Some((shown, &self.play))
    }

    fn saved_match(&self) -> Option<&SavedMatch> {
        Some(&self.saved)
    }

    fn question(&self) -> Option<Question> {
        let task = match self.computer_turn {
            Some(ComputerTurn { chosen: None, .. }) => Task::Move(self.saved.computer?.0),
            _ if self.hint == Some(Hint::Wanted) => Task::Assess,
            _ => return None,
        };
        Some(Question::about(self.replay.series.game(), task))
    }

    fn answered(&mut self, question: &Question, answer: Answer) {
        if self.question().as_ref() != Some(question) {
            return;
        }
        match &mut self.computer_turn {
            Some(turn) => turn.chosen = answer.best_move(question.variant),
            None => self.show_hint(&answer),
        }
    }
}

fn shown<'a>(saved: &SavedMatch, replay: &'a Replay) -> ShownMatch<'a> {
    let role = saved.computer.map_or(Role::Both, |(_, you)| Role::Player(you));
    let help =
        Help { may_take_back: replay.may_take_back(), hint: None, is_used: replay.is_helped };
    ShownMatch {
        computer: saved.computer.map(|(strength, _)| strength),
        help: Some(help),
        ..ShownMatch::here(&replay.series, role)
    }
}

fn player_names(saved: &SavedMatch, preferences: &Preferences) -> PerMark<String> {
    PerMark::from_fn(|mark| {
        let name = match saved.computer {
            Some((_, you)) if mark != you => String::new(),
            None if mark == Mark::O => preferences.second_name.clone(),
            _ => preferences.player_name(),
        };
        name.trim().chars().take(NAME_CHARS).collect()
    })
}
