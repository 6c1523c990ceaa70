//! The match itself, which referees what its players do.

use super::action::{Action, Applied, Command};
use super::settings::Settings;
use super::snapshot::{Ending, Forfeit, Played, Snapshot, SnapshotError};
use crate::reason::Reason;
use crate::rules::{AnyGame, Point, Rules, Variant};
use crate::statistics::Statistics;
use crate::{Cell, Game, Mark, Outcome, PerMark, Refusal, Scoreboard};

/// Where a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// A seat is free.
    Waiting,
    /// A game is under way.
    Playing,
    /// A game has a result, and player 1 is deciding whether to play again.
    Finished,
    /// Somebody said "Fun Times".
    Ended,
}

/// A match, whether it is played on one device or through a relay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series<G = Game> {
    /// Always consistent.
    facts: Snapshot<G>,
}

/// A match of any game.
pub type AnySeries = Series<AnyGame>;

impl Series {
    /// A match with both seats free. With `alternate`, O opens the even-numbered games.
    pub fn new(alternate: bool) -> Series {
        Series { facts: Snapshot { alternate, ..Snapshot::default() } }
    }

    /// A match whose first game has begun.
    pub fn between(x: &str, o: &str, alternate: bool) -> Series {
        Series::new(alternate).seating(x, o)
    }

    /// Referees a command from the player of `mark`.
    ///
    /// # Errors
    /// Why it is not allowed. Nothing changes.
    pub fn apply(&mut self, mark: Mark, command: Command) -> Result<Applied, Refusal> {
        self.act(mark, command.into())
    }

    /// The command that marks `cell` now.
    pub fn move_at(&self, cell: Cell) -> Command {
        let (row, col) = (cell.row().into(), cell.col().into());
        Command::Move { game: self.game_number(), turn: self.game().turn() as u32, row, col }
    }

    /// The "Play Again" for the current game.
    pub fn play_again(&self) -> Command {
        Command::PlayAgain { game: self.game_number() }
    }

    /// The statistics as the player of `mark` sees them.
    pub fn scoreboard(&self, mark: Mark) -> Scoreboard {
        Scoreboard::of(
            mark,
            self.snapshot().names,
            *self.game(),
            &self.statistics(mark),
            self.facts.last_mover(),
        )
    }
}

impl<G: Rules> Series<G> {
    /// Rebuilds a match.
    ///
    /// # Errors
    /// The facts contradict each other.
    pub fn restore(snapshot: Snapshot<G>) -> Result<Series<G>, SnapshotError> {
        snapshot.is_consistent().then_some(Series { facts: snapshot }).ok_or(SnapshotError)
    }

    /// Everything needed to [`restore`](Series::restore) this match.
    pub fn snapshot(&self) -> Snapshot<G> {
        self.facts.clone()
    }

    /// Where the match stands.
    pub fn phase(&self) -> Phase {
        if self.facts.ended_by.is_some() || self.facts.extras.called_off {
            Phase::Ended
        } else if self.game_number() == 0 {
            Phase::Waiting
        } else if self.outcome().is_some() {
            Phase::Finished
        } else {
            Phase::Playing
        }
    }

    /// Whose turn it is, while a game is under way.
    pub fn to_move(&self) -> Option<Mark> {
        (self.phase() == Phase::Playing).then(|| self.game().mover(self.game().turn()))
    }

    /// The seat that a guest would take. An ended match has none.
    pub fn free_seat(&self) -> Option<Mark> {
        let free = Mark::BOTH.into_iter().find(|&mark| self.name(mark).is_none());
        free.filter(|_| self.phase() == Phase::Waiting)
    }

    /// The name of a seat's player, unless it is free.
    pub fn name(&self, mark: Mark) -> Option<&str> {
        self.facts.names[mark].as_deref()
    }

    /// The current game.
    pub fn game(&self) -> &G {
        &self.facts.game
    }

    /// The number of the current game: from 1, or 0 before the match starts.
    pub fn game_number(&self) -> u32 {
        self.facts.games
    }

    /// The game before the current one.
    pub fn previous(&self) -> Option<&G> {
        self.facts.previous.as_ref()
    }

