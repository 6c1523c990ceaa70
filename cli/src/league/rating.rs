//! How strong each bot is, and how sure that is.
//!
//! The ratings are the Elo model's best fit to all the results at once, so the difference between two
//! is the gap between those bots. The two games of an opening are not independent, so they are one
//! observation.

use std::f64::consts::LN_10;
use std::ops::{Range, RangeInclusive};

/// Standard errors on each side of an interval that holds the truth 95 times in 100.
const CONFIDENCE: f64 = 1.96;
/// Elo points for each unit of the logarithm of the odds, in which the fit is made.
pub const ELO: f64 = 400.0 / LN_10;
/// Each entrant is given this much of a tied opening, or a clean sheet would rate as infinite.
const IMAGINED_TIES: f64 = 0.15;
/// How many observations' worth of trust is put in a pair's games being as varied as coin tosses.
const IMAGINED_TOSSES: f64 = 8.0;
const MOST_STEPS: usize = 100;

/// One bot's share of the points, from 0 to 1, in an opening's two games.
#[derive(Clone, Copy)]
pub struct Observation {
    pub share: f64,
    /// Whether both games repeated earlier ones move for move, and so tell nothing new.
    pub is_repeat: bool,
}

/// All that two entrants' games tell.
pub struct Pairing {
    pair: (usize, usize),
    /// How many observations were not repeats.
    count: f64,
    /// The first's share of the points.
    share: f64,
    /// How much the shares vary, where 1 is as much as those of two tosses of a biased coin.
    dispersion: f64,
}

/// In Elo points.
#[derive(Clone, Copy, Default)]
pub struct Rating {
    pub value: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
}

type Matrix = Vec<Vec<f64>>;

impl Pairing {
    pub fn new(pair: (usize, usize), observations: &[Observation]) -> Pairing {
        let all = observations.len().max(1) as f64;
        let count = observations.iter().filter(|it| !it.is_repeat).count() as f64;
        let share = observations.iter().map(|it| it.share).sum::<f64>() / all;
        let variance = observations.iter().map(|it| (it.share - share).powi(2)).sum::<f64>() / all;
        let of_tosses = share * (1.0 - share) / 2.0;
        let seen = if of_tosses > 0.0 { variance / of_tosses } else { 1.0 };
        let dispersion =
            (count * seen + IMAGINED_TOSSES) / ((count - 1.0).max(0.0) + IMAGINED_TOSSES);
        Pairing { pair, count, share, dispersion }
    }

    /// Wilson's 95% interval for the first's share, which stays sound near 0 and 1.
    pub fn interval(&self) -> RangeInclusive<f64> {
        // One observation is spent on the dispersion.
        let games = 2.0 * (self.count - 1.0).max(0.0) / self.dispersion;
        let imagined = CONFIDENCE.powi(2);
        let centre = (games * self.share + imagined / 2.0) / (games + imagined);
        let spread = games * self.share * (1.0 - self.share) + imagined / 4.0;
        let margin = CONFIDENCE * spread.sqrt() / (games + imagined);
        centre - margin..=centre + margin
    }

    fn with_ties(&self, ties: f64) -> Pairing {
        let count = self.count + ties;
        Pairing { count, share: (self.count * self.share + ties / 2.0) / count, ..*self }
    }

    fn expected_share(&self, strengths: &[f64]) -> f64 {
        expected_share(strengths[self.pair.0] - strengths[self.pair.1])
    }

    /// How sharply its games pin down the gap.
    fn information(&self, strengths: &[f64]) -> f64 {
        let expected = self.expected_share(strengths);
        2.0 * self.count * expected * (1.0 - expected)
    }
}

/// The share of the points that goes to whoever is stronger by this logarithm of the odds.
pub fn expected_share(gap: f64) -> f64 {
    1.0 / (1.0 + (-gap).exp())
}

