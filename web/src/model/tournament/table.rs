//! Which rows of the standings are on screen, and in which order.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{Stage, Standing, Tournament};

/// A whole class, in two columns.
const ROWS_ON_A_PAGE: usize = 36;
const PAGE_SHOWN_FOR: Millis = 8_000;
/// A pointer that has not moved for this long was left there, and must not freeze the projector.
const HELD_FOR: Millis = 20_000;

#[derive(Default)]
pub struct Table {
    /// From 0.
    pub page: usize,
    /// The entrant in each row.
    ids: Vec<u32>,
    /// Until when the rows keep their places, because somebody is aiming at one.
    held_until: Option<Millis>,
    turns_at: Option<Millis>,
    is_turned_by_hand: bool,
    entrants_before: usize,
}

impl Table {
    pub fn pages(tournament: &Tournament) -> usize {
        tournament.standings.len().div_ceil(ROWS_ON_A_PAGE).max(1)
    }

    pub fn longest_page(tournament: &Tournament) -> usize {
        tournament.standings.len().min(ROWS_ON_A_PAGE)
    }

    /// The rows on screen. The entrant's own comes last if it is not among them.
    pub fn rows<'a>(&self, tournament: &'a Tournament) -> Vec<&'a Standing> {
        let you =
            tournament.you.iter().filter(|you| you.is_ranked() && !self.ids.contains(&you.id));
        self.ids.iter().filter_map(|&id| row_of(tournament, id)).chain(you).collect()
    }

    pub fn hold(&mut self, now: Millis) {
        self.held_until = Some(now + HELD_FOR);
    }

    pub fn release(&mut self) {
        self.held_until = None;
    }

    /// Turns `by` pages forwards or backwards. From then on, pages no longer turn by themselves.
    pub fn turn_page(&mut self, tournament: &Tournament, by: i32, now: Millis) {
        self.page = (self.page as i32 + by).rem_euclid(Table::pages(tournament) as i32) as usize;
        self.is_turned_by_hand = true;
        self.held_until = None;
        self.follow(tournament, now);
    }

    pub fn follow(&mut self, tournament: &Tournament, now: Millis) {
        self.held_until.take_if(|until| *until <= now);
        self.choose_page(tournament, now);
        let is_held = self.held_until.is_some();
        self.ids.retain(|&id| is_held && row_of(tournament, id).is_some());
        for row in tournament.standings.iter().skip(self.page * ROWS_ON_A_PAGE) {
            if self.ids.len() < ROWS_ON_A_PAGE && !self.ids.contains(&row.id) {
                self.ids.push(row.id);
            }
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.held_until.or(self.turns_at)
    }

    /// Shows each page in turn, and in the lobby the page of whoever has just come.
    fn choose_page(&mut self, tournament: &Tournament, now: Millis) {
        let pages = Table::pages(tournament);
        let entrants = tournament.standings.len();
        let has_newcomer = self.entrants_before < entrants;
        self.entrants_before = entrants;
        if pages == 1 || self.is_turned_by_hand || self.held_until.is_some() {
            self.page = self.page.min(pages - 1);
            self.turns_at = None;
        } else if has_newcomer && tournament.phase == Stage::Lobby {
            self.page = pages - 1;
            self.turns_at = Some(now + PAGE_SHOWN_FOR);
        } else {
            let is_due = self.turns_at.take_if(|at| *at <= now).is_some();
            self.page = (self.page + usize::from(is_due)) % pages;
            self.turns_at.get_or_insert(now + PAGE_SHOWN_FOR);
        }
    }
}

/// Everybody who has played and is in the first three places, however many share them.
pub fn podium(tournament: &Tournament) -> Vec<&Standing> {
    if tournament.phase != Stage::Finished {
        return Vec::new();
    }
    let is_placed = |it: &&Standing| it.rank <= 3 && it.games() > it.byes;
    tournament.standings.iter().filter(is_placed).collect()
}

fn row_of(tournament: &Tournament, id: u32) -> Option<&Standing> {
    tournament.standings.iter().find(|row| row.id == id)
}
