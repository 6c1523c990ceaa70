//! Keeps a tap from doing what it was not aimed at.
//!
//! When something arrives by itself and puts another action where one was, an invisible shield covers
//! that place for as long as a finger takes to notice. No screen has to know which changes those are.

use crate::browser::dom::Node;
use crate::model::event::REACTION_TIME;

/// What can be tapped. The whole board is one target, which stands for the game under way.
const TARGETS: &str = "[data-do], #board[data-value], input, select, summary";

/// Somewhere that can be tapped, and what a tap there does.
#[derive(PartialEq)]
pub struct Target {
    action: String,
    edges: [f64; 4],
}

section! { Shields { page shield } }

impl Shields {
    /// Everything that a tap could land on now.
    pub fn targets(&self) -> Vec<Target> {
        let target = |node: &Node| Target {
            action: ["data-do", "data-value", "name"].map(|name| node.get(name)).join(" "),
            edges: node.edges(),
        };
        let dialog = self.page.all("dialog[open]").pop();
        let nodes = dialog.as_ref().unwrap_or(&self.page).all(TARGETS);
        nodes.iter().map(target).filter(|it| it.edges[0] < it.edges[2]).collect()
    }

    /// Covers each place where one of `before` was and something else is now.
    pub fn raise(&self, before: &[Target]) {
        let now = self.targets();
        let dialog = self.page.all("dialog[open]").pop();
        let newcomers: Vec<&Target> = now.iter().filter(|it| !before.contains(it)).collect();
        for old in before.iter().filter(|it| !now.contains(it)) {
            for new in newcomers.iter().filter(|new| new.action != old.action) {
                if let Some(edges) = overlap(old.edges, new.edges) {
                    place(&dialog.as_ref().unwrap_or(&self.page).add(&self.shield), edges);
                }
            }
        }
    }

    /// Removes the shields whose time is up.
    pub fn sweep(&self) {
        // All are measured before any is removed, or the page is laid out again for each.
        let mut spent = self.page.all(".shield");
        spent.retain(|shield| !shield.is_shown());
        spent.iter().for_each(Node::remove);
    }
}

fn overlap(one: [f64; 4], other: [f64; 4]) -> Option<[f64; 4]> {
    let (left, top) = (one[0].max(other[0]), one[1].max(other[1]));
    let (right, bottom) = (one[2].min(other[2]), one[3].min(other[3]));
    (left < right && top < bottom).then_some([left, top, right, bottom])
}

/// The stylesheet shrinks a shield to nothing when its animation starts.
fn place(shield: &Node, [left, top, right, bottom]: [f64; 4]) {
    for (property, pixels) in
        [("left", left), ("top", top), ("width", right - left), ("height", bottom - top)]
    {
        shield.style(property, &format!("{}px", pixels.round() as i32));
    }
    shield.style("animation-delay", &format!("{REACTION_TIME}ms"));
}