/// Rates everybody against the average of the entrants in `zero`.
pub fn fit(entrants: usize, pairings: &[Pairing], zero: Range<usize>) -> Vec<Rating> {
    if pairings.is_empty() {
        return vec![Rating::default(); entrants];
    }
    let ties = IMAGINED_TIES / (zero.len() - usize::from(zero.start == 0)) as f64;
    let pairings = Vec::from_iter(pairings.iter().map(|it| it.with_ties(ties)));
    let strengths = best_fit(entrants, &pairings);
    let inverse = inverse(curvature(&pairings, &strengths));
    let average = |values: &[f64]| values[zero.clone()].iter().sum::<f64>() / zero.len() as f64;
    let rate = |entrant: usize| {
        // How far the rating moves with a point that is won by each entrant.
        let pull = Vec::from_iter(inverse.iter().map(|row| row[entrant] - average(row)));
        let variance = |it: &Pairing| {
            it.dispersion * it.information(&strengths) * (pull[it.pair.0] - pull[it.pair.1]).powi(2)
        };
        let error = pairings.iter().map(variance).sum::<f64>().sqrt();
        Rating {
            value: ELO * (strengths[entrant] - average(&strengths)),
            margin: ELO * CONFIDENCE * error,
        }
    };
    (0..entrants).map(rate).collect()
}

/// Newton's method.
fn best_fit(entrants: usize, pairings: &[Pairing]) -> Vec<f64> {
    let mut strengths = vec![0.0; entrants];
    for _ in 0..MOST_STEPS {
        let mut surplus = vec![0.0; entrants];
        for it in pairings {
            let wins = 2.0 * it.count * (it.share - it.expected_share(&strengths));
            surplus[it.pair.0] += wins;
            surplus[it.pair.1] -= wins;
        }
        let step = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum::<f64>();
        let steps = Vec::from_iter(inverse(curvature(pairings, &strengths)).iter().map(step));
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        // A long step could overshoot.
        strengths.iter_mut().zip(steps).for_each(|(it, step)| *it += step / longest.max(1.0));
        if longest < 1e-6 {
            break;
        }
    }
    strengths
}

/// Results fix only the gaps. The 1 in every place fixes the average too, so that there is an inverse.
fn curvature(pairings: &[Pairing], strengths: &[f64]) -> Matrix {
    let mut matrix = vec![vec![1.0; strengths.len()]; strengths.len()];
    for it in pairings {
        let (one, other) = it.pair;
        let information = it.information(strengths);
        matrix[one][one] += information;
        matrix[other][other] += information;
        matrix[one][other] -= information;
        matrix[other][one] -= information;
    }
    matrix
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so no pivot is zero.
fn inverse(mut matrix: Matrix) -> Matrix {
    for place in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[place]);
        let pivot = std::mem::replace(&mut pivot_row[place], 1.0);
        pivot_row.iter_mut().for_each(|it| *it /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[place]);
            row.iter_mut().zip(&pivot_row).for_each(|(it, above)| *it -= factor * above);
        }
        matrix[place] = pivot_row;
    }
    matrix
}

#[cfg(test)]
pub mod tests {
    use fastrand::Rng;

    use super::*;

    /// How a pair's games come about.
    #[derive(Clone, Copy, Debug)]
    pub enum Games {
        Independent,
        /// As many are ties as the gap allows, up to half.
        OftenTied,
        /// In half the openings, the second game goes as the first did.
        Alike,
    }

    impl Games {
        pub const ALL: [Games; 3] = [Games::Independent, Games::OftenTied, Games::Alike];

        pub fn observe(self, share: f64, random: &mut Rng) -> Observation {
            let ties = if let Games::OftenTied = self { share.min(1.0 - share) } else { 0.0 };
            let mut roll = || f64::from(random.u32(..1_000_000)) / 1e6;
            let points = |roll: f64| match roll {
                _ if roll < ties => 0.5,
                _ => f64::from(roll < share + ties / 2.0),
            };
            let first = points(roll());
            let second =
                if matches!(self, Games::Alike) && roll() < 0.5 { first } else { points(roll()) };
            Observation { share: (first + second) / 2.0, is_repeat: false }
        }
    }

