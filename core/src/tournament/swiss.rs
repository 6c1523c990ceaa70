//! Who plays whom in each heat of a Swiss.

use std::collections::HashMap;

use super::matching::{self, Partners};
use super::results::{EntrantId, Pair, Results, Totals};

/// Two who have both opened this many games more than not, or fewer, are kept apart.
const MOST_UNEVEN: i32 = 2;

/// One game for everybody in a Swiss who was there when it began.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heat {
    /// From 1.
    pub number: u32,
    /// Its games, the leaders' first.
    pub pairs: Vec<Pair>,
    /// The one who has no opponent.
    pub bye: Option<EntrantId>,
}

/// What speaks against pairing two places, the weightiest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Objection {
    meetings: u8,
    /// The bye would go to one who has missed more games than others, so coming late would earn a point.
    is_bye_unearned: bool,
    /// How many who could have the bye stand lower.
    lower_than_bye: u8,
    are_openings_uneven: bool,
}

/// Those to be paired, each at a place from the best down. If they are odd, the bye has the last.
#[derive(Clone)]
struct Field<'a> {
    all_totals: Vec<&'a Totals>,
    /// How bad it is for two places to be paired. `None` forbids it.
    objections: Vec<Vec<Option<Objection>>>,
}

/// Plans a heat for entrants who are given from first to last.
pub fn plan(results: &Results, ranked: &[EntrantId], number: u32, is_last: bool) -> Heat {
    let field = Field::new(results, ranked);
    // Where everybody has met fewer than half of the others, no heat can force a repeat in the next.
    let looks_ahead = !is_last && ranked.len() <= 2 * (number as usize + 1);
    let partners = if looks_ahead { field.pair_off_with_foresight() } else { field.pair_off() };
    let mut heat = Heat { number, pairs: Vec::new(), bye: None };
    for (upper, lower) in pairs(&partners) {
        match ranked.get(lower) {
            // Of two who are as due to open, the upper does in every other heat.
            Some(&lower) if number % 2 == 1 => heat.pairs.push(results.seat(ranked[upper], lower)),
            Some(&lower) => heat.pairs.push(results.seat(lower, ranked[upper])),
            None => heat.bye = Some(ranked[upper]),
        }
    }
    heat
}

fn objection(one: &Totals, other: &Totals, meetings: u32) -> Objection {
    let are_openings_uneven = one.openings.min(other.openings) >= MOST_UNEVEN
        || one.openings.max(other.openings) <= -MOST_UNEVEN;
    Objection { meetings: meetings.min(100) as u8, are_openings_uneven, ..Objection::default() }
}

