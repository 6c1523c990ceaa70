//! A day's puzzle: a position of ultimate in which to force a win.

mod another;
mod attempt;
pub mod narration;

use attempt::Attempt;
pub use attempt::AttemptStage;
use engine::puzzle;
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::{AnyGame, Rules};

use super::effect::PageEffect;
use super::event::{BoardInput, Input, Moment};
use super::game::{Advice, Picture, Play, Role, ShownMatch, TIME_TO_FOLLOW_A_MOVE};
use super::navigation::Route;
use super::request::{Destination, Request};
use super::screen::{Context, Layout, Scene, Screen, Update};
use super::status::{Notice, Status};
use super::storage::{Edit, PuzzleProgress};
use crate::text::{self, Text};

controls! {
    "step-back" => StepBack,
    "step-on" => StepOn,
    "try-again" => TryAgain,
    "show-solution" => ShowSolution,
    "another-puzzle" => Another,
    "earlier" => Earlier,
    "later" => Later,
    "leave" => Close,
}

pub struct Puzzle {
    pub number: u32,
    /// Whether it was opened as today's, and so gives way to the next day's.
    is_daily: bool,
    /// It begins once the collection has come.
    pub attempt: Option<Attempt>,
    /// How many of the attempt's latest moves the player has taken off the board, to see them again.
    pub steps_back: usize,
    /// The earliest time at which the computer may move.
    next_due: Millis,
    play: Play,
}

impl Puzzle {
    /// The puzzle with this number, or today's.
    pub fn new(number: Option<u32>, moment: Moment) -> Puzzle {
        Puzzle {
            number: number.unwrap_or(moment.todays_puzzle()),
            is_daily: number.is_none(),
            attempt: None,
            steps_back: 0,
            next_due: 0,
            play: Play::default(),
        }
    }

    /// Whether the player's own winning move is on the board.
    pub fn is_solved(&self, context: Context) -> bool {
        let is_won = self
            .attempt
            .as_ref()
            .is_some_and(|it| it.stage() == AttemptStage::Won && !it.is_showing());
        is_won && self.progress(context).solved.is_some()
    }

    fn progress(&self, context: Context) -> PuzzleProgress {
        context.storage.puzzles.get(self.number)
    }

    fn position(&self, attempt: &Attempt) -> AnyGame {
        attempt.game().rewound(attempt.game().turn() - self.steps_back)
    }

    fn may_move(&self, attempt: &Attempt) -> bool {
        attempt.stage() == AttemptStage::Solving && !attempt.is_showing() && self.steps_back == 0
    }

    /// Whether the day's puzzle is another now, and this one is not half solved.
    fn is_outdated(&self, context: Context) -> bool {
        let progress = self.progress(context);
        let is_half_solved = progress.is_open() && !progress.moves.is_empty();
        self.is_daily && self.number != context.moment.todays_puzzle() && !is_half_solved
    }

    /// The line to share once it is solved, which gives nothing away.
    fn result_to_share(&self, context: Context) -> Option<Text> {
        let name = text::share_puzzle(self.number, u32::from(puzzle::length(self.number)));
        narration::achievement(self.number, &context.storage.puzzles).map(|it| name.then(it))
    }

    /// Asks for the collection, and notes a puzzle that is opened on its own day.
    fn open(&self, context: Context) -> Vec<Request> {
        let mut requests = vec![Request::Effect(PageEffect::LoadPuzzles)];
        let progress = self.progress(context);
        if self.number == context.moment.todays_puzzle() && !progress.was_opened_on_its_day {
            requests.push(Request::Store(Edit::SavePuzzle(progress.opened_on_its_day())));
        }
        requests
    }

    fn begin(&mut self, collection: &str, context: Context) {
        let progress = self.progress(context);
        let start = puzzle::position(collection, self.number);
        self.attempt = start.map(|it| Attempt::new(it, puzzle::length(self.number), &progress));
        match &self.attempt {
            Some(attempt) => self.play.start_turn(&shown(attempt)),
            None => self.play.notice.alert(text::did_not_load_advice()),
        }
    }

    fn use_board(&mut self, input: BoardInput, context: Context) -> Vec<Request> {
        let Some(attempt) = &self.attempt else { return Vec::new() };
        if !self.may_move(attempt) {
            self.play.cursor.handle(input, attempt.game());
            return Vec::new();
        }
        match self.play.handle(input, &shown(attempt), &context.storage.preferences) {
            Some(point) => self.make_move(|attempt| attempt.play(point), context),
            None => Vec::new(),
        }
    }

    /// Makes a move for either side, with its sound, and counts it if it settles a try.
    fn make_move(&mut self, step: impl FnOnce(&mut Attempt), context: Context) -> Vec<Request> {
        let mut progress = self.progress(context);
        let Some(attempt) = &mut self.attempt else { return Vec::new() };
        let before = attempt.series().clone();
        let is_showing = attempt.is_showing();
        step(attempt);
        let changes = attempt.series().changes_since(Some(&before));
        let tune = self.play.follow(&shown(attempt), &changes);
        match attempt.stage() {
            AttemptStage::Refuted => progress.count_wrong_move(),
            AttemptStage::Won => progress.count_win(context.moment),
            AttemptStage::Solving | AttemptStage::Defending => {}
        }
        let mut requests = self.settle(progress, context);
        requests.extend(if is_showing { None } else { tune.map(Request::sound) });
        requests
    }

