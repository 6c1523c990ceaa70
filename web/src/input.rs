//! Turns clicks, keys and typing into events.

use std::cell::Cell as Shared;

use tictactoe_core::Cell;
use tictactoe_core::connection::Millis;
use tictactoe_core::identity::fold_to_ascii;
use tictactoe_core::rules::{Point, Variant};
use wasm_bindgen::JsCast;
use web_sys::{KeyboardEvent, PointerEvent, UiEvent};

use crate::browser::dom::Node;
use crate::browser::window;
use crate::model::event::{BoardInput, Event, Input};

/// The kinds of DOM event that [`InputReader::read`] understands.
pub const KINDS: [&str; 7] =
    ["click", "keydown", "input", "pointerdown", "pointerover", "focusin", "cancel"];

/// A thumb cannot be sure of a cell narrower than this many pixels, about a key of a phone's keyboard.
const THUMB_WIDTH: f64 = 35.0;
/// Enter on a cell this soon after Enter on a button was meant for that button.
const SECOND_ENTER_WITHIN: Millis = 1_000;
/// The key code of whatever confirms text in an input method. Safari gives no other sign of it.
const COMPOSING: u32 = 229;

/// Remembers the latest input, to tell a double click or a held key from a new choice.
#[derive(Default)]
pub struct InputReader {
    is_touch: Shared<bool>,
    was_cell_clicked: Shared<bool>,
    /// When Enter or Space was pressed off the board, if that was the latest key.
    entered_at: Shared<Option<Millis>>,
}

impl InputReader {
    pub fn read(&self, raw: &web_sys::Event) -> Option<Event> {
        let target = Node::of(raw.target().and_then(|target| target.dyn_into().ok()));
        let point = target.closest("#board button").and_then(|cell| point_of(&cell));
        match raw.type_().as_str() {
            "click" => self.clicked(raw.unchecked_ref(), &target, point),
            // Autofill sends a keydown that is no keyboard event and has no key.
            "keydown" => self.typed(raw.dyn_ref()?, &target, point),
            "input" => Some(Event::Typed(Input::new(&target.get("name"), &target.value()))),
            "pointerdown" => {
                self.is_touch.set(raw.unchecked_ref::<PointerEvent>().pointer_type() != "mouse");
                // A finger cannot hover, so a tap that a shield took holds the rows for the next one.
                target.is(".shield").then_some(Event::Board(BoardInput::PointedAtTable))
            }
            // A shield that comes between the pointer and its target is no move of the pointer.
            "pointerover" if target.is(".shield") => None,
            "pointerover" | "focusin" if target.closest("#standings").is_some() => {
                Some(Event::Board(BoardInput::PointedAtTable))
            }
            "pointerover" => Some(Event::Board(BoardInput::Pointed(point))),
            "focusin" => Some(Event::Board(match point {
                Some(point) => {
                    BoardInput::Focused { point, is_visible: target.is(":focus-visible") }
                }
                None => BoardInput::Pointed(None),
            })),
            "cancel" => Some(pressed("no")),
            _ => None,
        }
    }

    fn clicked(&self, raw: &UiEvent, target: &Node, point: Option<Point>) -> Option<Event> {
        let is_second = raw.detail() > 1;
        let follows_a_cell = self.was_cell_clicked.replace(point.is_some());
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
        // A click on a sheet itself is one on its backdrop.
        if target.is("dialog.sheet") {
            return (!is_second).then(|| pressed("no"));
        }
        let button = target.closest("[data-do]")?;
        raw.prevent_default();
        let input = Input::new(&button.get("data-do"), &button.get("data-value"));
        (!is_second || button.is("[data-repeats]")).then_some(Event::Pressed(input))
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
        let key = raw.key();
        let now = window::now();
        let presses = matches!(key.as_str(), "Enter" | " ");
        let entered_at = self.entered_at.replace((presses && point.is_none()).then_some(now));
        let is_slip = raw.repeat()
            || (point.is_some() && entered_at.is_some_and(|at| now < at + SECOND_ENTER_WITHIN));
        let arrow = |rows, cols| point.map(|_| Event::Board(BoardInput::Arrow(rows, cols)));
        let event = match (target.get("name").as_str(), key.as_str()) {
            (_, "Enter" | " ") if is_slip && target.is("button") => None,
            ("name", "Enter") if !is_slip => Some(pressed("name-entered")),
            ("code", "Enter") if !is_slip => Some(pressed("join")),
            ("answer", "Enter") if !is_slip => Some(pressed("yes")),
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

fn pressed(control: &str) -> Event {
    Event::Pressed(Input::new(control, ""))
}

fn point_of(cell: &Node) -> Option<Point> {
    let variant = Variant::parse(&cell.closest("#board")?.get("data-game"))?;
    Point::from_notation(variant, &mut cell.get("id").strip_prefix("cell-")?.chars())
}
