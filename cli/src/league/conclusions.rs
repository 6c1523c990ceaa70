//! What the table does and does not show, in sentences.

use super::tally::{Results, Standing};

pub const KEY: &str = "A win is 2 points and a tie 1. A rating is Elo above the average opponent, \
    with its 95% margin. Times leave out first moves.";

pub fn sentences(standings: &[Standing], repeats: u64) -> Vec<String> {
    let mut sentences = match standings {
        [one, other] if one.totals.results.games() > 0 => head_to_head(one, other),
        [_, _] => Vec::new(),
        _ => too_close(standings),
    };
    if repeats > 0 {
        sentences.push(format!(
            "{repeats} games repeated earlier ones move for move, and so narrow no margin."
        ));
    }
    sentences
}

/// Answers for whichever was named first, since that is usually the new version.
fn head_to_head(ahead: &Standing, behind: &Standing) -> Vec<String> {
    let (first, second) = if ahead.entrant == 0 { (ahead, behind) } else { (behind, ahead) };
    let results @ Results { wins, ties, losses } = first.totals.results;
    let percent = 50.0 * results.points() as f64 / results.games() as f64;
    let name = first.name;
    let opponent = second.name;
    let margin = 100.0 * first.score.margin;
    let score = format!(
        "{name} scored {percent:.1}% ± {margin:.1} against {opponent}: \
         {wins} won, {ties} tied, {losses} lost."
    );
    let verdict = if ahead.score.differs_from(behind.score, 2) {
        format!("{} is better than {}.", ahead.name, behind.name)
    } else {
        format!(
            "{name} and {opponent} cannot be told apart. Four times the games halves the margin."
        )
    };
    vec![score, verdict]
}

fn too_close(standings: &[Standing]) -> Vec<String> {
    let sentence = |(place, one): (usize, &Standing)| {
        let is_close = |other: &&Standing| !one.score.differs_from(other.score, standings.len());
        let close =
            Vec::from_iter(standings[place + 1..].iter().filter(is_close).map(|it| it.name));
        let others = match close.split_last()? {
            (last, []) => last.to_string(),
            (last, rest) => format!("{} or {last}", rest.join(", ")),
        };
        Some(format!("{} cannot be told apart from {others}.", one.name))
    };
    let sentences = Vec::from_iter(standings.iter().enumerate().filter_map(sentence));
    if sentences.is_empty() {
        vec!["Every gap is more than chance would make.".into()]
    } else {
        sentences
    }
}
