//! Decides whether one bot is better than another, as soon as their games allow.
//!
//! It is Wald's sequential test between "they are equal" and "the first is [`GAIN`] better", on the
//! shares of each opening's two games. Those are taken to be normal, with the variance that they show.

use super::rating::{ELO, Observation, expected_share};

/// The least gain, in Elo points, that the test is meant to find.
pub const GAIN: f64 = 30.0;
/// How often at most it calls an equal bot better, or misses that gain.
pub const ERROR_PERCENT: f64 = 5.0;
/// After this many repeats in a row, nothing new is to be expected.
const MOST_REPEATS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Better,
    NotBetter,
    /// The two only play the same games over and over.
    OnlyRepeats,
    Open,
}

/// The first decision that the observations reach, in their order. Later ones do not change it.
pub fn decide(observations: &[Observation]) -> Decision {
    let bound = (100.0 / ERROR_PERCENT).ln();
    let better = expected_share(GAIN / ELO);
    // One opening won and one lost are imagined, or a few equal results would claim certainty.
    let mut count = 2.0;
    let mut sum = 1.0;
    let mut squares = 1.0;
    let mut repeats = 0;
    for &Observation { share, is_repeat } in observations {
        repeats = if is_repeat { repeats + 1 } else { 0 };
        if repeats == MOST_REPEATS {
            return Decision::OnlyRepeats;
        } else if is_repeat {
            continue;
        }
        count += 1.0;
        sum += share;
        squares += share * share;
        let mean = sum / count;
        let variance = squares / count - mean * mean;
        let evidence = count * (better - 0.5) * (2.0 * mean - better - 0.5) / (2.0 * variance);
        if evidence.abs() >= bound {
            return if evidence > 0.0 { Decision::Better } else { Decision::NotBetter };
        }
    }
    Decision::Open
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::league::rating::tests::Games;

    /// How many of 1,000 matches of at most 2,000 games end in each of the two decisions.
    fn decisions(gap: f64, games: Games) -> [usize; 2] {
        let mut random = Rng::with_seed(1);
        let share = expected_share(gap / ELO);
        let mut play =
            || decide(&Vec::from_iter((0..1_000).map(|_| games.observe(share, &mut random))));
        let all = Vec::from_iter((0..1_000).map(|_| play()));
        [Decision::Better, Decision::NotBetter]
            .map(|it| all.iter().filter(|&&one| one == it).count())
    }

    #[test]
    fn it_errs_about_once_in_twenty_each_way() {
        for games in Games::ALL {
            let [wrong, right] = decisions(0.0, games);
            assert!(
                (20..=62).contains(&wrong) && right > 800,
                "equal, {games:?}: {wrong}, {right}"
            );
            let [right, wrong] = decisions(GAIN, games);
            assert!(
                (20..=62).contains(&wrong) && right > 800,
                "better, {games:?}: {wrong}, {right}"
            );
        }
    }

    #[test]
    fn a_clean_sheet_is_decided_soon_and_repeats_decide_nothing() {
        let won = |is_repeat| Observation { share: 1.0, is_repeat };
        assert_eq!(decide(&[won(false); 5]), Decision::Open);
        assert_eq!(decide(&[won(false); 12]), Decision::Better);
        assert_eq!(decide(&[won(true); 100]), Decision::OnlyRepeats);
    }
}
