//! A function for each sentence that the model or a view can say. Its name is the sentence's key in
//! the language files. What never changes is named by `data-text` in `index.html` instead.

use tictactoe_core::protocol::Reaction;
use tictactoe_core::rules::Variant;
use tictactoe_core::{Reason, Refusal};

use super::wording::Text;

macro_rules! sentences {
    ($($key:ident($($argument:ident),*))*) => {
        $(pub fn $key($($argument: impl Into<Text>),*) -> Text {
            Text::sentence(stringify!($key), vec![$((stringify!($argument), $argument.into())),*])
        })*

        /// Each key and the names of its arguments.
        #[cfg(all(test, not(target_family = "wasm")))]
        pub const SIGNATURES: &[(&str, &[&str])] = &[$((stringify!($key), &[$(stringify!($argument)),*])),*];
    };
}

sentences! {
    // The page as a whole.
    title() titled(status) nicknames() home_headline() home_tagline() home_tagline_here()
    no_online_play() connecting() trying_again()
    no_match_here() broken_link() other_relay(address) copied() copy_by_hand() share_failed()
    history_cleared() forgotten() ask_forget() ask_forget_detail() forget()

    // The connection.
    unreachable() reconnecting() connected_again() sockets_blocked() ending_pending()
    leaving_pending() action_pending() move_lapsed() engine_failed() reaction_pending() resigning()

    // Home.
    use_name(name) somebody_waiting(game) resume_with(name) resume_here() resume_computer()
    resume_tournament() resume_hosting() your_score(wins, name, losses) level_perfect() level_hard()

    // Your games.
    your_tournament() tournament() both_players(x, o) their_scores(x, x_wins, o, o_wins) game_over()
    badge_rematch() match_expired() you_asked() ended_while_away() all_games() badge_won() badge_lost() badge_tied() badge_winner(name)
    tally(wins, losses, ties) back_to_games() back_home() storage_full()
    may_be_out_of_date() badge_offer() partly_elsewhere() in_last_game(ending)
    file_loaded() file_is_other() file_is_damaged() file_is_newer() nothing_changed()

    // The games.
    takes_turns() clock_rule(count) game_clock_rule(time, increment)

    // Getting into a room.
    waiting_for_friend() send_the_link() finding_opponent() next_to_come() still_looking()
    invited_you(name) are_playing(x, o) you_will_be(mark) continue_as(name) continue_as_host()
    invite_link() review_link() private_link() share_invite(name, game) share_review() share_tournament(game)

    // Players.
    computer() second_player() named_with_mark(name, mark) numbered(name, number) bot_named(name)
    role_you() role_away() role_first() role_second() role_bot() level_easy() level_medium()
    tie_count(count)

    // A match.
    your_turn() their_turn(name) you_win() they_win(name) tie() title_joined(status, name)
    you_are(mark, name) joined(name, mark) match_begun() game_begun(number) watching()
    you_played(row, column) they_played(name, row, column) is_back(name) is_away(name)
    is_away_choose(name) choosing(name) choosing_asked(name) wants_rematch(name)
    tap_again() their_move_since(date) move_will_wait() share_nudge() match_link()
    thinking() again_starts() again_asks()
    you_won_last() they_won_last(name) last_tied() board_by_rows(cells)
    you_resigned() they_resigned(name) you_timed_out() they_timed_out(name)
    your_time_short(count) their_time_short(name, count) seconds_left(count) clock_held()

    // The end of a match, and the next one.
    match_over() match_is_over() you_won_match() they_won_match(name) match_tied() you_ended()
    they_ended(name) called_off() you_offered(game) they_offer(name, game) accept_offer(game)
    suggest_ultimate() try_ultimate() has_left(name) offer_is_off(game) invite_cancelled() ask_for_new_invite()
    seat_taken()
    stat_player() stat_last_move() stat_games() stat_wins() stat_losses() stat_ties()
    nobody_yet()

    // Reactions.
    reacted(name, reaction)

    // The board.
    cell(row, column, content) noted(cell, note) empty() note_pending()
    note_aimed() note_goes_next() note_playable() note_board_won(mark) note_board_tied()
    vanished(row, column) moves_left(count)
    top_left() top_middle() top_right() middle_left() centre() middle_right() bottom_left()
    bottom_middle() bottom_right() small_board(board) small_board_won(board, mark)
    small_board_tied(board) took_board(mark, board) tied_board(board) play_in(board) play_anywhere()
    wrong_board_play_in(board)

    // A review.
    before_first_move() after_move(number, total) board_is_empty() mark_played(mark, row, column)
    cells_lead(mark) mark_wins(mark) game_tied() leads_wins() leads_ties() leads_loses()
    note_best() note_mistake() best_is(row, column) before_it(standing) analysing() no_mistake() no_own_mistake()
    no_clear_mistake() no_own_clear_mistake() opening_won(mark) not_played_out() mistake_move(number, mark)
    move_missed_win(number) move_loses(number, mark) move_only_ties(number) move_loses_sooner(number)
    move_seems_weaker(number) trying_move(number) tap_to_try() explore_later() back_to_game()
    your_turn_there() clear_board() retry_mistake() try_again() find_better(mark) same_mistake() retried_well()
    can_force(mark) forced_tie() seems_ahead(mark) seems_even() back_to_match() play_a_game()
    note_second() note_third() note_tried() listed_move(number, mark, row, column) place(row, column)
    best_moves_caption(mark) percent(number) your_accuracy(percent)

    // Help, and the ladder.
    note_hint() hint_shown() taken_back() with_help() help_beats_no_level() level_numbered(number)
    level_beaten(level) try_level(level) have_beaten(level)

    // A puzzle.
    puzzle_loading() did_not_load_advice() win_in(number) puzzle_you_are(number, mark) puzzle_goes_on()
    not_quite() puzzle_refuted() puzzle_try_again() solved() solved_in(count) days_running(count) share_puzzle(number, moves)
    blocked_board(board) puzzle_refuted_in(board) puzzle_stepped_back() solution() solution_was_shown()
    not_solved() no_other_puzzle()

    // Questions.
    ask_end() ask_end_detail() keep_playing() end_match() ask_leave()
    ask_resign_helped_detail() stay() leave() ask_resign() ask_resign_detail() resign()
    ask_clear() ask_clear_detail() keep() clear() ask_finish() ask_finish_detail() finish_now()
    ask_remove(name) ask_remove_detail() remove() ask_reveal() ask_reveal_detail() reveal() cancel()
    ask_leave_timed_detail() ask_resign_here_detail(loser, winner)
    ask_again() ask_again_detail() play_tournament_again()

    // A tournament.
    host_headline() tournament_of(game) entrant_count(count) join_and_start() tournament_running()
    tournament_over() last_games() you_are_in() waiting_for_host() finding_next() on_break()
    paused_for_time() break_after_game() next_game_soon() your_rank(rank, total) you_were_removed()
    won_tournament(name) entry_is_closed() close_entry() open_entry() take_break() play_on()
    remove_named(name) watch_game(x, o) watch_named(name) point_count(count) back_to_tournament()
    status_resting() column_rank() column_name() column_bot() column_points() column_result()
    column_ending() column_moves() result_tie() ending_time() ending_resigned() ending_stopped()
    column_opponents() column_byes() column_missed() move_count(count) first_place_shared() page_of(number, total)
    swiss_line() arena_line() everyone_plays(count) game_of(number, total) time_left(time) needs_two_entrants()
    waiting_for_next() waiting_for_ready() still_playing(count) missed_scores_nothing() games_held()
    after_bye() after_missing() after_stopping() after_resignation() join_when_reopened()
    name_will_be_given() you_are_called(name) pause() go_on() tournament_paused() clocks_stopped()
    rename() rename_named(name) ask_rename_detail() removed_count(count) readmit_named(name)
    they_were_removed(name) ending_removed() back_if_let_in() on_its_way() ask_finish_swiss_detail()
    takes_about(count) rows_shown(number, total) round_numbered(number) column_rounds()
    namesakes_add_up() ask_delete() ask_delete_detail() delete()
    end_game() end_game_named(x, o) ask_end_game(players) ask_end_game_detail()
}

