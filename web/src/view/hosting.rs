//! The settings of a new tournament.

use super::painter::Painter;
use crate::model::game::names;
use crate::model::hosting;
use crate::text;

section! {
    HostingView { tournament_title length length_line tournament_clock clock_line generate_names estimate }
}

impl HostingView {
    pub fn paint(&mut self, p: &Painter) {
        let preferences = &p.app.storage.preferences;
        self.length.set_value(&hosting::length(preferences));
        let is_swiss = preferences.tournament_games.is_some();
        p.say(
            &mut self.length_line,
            if is_swiss { text::swiss_line() } else { text::arena_line() },
        );
        self.tournament_clock.set_value(&preferences.tournament_clock().to_string());
        p.say(&mut self.clock_line, names::clock_rule(preferences.tournament_clock()));
        p.say(&mut self.estimate, hosting::estimate(preferences));
        self.tournament_title.set_value(&preferences.tournament_title);
        self.generate_names.check(preferences.tournament_generates_names);
    }
}
