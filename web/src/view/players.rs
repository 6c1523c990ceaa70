//! What stands around the board: the players, the clock, the buttons and the statistics.

use engine::Verdict;
use tictactoe_core::rules::{Rules, Variant};
use tictactoe_core::series::{Clock, Rematch, Series};
use tictactoe_core::{Cell, Mark, Outcome, PerMark, Phase};

use super::board::verdict_name;
use super::list::List;
use super::painter::Painter;
use super::sketch;
use crate::browser::dom::Node;
use crate::model::game::{Play, ShownMatch, names};
use crate::model::screen::Layout;
use crate::model::session::{ScreenKind, Session};
use crate::model::tournament::narration::break_button;
use crate::text::{self, Text};

section! {
    PlayersView {
        page players score ties nudge_button again again_means review fun_times accept decline withdraw another pause offers previous
        previous_result statistics actions take_back hint next_level
    }
    cards: PerMark<Node> = PerMark { x: Node::by_id("player-X"), o: Node::by_id("player-O") };
    previous_board: Node = Node::by_id("previous-board");
    lists: PerMark<List> = PerMark { x: List::new("stats-X", "stat-row"), o: List::new("stats-O", "stat-row") };
}

impl PlayersView {
    pub fn paint(&mut self, p: &Painter) {
        let shown = p.shown();
        let result = shown.and_then(|(it, _)| it.result()).or(p
            .frame
            .front
            .is_solved
            .then_some(Verdict::Wins));
        let result = result.map(verdict_name);
        let lead = shown.and_then(|(it, _)| it.series.to_move().or(winner(it.series)));
        self.page.maybe("data-result", result).maybe("data-lead", lead.map(Mark::as_str));
        let Some((shown, play)) = shown else { return };
        self.paint_players(p, &shown, play);
        self.paint_actions(p, &shown, play);
        self.paint_previous(p, &shown);
        if p.layout == Layout::Ended {
            self.paint_statistics(p, &shown);
        }
    }

    fn paint_players(&mut self, p: &Painter, shown: &ShownMatch, play: &Play) {
        let series = shown.series;
        let snapshot = shown.series.snapshot();
        self.players
            .flag("data-empty", series.game_number() == 0)
            .flag("data-timed", series.has_clock_to_run());
        for mark in Mark::BOTH {
            let card = &mut self.cards[mark];
            let is_away = !shown.present[mark] && series.phase() != Phase::Ended;
            card.flag("data-to-move", series.to_move() == Some(mark))
                .flag("data-away", is_away)
                .flag("data-near", shown.you().unwrap_or(Mark::X) == mark);
            p.say(card.part("wins"), snapshot.wins[mark].into());
            paint_clock(card.part("clock"), p, shown, mark);
            p.say(card.part("name"), shown.label(mark));
            let text = match (shown.computer, mark) {
                _ if shown.you() == Some(mark) => text::role_you(),
                _ if is_away => text::role_away(),
                _ if series.is_bot(mark) => text::role_bot(),
                (Some(strength), _) => names::level(strength, snapshot.current.game.variant()),
                (None, Mark::X) => text::role_first(),
                (None, Mark::O) => text::role_second(),
            };
            let is_helped = shown.help.is_some_and(|it| it.is_used)
                && shown.you().is_none_or(|you| you == mark);
            p.say(card.part("role"), if is_helped { text::with_help() } else { text });
            let reaction = play.reaction.filter(|(by, ..)| *by == mark);
            p.offer(card.part("reaction"), reaction.map(|(_, it, _)| it.emoji().into()));
        }
        p.say(&mut self.score, Text::plain(&format!("{} – {}", snapshot.wins.x, snapshot.wins.o)));
        p.say(&mut self.ties, text::tie_count(snapshot.ties)).flag("data-none", snapshot.ties == 0);
    }

    fn paint_actions(&mut self, p: &Painter, shown: &ShownMatch, play: &Play) {
        let choices = shown.choices();
        let session =
            p.app.session.as_ref().filter(|session| session.screen_kind() == ScreenKind::Match);
        let is_waiting = choices.rematch == Some(Rematch::Asked) || shown.pending().is_some();
        let starts = choices.rematch == Some(Rematch::Start);
        p.say(
            &mut self.again_means,
            if starts { text::again_starts() } else { text::again_asks() },
        );
        let is_practice = shown.is_practice;
        let is_playing = shown.series.to_move().is_some();
        self.review.show(shown.reviewable().is_some() && !is_practice && !is_playing);
        self.fun_times.show(choices.may_end && !is_playing);
        let is_friend = session.is_some_and(|it| !it.is_quick);
        let nudges = is_friend && shown.needs_a_nudge();
        self.nudge_button.show(nudges);
        // It takes the place of a wish that has been made.
        self.again.show(choices.rematch.is_some() && !nudges).state("aria-disabled", is_waiting);
        self.previous.flag("disabled", is_practice || shown.reviewable().is_none());

        self.paint_help(p, shown, is_practice);
        self.paint_prompts(p, shown, play, session.is_some_and(Session::is_deserted));
        self.offers.show(choices.may_offer);
        p.offer(&mut self.pause, p.tournament().and_then(break_button));
    }

