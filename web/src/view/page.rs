//! The whole view: which blocks are showing, and where the focus is.

use super::board::BoardView;
use super::dialogs::Dialogs;
use super::home::HomeView;
use super::hosting::HostingView;
use super::painter::Painter;
use super::past_games::PastGamesView;
use super::players::PlayersView;
use super::puzzle::PuzzleView;
use super::review::ReviewView;
use super::reviewed_game::ReviewedGameView;
use super::sharing::SharingView;
use super::shields::Shields;
use super::status::StatusView;
use super::tournament::TournamentView;
use crate::browser::dom::{self, Node};
use crate::browser::host::Host;
use crate::browser::window;
use crate::model::any_screen::AnyScreen;
use crate::model::app::App;
use crate::model::game::GameId;
use crate::model::screen::Layout;

section! {
    View { page home mute }
    blocks: Vec<Node> = Node::by_id("page").all("[data-on]");
    status: StatusView = StatusView::new();
    entry: HomeView = HomeView::new();
    hosting: HostingView = HostingView::new();
    sharing: SharingView = SharingView::new();
    board: BoardView = BoardView::new();
    players: PlayersView = PlayersView::new();
    review: ReviewView = ReviewView::new();
    reviewed_game: ReviewedGameView = ReviewedGameView::new();
    puzzle: PuzzleView = PuzzleView::new();
    tournament: TournamentView = TournamentView::new();
    past_games: PastGamesView = PastGamesView::new();
    dialogs: Dialogs = Dialogs::new();
    shields: Shields = Shields::new();
    layout: Option<Layout> = None;
    game: Option<GameId> = None;
    had_dialog: bool = false;
    opened_row: Option<Node> = None;
}

impl View {
    /// Paints the model. `is_unasked` says that the player did nothing to bring the change about.
    pub fn paint(&mut self, app: &App, host: &Host, is_unasked: bool) {
        self.shields.sweep();
        let before = is_unasked.then(|| self.shields.targets());
        self.paint_sections(app, host);
        if let Some(before) = before {
            self.shields.raise(&before);
        }
    }

    /// Brings the board into view, and gives it the focus.
    pub fn focus_board(&self) {
        window::scroll_to_top();
        self.page.all("#board [tabindex='0']").iter().for_each(Node::focus);
    }

    fn paint_sections(&mut self, app: &App, host: &Host) {
        let frame = app.frame();
        let p = &Painter { app, layout: frame.front.layout, frame, host };
        let focus = dom::focused();
        let is_new = self.layout.replace(p.layout) != Some(p.layout);
        let layout = serde_plain::to_string(&p.layout).unwrap_or_default();
        if is_new {
            self.page
                .set("data-screen", &layout)
                .maybe("class", (p.layout == Layout::Home).then_some("at-home"));
            for block in &mut self.blocks {
                block.show(block.get("data-on").split(' ').any(|name| name == layout));
            }
        }
        self.mute.show(true).state("aria-pressed", app.storage.preferences.is_muted);
        self.page.flag("data-may-reload", p.frame.may_reload());
        self.status.paint(p);
        self.entry.paint(p);
        self.tournament.paint(p);
        self.paint_screen(p);
        self.sharing.paint(p);
        self.players.paint(p);
        self.board.paint(p);
        if let Some(review) = &app.navigator.review {
            self.review.paint(p, review);
            self.reviewed_game.paint(p, review);
        }
        self.dialogs.paint(p);
        // A dialog that closes hands the focus back to its opener, which may be gone by then.
        let had_dialog = std::mem::replace(&mut self.had_dialog, app.navigator.dialog.is_some());
        let focus = if had_dialog { dom::focused() } else { focus };
        let is_lost = !focus.is_shown() || (had_dialog && focus.is("body"));
        if app.navigator.dialog.is_none() && (is_new || is_lost) {
            self.restore_focus(&layout);
        }
        // With large text, "Play Again" is far below the clock.
        let game = p.frame.game_under_way();
        let is_new_game = std::mem::replace(&mut self.game, game) != game && game.is_some();
        // Home is longer than a phone's screen, and what goes wrong is said at its top.
        let is_alarming =
            p.layout == Layout::Home && !self.page.all("#status [data-alert]").is_empty();
        if (self.page.repaints("alarm", is_alarming.then_some("")) && is_alarming)
            || is_new
            || is_new_game
        {
            window::scroll_to_top();
        }
        if is_new {
            self.keep_place_in_list(p.layout, focus);
        }
        self.entry.focus_refused_field(p);
    }

    /// Paints what only the open screen has.
    fn paint_screen(&mut self, p: &Painter) {
        match (&p.app.navigator.screen, &p.app.session) {
            (AnyScreen::Home(home), _) => self.entry.paint_home(p, home),
            (AnyScreen::Hosting(_), _) => {
                self.entry.show_name_and_join(false);
                self.hosting.paint(p);
            }
            (AnyScreen::Guest(_), Some(session)) => self.entry.paint_guest(p, session),
            (AnyScreen::Online(_), Some(session)) => self.entry.paint_about(p, session),
            (AnyScreen::Tournament(screen), _) => self.tournament.paint_screen(p, screen),
            (AnyScreen::Puzzle(puzzle), _) => self.puzzle.paint(p, puzzle),
            (AnyScreen::PastGames(screen), _) => self.past_games.paint(p, screen),
            _ => {}
        }
    }

    /// Leads from a review back to the row that opened it, however far down the list that is.
    fn keep_place_in_list(&mut self, layout: Layout, last_focus: Node) {
        let row = (layout == Layout::Review)
            .then_some(last_focus)
            .filter(|it| it.is("#finished a, #played-games a"));
        std::mem::replace(&mut self.opened_row, row).inspect(Node::focus);
    }

    /// Focuses the first showing element that `index.html` marks for this screen.
    fn restore_focus(&self, layout: &str) {
        let selector = format!("[data-focus~={layout}], [data-screen=match] #board [tabindex='0']");
        let marked = self.page.all(&selector);
        marked.iter().find(|node| node.is_shown()).unwrap_or(&self.home).focus();
    }
}
