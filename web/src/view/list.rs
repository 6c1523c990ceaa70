//! A list whose rows are copies of a `<template>`.

use crate::browser::dom::Node;

pub struct List {
    pub node: Node,
    template: Node,
    rows: Vec<Row>,
}

pub struct Row {
    pub node: Node,
    pub parts: Vec<Node>,
}

impl List {
    pub fn new(id: &str, template: &str) -> List {
        List { node: Node::by_id(id), template: Node::by_id(template), rows: Vec::new() }
    }

    /// Makes it this long. Rows are reused, so that a focused one survives a repaint.
    pub fn rows(&mut self, count: usize) -> &mut [Row] {
        self.rows.iter().skip(count).for_each(|row| row.node.remove());
        self.rows.truncate(count);
        while self.rows.len() < count {
            let node = self.node.add(&self.template);
            self.rows.push(Row { parts: node.parts(), node });
        }
        &mut self.rows
    }
}