/// The reasons that have a sentence of their own. Any other has the sentence of its code.
pub const WORDED_REASONS: &[Reason] = &[
    Reason::TooManyReactions,
    Reason::WrongCodes,
    Reason::NameTooLong,
    Reason::Removed,
    Reason::Deleted,
    Reason::TooManyRounds,
    Reason::CodeMalformed,
    Reason::TooManyWatchers,
    Reason::HostBusy,
    Reason::HostHasNoRooms,
    Reason::OtherGame,
    Reason::TournamentFull,
    Reason::EntryClosed,
    Reason::GameOver,
    Reason::TournamentOver,
    Reason::StillSending,
    Reason::ClosedBoard,
    Reason::ReadFailed,
    Reason::Unreadable,
];

/// A refusal by its reason or its code. One from a later relay is in that relay's own English.
pub fn refusal(refusal: &Refusal) -> Text {
    let reason = refusal.reason.filter(|reason| WORDED_REASONS.contains(reason));
    let name = reason.map_or(refusal.code.as_str(), Reason::as_str);
    Text::key_or(format!("refusal_{name}"), &refusal.message)
}

pub fn game(variant: Variant) -> Text {
    Text::key_or(variant.as_str().to_owned(), variant.as_str())
}

/// A game's rules in one line.
pub fn game_line(variant: Variant) -> Text {
    Text::key_or(format!("{}_line", variant.as_str()), "")
}

pub fn reaction(reaction: Reaction) -> Text {
    Text::key_or(format!("react_{}", reaction.as_str()), reaction.words())
}
