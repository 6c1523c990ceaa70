//! Turns clicks, keys and typing into events.

use std::cell::Cell as Shared;

use tictactoe_core::Cell;
use tictactoe_core::connection::Millis;
use tictactoe_core::identity::fold_to_ascii;
use tictactoe_core::protocol::Reaction;
use tictactoe_core::rules::{Point, Variant};
use wasm_bindgen::JsCast;
use web_sys::{KeyboardEvent, PointerEvent, UiEvent};

use crate::browser::dom::Node;
use crate::browser::window;
use crate::model::event::{ArenaControl, BoardInput, Control, Event, Field};

/// The kinds of DOM event that [`Input::read`] understands.
pub const KINDS: [&str; 7] =
    ["click", "keydown", "input", "pointerdown", "pointerover", "focusin", "cancel"];

/// A thumb cannot be sure of a cell narrower than this many pixels.
const THUMB_WIDTH: f64 = 44.0;
/// Enter on a cell this soon after Enter on a button was meant for that button.
const SECOND_ENTER_WITHIN: Millis = 1_000;
/// The key code of whatever confirms text in an input method. Safari gives no other sign of it.
const COMPOSING: u32 = 229;

/// What a button's `data-do` can say.
const CONTROLS: &[(&str, Control)] = &[
    ("home", Control::Home),
    ("mute", Control::Mute),
    ("repair", Control::RepairName),
    ("invite", Control::Invite),
    ("quick", Control::Quick),
    ("join", Control::Join),
    ("watch", Control::Watch),
    ("continue", Control::Continue),
    ("local", Control::Local),
    ("computer", Control::Computer),
    ("clear", Control::Clear),
    ("forget", Control::Forget),
    ("retry", Control::Retry),
    ("copy", Control::Copy),
    ("share", Control::Share),
    ("leave", Control::Leave),
    ("again", Control::PlayAgain),
    ("fun-times", Control::FunTimes),
    ("resign", Control::Resign),
    ("another", Control::FindAnother),
    ("review", Control::Review),
    ("step-back", Control::StepBack),
    ("step-on", Control::StepOn),
    ("menu", Control::Menu),
    ("rules", Control::Rules),
    ("transfer", Control::Transfer),
    ("yes", Control::Yes),
    ("no", Control::No),
    ("host", Control::Host),
    ("create", Control::Arena(ArenaControl::Create)),
    ("start", Control::Arena(ArenaControl::Start)),
    ("finish", Control::Arena(ArenaControl::Finish)),
    ("entry", Control::Arena(ArenaControl::Entry)),
    ("add-time", Control::Arena(ArenaControl::AddTime)),
    ("replay", Control::Arena(ArenaControl::Again)),
    ("save-table", Control::Arena(ArenaControl::DownloadTable)),
    ("save-games", Control::Arena(ArenaControl::DownloadGames)),
    ("break", Control::Arena(ArenaControl::Break)),
];

/// What a field's `name` can say.
const FIELDS: &[(&str, Field)] = &[
    ("name", Field::Name),
    ("second-name", Field::SecondName),
    ("code", Field::Code),
    ("game", Field::Game),
    ("alternate", Field::Alternate),
    ("seat", Field::Seat),
    ("clock", Field::Clock),
    ("level", Field::Level),
    ("side", Field::Side),
    ("minutes", Field::Minutes),
    ("move-seconds", Field::MoveSeconds),
    ("quiet", Field::Quiet),
    ("turn", Field::ReviewTurn),
];

/// What it takes to tell a slip of the hand from a second wish.
#[derive(Default)]
pub struct Input {
    is_touch: Shared<bool>,
    was_cell_clicked: Shared<bool>,
    /// When Enter or Space was pressed off the board, if that was the latest key.
    entered_at: Shared<Option<Millis>>,
}

impl Input {
    pub fn read(&self, raw: &web_sys::Event) -> Option<Event> {
        let target = Node::of(raw.target().and_then(|target| target.dyn_into().ok()));
        let point = target.closest("#board button").and_then(|cell| point_of(&cell));
        match raw.type_().as_str() {
            "click" => self.clicked(raw.unchecked_ref(), &target, point),
            // Autofill sends a keydown that is no keyboard event and has no key.
            "keydown" => self.typed(raw.dyn_ref()?, &target, point),
            "input" => Some(Event::Typed(named(FIELDS, &target.get("name"))?, target.value())),
            "pointerdown" => {
                self.is_touch.set(raw.unchecked_ref::<PointerEvent>().pointer_type() != "mouse");
                None
            }
            "pointerover" => Some(Event::Board(BoardInput::Pointed(point))),
            "focusin" => Some(Event::Board(match point {
                Some(point) => {
                    BoardInput::Focused { point, is_visible: target.is(":focus-visible") }
                }
                None => BoardInput::Pointed(None),
            })),
            "cancel" => Some(Event::Pressed(Control::No)),
            _ => None,
        }
    }

