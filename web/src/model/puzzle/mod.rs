//! A day's puzzle: a position of ultimate in which to force a win.

mod attempt;

use attempt::Attempt;
pub use attempt::AttemptStage;
use engine::puzzle;
use tictactoe_core::Outcome;
use tictactoe_core::connection::Millis;

use super::effect::PageEffect;
use super::event::{BoardInput, Input, Moment};
use super::game::row::dot_separated;
use super::game::{LEAST_THINKING_TIME, Picture, Play, Role, ShownMatch, narration};
use super::navigation::Route;
use super::request::{Destination, Request};
use super::screen::{Context, Layout, Scene, Screen, Update};
use super::status::{Notice, Status};
use super::storage::{Edit, PuzzleProgress, Solved, Storage};
use crate::text::{self, Text};

controls! {
    "try-again" => TryAgain,
    "earlier" => Earlier,
    "later" => Later,
    "leave" => Close,
}

pub struct Puzzle {
    pub number: u32,
    /// Whether it was opened as today's, and so gives way to the next day's.
    is_daily: bool,
    /// It begins once the collection has come.
    attempt: Option<Attempt>,
    /// The earliest time at which the defence may be played.
    defence_due: Millis,
    play: Play,
}

/// What Home says of today's puzzle.
pub fn summary(moment: Moment, storage: &Storage) -> Text {
    let state = match storage.puzzles.get(moment.todays_puzzle()).solved {
        Some(_) => text::solved(),
        None => text::win_in(u32::from(puzzle::length(moment.todays_puzzle()))),
    };
    match storage.puzzles.days_running(moment) {
        0 => state,
        days => dot_separated(state, text::days_running(days)),
    }
}

impl Puzzle {
    /// The puzzle with this number, or today's.
    pub fn new(number: Option<u32>, moment: Moment) -> Puzzle {
        let is_daily = number.is_none();
        let number = number.unwrap_or(moment.todays_puzzle());
        Puzzle { number, is_daily, attempt: None, defence_due: 0, play: Play::default() }
    }

    pub fn stage(&self) -> Option<AttemptStage> {
        self.attempt.as_ref().map(Attempt::stage)
    }

    fn progress(&self, context: Context) -> PuzzleProgress {
        context.storage.puzzles.get(self.number)
    }

    /// Whether the day's puzzle is another now, and this one is not half solved.
    fn is_outdated(&self, context: Context) -> bool {
        let progress = self.progress(context);
        let is_half_solved = progress.solved.is_none() && !progress.moves.is_empty();
        self.is_daily && self.number != context.moment.todays_puzzle() && !is_half_solved
    }

    /// The line to share once it is solved, which gives nothing away.
    fn result_to_share(&self, context: Context) -> Option<Text> {
        let name = text::share_puzzle(self.number, u32::from(puzzle::length(self.number)));
        let is_solved = self.progress(context).solved.is_some();
        is_solved.then(|| name.then(self.achievement(context)))
    }

    fn achievement(&self, context: Context) -> Text {
        let progress = self.progress(context);
        let tries = text::solved_in(progress.wrong_moves.saturating_add(1));
        let days = context.storage.puzzles.days_running(context.moment);
        let is_in_a_run = days > 0 && progress.solved.is_some_and(|it| it.is_on_time);
        if is_in_a_run { dot_separated(tries, text::days_running(days)) } else { tries }
    }

    /// Asks for the collection, and notes a puzzle that is opened on its own day.
    fn open(&self, context: Context) -> Vec<Request> {
        let mut requests = vec![Request::Effect(PageEffect::LoadPuzzles)];
        let progress = self.progress(context);
        if self.number == context.moment.todays_puzzle() && !progress.was_opened_on_its_day {
            let opened = PuzzleProgress { was_opened_on_its_day: true, ..progress };
            requests.push(Request::Store(Edit::SavePuzzle(opened)));
        }
        requests
    }

    fn begin(&mut self, collection: &str, context: Context) {
        let moves = self.progress(context).moves;
        let start = puzzle::position(collection, self.number);
        self.attempt = start.map(|start| Attempt::new(start, puzzle::length(self.number), &moves));
        match &self.attempt {
            Some(attempt) => self.play.start_turn(&shown(attempt)),
            None => self.play.notice.alert(text::did_not_load_advice()),
        }
    }

    fn use_board(&mut self, input: BoardInput, context: Context) -> Vec<Request> {
        let Some(attempt) = &self.attempt else { return Vec::new() };
        if attempt.stage() == AttemptStage::Refuted {
            self.play.cursor.handle(input, attempt.series().game());
            return Vec::new();
        }
        match self.play.handle(input, &shown(attempt), &context.storage.preferences) {
            Some(point) => self.advance(|attempt| attempt.play(point), context),
            None => Vec::new(),
        }
    }

