//! What a player does in a tab, and what they see there.

use tictactoe_core::rules::{AnyGame, Point, Rules, Variant};
use tictactoe_core::{Cell, Mark, RoomCode};

use super::world::World;
use crate::model::event::{BoardInput, Event, Input};
use crate::model::game::{Advice, ShownMatch};
use crate::model::screen::Layout;
use crate::model::session::Session;

pub const X_WINS: &str = "14253";
pub const TIE: &str = "513746289";

impl World {
    /// Ada's tab as X and Bo's as O, in these browsers, with these options chosen for the invite.
    pub fn match_between(
        &mut self,
        browsers: [usize; 2],
        options: &[(&str, &str)],
    ) -> (usize, usize) {
        let ada = self.open(browsers[0], "");
        options.iter().for_each(|(field, value)| self.types(ada, field, value));
        self.enter(ada, "Ada", "invite");
        let bo = self.open(browsers[1], &self.tabs[ada].entry().fragment.clone());
        self.enter(bo, "Bo", "join");
        (ada, bo)
    }

    pub fn types(&mut self, tab: usize, field: &str, value: &str) {
        self.tell(tab, Event::Typed(Input::new(field, value)));
    }

    /// Presses a button, given as its `data-do` and any `data-value`, and delivers nothing yet.
    pub fn tap(&mut self, tab: usize, button: &str) {
        let (control, value) = button.split_once(' ').unwrap_or((button, ""));
        self.tell(tab, Event::Pressed(Input::new(control, value)));
    }

    pub fn press(&mut self, tab: usize, button: &str) {
        self.tap(tab, button);
        self.settle();
    }

    /// Presses a button, and says yes to the question that it must raise.
    #[track_caller]
    pub fn confirm(&mut self, tab: usize, control: &str) {
        self.press(tab, control);
        assert!(self.tabs[tab].app.navigator.dialog.is_some(), "{control:?} asked nothing");
        self.press(tab, "yes");
    }

    pub fn enter(&mut self, tab: usize, name: &str, control: &str) {
        self.types(tab, "name", name);
        self.press(tab, control);
    }

    pub fn click(&mut self, tab: usize, point: Point) {
        self.tell(tab, Event::Board(BoardInput::Chosen(point)));
        self.settle();
    }

    /// Plays cells in turn.
    pub fn play(&mut self, tabs: [usize; 2], digits: &str) {
        for (tab, digit) in tabs.into_iter().cycle().zip(digits.chars()) {
            self.click(tab, Cell::from_digit(digit).unwrap().into());
        }
    }

    #[track_caller]
    pub fn sees(&self, tab: usize, words: &str) {
        let said = self.tabs[tab].says();
        assert!(said.contains(words), "{words:?} is not in {said:?}");
    }

    pub fn screen(&self, tab: usize) -> Layout {
        self.tabs[tab].app.frame().front.layout
    }

    /// The games that a tab's Home says somebody is waiting to play.
    pub fn waiting(&self, tab: usize) -> Vec<Variant> {
        assert_eq!(self.screen(tab), Layout::Home);
        self.tabs[tab].app.home_connections.waiting_variants().to_vec()
    }

    pub fn seat(&self, tab: usize) -> Option<Mark> {
        self.tabs[tab].app.frame().screen.shown()?.you()
    }

    pub fn shown(&self, tab: usize) -> ShownMatch<'_> {
        self.tabs[tab].app.frame().screen.shown().unwrap()
    }

    pub fn session(&self, tab: usize) -> &Session {
        self.tabs[tab].app.session.as_ref().unwrap()
    }

    pub fn game(&self, tab: usize) -> String {
        self.shown(tab).series.game().notation()
    }

    /// The position on the large board.
    pub fn position(&self, tab: usize) -> AnyGame {
        self.tabs[tab].app.frame().picture().unwrap().game
    }

    /// The cell that the large board singles out in this way.
    pub fn advised(&self, tab: usize, advice: Advice) -> Option<Point> {
        let picture = self.tabs[tab].app.frame().picture().unwrap();
        picture.advice.iter().find(|it| it.1 == advice).map(|it| it.0)
    }

    pub fn turn(&self, tab: usize) -> usize {
        self.shown(tab).series.game().turn()
    }

    pub fn code(&self, tab: usize) -> RoomCode {
        self.session(tab).connection().code().unwrap()
    }

    pub fn keys(&self, browser: usize, prefix: &str) -> usize {
        self.stored(browser).iter().filter(|(key, _)| key.starts_with(prefix)).count()
    }
}