    /// Whether player 2 has asked for another game.
    pub fn rematch_wish(&self) -> bool {
        self.facts.rematch_wish
    }

    /// Who said "Fun Times".
    pub fn ended_by(&self) -> Option<Mark> {
        self.facts.ended_by
    }
}

#[doc(hidden)]
impl AnySeries {
    /// A match with both seats free. A clock that is out of range is brought within it.
    pub fn with(settings: Settings) -> AnySeries {
        let mut facts = Snapshot::before(AnyGame::new(settings.variant, Mark::X));
        let (least, most) = Settings::MOVE_SECONDS.into_inner();
        facts.alternate = settings.alternate;
        facts.extras.move_seconds = settings.move_seconds.map(|seconds| seconds.clamp(least, most));
        Series { facts }
    }

    /// This match as a tournament's, with only one game.
    #[must_use]
    pub fn of_one_game(mut self) -> AnySeries {
        self.facts.extras.one_game = true;
        self
    }
}

#[doc(hidden)]
impl<G: Rules> Series<G> {
    /// This match with these players in whichever of its seats are free.
    #[must_use]
    pub fn seating(mut self, x: &str, o: &str) -> Series<G> {
        self.sit(Mark::X, x, false);
        self.sit(Mark::O, o, false);
        self
    }

    /// The facts, with no copy made.
    pub fn facts(&self) -> &Snapshot<G> {
        &self.facts
    }

    /// What was fixed when the match was made.
    pub fn settings(&self) -> Settings {
        let Snapshot { game, alternate, extras, .. } = &self.facts;
        Settings {
            variant: game.variant(),
            alternate: *alternate,
            move_seconds: extras.move_seconds,
        }
    }

    /// The current game's result, however it came about.
    pub fn outcome(&self) -> Option<Outcome> {
        self.facts.current().outcome()
    }

    /// The latest game that has a result.
    pub fn last_result(&self) -> Option<Played<G>> {
        Some(self.facts.current()).filter(|game| game.outcome().is_some()).or(self.facts.earlier())
    }

    /// Who has won more games, or a tie; nothing, until a game has a result.
    pub fn leader(&self) -> Option<Outcome> {
        let wins = self.facts.wins;
        let ahead = Mark::BOTH.into_iter().find(|&mark| wins[mark] > wins[mark.opponent()]);
        self.last_result().map(|_| ahead.map_or(Outcome::Tie, Outcome::Win))
    }

    /// The game of the new match that both players have offered.
    pub fn agreed(&self) -> Option<Variant> {
        let offers = self.facts.extras.offers;
        offers.x.filter(|_| offers.x == offers.o)
    }

