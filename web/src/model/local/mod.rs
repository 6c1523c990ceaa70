//! A match on this device: two people, or one against the computer.

mod computer;

use computer::ComputerTurn;
use engine::{Answer, Question, Task};
use tictactoe_core::rules::{Point, Rules, Variant};
use tictactoe_core::{Mark, PerMark, Phase};

use super::event::{BoardInput, Input, Moment};
use super::game::{Help, Play, Role, ShownMatch, names};
use super::navigation::Route;
use super::request::{Destination, Request};
use super::screen::{Context, Layout, Scene, Screen, Update};
use super::status::{Notice, Status};
use super::storage::{Edit, FinishedGame, LogEntry, Preferences, Replay, SavedMatch};
use crate::text;

/// The relay never sees these names, so they are only cut to length.
const MOST_NAME_CHARS: usize = 40;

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
    pub fn open(mut saved: SavedMatch, context: Context) -> Local {
        let Context { storage, moment, .. } = context;
        if saved.id == 0 {
            saved.id = moment.random_number().max(1);
            saved.names = player_names(&saved, &storage.preferences);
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

    pub fn practice(saved: SavedMatch, context: Context) -> Local {
        Local { is_practice: true, ..Local::open(saved, context) }
    }

    pub fn saved(&self) -> &SavedMatch {
        &self.saved
    }

    fn submit(&mut self, entry: LogEntry, context: Context) -> Vec<Request> {
        let before = self.replay.series.clone();
        if !self.saved.apply(&mut self.replay, entry) {
            return Vec::new();
        }
        self.saved.append(entry);
        self.saved.seen = context.moment.date;
        self.hint = None;
        self.start_computer_turn(context.moment);
        let mut requests = Vec::new();
        if before.outcome().is_none()
            && let Some(game) = self.finished_game(context.moment)
        {
            requests.push(Request::Store(Edit::AddLocalGame(self.saved.id, game)));
        }
        let shown = shown(&self.saved, &self.replay);
        if entry == LogEntry::TakeBack {
            self.play.start_turn(&shown);
            self.play.notice.say(text::taken_back());
        } else {
            let changes = shown.series.changes_since(Some(&before));
            requests.extend(self.play.follow(&shown, &changes).map(Request::sound));
        }
        if !self.is_practice {
            requests.extend(self.play.consider_suggesting(&shown, &context.storage.preferences));
            // An ended match is saved too, or an older history entry would bring it back.
            requests.push(Request::Store(Edit::SaveMatch(self.saved.clone())));
        }
        requests
    }

    /// The game on the board, if it has a result. A take-back lets one game finish twice, so the id
    /// of a game with help includes the length of the log.
    fn finished_game(&self, moment: Moment) -> Option<FinishedGame> {
        let Replay { series, is_helped, .. } = &self.replay;
        let saved = &self.saved;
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

    fn ask_for_hint(&mut self, context: Context) -> Vec<Request> {
        if self.hint.is_some() || shown(&self.saved, &self.replay).mark_to_place().is_none() {
            return Vec::new();
        }
        self.hint = Some(Hint::Wanted);
        let answer = Answer::on_the_spot(self.replay.series.game());
        answer.map(|answer| self.show_hint(&answer, context)).unwrap_or_default()
    }

    /// Only now has the game had help.
    fn show_hint(&mut self, answer: &Answer, context: Context) -> Vec<Request> {
        self.hint = None;
        let Some(best) = answer.best_move(self.replay.series.game().variant()) else {
            return Vec::new();
        };
        let requests = self.submit(LogEntry::Help, context);
        let (row, column) = names::row_and_column(best);
        self.hint = Some(Hint::Shown(best));
        self.play.notice.say(text::hint_shown());
        self.play.notice.spoken = text::best_is(row, column);
        requests
    }

    /// Ends this match, and begins one against the level above.
    fn play_next_level(&mut self, context: Context) -> Vec<Request> {
        let next_level = shown(&self.saved, &self.replay).next_level();
        let (Some(level), Some((_, you))) = (next_level, self.saved.computer) else {
            return Vec::new();
        };
        let next = SavedMatch::new(self.saved.settings, Some((level, you)));
        let mut requests = self.submit(LogEntry::FunTimes, context);
        let variant = self.saved.settings.variant;
        requests.push(Request::choose(move |it| it.set_level(variant, level)));
        requests.push(Request::Go(Destination::Local(next)));
        requests
    }

    /// A new match of another game between the same players.
    fn new_match_of(&self, variant: Variant, moment: Moment) -> SavedMatch {
        SavedMatch {
            id: moment.random_number().max(1),
            settings: self.saved.settings.followed_by(variant),
            computer: self.saved.computer.map(|(level, you)| (level.within(variant), you)),
            opener: None,
            log: String::new(),
            ..self.saved.clone()
        }
    }

    fn use_board(&mut self, input: BoardInput, context: Context) -> Vec<Request> {
        if self.computer_turn.is_none() {
            self.start_computer_turn(context.moment);
        }
        let shown = shown(&self.saved, &self.replay);
        match self.play.handle(input, &shown, &context.storage.preferences) {
            Some(point) => self.submit(LogEntry::Move(point), context),
            None => Vec::new(),
        }
    }

    fn question(&self) -> Option<Question> {
        let task = match self.computer_turn {
            Some(ComputerTurn { chosen: None, .. }) => {
                let (level, _) = self.saved.computer?;
                Task::Move(level)
            }
            _ if self.hint == Some(Hint::Wanted) => Task::Assess,
            _ => return None,
        };
        Some(Question::about(self.replay.series.game(), task))
    }

    /// Takes up the moves that another tab has made. The computer's answer is left to that tab,
    /// until this one is woken or touched.
    fn follow_other_tab(&mut self, context: Context) {
        let is_ahead =
            |it: &&SavedMatch| it.log != self.saved.log && it.log.len() >= self.saved.log.len();
        if let Some(stored) = context.storage.local_matches.get(self.saved.id).filter(is_ahead) {
            *self = Local { computer_turn: None, ..Local::open(stored.clone(), context) };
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
    fn scene(&self, _: Context) -> Scene<'_> {
        let mut shown = shown(&self.saved, &self.replay);
        shown.is_practice = self.is_practice;
        shown.is_computer_thinking = self.computer_turn.is_some();
        if let (Some(help), Some(Hint::Shown(point))) = (&mut shown.help, self.hint) {
            help.hint = Some(point);
        }
        let layout =
            if shown.series.phase() == Phase::Ended { Layout::Ended } else { Layout::Match };
        let route = Route::Local(self.saved.settings.variant, self.saved.computer);
        Scene {
            board: Some((shown, &self.play)),
            saved_match: Some(&self.saved),
            question: self.question(),
            deadline: self.computer_turn.filter(|turn| turn.chosen.is_some()).map(|turn| turn.due),
            ..Scene::new(layout, route, &self.play.notice)
        }
    }

    fn status(&self, context: Context) -> Status {
        self.scene(context).shown().map(|shown| self.play.status(&shown)).unwrap_or_default()
    }

    fn notice_mut(&mut self, _: Context) -> &mut Notice {
        &mut self.play.notice
    }

    fn act(&mut self, input: &Input, context: Context) -> Vec<Request> {
        let Some(control) = Control::read(input) else { return Vec::new() };
        let shown = shown(&self.saved, &self.replay);
        match control {
            Control::PlayAgain => self.submit(LogEntry::PlayAgain, context),
            Control::FunTimes => match shown.confirmation_to_end() {
                Some(confirmation) if !input.is_confirmed => vec![Request::Confirm(confirmation)],
                _ => self.submit(LogEntry::FunTimes, context),
            },
            Control::Resign if !input.is_confirmed => {
                vec![Request::Confirm(shown.confirmation_to_resign())]
            }
            Control::Resign => self.submit(LogEntry::Resign, context),
            Control::Review => {
                Vec::from_iter(shown.reviewable().map(|game| Request::Review(game, shown.you())))
            }
            Control::TakeBack => self.submit(LogEntry::TakeBack, context),
            Control::Hint => self.ask_for_hint(context),
            Control::NextLevel if self.is_practice => Vec::new(),
            Control::NextLevel => self.play_next_level(context),
            Control::Switch(variant) => {
                vec![Request::Go(Destination::Local(self.new_match_of(variant, context.moment)))]
            }
            Control::NewMatch => vec![Request::Go(Destination::Home)],
        }
    }

    fn update(&mut self, update: &Update, context: Context) -> Vec<Request> {
        match (update, self.computer_turn) {
            (Update::Board(input), _) => return self.use_board(*input, context),
            (Update::Alarm, Some(ComputerTurn { chosen: Some(point), due }))
                if due <= context.moment.now =>
            {
                return self.submit(LogEntry::Move(point), context);
            }
            (Update::EngineAnswered(question, answer), _)
                if self.question().as_ref() == Some(question) =>
            {
                match &mut self.computer_turn {
                    Some(turn) => turn.chosen = answer.best_move(question.variant),
                    None => return self.show_hint(answer, context),
                }
            }
            (Update::Wake, None) => self.start_computer_turn(context.moment),
            (Update::StorageChanged, _) => self.follow_other_tab(context),
            _ => {}
        }
        Vec::new()
    }
}

fn shown<'a>(saved: &SavedMatch, replay: &'a Replay) -> ShownMatch<'a> {
    let role = saved.computer.map_or(Role::Both, |(_, you)| Role::Player(you));
    let help =
        Help { may_take_back: replay.may_take_back(), hint: None, is_used: replay.is_helped };
    ShownMatch {
        computer: saved.computer.map(|(strength, _)| strength),
        help: Some(help),
        ..ShownMatch::local(&replay.series, role)
    }
}

fn player_names(saved: &SavedMatch, preferences: &Preferences) -> PerMark<String> {
    PerMark::from_fn(|mark| {
        let name = match saved.computer {
            Some((_, you)) if mark != you => String::new(),
            None if mark == Mark::O => preferences.second_name.clone(),
            _ => preferences.player_name(),
        };
        name.trim().chars().take(MOST_NAME_CHARS).collect()
    })
}
