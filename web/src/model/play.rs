//! The player at the board: where they are pointing, and what they are told as the match goes on.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Reaction;
use tictactoe_core::rules::{AnyGame, Illegal, Point, Rules, Variant};
use tictactoe_core::series::{Action, Change};
use tictactoe_core::{Cell, Mark, Outcome, Reason};

use super::context::{Context, Place};
use super::effect::Tune;
use super::event::BoardInput;
use super::table::{Role, Table};
use super::{names, narration};
use crate::text::{self, Text};

const REACTION_SHOWN_FOR: Millis = 4_000;
const TIES_BEFORE_SUGGESTING: u32 = 3;

#[derive(Default)]
pub struct Play {
    /// The cell that Tab reaches, once the player has chosen one.
    cursor: Option<Point>,
    /// The cell that a thumb has picked, and must touch again to play.
    pub aimed: Option<Point>,
    /// The cell under the pointer or the focus.
    pub pointed: Option<Point>,
    /// The latest reaction, and until when it shows.
    pub reaction: Option<(Mark, Reaction, Millis)>,
    /// Whether Ultimate is being suggested.
    pub suggests_ultimate: bool,
    /// Whether the match only passes a wait, and so has no other to suggest.
    pub is_practice: bool,
    ties_in_a_row: u32,
    has_warned: bool,
}

impl Play {
    pub fn cursor(&self, game: &AnyGame) -> Point {
        let middle = (game.variant().side() / 2 + 1).into();
        let chosen =
            self.cursor.filter(|point| point.row().max(point.col()) <= game.variant().side());
        chosen.or(Point::on(game.variant(), middle, middle)).unwrap_or_default()
    }

    /// Takes in something done on the board of `game`, and gives the move that it makes, if any.
    /// There is no `table` in a review, where the board is only read.
    pub fn handle(
        &mut self,
        input: BoardInput,
        game: &AnyGame,
        table: Option<&Table>,
        cx: &mut Context,
    ) -> Option<Action> {
        let point = match input {
            BoardInput::Pointed(point) => {
                self.pointed = point;
                return None;
            }
            BoardInput::Focused { point, is_visible } => {
                (self.cursor, self.pointed) = (Some(point), is_visible.then_some(point));
                return None;
            }
            BoardInput::Arrow(rows, cols) => {
                let (from, step) =
                    (self.cursor(game), |at: u8, by: i8| i64::from(at) + i64::from(by));
                self.cursor =
                    Point::on(game.variant(), step(from.row(), rows), step(from.col(), cols))
                        .or(Some(from));
                return None;
            }
            BoardInput::Digit(cell) => self.point_of(cell, game),
            BoardInput::Chosen(point)
            | BoardInput::ChosenAgain(point)
            | BoardInput::Touched(point) => point,
        };
        self.cursor = Some(point);
        let was_aimed = self.aimed.take() == Some(point);
        match (input, complaint(table?, point)) {
            (BoardInput::ChosenAgain(_), Some(_)) => {}
            (_, Some(complaint)) => cx.complain(Place::Status, complaint),
            (BoardInput::Touched(_), None) if !was_aimed => {
                self.aimed = Some(point);
                cx.say(text::tap_again(names::place(point).0, names::place(point).1));
            }
            (_, None) => return Some(table?.series.move_to(point)),
        }
        None
    }

    /// Takes in the first sight of a match.
    pub fn arrive(&mut self, table: &Table, cx: &mut Context) {
        let facts = table.series.facts();
        let known = [Some(facts.current()), facts.earlier()]
            .into_iter()
            .flatten()
            .filter_map(|it| it.outcome());
        let known_ties = known.take_while(|&outcome| outcome == Outcome::Tie).count() as u32;
        let ties_in_a_row =
            if facts.wins.x == 0 && facts.wins.o == 0 { facts.ties } else { known_ties };
        *self = Play { ties_in_a_row, ..Play::default() };
        self.follow_forced_board(table);
        let arrival = narration::arrival(table);
        if !arrival.is_nothing() || !cx.notice.is_refusal {
            cx.say(arrival);
        }
    }

