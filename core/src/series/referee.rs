//! Everything that changes a match, each change checked against the rules.

use super::action::{Action, Applied};
use super::snapshot::{Ending, Forfeit, Played};
use super::state::{Phase, Series};
use crate::mark::{Mark, PerMark};
use crate::refusal::{Reason, Refusal};
use crate::rules::{Outcome, Point, Rules, Variant};

impl Series {
    /// Referees an action of the player of `mark`.
    ///
    /// # Errors
    /// Why it is not allowed. Nothing changes.
    pub fn act(&mut self, mark: Mark, action: Action) -> Result<Applied, Refusal> {
        if self.is_repeat_or_late(mark, action) {
            return Ok(Applied::Unchanged);
        }
        match action {
            Action::Move { game, turn, row, col } => {
                self.require(&[Phase::Playing], game)?;
                if turn as usize != self.game().turn() {
                    return Err(Reason::Stale.into());
                }
                self.snapshot.current.game.play(mark, row, col)?;
                self.snapshot.earlier_mover = None;
                self.count_result();
            }
            Action::Resign { game } => {
                self.require(&[Phase::Playing], game)?;
                self.forfeit(Forfeit::by(mark, Ending::Resigned));
            }
            _ if self.snapshot.one_game => return Err(Reason::OneGame.into()),
            Action::PlayAgain { game } => {
                self.require(&[Phase::Finished], game)?;
                match mark {
                    Mark::X => self.start_game(),
                    Mark::O => self.snapshot.rematch_wish = true,
                }
            }
            Action::Offer { game, variant } => self.make_offer(mark, game, variant)?,
            Action::Decline { .. } => self.snapshot.offers[mark.opponent()] = None,
            Action::Withdraw { .. } => self.snapshot.offers[mark] = None,
            Action::FunTimes => self.snapshot.ended_by = Some(mark),
        }
        Ok(Applied::Changed)
    }

    /// Loses the game for the player to move, if there is one. Whoever keeps the time calls this.
    pub fn time_out(&mut self) -> Applied {
        let Some(loser) = self.to_move() else { return Applied::Unchanged };
        self.forfeit(Forfeit::by(loser, Ending::Time));
        Applied::Changed
    }

    /// Loses the game under way, if there is one, for a player whom a tournament's host has taken out.
    pub fn remove(&mut self, loser: Mark) {
        if self.to_move().is_some() {
            self.forfeit(Forfeit::by(loser, Ending::Removed));
        }
    }

    /// Ends the match on behalf of neither player.
    pub fn call_off(&mut self) -> Applied {
        if self.phase() == Phase::Ended {
            return Applied::Unchanged;
        }
        self.snapshot.called_off = true;
        Applied::Changed
    }

    /// Puts these players in whichever seats are free.
    #[must_use]
    pub fn seating(mut self, x: &str, o: &str) -> Series {
        self.sit(Mark::X, x, false);
        self.sit(Mark::O, o, false);
        self
    }

    /// Fills a seat, if it is free. The first game starts when both are filled.
    pub(super) fn sit(&mut self, mark: Mark, name: &str, bot: bool) {
        if self.name(mark).is_none() {
            self.snapshot.names[mark] = Some(name.to_owned());
            self.snapshot.bots[mark] = bot;
            if self.name(mark.opponent()).is_some() {
                self.start_game();
            }
        }
    }

    /// Whether an action is already in effect, or was meant for a game that is gone.
    fn is_repeat_or_late(&self, mark: Mark, action: Action) -> bool {
        let current = self.game_number();
        let earlier = |game: u32| (1..current).contains(&game);
        let ended = self.phase() == Phase::Ended;
        let is_on_offer = |by: Mark, game: u32, variant: Variant| {
            game == current && self.agreed().is_none() && self.offer(by) == Some(variant)
        };
        match action {
            Action::Move { game, turn, row, col } => {
                let played = self.game().played(turn as usize);
                let same = played.is_some() && played == Point::on(self.game().variant(), row, col);
                earlier(game)
                    || (game == current && same && self.game().mover(turn as usize) == mark)
            }
            Action::PlayAgain { game } => {
                ended
                    || earlier(game)
                    || (game == current && mark == Mark::O && self.rematch_wish())
            }
            Action::FunTimes => ended,
            Action::Resign { game } => {
                earlier(game)
                    || (game == current
                        && self.snapshot.current.forfeit.is_some_and(|it| it.loser() == Some(mark)))
            }
            Action::Offer { game, variant } => {
                earlier(game) || self.agreed().is_some() || self.offer(mark) == Some(variant)
            }
            Action::Decline { game, variant } => !is_on_offer(mark.opponent(), game, variant),
            Action::Withdraw { game, variant } => !is_on_offer(mark, game, variant),
        }
    }

    fn require(&self, phases: &[Phase], game: u32) -> Result<(), Reason> {
        if phases.contains(&self.phase()) {
            return if game == self.game_number() { Ok(()) } else { Err(Reason::Stale) };
        }
        Err(match self.phase() {
            Phase::Waiting => Reason::NotStarted,
            Phase::Playing => Reason::GameNotOver,
            Phase::Finished => Reason::GameOver,
            Phase::Ended => Reason::MatchEnded,
        })
    }

    /// Records an offer of a new match. If it accepts the opponent's, this match ends.
    fn make_offer(&mut self, mark: Mark, game: u32, variant: Variant) -> Result<(), Reason> {
        if self.game_number() == 0 {
            return Err(Reason::NotStarted);
        }
        self.require(&[Phase::Finished, Phase::Ended], game)?;
        self.snapshot.offers[mark] = Some(variant);
        if self.agreed().is_some() {
            self.snapshot.ended_by.get_or_insert(mark);
        }
        Ok(())
    }

    fn forfeit(&mut self, forfeit: Forfeit) {
        self.snapshot.current.forfeit = Some(forfeit);
        self.count_result();
    }

    fn count_result(&mut self) {
        let count = match self.outcome() {
            None => return,
            Some(Outcome::Win(mark)) => &mut self.snapshot.wins[mark],
            Some(Outcome::Tie) => &mut self.snapshot.ties,
        };
        *count = count.saturating_add(1);
    }

    fn start_game(&mut self) {
        let snapshot = &mut self.snapshot;
        let finished = snapshot.current;
        snapshot.earlier_mover =
            if finished.game.turn() == 0 { snapshot.last_mover() } else { None };
        snapshot.previous = (snapshot.games > 0).then_some(finished);
        snapshot.offers = PerMark::default();
        snapshot.rematch_wish = false;
        snapshot.games = snapshot.games.saturating_add(1);
        let o_opens = snapshot.alternate && snapshot.games.is_multiple_of(2);
        let game = finished.game.restarted(if o_opens { Mark::O } else { Mark::X });
        snapshot.current = Played { game, forfeit: None };
    }
}
