//! How strong a bot is, and how sure that is.
//!
//! Everybody meets the same opponents, so a bot's share of the points says all that a rating can.
//! The two games of an opening are not independent, so they are one observation.

/// Standard errors on each side of an interval that holds the truth 95 times in 100.
const CONFIDENCE: f64 = 1.96;

/// A bot's shares of the points, from 0 to 1, in each opening against one opponent.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    count: f64,
    sum: f64,
    squares: f64,
    /// How many of them repeated an earlier one move for move, and so tell nothing new.
    repeats: f64,
}

/// An estimate of the share of points that a bot would get in the long run.
#[derive(Clone, Copy)]
pub struct Score {
    share: f64,
    /// Half the width of its interval.
    pub margin: f64,
}

impl Sample {
    pub fn add(&mut self, share: f64, is_repeat: bool) {
        self.repeats += f64::from(is_repeat);
        self.count += 1.0;
        self.sum += share;
        self.squares += share * share;
    }

    fn distinct(&self) -> f64 {
        self.count - self.repeats
    }
}

impl Score {
    /// From a sample for each opponent. Only what varies against one opponent is chance.
    ///
    /// It counts one opening won and one lost besides. Otherwise a few equal results would claim
    /// certainty, and a clean sheet an infinite rating.
    pub fn of(samples: &[Sample]) -> Score {
        let won_and_lost = Sample { count: 2.0, sum: 1.0, squares: 1.0, repeats: 0.0 };
        let all = || samples.iter().chain([&won_and_lost]).filter(|it| it.count > 0.0);
        let total = |term: fn(&Sample) -> f64| all().map(term).sum::<f64>();
        let spread =
            total(|it| (it.squares - it.sum * it.sum / it.count) * it.distinct() / it.count);
        let count = total(|it| it.count);
        let variance = spread / total(|it| it.distinct() - 1.0);
        let error = (variance * total(|it| it.count * it.count / it.distinct())).sqrt() / count;
        Score { share: total(|it| it.sum) / count, margin: (CONFIDENCE * error).min(1.0) }
    }

    /// Elo points above the bot's average opponent, and their margin.
    pub fn rating(self) -> (i64, i64) {
        let scale = 400.0 / std::f64::consts::LN_10;
        let rating = scale * (self.share / (1.0 - self.share)).ln();
        let margin = scale * self.margin / (self.share * (1.0 - self.share));
        (rating.round() as i64, margin.round() as i64)
    }

    /// Whether the gap to another of so many `entrants` is more than chance would make.
    pub fn differs_from(self, other: Score, entrants: usize) -> bool {
        // In their own games, what one gains by luck the other loses.
        let shared = 2.0 * self.margin * other.margin / (entrants - 1) as f64;
        (self.share - other.share).powi(2) > self.margin.powi(2) + other.margin.powi(2) + shared
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use std::iter::repeat_with;

    use super::*;

    /// How many of 1,000 matches tell two bots apart, if the first wins each game with this chance.
    fn told_apart(openings: u32, chance: f64) -> usize {
        let mut random = Rng::with_seed(1);
        let tells = || {
            let mut one = Sample::default();
            let mut other = Sample::default();
            for _ in 0..openings {
                let wins = repeat_with(|| f64::from(random.u32(..1_000)))
                    .take(2)
                    .filter(|&roll| roll < chance * 1e3)
                    .count();
                one.add(wins as f64 / 2.0, false);
                other.add(1.0 - wins as f64 / 2.0, false);
            }
            Score::of(&[one]).differs_from(Score::of(&[other]), 2)
        };
        repeat_with(tells).take(1_000).filter(|&told| told).count()
    }

    #[test]
    fn equal_bots_are_told_apart_about_once_in_twenty_at_most() {
        for openings in [1, 3, 10, 30, 100] {
            assert!(told_apart(openings, 0.5) < 65, "{openings}");
        }
        assert!(told_apart(100, 0.5) > 25);
    }

    #[test]
    fn a_real_difference_shows_with_enough_games() {
        assert_eq!(told_apart(1, 1.0), 0);
        assert_eq!(told_apart(5, 1.0), 1_000);
        assert!(told_apart(100, 0.65) > 950);
    }

    #[test]
    fn three_points_in_four_is_191_elo() {
        let mut sample = Sample::default();
        (0..100_000).for_each(|_| sample.add(0.75, false));
        assert_eq!(Score::of(&[sample]).rating(), (191, 0));
    }
}