    fn paint_help(&mut self, p: &Painter, shown: &ShownMatch, is_practice: bool) {
        let help = if p.layout == Layout::Match { shown.help } else { None };
        self.actions.flag("data-help", help.is_some());
        self.take_back
            .show(help.is_some())
            .state("aria-disabled", !help.is_some_and(|it| it.may_take_back));
        self.hint.show(help.is_some() && shown.series.to_move().is_some());
        self.hint.state("aria-disabled", shown.mark_to_place().is_none());
        let next = if is_practice { None } else { shown.next_level() };
        let variant = shown.series.game().variant();
        p.offer(&mut self.next_level, next.map(|it| text::try_level(names::level(it, variant))));
        self.again.maybe("class", next.is_none().then_some("primary"));
    }

    /// The buttons that arrive by themselves.
    fn paint_prompts(&mut self, p: &Painter, shown: &ShownMatch, play: &Play, is_deserted: bool) {
        let choices = shown.choices();
        let own = choices.own_offer;
        let suggests = play.suggests_ultimate && choices.rematch.is_some() && own.is_none();
        let (variant, label) = match choices.offered {
            Some(variant) => (variant, Some(text::accept_offer(text::game(variant)))),
            None => (Variant::Ultimate, suggests.then(text::try_ultimate)),
        };
        p.offer(&mut self.accept, label).set("data-value", variant.as_str());
        self.decline.show(choices.offered.is_some()).set("data-value", variant.as_str());
        self.withdraw.show(own.is_some()).maybe("data-value", own.map(Variant::as_str));
        self.another.show(is_deserted);
    }

    fn paint_previous(&mut self, p: &Painter, shown: &ShownMatch) {
        let is_wanted = shown.series.phase() == Phase::Playing && !shown.series.is_one_game();
        let last = if is_wanted { shown.series.last_result() } else { None };
        self.previous.show(last.is_some());
        let Some(played) = last else { return };
        let result = match played.outcome() {
            Some(Outcome::Win(mark)) => {
                shown.sentence_about(mark, text::you_won_last, text::they_won_last)
            }
            Some(Outcome::Tie) | None => text::last_tied(),
        };
        p.say(&mut self.previous_result, result);
        sketch::paint(&mut self.previous_board, &played.game);
        let board = played.game.deciding_board();
        let cells: Vec<String> =
            Cell::all().map(|cell| p.words(names::content(board.mark_at(cell)))).collect();
        p.label(&mut self.previous_board, text::board_by_rows(Text::plain(&cells.join(", "))));
    }

    /// Each player sees their own. Two at one device, and watchers, see both.
    fn paint_statistics(&mut self, p: &Painter, shown: &ShownMatch) {
        self.statistics.flag("data-empty", shown.series.game_number() == 0);
        let last_mover = shown.series.snapshot().last_mover();
        for mark in Mark::BOTH {
            let it = shown.series.statistics(mark);
            let lines = [
                (text::stat_player(), shown.name(mark)),
                (
                    text::stat_last_move(),
                    last_mover.map_or_else(text::nobody_yet, |mover| shown.name(mover)),
                ),
                (text::stat_games(), it.games.into()),
                (text::stat_wins(), it.wins.into()),
                (text::stat_losses(), it.losses.into()),
                (text::stat_ties(), it.ties.into()),
            ];
            let count = if shown.you().is_none_or(|you| you == mark) { lines.len() } else { 0 };
            for (row, (label, value)) in self.lists[mark].rows(count).iter_mut().zip(lines) {
                p.say(row.part("label"), label);
                p.say(row.part("value"), value);
            }
            self.statistics.flag("data-unfinished", shown.series.has_unfinished_game());
        }
    }
}

/// The time that the player of `mark` has left.
fn paint_clock(clock: &mut Node, p: &Painter, shown: &ShownMatch, mark: Mark) {
    let left = shown.ms_left(mark, p.app.moment.now);
    p.offer(clock, left.map(names::minutes));
    if let Some(ms) = left {
        p.label(clock, text::seconds_left(ms.div_ceil(1_000) as u32))
            .flag("data-short", Some(ms) <= shown.series.settings().clock.map(Clock::warning_ms));
    }
}

/// Who has won the game on screen, or the match once that is over.
fn winner(series: &Series) -> Option<Mark> {
    if series.phase() == Phase::Ended { series.leader() } else { series.outcome() }?.winner()
}