    /// How many in 100 of the intervals hold the true rating, over many leagues.
    fn coverage(truth: &[f64], zero: Range<usize>, rounds: usize, games: Games) -> usize {
        let mut random = Rng::with_seed(1);
        let ranked = if zero.start == 0 { truth.len() } else { zero.start };
        let average = truth[zero.clone()].iter().sum::<f64>() / zero.len() as f64;
        let leagues = 2_000 / ranked;
        let mut covered = 0;
        for _ in 0..leagues {
            let pairs =
                zero.clone().flat_map(|later| (0..later.min(ranked)).map(move |it| (it, later)));
            let pairings = Vec::from_iter(pairs.map(|(one, other)| {
                let share = expected_share((truth[one] - truth[other]) / ELO);
                Pairing::new(
                    (one, other),
                    &Vec::from_iter((0..rounds).map(|_| games.observe(share, &mut random))),
                )
            }));
            let ratings = fit(truth.len(), &pairings, zero.clone());
            let holds = |&it: &usize| {
                (ratings[it].value - (truth[it] - average)).abs() <= ratings[it].margin
            };
            covered += (0..ranked).filter(holds).count();
        }
        100 * covered / (leagues * ranked)
    }

    #[test]
    fn the_difference_between_two_ratings_is_the_gap() {
        let observations = vec![Observation { share: 0.85, is_repeat: false }; 10_000];
        let ratings = fit(2, &[Pairing::new((0, 1), &observations)], 0..2);
        assert_eq!([ratings[0].value.round(), ratings[1].value.round()], [151.0, -151.0]);
    }

    #[test]
    fn an_interval_holds_the_truth_about_19_times_in_20_even_for_a_bot_that_wins_97_percent() {
        let mut misses = Vec::new();
        for games in Games::ALL {
            for rounds in [10, 50] {
                let two = [0.0, 100.0, 301.0, 604.0].map(|gap| (vec![gap, 0.0], 0..2));
                let class = vec![-300.0, -100.0, 0.0, 50.0, 400.0, -200.0, 100.0, 500.0];
                for (truth, zero) in two.into_iter().chain([(class.clone(), 0..8), (class, 5..8)]) {
                    let covered = coverage(&truth, zero.clone(), rounds, games);
                    if !(91..=99).contains(&covered) {
                        misses.push(format!("{covered}%: {truth:?} {zero:?} {rounds} {games:?}"));
                    }
                }
            }
        }
        assert!(misses.is_empty(), "{misses:#?}");
    }

    #[test]
    fn equal_bots_are_told_apart_about_once_in_twenty_at_most_and_a_clean_sheet_always() {
        let mut random = Rng::with_seed(1);
        let mut told_apart = |share, rounds, games: Games| {
            let mut play =
                || Vec::from_iter((0..rounds).map(|_| games.observe(share, &mut random)));
            (0..1_000).filter(|_| !Pairing::new((0, 1), &play()).interval().contains(&0.5)).count()
        };
        for games in Games::ALL {
            let counts = [1, 3, 10, 100].map(|rounds| told_apart(0.5, rounds, games));
            assert!(counts.iter().all(|&it| it < 80) && counts[3] > 25, "{games:?}: {counts:?}");
            assert_eq!(told_apart(1.0, 4, games), 1_000);
        }
    }

    #[test]
    fn repeats_narrow_no_margin() {
        let margin = |repeats: usize| {
            let mut observations = vec![Observation { share: 0.5, is_repeat: false }];
            observations.extend(vec![Observation { share: 0.5, is_repeat: true }; repeats]);
            fit(2, &[Pairing::new((0, 1), &observations)], 0..2)[0].margin
        };
        assert_eq!(margin(0), margin(100));
    }
}
