//! The scores against each opponent, and the finished games.

use super::list::List;
use super::painter::Painter;
use super::rows;
use crate::model::game::row::dot_separated;
use crate::model::past_games::{self, PastGames, Tally};
use crate::model::screen::Layout;
use crate::model::storage::Score;
use crate::text;

section! {
    PastGamesView { friends_section levels_section no_games more_games }
    friends: List = List::new("friends", "tally-row");
    levels: List = List::new("levels", "tally-row");
    games: List = List::new("finished", "game-row");
}

impl PastGamesView {
    pub fn paint(&mut self, p: &Painter, screen: &PastGames) {
        if p.layout != Layout::PastGames {
            return;
        }
        let storage = &p.app.storage;
        let friends = past_games::friends(storage);
        let levels = past_games::levels(storage);
        self.friends_section.show(!friends.is_empty());
        self.levels_section.show(!levels.is_empty());
        paint_tallies(&mut self.friends, p, friends);
        paint_tallies(&mut self.levels, p, levels);
        let (games, has_more) = screen.rows(storage);
        self.no_games.show(games.is_empty());
        self.more_games.show(has_more);
        rows::paint(&mut self.games, p, games);
    }
}

fn paint_tallies(list: &mut List, p: &Painter, tallies: Vec<Tally>) {
    for (row, tally) in list.rows(tallies.len()).iter_mut().zip(tallies) {
        let Score { wins, losses, ties } = tally.score;
        let elsewhere = tally.is_partly_elsewhere.then(text::partly_elsewhere);
        p.say(row.part("name"), tally.opponent);
        p.say(row.part("detail"), dot_separated(text::tally(wins, losses, ties), elsewhere.into()));
        for (part, count) in [("wins", wins), ("ties", ties), ("losses", losses)] {
            row.part(part).style("flex-grow", &count.to_string());
        }
    }
}