    fn clicked(&self, raw: &UiEvent, target: &Node, point: Option<Point>) -> Option<Event> {
        let (is_second, follows_a_cell) =
            (raw.detail() > 1, self.was_cell_clicked.replace(point.is_some()));
        if let Some(point) = point {
            let is_unsure = raw.detail() > 0
                && self.is_touch.get()
                && target.closest("button")?.width() < THUMB_WIDTH;
            return Some(Event::Board(match (is_second, is_unsure) {
                // The second half of a double click, on a board that the first half brought up.
                (true, _) if !follows_a_cell => return None,
                (_, true) => BoardInput::Touched(point),
                (true, false) => BoardInput::ChosenAgain(point),
                (false, false) => BoardInput::Chosen(point),
            }));
        }
        let control = if target.is("dialog.sheet") {
            Control::No
        } else {
            control_of(&target.closest("[data-do]")?)?
        };
        raw.prevent_default();
        let repeats = matches!(control, Control::StepBack | Control::StepOn | Control::Mute);
        (!is_second || repeats).then_some(Event::Pressed(control))
    }

    fn typed(&self, raw: &KeyboardEvent, target: &Node, point: Option<Point>) -> Option<Event> {
        if raw.is_composing()
            || raw.key_code() == COMPOSING
            || raw.ctrl_key()
            || raw.meta_key()
            || raw.alt_key()
        {
            return None;
        }
        let (key, now) = (raw.key(), window::now());
        let presses = matches!(key.as_str(), "Enter" | " ");
        let entered_at = self.entered_at.replace((presses && point.is_none()).then_some(now));
        let is_slip = raw.repeat()
            || (point.is_some() && entered_at.is_some_and(|at| now < at + SECOND_ENTER_WITHIN));
        let arrow = |rows, cols| point.map(|_| Event::Board(BoardInput::Arrow(rows, cols)));
        let event = match (target.get("name").as_str(), key.as_str()) {
            (_, "Enter" | " ") if is_slip && target.is("button") => None,
            ("name", "Enter") if !is_slip => Some(Event::Pressed(Control::NameEntered)),
            ("code", "Enter") if !is_slip => Some(Event::Pressed(Control::Join)),
            (_, "ArrowUp") => Some(arrow(-1, 0)?),
            (_, "ArrowDown") => Some(arrow(1, 0)?),
            (_, "ArrowLeft") => Some(arrow(0, -1)?),
            (_, "ArrowRight") => Some(arrow(0, 1)?),
            _ if target.is("input, select") => return None,
            _ => Some(Event::Board(BoardInput::Digit(Cell::from_digit(fold_to_ascii(
                key.parse().ok()?,
            ))?))),
        };
        raw.prevent_default();
        event
    }
}

fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(other, _)| *other == name).map(|(_, value)| *value)
}

fn control_of(button: &Node) -> Option<Control> {
    let (name, value) = (button.get("data-do"), button.get("data-value"));
    Some(match name.as_str() {
        "resume-room" => Control::ResumeRoom(value.parse().ok()?),
        "resume-hosting" => Control::ResumeHosting(value.parse().ok()?),
        "resume-local" => Control::ResumeLocal(value.parse().ok()?),
        "offer" => Control::Offer(Variant::parse(&value)?),
        "react" => Control::React(*Reaction::ALL.iter().find(|it| it.as_str() == value)?),
        "remove" => Control::Arena(ArenaControl::Remove(value.parse().ok()?)),
        "open" => Control::Arena(ArenaControl::Open(value.parse().ok()?)),
        _ => named(CONTROLS, &name)?,
    })
}

/// A cell's id ends in its digit, which in ultimate follows its board's.
fn point_of(cell: &Node) -> Option<Point> {
    let id = cell.get("id");
    let mut digits = id.chars().filter_map(Cell::from_digit);
    let first = digits.next()?;
    Some(digits.next().map_or(first.into(), |second| Point::within(first, second)))
}
