//! Home and the guest's screen, and the fields that they share with a tournament's settings.

use engine::Strength;
use serde::Serialize;
use tictactoe_core::series::Settings;

use super::list::List;
use super::painter::Painter;
use super::rows;
use crate::browser::dom::Node;
use crate::model::game::names;
use crate::model::home::{self, Home};
use crate::model::puzzle;
use crate::model::session::Session;
use crate::model::status::Beside;
use crate::model::storage::Holder;
use crate::text::{self, Text};

section! {
    HomeView {
                name_field name name_note repair forget second_name code code_note joining join watch
        resume_seat seat_hint alternate seat clock_choice invite_clock_line side beaten puzzle_state
        record record_note file_offer first_file your_games entry wins losses tied
        about_name about_rules about_icon game_line
}
    games: Vec<Node> = Node::by_id("games").all("input");
    levels: List = List::new("level", "option");
    somebody: List = List::new("somebody", "somebody-waiting");
    unfinished: List = List::new("unfinished", "game-row");
}

impl HomeView {
    pub fn paint(&mut self, p: &Painter) {
        self.paint_name(p);
        for game in &self.games {
            game.check(game.get("value") == p.app.storage.preferences.variant.as_str());
        }
        p.say(&mut self.game_line, text::game_line(p.app.storage.preferences.variant));
    }

    /// Puts the focus in a field that has just been spoken of.
    pub fn focus_refused_field(&mut self, p: &Painter) {
        let notice = p.frame.front.notice;
        if self.name.repaints("notice", Some(&notice.serial.to_string())) {
            match notice.beside {
                Beside::Name => self.name.focus(),
                Beside::Code => self.code.focus(),
                Beside::Status | Beside::Link | Beside::Totals => {}
            }
        }
    }

    fn paint_name(&mut self, p: &Painter) {
        let preferences = &p.app.storage.preferences;
        let notice = p.frame.front.notice;
        self.name
            .set_value(&preferences.typed_name)
            .set("placeholder", &preferences.generated_name());
        self.name.state("aria-invalid", notice.beside == Beside::Name && notice.is_alert);
        p.note(&mut self.name_note, Beside::Name);
        p.note(&mut self.code_note, Beside::Code);
        p.offer(
            &mut self.repair,
            notice.suggestion.as_ref().map(|name| text::use_name(Text::name(name))),
        );
        self.forget.show(preferences.has_played());
    }

    pub fn show_name_and_join(&mut self, shown: bool) {
        self.name_field.show(shown);
        self.joining.show(shown);
    }

    pub fn paint_home(&mut self, p: &Painter, home: &Home) {
        let preferences = &p.app.storage.preferences;
        self.show_name_and_join(true);
        self.join.maybe("class", None);
        self.code
            .set_value(&home.code)
            .state("aria-invalid", p.frame.front.notice.beside == Beside::Code);
        self.second_name.set_value(&preferences.second_name);
        self.alternate.check(preferences.settings().alternate);
        choose(&mut self.seat, preferences.seat);
        self.clock_choice
            .set_value(&preferences.clock().map(|it| it.to_string()).unwrap_or_default());
        p.offer(&mut self.invite_clock_line, preferences.clock().map(names::clock_rule));
        choose(&mut self.side, preferences.side);
        self.paint_levels(p);
        p.say(
            &mut self.puzzle_state,
            puzzle::narration::summary(p.app.moment, &p.app.storage.puzzles),
        );
        let waiting = p.app.home_connections.waiting_variants();
        for (button, &game) in self.somebody.rows(waiting.len()).iter_mut().zip(waiting) {
            p.say(button, text::somebody_waiting(text::game(game)))
                .set("data-value", game.as_str());
        }
        self.file_offer.show(home.offers_a_file);
        self.entry.flag("data-games-first", home.are_games_first);
        self.paint_history(p);
    }

    fn paint_levels(&mut self, p: &Painter) {
        let storage = &p.app.storage;
        let variant = p.app.storage.preferences.variant;
        let ladder = Vec::from_iter(Strength::ladder(variant));
        for (option, &level) in self.levels.rows(ladder.len()).iter_mut().zip(&ladder) {
            option.set("value", level.into()).bare_text(&p.words(names::level(level, variant)));
        }
        choose(&mut self.levels.node, storage.preferences.level(variant));
        let beaten = storage.scores.highest_beaten(variant).map(|it| names::level(it, variant));
        p.offer(&mut self.beaten, beaten.map(text::have_beaten));
    }

    fn paint_history(&mut self, p: &Painter) {
        let totals = p.app.storage.scores.totals();
        let rows = home::rows(&p.app.storage, &p.app.background);
        let has_history = p.app.storage.has_history() || !rows.is_empty();
        self.record.show(has_history);
        self.first_file.show(!has_history);
        self.entry.flag("data-history", has_history);
        p.note(&mut self.record_note, Beside::Totals);
        p.say(&mut self.wins, totals.wins.into());
        p.say(&mut self.losses, totals.losses.into());
        p.say(&mut self.tied, totals.ties.into());
        self.your_games.show(!rows.is_empty());
        rows::paint(&mut self.unfinished, p, rows);
    }

    pub fn paint_guest(&mut self, p: &Painter, session: &Session) {
        let can_join = session.vacancy().is_some();
        self.joining.show(can_join);
        self.name_field.show(can_join && !session.generates_names());
        self.join.set("class", "primary");
        self.watch
            .show(!can_join || session.tournament().is_some())
            .maybe("class", (!can_join).then_some("primary"));
        self.seat_hint.show(!can_join && session.tournament().is_none());
        let own = session.stored_seat(&p.app.storage).and_then(|seat| match seat.holder {
            Holder::Player(mark) => {
                Some(text::continue_as(p.app.context().online_match()?.label(mark)))
            }
            Holder::Host => Some(text::continue_as_host()),
            Holder::Entrant => {
                (!seat.name.is_empty()).then(|| text::continue_as(Text::name(&seat.name)))
            }
        });
        p.offer(&mut self.resume_seat, own);
        self.paint_about(p, session);
    }

    pub fn paint_about(&mut self, p: &Painter, session: &Session) {
        let of_tournament = p
            .tournament()
            .map(|it| Settings::usual(it.variant).alternating(false).with_clock(Some(it.clock())));
        let settings =
            of_tournament.or(session.state().map(|it| it.series.settings())).unwrap_or_default();
        self.about_icon.set("href", &format!("#{}", settings.variant.as_str()));
        p.say(&mut self.about_name, text::game(settings.variant));
        p.say(&mut self.about_rules, names::rules(settings));
    }
}

/// Sets a menu to a value, written as its control reads it.
fn choose(menu: &mut Node, value: impl Serialize) {
    menu.set_value(&serde_plain::to_string(&value).unwrap_or_default());
}
