//! Home, a tournament's settings and the guest's screen, which share their fields.

use engine::Strength;
use tictactoe_core::series::Settings;

use super::list::List;
use super::painter::Painter;
use crate::browser::dom::Node;
use crate::model::context::Place;
use crate::model::home::{self, Home};
use crate::model::names;
use crate::model::page::Page;
use crate::model::room::Room;
use crate::model::screen::Screen;
use crate::model::seat::{Holder, Score};
use crate::text::{self, Text};

part! {
    EntryView {
        name_field name name_note repair forget second_name code code_note joining join watch resume_seat
        seat_hint alternate level top_level somebody record record_note wins losses tied about_name
        about_rules about_icon minutes move_seconds
    }
    games: Vec<Node> = Node::by_id("games").all("input");
    unfinished: List = List::new("unfinished", "unfinished-row");
}

impl EntryView {
    pub fn paint(&mut self, p: &Painter) {
        let (preferences, notice) = (&p.app.cx.preferences, &p.app.cx.notice);
        self.name.set_value(&preferences.name).set("placeholder", &preferences.generated_name());
        self.name.state("aria-invalid", notice.place == Place::Name && notice.is_refusal);
        self.code.state("aria-invalid", notice.place == Place::Code);
        p.note(&mut self.name_note, Place::Name);
        p.note(&mut self.code_note, Place::Code);
        p.note(&mut self.record_note, Place::Record);
        p.offer(
            &mut self.repair,
            notice.suggestion.as_ref().map(|name| text::use_name(Text::name(name))),
        );
        self.forget.show(preferences.is_known && p.screen != Screen::Hosting);
        match &p.app.at.page {
            Page::Home(home) => self.paint_home(p, home),
            Page::Room(room) => self.paint_guest(p, room),
            Page::Local(_) | Page::Empty(_) => {}
        }
    }

    /// Puts the focus in a field that has just been spoken of.
    pub fn focus_refused_field(&mut self, p: &Painter) {
        let notice = &p.app.cx.notice;
        if self.name.repaints("notice", Some(&notice.serial.to_string())) {
            match notice.place {
                Place::Name => self.name.focus(),
                Place::Code => self.code.focus(),
                Place::Status | Place::Link | Place::Record => {}
            }
        }
    }

    fn paint_home(&mut self, p: &Painter, home: &Home) {
        let (cx, preferences) = (&p.app.cx, &p.app.cx.preferences);
        let variant = preferences.settings.variant;
        for game in &self.games {
            game.check(game.get("value") == variant.as_str());
        }
        self.alternate.check(preferences.settings.alternate);
        self.second_name.set_value(&preferences.second_name);
        self.code.set_value(&home.code);
        self.minutes.set_value(&preferences.tournament_minutes.to_string());
        self.move_seconds.set_value(&preferences.tournament_move_seconds.to_string());
        self.level.set_value(preferences.strength.classic().as_str());
        self.top_level.bare_text(&p.words(names::level(Strength::Hard, variant)));
        self.name_field.show(p.screen == Screen::Home);
        self.joining.show(p.screen == Screen::Home);
        self.join.maybe("class", None);
        let waiting = home.waiting().iter().map(|&game| text::somebody_waiting(names::game(game)));
        p.say(&mut self.somebody, waiting.fold(Text::NOTHING, Text::then));

        let (totals, rows) = (cx.records.totals(), home::rows(cx, &p.app.at.errands));
        self.record.show(totals != Score::default() || !rows.is_empty());
        for (node, count) in
            [&mut self.wins, &mut self.losses, &mut self.tied].into_iter().zip(totals.0)
        {
            p.say(node, count.into());
        }
        for (row, it) in self.unfinished.rows(rows.len()).iter_mut().zip(rows) {
            let [link, label, detail] = &mut row.parts[..] else { continue };
            link.set("href", &it.route.link(""));
            link.set("data-do", it.action.0).set("data-value", &it.action.1);
            p.say(label, it.label);
            p.say(detail, it.detail);
        }
    }

    fn paint_guest(&mut self, p: &Painter, room: &Room) {
        let (seating, table) = (&room.seating, room.own_table());
        let can_join = seating.vacancy().is_some();
        self.name_field.show(can_join);
        self.joining.show(can_join);
        self.join.set("class", "primary");
        self.watch
            .show(!can_join || seating.tournament.is_some())
            .maybe("class", (!can_join).then_some("primary"));
        self.seat_hint.show(!can_join && seating.tournament.is_none());
        let own = seating.stored_seat(&p.app.cx).and_then(|seat| match seat.holder {
            Holder::Player(mark) => Some(text::continue_as(table?.label(mark))),
            Holder::Host => Some(text::continue_as_host()),
            Holder::Entrant => None,
        });
        p.offer(&mut self.resume_seat, own);

        let of_tournament = seating.tournament.as_ref().map(|it| {
            Settings::usual(it.variant).alternating(false).with_clock(Some(it.move_seconds))
        });
        let settings =
            of_tournament.or(table.map(|table| table.series.settings())).unwrap_or_default();
        self.about_icon.set("href", &["#", settings.variant.as_str()].concat());
        p.say(&mut self.about_name, names::game(settings.variant));
        p.say(&mut self.about_rules, names::rules(settings));
    }
}
