//! The scores against each opponent, and the finished games.

use super::list::List;
use super::painter::Painter;
use super::rows;
use crate::model::past_games::{self, PastGames};
use crate::model::screen::Layout;
use crate::model::storage::Score;
use crate::text::{self, Text};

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

fn paint_tallies(list: &mut List, p: &Painter, tallies: Vec<(Text, Score)>) {
    for (row, (name, Score { wins, losses, ties })) in
        list.rows(tallies.len()).iter_mut().zip(tallies)
    {
        p.say(row.part("name"), name);
        p.say(row.part("detail"), text::tally(wins, losses, ties));
        for (part, count) in [("wins", wins), ("ties", ties), ("losses", losses)] {
            row.part(part).style("flex-grow", &count.to_string());
        }
    }
}