    /// Tells of what has changed.
    pub fn follow(&mut self, table: &Table, changes: &[Change], cx: &mut Context) {
        let mut tune = None;
        for change in changes {
            tune = match change {
                Change::Began(_) => Some(Tune::Start),
                Change::Moved { .. } => Some(Tune::Move),
                Change::Finished(played) => {
                    let is_tie = played.outcome() == Some(Outcome::Tie);
                    self.ties_in_a_row = if is_tie { self.ties_in_a_row + 1 } else { 0 };
                    Some(Tune::Result)
                }
                _ => continue,
            };
        }
        if let Some(tune) = tune {
            cx.sound(tune);
            (self.aimed, self.has_warned) = (None, false);
            self.follow_forced_board(table);
            self.suggest(table, cx);
        }
        if let Some(news) = narration::news(table, changes) {
            cx.say(news);
        }
    }

    pub fn react(&mut self, table: &Table, mark: Mark, reaction: Reaction, cx: &mut Context) {
        let is_own = table.you() == Some(mark);
        if is_own || !cx.preferences.quiet {
            self.reaction = Some((mark, reaction, cx.now() + REACTION_SHOWN_FOR));
            cx.say(text::reacted(table.name(mark), names::reaction(reaction)));
        }
    }

    /// Lets time pass: a reaction fades, and a clock gives its one warning.
    pub fn tick(&mut self, table: &Table, cx: &mut Context) {
        let now = cx.now();
        self.reaction.take_if(|(.., until)| *until <= now);
        let left = table.move_ends().map(|ends| ends.saturating_sub(now));
        let is_short =
            |left: &Millis| *left > 0 && Some(*left) <= table.series.settings().warning_ms();
        if let (Some(left), Some(mark), false) =
            (left.filter(is_short), table.series.to_move(), self.has_warned)
        {
            self.has_warned = true;
            let seconds = left.div_ceil(1_000) as u32;
            if table.you() == Some(mark) {
                cx.complain(Place::Status, text::your_time_short(seconds));
                cx.sound(Tune::Warning);
                cx.is_urgent = true;
            } else {
                cx.say(text::their_time_short(table.name(mark), seconds));
            }
        }
    }

    pub fn deadline(&self, table: &Table, now: Millis) -> Option<Millis> {
        let second = table.move_ends().and_then(|ends| next_second(ends, now));
        second.into_iter().chain(self.reaction.map(|(.., until)| until)).min()
    }

    /// In ultimate a digit is a cell of the board that must be played, or else of the cursor's.
    fn point_of(&self, cell: Cell, game: &AnyGame) -> Point {
        match game {
            AnyGame::Ultimate(ultimate) => {
                Point::within(ultimate.forced_board().unwrap_or(self.cursor(game).board()), cell)
            }
            _ => cell.into(),
        }
    }

    /// Brings the cursor to where it can be used, which spares a keyboard the walk.
    fn follow_forced_board(&mut self, table: &Table) {
        let game = table.series.game();
        if game.variant() == Variant::Ultimate
            && table.hand().is_some()
            && game.check(self.cursor(game)).is_err()
        {
            self.cursor = game.legal().next();
        }
    }

    fn suggest(&mut self, table: &Table, cx: &mut Context) {
        self.suggests_ultimate = self.ties_in_a_row >= TIES_BEFORE_SUGGESTING
            && table.series.game().variant() == Variant::Classic
            && table.choices().rematch.is_some()
            && !self.is_practice
            && !cx.preferences.has_suggested_ultimate;
        if self.suggests_ultimate {
            cx.preferences.note_suggested();
        }
    }
}

/// When a countdown to `ends` next shows another second.
pub fn next_second(ends: Millis, now: Millis) -> Option<Millis> {
    let left = ends.checked_sub(now + 1)?;
    Some(now + left % 1_000 + 1)
}

/// Why this page cannot play at a point now.
fn complaint(table: &Table, point: Point) -> Option<Text> {
    let illegal = match (table.role, table.series.to_move()) {
        (Role::Watcher, _) => return Some(text::refusal(&Reason::NotSeated.into())),
        _ if table.pending().is_some() => return Some(text::refusal(&Reason::StillSending.into())),
        (_, None) => Illegal::GameOver,
        _ if table.hand().is_none() => Illegal::NotYourTurn,
        _ => table.series.game().check(point).err()?,
    };
    Some(narration::illegal(illegal))
}