    /// Makes a move for either side, tells the player, and stores how far they have got.
    fn advance(&mut self, step: impl FnOnce(&mut Attempt), context: Context) -> Vec<Request> {
        let moment = context.moment;
        let mut progress = self.progress(context);
        let Some(attempt) = &mut self.attempt else { return Vec::new() };
        let before = attempt.series().clone();
        step(attempt);
        let tune =
            self.play.follow(&shown(attempt), &attempt.series().changes_since(Some(&before)));
        let is_first_time = progress.solved.is_none();
        match attempt.stage() {
            AttemptStage::Defending => self.defence_due = moment.now + LEAST_THINKING_TIME,
            AttemptStage::Refuted if is_first_time => {
                progress.wrong_moves = progress.wrong_moves.saturating_add(1)
            }
            AttemptStage::Solving if is_first_time => progress.moves = attempt.moves(),
            AttemptStage::Refuted | AttemptStage::Solving => {}
            AttemptStage::Solved => {
                // A puzzle that was begun before midnight may be finished after it.
                let days_of_grace = u32::from(progress.was_opened_on_its_day);
                let is_on_time =
                    progress.number >= moment.todays_puzzle().saturating_sub(days_of_grace);
                progress.solved.get_or_insert(Solved { is_on_time, utc_offset: moment.utc_offset });
                progress.moves = attempt.moves();
            }
        }
        let mut requests = vec![Request::Store(Edit::SavePuzzle(progress))];
        requests.extend(tune.map(Request::sound));
        requests
    }
}

impl Screen for Puzzle {
    fn scene(&self, context: Context) -> Scene<'_> {
        let attempt = self.attempt.as_ref();
        Scene {
            leave_label: Some(text::back_home()),
            is_solved: self.stage() == Some(AttemptStage::Solved),
            result_to_share: self.result_to_share(context),
            question: attempt.and_then(Attempt::question),
            deadline: attempt.is_some_and(Attempt::has_defence).then_some(self.defence_due),
            shared_route: Some(Route::Puzzle(Some(self.number))),
            ..Scene::new(
                Layout::Puzzle,
                Route::Puzzle((!self.is_daily).then_some(self.number)),
                &self.play.notice,
            )
        }
    }

    fn status(&self, context: Context) -> Status {
        let Some(attempt) = &self.attempt else {
            return Status::new(text::puzzle_loading(), Text::NOTHING);
        };
        let about = text::puzzle_you_are(self.number, attempt.you().as_str());
        let left = u32::from(attempt.moves_left());
        match attempt.stage() {
            AttemptStage::Solving => {
                let news = if attempt.moves().is_empty() { about } else { text::puzzle_goes_on() };
                Status::new(text::win_in(left), news).with_aside(narration::aside(&shown(attempt)))
            }
            AttemptStage::Defending => {
                Status::new(text::win_in(left + 1), about).with_aside(text::thinking())
            }
            AttemptStage::Refuted => {
                let winner = attempt.series().outcome().and_then(Outcome::winner);
                let why =
                    winner.map_or_else(text::puzzle_refuted, |it| text::mark_wins(it.as_str()));
                Status::new(text::not_quite(), why).with_aside(text::puzzle_try_again())
            }
            AttemptStage::Solved => {
                Status::new(text::solved(), about).with_aside(self.achievement(context))
            }
        }
    }

    fn picture(&self, _: Context) -> Option<Picture<'_>> {
        let attempt = self.attempt.as_ref()?;
        let mut picture = Picture::of_match(&shown(attempt), &self.play);
        if attempt.stage() != AttemptStage::Solving {
            picture.to_place = None;
        }
        Some(picture)
    }

    fn notice_mut(&mut self, _: Context) -> &mut Notice {
        &mut self.play.notice
    }

    fn act(&mut self, input: &Input, context: Context) -> Vec<Request> {
        let today = context.moment.todays_puzzle();
        let go_to =
            |number| vec![Request::Go(Destination::Puzzle((number != today).then_some(number)))];
        match (Control::read(input), &mut self.attempt) {
            (Some(Control::TryAgain), Some(attempt)) => {
                attempt.try_again();
                self.play.start_turn(&shown(attempt));
                self.play.notice.clear();
                Vec::new()
            }
            (Some(Control::Earlier), _) if self.number > 1 => go_to(self.number - 1),
            (Some(Control::Later), _) if self.number < today => go_to(self.number + 1),
            (Some(Control::Close), _) => vec![Request::Go(Destination::Home)],
            _ => Vec::new(),
        }
    }

    fn update(&mut self, update: &Update, context: Context) -> Vec<Request> {
        if matches!(update, Update::Wake) && self.is_outdated(context) {
            *self = Puzzle::new(None, context.moment);
            return self.open(context);
        }
        match (update, &mut self.attempt) {
            (Update::Opened, _) => return self.open(context),
            (Update::Puzzles(collection), None) => self.begin(collection, context),
            (Update::Board(input), _) => return self.use_board(*input, context),
            (Update::EngineAnswered(question, answer), Some(attempt))
                if attempt.question().as_ref() == Some(question) =>
            {
                attempt.answered(answer);
            }
            (Update::Alarm, Some(attempt))
                if attempt.has_defence() && self.defence_due <= context.moment.now =>
            {
                return self.advance(Attempt::play_defence, context);
            }
            _ => {}
        }
        Vec::new()
    }
}

fn shown(attempt: &Attempt) -> ShownMatch<'_> {
    let shown = ShownMatch::local(attempt.series(), Role::Player(attempt.you()));
    ShownMatch { computer: Some(engine::Strength::HARD), ..shown }
}