    /// The six statistics as the player of `mark` sees them.
    pub fn statistics(&self, mark: Mark) -> Statistics<'_> {
        Statistics {
            name: self.name(mark).unwrap_or_default(),
            last_move_by: self.facts.last_mover().and_then(|mover| self.name(mover)),
            games: self.facts.games,
            wins: self.facts.wins[mark],
            losses: self.facts.wins[mark.opponent()],
            ties: self.facts.ties,
        }
    }

    /// The action that marks `point` now.
    pub fn move_to(&self, point: Point) -> Action {
        let (row, col) = (point.row().into(), point.col().into());
        Action::Move { game: self.game_number(), turn: self.game().turn() as u32, row, col }
    }

    /// Referees an action of the player of `mark`.
    ///
    /// # Errors
    /// Why it is not allowed. Nothing changes.
    pub fn act(&mut self, mark: Mark, action: Action) -> Result<Applied, Refusal> {
        if self.is_spent(mark, action) {
            return Ok(Applied::Unchanged);
        }
        match action {
            Action::Move { game, turn, row, col } => {
                self.require(&[Phase::Playing], game)?;
                if turn as usize != self.game().turn() {
                    return Err(Reason::Stale.into());
                }
                self.facts.game.play(mark, row, col)?;
                self.facts.extras.earlier_mover = None;
                self.count_result();
            }
            Action::Resign { .. } if self.settings().is_plain() => {
                return Err(Reason::PlainRoom.into());
            }
            Action::Resign { game } => {
                self.require(&[Phase::Playing], game)?;
                self.forfeit(Forfeit { loser: mark, ending: Ending::Resigned });
            }
            _ if self.facts.extras.one_game => return Err(Reason::OneGame.into()),
            Action::PlayAgain { game } => {
                self.require(&[Phase::Finished], game)?;
                match mark {
                    Mark::X => self.start_game(),
                    Mark::O => self.facts.rematch_wish = true,
                }
            }
            Action::Offer { game, variant } => self.offer(mark, game, variant)?,
            Action::FunTimes => self.facts.ended_by = Some(mark),
        }
        Ok(Applied::Changed)
    }

    /// Loses the game for the player to move, if there is one. Whoever keeps the time calls this.
    pub fn time_out(&mut self) -> Applied {
        let Some(loser) = self.to_move() else { return Applied::Unchanged };
        self.forfeit(Forfeit { loser, ending: Ending::Time });
        Applied::Changed
    }

    /// Ends the match on behalf of neither player.
    pub fn call_off(&mut self) -> Applied {
        if self.phase() == Phase::Ended {
            return Applied::Unchanged;
        }
        self.facts.extras.called_off = true;
        Applied::Changed
    }

    /// The same match over another type of game, if its games can be converted.
    pub(crate) fn convert<H>(self, convert: impl Fn(G) -> Option<H>) -> Option<Series<H>> {
        self.facts.convert(convert).map(|facts| Series { facts })
    }

    /// Fills a seat, if it is free. The first game starts when both are filled.
    pub(crate) fn sit(&mut self, mark: Mark, name: &str, bot: bool) {
        if self.name(mark).is_none() {
            self.facts.names[mark] = Some(name.to_owned());
            self.facts.extras.bots[mark] = bot;
            if self.name(mark.opponent()).is_some() {
                self.start_game();
            }
        }
    }

    pub(crate) fn swap_seats(&mut self) {
        self.facts.names.swap();
        self.facts.extras.bots.swap();
    }

    /// Whether an action is already in effect, or was meant for a game that is gone.
    fn is_spent(&self, mark: Mark, action: Action) -> bool {
        let (current, extras) = (self.game_number(), &self.facts.extras);
        let earlier = |game: u32| (1..current).contains(&game);
        let ended = self.phase() == Phase::Ended;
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
                    || (game == current && extras.forfeit.is_some_and(|it| it.loser == mark))
            }
            Action::Offer { game, variant } => {
                earlier(game) || self.agreed().is_some() || extras.offers[mark] == Some(variant)
            }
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

    /// Accepting an offer ends this match, to make way for the next.
    fn offer(&mut self, mark: Mark, game: u32, variant: Variant) -> Result<(), Reason> {
        if self.game_number() == 0 {
            return Err(Reason::NotStarted);
        }
        self.require(&[Phase::Finished, Phase::Ended], game)?;
        self.facts.extras.offers[mark] = Some(variant);
        if self.agreed().is_some() {
            self.facts.ended_by.get_or_insert(mark);
        }
        Ok(())
    }

    fn forfeit(&mut self, forfeit: Forfeit) {
        self.facts.extras.forfeit = Some(forfeit);
        self.count_result();
    }

    fn count_result(&mut self) {
        let count = match self.outcome() {
            None => return,
            Some(Outcome::Win(mark)) => &mut self.facts.wins[mark],
            Some(Outcome::Tie) => &mut self.facts.ties,
        };
        *count = count.saturating_add(1);
    }

    fn start_game(&mut self) {
        let facts = &mut self.facts;
        facts.extras.earlier_mover = facts.last_mover().filter(|_| facts.game.turn() == 0);
        facts.previous = (facts.games > 0).then_some(facts.game);
        facts.extras.previous_forfeit = facts.extras.forfeit.take();
        facts.extras.offers = PerMark::default();
        facts.rematch_wish = false;
        facts.games = facts.games.saturating_add(1);
        let o_opens = facts.alternate && facts.games.is_multiple_of(2);
        facts.game = facts.game.restarted(if o_opens { Mark::O } else { Mark::X });
    }
}
