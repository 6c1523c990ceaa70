//! `index.html` has the controls, layouts and nodes that the code names, and no others, and no
//! style sheet is left out.

use std::collections::BTreeSet;

use super::source::{PAGE, between, files, rust_source};
use crate::model::{
    app, dead_end, guest, home, hosting, local, online, past_games, puzzle, review, tournament,
};

fn attribute(name: &str) -> BTreeSet<String> {
    between(PAGE, &format!(" {name}=\""), '"')
        .flat_map(|it| it.split(' '))
        .map(str::to_owned)
        .collect()
}

#[test]
fn every_control_belongs_to_a_screen_and_can_be_reached() {
    let screens = [
        dead_end::Control::NAMES,
        guest::Control::NAMES,
        home::Control::NAMES,
        hosting::Control::NAMES,
        local::Control::NAMES,
        online::Control::NAMES,
        puzzle::Control::NAMES,
        past_games::Control::NAMES,
        review::Control::NAMES,
        tournament::Control::NAMES,
        tournament::host_controls::Control::NAMES,
    ];
    assert!(screens.concat().iter().all(|name| !app::controls::Control::NAMES.contains(name)));
    let known: BTreeSet<&str> =
        screens.concat().into_iter().chain(app::controls::Control::NAMES.iter().copied()).collect();
    let body = PAGE.split_once("<body").unwrap().1;
    let mut reachable: BTreeSet<&str> =
        between(body, " data-do=\"", '"').chain(between(body, " name=\"", '"')).collect();
    // A key, and the rows that Home makes.
    reachable.extend([
        "name-entered",
        "resume-room",
        "resume-hosting",
        "resume-local",
        "open-game",
    ]);
    assert_eq!(known, reachable);
}

#[test]
fn every_layout_has_blocks_and_every_block_a_layout() {
    let source = include_str!("../screen.rs");
    let variants = between(source, "pub enum Layout {", '}').flat_map(str::lines).map(str::trim);
    let names =
        variants.filter_map(|line| line.strip_suffix(',')).filter(|it| !it.starts_with("///"));
    let layouts: BTreeSet<String> = names.map(str::to_lowercase).collect();
    let without_hyphens =
        |names: BTreeSet<String>| names.iter().map(|it| it.replace('-', "")).collect();
    assert_eq!(layouts, without_hyphens(attribute("data-on")));
    assert!(layouts.is_superset(&without_hyphens(attribute("data-focus"))));
}

#[test]
fn every_node_that_a_view_names_is_there() {
    let views = rust_source("src/view");
    let parts: BTreeSet<String> = between(&views, ".part(\"", '"').map(str::to_owned).collect();
    assert_eq!(parts, attribute("data-part"));

    let fields = between(&views, "section! {", '}')
        .flat_map(|it| it.split_once('{').unwrap().1.split_whitespace());
    let ids: BTreeSet<String> =
        fields.chain(between(&views, "by_id(\"", '"')).map(|it| it.replace('_', "-")).collect();
    assert_eq!(Vec::from_iter(ids.difference(&attribute("id"))), [""; 0]);
}

#[test]
fn every_style_sheet_is_imported_once() {
    let lists = [
        include_str!("../../../assets/style.css"),
        include_str!("../../../assets/board.css"),
        include_str!("../../../assets/tournament.css"),
    ]
    .concat();
    let mut imported = Vec::from_iter(between(&lists, "@import \"../styles/", '"'));
    imported.sort_unstable();
    let paths = files("styles");
    let mut present = Vec::from_iter(paths.iter().filter_map(|path| path.file_name()?.to_str()));
    present.retain(|name| !name.starts_with('.'));
    present.sort_unstable();
    assert_eq!(imported, present);
}
