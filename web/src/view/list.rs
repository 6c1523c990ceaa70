//! A list whose rows are copies of a `<template>`.

use crate::browser::dom::Node;

pub struct List {
    pub node: Node,
    template: Node,
    rows: Vec<Node>,
}

impl List {
    /// Takes over an element, and drops whatever stood in for its rows.
    pub fn new(id: &str, template: &str) -> List {
        let node = Node::by_id(id);
        node.empty();
        List { node, template: Node::by_id(template), rows: Vec::new() }
    }

    /// Makes it this long. Rows are reused, so that a focused one survives a repaint.
    pub fn rows(&mut self, count: usize) -> &mut [Node] {
        self.rows.iter().skip(count).for_each(Node::remove);
        self.rows.truncate(count);
        while self.rows.len() < count {
            self.rows.push(self.node.add(&self.template));
        }
        &mut self.rows
    }
}