    /// Goes back to an earlier position of the attempt, in the way that `step` does.
    fn go_back(
        &mut self,
        step: fn(&mut Attempt),
        progress: PuzzleProgress,
        context: Context,
    ) -> Vec<Request> {
        let Some(attempt) = &mut self.attempt else { return Vec::new() };
        step(attempt);
        self.play.start_turn(&shown(attempt));
        let mut requests = self.settle(progress, context);
        requests.push(Request::Effect(PageEffect::FocusBoard));
        requests
    }

    /// Shows the attempt's latest position, and stores it. A puzzle that was solved keeps its win.
    fn settle(&mut self, progress: PuzzleProgress, context: Context) -> Vec<Request> {
        self.steps_back = 0;
        self.next_due = context.moment.now + TIME_TO_FOLLOW_A_MOVE;
        // The status says what each move did.
        self.play.notice.clear();
        let was_solved = self.progress(context).solved.is_some();
        let attempt = if was_solved { None } else { self.attempt.as_ref() };
        Vec::from_iter(attempt.map(|it| Request::Store(Edit::SavePuzzle(it.noted_in(progress)))))
    }

    fn step_to(&mut self, steps_back: usize) {
        self.steps_back = steps_back.min(self.attempt.as_ref().map_or(0, Attempt::moves_made));
        self.play.aimed = None;
        self.play.notice.clear();
    }
}

impl Screen for Puzzle {
    fn scene(&self, context: Context) -> Scene<'_> {
        let attempt = self.attempt.as_ref();
        let route = Route::Puzzle((!self.is_daily).then_some(self.number));
        Scene {
            leave_label: Some(text::back_home()),
            is_solved: self.is_solved(context),
            result_to_share: self.result_to_share(context),
            question: attempt.and_then(Attempt::question),
            deadline: attempt.is_some_and(Attempt::has_chosen_move).then_some(self.next_due),
            shared_route: Some(Route::Puzzle(Some(self.number))),
            ..Scene::new(Layout::Puzzle, route, &self.play.notice)
        }
    }

    fn status(&self, context: Context) -> Status {
        let Some(attempt) = &self.attempt else {
            return Status::new(text::puzzle_loading(), Text::NOTHING);
        };
        let position = self.position(attempt);
        narration::status(
            self.number,
            attempt,
            &shown(attempt),
            &position,
            &context.storage.puzzles,
        )
    }

    fn picture(&self, _: Context) -> Option<Picture<'_>> {
        let attempt = self.attempt.as_ref()?;
        let game = self.position(attempt);
        let is_refuted = attempt.stage() == AttemptStage::Refuted;
        let wrong_move = if is_refuted { game.played(attempt.last_own_turn()?) } else { None };
        Some(Picture {
            game,
            to_place: self.may_move(attempt).then(|| attempt.you()),
            is_live: game.outcome().is_none(),
            advice: Vec::from_iter(wrong_move.map(|point| (point, Advice::Mistake))),
            ..Picture::of_match(&shown(attempt), &self.play)
        })
    }

    fn notice_mut(&mut self, _: Context) -> &mut Notice {
        &mut self.play.notice
    }

    fn act(&mut self, input: &Input, context: Context) -> Vec<Request> {
        let today = context.moment.todays_puzzle();
        let progress = self.progress(context);
        let go_to =
            |number| vec![Request::Go(Destination::Puzzle((number != today).then_some(number)))];
        match Control::read(input) {
            Some(Control::StepBack) => self.step_to(self.steps_back + 1),
            Some(Control::StepOn) => self.step_to(self.steps_back.saturating_sub(1)),
            Some(Control::TryAgain) => return self.go_back(Attempt::try_again, progress, context),
            Some(Control::ShowSolution) => {
                let was_shown = PuzzleProgress { was_shown: true, ..progress };
                return self.go_back(Attempt::show_solution, was_shown, context);
            }
            Some(Control::Another) => {
                match another::after(self.number, today, &context.storage.puzzles) {
                    Some(number) => return go_to(number),
                    None => self.play.notice.say(text::no_other_puzzle()),
                }
            }
            Some(Control::Earlier) if self.number > 1 => return go_to(self.number - 1),
            Some(Control::Later) if self.number < today => return go_to(self.number + 1),
            Some(Control::Close) => return vec![Request::Go(Destination::Home)],
            _ => {}
        }
        Vec::new()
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
                self.step_to(self.steps_back);
            }
            (Update::Alarm, Some(attempt))
                if attempt.has_chosen_move() && self.next_due <= context.moment.now =>
            {
                return self.make_move(Attempt::play_chosen_move, context);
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
