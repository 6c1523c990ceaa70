//! Pairs off as many of a field as can be, by Edmonds' blossom algorithm. Pairing greedily can leave
//! two who have met to the last, when another order would have had no repeat.

use std::collections::VecDeque;

/// Each place's partner, if it has one.
pub type Partners = Vec<Option<usize>>;

/// Finds a partner for every single place that can have one, swapping others' partners as need be.
/// `choices` gives the places that one may be paired with, the best first.
pub fn complete(partners: &mut Partners, choices: impl Fn(usize) -> Vec<usize>) {
    for root in 0..partners.len() {
        if partners[root].is_none() {
            let mut search = Search::new(partners, root);
            if let Some(end) = search.find_single(&choices) {
                let parents = search.parents;
                swap_along(partners, &parents, end);
            }
        }
    }
}

/// Swaps paired and unpaired steps on the path from `end` back to the root, which gains one pair.
fn swap_along(partners: &mut Partners, parents: &[Option<usize>], end: usize) {
    let mut next = Some(end);
    while let Some((place, parent)) = next.and_then(|place| Some((place, parents[place]?))) {
        next = partners[parent];
        partners[place] = Some(parent);
        partners[parent] = Some(place);
    }
}

/// A search from one single place for another, by steps that are unpaired and paired in turn.
struct Search<'a> {
    partners: &'a Partners,
    /// Where each unpaired step came from.
    parents: Vec<Option<usize>>,
    /// The place that stands for each one's blossom: an odd cycle, which is searched as one place.
    bases: Vec<usize>,
    /// Whether an unpaired step may be taken from each place.
    is_outer: Vec<bool>,
    queue: VecDeque<usize>,
}

impl Search<'_> {
    fn new(partners: &Partners, root: usize) -> Search<'_> {
        let mut search = Search {
            partners,
            parents: vec![None; partners.len()],
            bases: (0..partners.len()).collect(),
            is_outer: vec![false; partners.len()],
            queue: VecDeque::new(),
        };
        search.reach(root);
        search
    }

    fn find_single(&mut self, choices: impl Fn(usize) -> Vec<usize>) -> Option<usize> {
        while let Some(from) = self.queue.pop_front() {
            let choices = choices(from);
            // Looked for first, since in a large field there nearly always is one.
            let is_single = |&&to: &&usize| self.partners[to].is_none() && !self.is_outer[to];
            if let Some(&single) = choices.iter().find(is_single) {
                self.parents[single] = Some(from);
                return Some(single);
            }
            choices.into_iter().for_each(|to| self.step(from, to));
        }
        None
    }

    fn step(&mut self, from: usize, to: usize) {
        if self.bases[from] == self.bases[to] || self.partners[from] == Some(to) {
            return;
        }
        if self.is_outer[to] {
            self.contract(from, to);
        } else if let (None, Some(partner)) = (self.parents[to], self.partners[to]) {
            self.parents[to] = Some(from);
            self.reach(partner);
        }
    }

    fn reach(&mut self, place: usize) {
        if !std::mem::replace(&mut self.is_outer[place], true) {
            self.queue.push_back(place);
        }
    }

    /// Makes one blossom of the cycle that a step between two outer places closes.
    fn contract(&mut self, one: usize, other: usize) {
        let ancestors = Vec::from_iter(self.ancestors(one));
        let Some(base) = self.ancestors(other).find(|it| ancestors.contains(it)) else { return };
        let mut is_inside = vec![false; self.bases.len()];
        for (mut place, mut child) in [(one, other), (other, one)] {
            while self.bases[place] != base
                && let Some(partner) = self.partners[place]
                && let Some(parent) = self.parents[partner]
            {
                is_inside[self.bases[place]] = true;
                is_inside[self.bases[partner]] = true;
                self.parents[place] = Some(child);
                child = partner;
                place = parent;
            }
        }
        for place in 0..self.bases.len() {
            if is_inside[self.bases[place]] {
                self.bases[place] = base;
                self.reach(place);
            }
        }
    }

    /// The outer blossoms from a place's own back to the root's.
    fn ancestors(&self, place: usize) -> impl Iterator<Item = usize> {
        let parent = |&base: &usize| Some(self.bases[self.parents[self.partners[base]?]?]);
        std::iter::successors(Some(self.bases[place]), parent)
    }
}
