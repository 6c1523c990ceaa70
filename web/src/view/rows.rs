//! A list of matches or games, each with its small board.

use super::list::List;
use super::painter::Painter;
use super::sketch;
use crate::browser::dom;
use crate::model::event::Input;
use crate::model::game::row::Row;

pub fn paint(list: &mut List, p: &Painter, rows: Vec<Row>) {
    let focus = dom::focused();
    let has_focus = focus.closest(&format!("#{}", list.node.get("id"))).is_some();
    let focused = has_focus.then(|| Input::new(&focus.get("data-do"), &focus.get("data-value")));
    for (node, row) in list.rows(rows.len()).iter_mut().zip(rows) {
        // Rows are reused, so the focus must follow its match when they are sorted again.
        if focused.as_ref() == Some(&row.input) && !node.part("link").is(":focus") {
            node.part("link").focus();
        }
        node.part("link")
            .set("href", &row.route.link(""))
            .set("data-do", &row.input.control)
            .set("data-value", &row.input.value);
        p.say(node.part("label"), row.label);
        p.say(node.part("title"), row.title);
        p.say(node.part("detail"), row.detail);
        let (kind, badge) = row.badge.unzip();
        p.offer(node.part("badge"), badge)
            .set("class", &serde_plain::to_string(&kind).unwrap_or_default());
        sketch::paint(node.part("frame"), &row.picture);
    }
}