impl<'a> Field<'a> {
    fn new(results: &'a Results, ranked: &[EntrantId]) -> Field<'a> {
        let all_totals = Vec::from_iter(ranked.iter().map(|&id| results.of(id)));
        let places: HashMap<EntrantId, usize> = ranked.iter().copied().zip(0..).collect();
        let row = |(place, totals): (usize, &&Totals)| {
            let mut row =
                Vec::from_iter(all_totals.iter().map(|it| Some(objection(totals, it, 0))));
            for (other, &meetings) in &totals.meetings {
                if let Some(&at) = places.get(other) {
                    row[at] = Some(objection(totals, all_totals[at], meetings));
                }
            }
            row[place] = None;
            row
        };
        let objections = all_totals.iter().enumerate().map(row).collect();
        let mut field = Field { all_totals, objections };
        if ranked.len() % 2 == 1 {
            field.add_bye();
        }
        field
    }

    /// Adds the bye's place, which is only for those who have had it least.
    fn add_bye(&mut self) {
        let fewest = self.all_totals.iter().map(|it| it.byes).min();
        let most_heats = self.all_totals.iter().map(|it| it.heats).max();
        let candidates =
            Vec::from_iter(self.all_totals.iter().filter(|it| Some(it.byes) == fewest));
        let against_bye = |totals: &Totals| {
            let merit = |it: &Totals| (it.points(), it.opponents_points);
            // Somebody who is lower only for having missed games has no claim to it.
            let lower = candidates
                .iter()
                .filter(|it| it.heats >= totals.heats && merit(it) < merit(totals));
            (Some(totals.byes) == fewest).then(|| Objection {
                is_bye_unearned: Some(totals.heats) < most_heats,
                lower_than_bye: lower.take(u8::MAX.into()).count() as u8,
                ..Objection::default()
            })
        };
        let mut bye = Vec::from_iter(self.all_totals.iter().copied().map(against_bye));
        self.objections.iter_mut().zip(&bye).for_each(|(row, &objection)| row.push(objection));
        bye.push(None);
        self.objections.push(bye);
    }

    /// Pairs everybody, putting up with a greater objection only when it must.
    fn pair_off(&self) -> Partners {
        let mut partners = vec![None; self.objections.len()];
        let bye = self.all_totals.len()..self.objections.len();
        let mut next_tolerance = Some(Objection::default());
        while let Some(tolerance) = next_tolerance {
            for place in bye.clone().chain(0..self.all_totals.len()) {
                self.pair_with_best_single(&mut partners, place, tolerance);
            }
            matching::complete(&mut partners, |place| {
                let mut choices = Vec::from_iter(self.choices(place, tolerance));
                choices.sort_by_key(|&other| self.drawbacks(place, other));
                choices
            });
            if !partners.contains(&None) {
                break;
            }
            next_tolerance = self
                .objections
                .iter()
                .flatten()
                .flatten()
                .copied()
                .filter(|&it| it > tolerance)
                .min();
        }
        partners
    }

    /// Pairs everybody, in another way if the usual one would force a repeat in the next heat.
    fn pair_off_with_foresight(&self) -> Partners {
        let usual = self.pair_off();
        let leaves_a_heat = |partners: &Partners| {
            let next = self.after(pairs(partners));
            next.has_no_repeat(&next.pair_off())
        };
        if !self.has_no_repeat(&usual) || leaves_a_heat(&usual) {
            return usual;
        }
        let mut others = pairs(&usual).rev().map(|pair| self.after([pair]).pair_off());
        let better = others.find(|it| self.has_no_repeat(it) && leaves_a_heat(it));
        better.unwrap_or_else(|| usual.clone())
    }

    fn pair_with_best_single(&self, partners: &mut Partners, place: usize, tolerance: Objection) {
        if partners[place].is_some() {
            return;
        }
        let singles = self.choices(place, tolerance).filter(|&other| partners[other].is_none());
        if let Some(best) = singles.min_by_key(|&other| self.drawbacks(place, other)) {
            partners[place] = Some(best);
            partners[best] = Some(place);
        }
    }

    fn choices(&self, place: usize, tolerance: Objection) -> impl Iterator<Item = usize> {
        let row = &self.objections[place];
        (0..row.len()).filter(move |&other| row[other].is_some_and(|it| it <= tolerance))
    }

    /// What speaks against a pair, the weightiest first. Only the distance counts for the bye.
    fn drawbacks(&self, place: usize, other: usize) -> (Option<Objection>, (u32, i32), usize) {
        let mismatch =
            self.all_totals.get(place).zip(self.all_totals.get(other)).map(|(one, other)| {
                (
                    one.points().abs_diff(other.points()),
                    one.openings.signum() * other.openings.signum(),
                )
            });
        (self.objections[place][other], mismatch.unwrap_or_default(), place.abs_diff(other))
    }

    fn has_no_repeat(&self, partners: &Partners) -> bool {
        pairs(partners)
            .all(|(one, other)| self.objections[one][other].is_none_or(|it| it.meetings == 0))
    }

    /// The field as if these places had met.
    fn after(&self, met: impl IntoIterator<Item = (usize, usize)>) -> Field<'a> {
        let mut field = self.clone();
        for (one, other) in met {
            let repeat = Some(Objection { meetings: 1, ..Objection::default() });
            field.objections[one][other] = repeat;
            field.objections[other][one] = repeat;
        }
        field
    }
}

/// Each pair of places once, the upper first.
fn pairs(partners: &Partners) -> impl DoubleEndedIterator<Item = (usize, usize)> {
    let pairs = partners.iter().enumerate().filter_map(|(place, it)| Some((place, (*it)?)));
    pairs.filter(|(upper, lower)| upper < lower)
}
