//! When the page is painted.

use crate::model::pace::Pace;
use crate::model::screen::Layout;

fn after_a_paint_of(ms: u64) -> Pace {
    let mut pace = Pace::default();
    pace.painted(0, ms);
    pace
}

#[test]
fn a_slow_projector_rests_and_then_paints_what_has_arrived() {
    let mut pace = after_a_paint_of(900);
    assert_eq!(pace.deadline(), None);
    assert!(!pace.should_paint(Layout::Projector, true, 960));
    assert!(!pace.should_paint(Layout::Projector, true, 1_920));
    assert_eq!(pace.deadline(), Some(2_700));
    assert!(pace.should_paint(Layout::Projector, true, 2_700));
    pace.painted(2_700, 3_600);
    assert_eq!(pace.deadline(), None);
}

#[test]
fn neither_a_tap_nor_a_game_waits_for_a_rest() {
    assert!(after_a_paint_of(900).should_paint(Layout::Projector, false, 901));
    assert!(after_a_paint_of(900).should_paint(Layout::Match, true, 901));
}

#[test]
fn the_answer_to_a_tap_waits_only_for_that_taps_rest() {
    let mut pace = after_a_paint_of(900);
    pace.painted(1_000, 1_050);
    assert!(pace.should_paint(Layout::Projector, true, 1_150));
}

#[test]
fn news_that_is_painted_with_a_tap_is_still_news() {
    let mut pace = after_a_paint_of(900);
    assert!(pace.should_paint(Layout::Projector, false, 950) && !pace.has_unpainted_change());
    assert!(!pace.should_paint(Layout::Projector, true, 960));
    assert!(pace.should_paint(Layout::Projector, false, 970) && pace.has_unpainted_change());
}

#[test]
fn a_paint_that_was_slept_through_earns_only_a_short_rest() {
    assert!(after_a_paint_of(600_000).should_paint(Layout::Projector, true, 603_000));
}
