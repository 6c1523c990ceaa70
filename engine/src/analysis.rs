//! Finds a game's mistakes, and each side's accuracy, from the assessments of its positions.

use tictactoe_core::rules::{AnyGame, Point, Rules};
use tictactoe_core::{Mark, Outcome, PerMark};

use crate::answer::Answer;
use crate::verdict::Verdict;

/// A move that costs less than this many hundredths of a point is about as good as the best.
const NOTABLE_COST: u8 = 10;
/// A move's accuracy is 100, less this for each hundredth of a point that it costs.
const ACCURACY_PER_COST: u8 = 4;

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Another move won at once.
    MissesWin,
    /// It lets the opponent force a win.
    Loses,
    /// It turns a forced win into a tie.
    OnlyTies,
    /// The game was lost anyway, but it lets the opponent win at once.
    LosesSooner,
    /// By the computer's estimate, another move was clearly better.
    SeemsWeaker,
}

/// A move that was not about as good as the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// How many moves came before it.
    pub turn: usize,
    /// Who made it.
    pub mark: Mark,
    /// Where they played.
    pub played: Point,
    /// What was wrong with that.
    pub fault: Fault,
    /// How many hundredths of a point it lost.
    pub cost: u8,
}

/// How well a game was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Every mistake, in the order that they were made.
    pub mistakes: Vec<Mistake>,
    /// The average accuracy of each side's moves, from 0 to 100, if it has made any.
    pub accuracy: PerMark<Option<u8>>,
}

/// A position that has to be assessed before a question can be answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unassessed(pub Box<AnyGame>);

/// The assessments that are known so far.
#[derive(Default)]
pub struct Analysis {
    known: Vec<(AnyGame, Answer)>,
}

impl Analysis {
    /// Takes in the assessment of a position.
    pub fn learn(&mut self, position: AnyGame, answer: Answer) {
        self.known.push((position, answer));
    }

    /// The assessment of a position.
    pub fn of(&self, position: &AnyGame) -> Result<&Answer, Unassessed> {
        let found = self.known.iter().find(|(known, _)| known == position);
        found.map(|(_, answer)| answer).ok_or_else(|| Unassessed(Box::new(*position)))
    }

    /// Judges every move of a game.
    pub fn summary(&self, game: &AnyGame) -> Result<Summary, Unassessed> {
        let mut mistakes = Vec::new();
        let mut accuracies: PerMark<Vec<u8>> = PerMark::default();
        for (turn, played) in game.moves().enumerate() {
            let position = game.rewound(turn);
            mistakes.extend(self.judge(&position, played)?);
            let lost = self.cost(&position, played)?.saturating_mul(ACCURACY_PER_COST);
            accuracies[game.mover(turn)].push(100_u8.saturating_sub(lost));
        }
        Ok(Summary { mistakes, accuracy: PerMark::from_fn(|mark| average(&accuracies[mark])) })
    }

    /// What is wrong with a move, unless it is about as good as the best.
    pub fn judge(&self, position: &AnyGame, played: Point) -> Result<Option<Mistake>, Unassessed> {
        let turn = position.turn();
        let before = self.of(position)?;
        let Some((ideal, actual)) = self.ideal(position)?.zip(after(position, played)) else {
            return Ok(None);
        };
        let mark = position.mover(turn);
        let result = self.of(&actual)?;
        let cost = self.cost(position, played)?;
        let allows_a_win = can_win_at_once(&actual) && !can_win_at_once(&ideal);
        let fault = match (before.verdict(mark), result.verdict(mark)) {
            _ if cost < NOTABLE_COST && !allows_a_win => return Ok(None),
            _ if ideal.outcome() == Some(Outcome::Win(mark)) => Fault::MissesWin,
            (Some(Verdict::Loses), _) => Fault::LosesSooner,
            (_, Some(Verdict::Loses)) => Fault::Loses,
            (Some(Verdict::Wins), Some(Verdict::Ties)) => Fault::OnlyTies,
            _ => Fault::SeemsWeaker,
        };
        Ok(Some(Mistake { turn, mark, played, fault, cost }))
    }

    /// How many hundredths of a point a move loses.
    fn cost(&self, position: &AnyGame, played: Point) -> Result<u8, Unassessed> {
        let Some((ideal, actual)) = self.ideal(position)?.zip(after(position, played)) else {
            return Ok(0);
        };
        let share = |it: &AnyGame| Ok(self.of(it)?.share(position.mover(position.turn())));
        let fall = share(position)?.saturating_sub(share(&actual)?);
        if fall < NOTABLE_COST && actual != ideal {
            return Ok(fall);
        }
        // An estimate can fall only because the search now sees further, after any move.
        Ok(fall.min(share(&ideal)?.saturating_sub(share(&actual)?)))
    }

    /// The position that the best move leads to.
    fn ideal(&self, position: &AnyGame) -> Result<Option<AnyGame>, Unassessed> {
        Ok(self.of(position)?.best_move(position.variant()).and_then(|it| after(position, it)))
    }

    /// The opener, if their first move forced a win and they never let it go.
    pub fn winner_from_the_start(&self, game: &AnyGame) -> Option<Mark> {
        let opener = game.mover(0);
        let is_won = |turn| {
            self.of(&game.rewound(turn)).is_ok_and(|it| it.verdict(opener) == Some(Verdict::Wins))
        };
        (game.turn() > 0 && (1..=game.turn()).all(is_won)).then_some(opener)
    }
}

/// The position that a move leads to, if it is legal.
pub fn after(position: &AnyGame, point: Point) -> Option<AnyGame> {
    let mut next = *position;
    next.advance(point).ok().map(|()| next)
}

fn average(values: &[u8]) -> Option<u8> {
    let sum: usize = values.iter().copied().map(usize::from).sum();
    (sum + values.len() / 2).checked_div(values.len()).map(|it| it as u8)
}

fn can_win_at_once(position: &AnyGame) -> bool {
    let mut outcomes = position.legal().filter_map(|point| after(position, point)?.outcome());
    outcomes.any(|outcome| outcome != Outcome::Tie)
}
