//! The nodes of `index.html`. Text only ever goes in as text.

use wasm_bindgen::JsCast;
use web_sys::{
    Document, Element, HtmlDialogElement, HtmlElement, HtmlInputElement, HtmlTemplateElement,
};

use super::host::Host;
use super::window::window;

/// Stands for a node's text among its attributes.
const TEXT: &str = "";
/// What no line may begin with.
const PUNCTUATION: &str = ".,:?!\u{a0}،؟。，？！";

/// An element, and what was last painted on it.
///
/// A setter compares with that and not with the DOM, which translators and extensions rewrite. So a
/// repaint restarts no animation, undoes no translation and makes no screen reader repeat itself.
pub struct Node {
    element: Option<Element>,
    painted: Vec<(&'static str, Option<String>)>,
    parts: Vec<(&'static str, Node)>,
}

fn document() -> Option<Document> {
    window().document()
}

pub fn is_visible() -> bool {
    document().is_some_and(|document| !document.hidden())
}

/// The element that has the focus.
pub fn focused() -> Node {
    Node::of(document().and_then(|document| document.active_element()))
}

impl Node {
    pub fn of(element: Option<Element>) -> Node {
        Node { element, painted: Vec::new(), parts: Vec::new() }
    }

    /// The element with an id, which may be written with `_` for `-`.
    pub fn by_id(id: &str) -> Node {
        expected(document().and_then(|it| it.get_element_by_id(&id.replace('_', "-"))), id)
    }

    /// The elements within this one that match a selector.
    pub fn all(&self, selector: &str) -> Vec<Node> {
        let Some(Ok(list)) = self.element.as_ref().map(|it| it.query_selector_all(selector)) else {
            return Vec::new();
        };
        (0..list.length())
            .map(|index| Node::of(list.item(index).map(JsCast::unchecked_into)))
            .collect()
    }

    /// The element within this one that has this `data-part`.
    pub fn part(&mut self, name: &'static str) -> &mut Node {
        let Node { element, parts, .. } = self;
        let find = || element.as_ref()?.query_selector(&format!("[data-part={name}]")).ok()?;
        let at = parts.iter().position(|(other, _)| *other == name).unwrap_or_else(|| {
            parts.push((name, expected(find(), name)));
            parts.len() - 1
        });
        &mut parts[at].1
    }

    /// The nearest element, from this one outwards, that matches a selector.
    pub fn closest(&self, selector: &str) -> Option<Node> {
        self.element.as_ref()?.closest(selector).ok()?.map(|element| Node::of(Some(element)))
    }

    pub fn is(&self, selector: &str) -> bool {
        self.element.as_ref().is_some_and(|element| element.matches(selector) == Ok(true))
    }

    pub fn is_shown(&self) -> bool {
        self.width() > 0.0
    }

    pub fn width(&self) -> f64 {
        self.element.as_ref().map_or(0.0, |element| element.get_bounding_client_rect().width())
    }

    /// Its left, top, right and bottom edges in the window, which are all 0 if it is not shown.
    pub fn edges(&self) -> [f64; 4] {
        let rect = self.element.as_ref().map(Element::get_bounding_client_rect);
        rect.map_or([0.0; 4], |it| [it.left(), it.top(), it.right(), it.bottom()])
    }

    /// Scrolls its own content, and never the page, as little as will show what has these `edges`.
    pub fn scroll_to_show(&self, [_, top, _, bottom]: [f64; 4]) {
        let [_, own_top, _, own_bottom] = self.edges();
        let distance = (top - own_top).min(0.0) + (bottom - own_bottom).max(0.0);
        self.with(|element: &Element| element.scroll_by_with_x_and_y(0.0, distance));
    }

    /// Sets a style property, which the page's security policy allows no attribute to do.
    pub fn style(&self, property: &str, value: &str) {
        self.with(|element: &HtmlElement| element.style().set_property(property, value));
    }

    /// An attribute, which is empty if it is missing.
    pub fn get(&self, name: &str) -> String {
        self.element.as_ref().and_then(|element| element.get_attribute(name)).unwrap_or_default()
    }

    /// Sets the text. What stands between `fences` is kept apart from its neighbours' direction,
    /// and from translators.
    pub fn text(&mut self, text: &str, fences: [char; 2]) -> &mut Node {
        let added = self.last_painted(TEXT).and_then(|old| text.strip_prefix(old));
        let added = added.filter(|it| it.starts_with(' '));
        if self.repaints(TEXT, Some(text)) {
            // A live region announces each new node, so a sentence that still stands keeps its own.
            if added.is_none() {
                self.empty();
            }
            self.append(&line(added.unwrap_or(text), fences));
        }
        self
    }

    /// Sets the text of an element that can hold nothing else.
    pub fn bare_text(&mut self, text: &str) -> &mut Node {
        if self.repaints(TEXT, Some(text)) {
            self.with(|element: &Element| element.set_text_content(Some(text)));
        }
        self
    }

    /// Sets an attribute, or with `None` removes it.
    pub fn maybe(&mut self, name: &'static str, value: Option<&str>) -> &mut Node {
        if self.repaints(name, value) {
            self.with(|element: &Element| match value {
                Some(value) => element.set_attribute(name, value),
                None => element.remove_attribute(name),
            });
        }
        self
    }

    pub fn set(&mut self, name: &'static str, value: &str) -> &mut Node {
        self.maybe(name, Some(value))
    }

    /// An attribute that is there or not.
    pub fn flag(&mut self, name: &'static str, on: bool) -> &mut Node {
        self.maybe(name, on.then_some(""))
    }

    /// An ARIA state, which is spelt out either way.
    pub fn state(&mut self, name: &'static str, on: bool) -> &mut Node {
        self.set(name, if on { "true" } else { "false" })
    }

    pub fn show(&mut self, shown: bool) -> &mut Node {
        self.flag("hidden", !shown)
    }

    /// Whether `value` differs from what was last painted under `name`, which it becomes.
    pub fn repaints(&mut self, name: &'static str, value: Option<&str>) -> bool {
        let differs = !self
            .painted
            .iter()
            .any(|(other, painted)| *other == name && painted.as_deref() == value);
        if differs {
            self.painted.retain(|(other, _)| *other != name);
            self.painted.push((name, value.map(str::to_owned)));
        }
        differs
    }

    fn last_painted(&self, name: &str) -> Option<&str> {
        self.painted.iter().find(|(other, _)| *other == name)?.1.as_deref()
    }

    /// Adds a copy of a `<template>`'s element, and gives it.
    pub fn add(&self, template: &Node) -> Node {
        let original =
            template.with(|it: &HtmlTemplateElement| it.content().first_element_child()).flatten();
        let copy = Node::of(
            original.and_then(|it| it.clone_node_with_deep(true).ok()).map(JsCast::unchecked_into),
        );
        self.append(&copy);
        copy
    }

    pub fn empty(&self) {
        self.with(|element: &Element| element.set_text_content(None));
    }

    pub fn remove(&self) {
        self.with(Element::remove);
    }

    pub fn focus(&self) {
        self.with(HtmlElement::focus);
    }

    /// What a field or a menu holds. A checkbox holds `true` or `false`.
    pub fn value(&self) -> String {
        if self.is("[type=checkbox]") {
            return self.is(":checked").to_string();
        }
        self.with(HtmlInputElement::value).unwrap_or_default()
    }

    /// Leaves a field alone if it holds that already, so that the caret stays where it is.
    pub fn set_value(&mut self, value: &str) -> &mut Node {
        if self.value() != value {
            self.with(|field: &HtmlInputElement| field.set_value(value));
        }
        self
    }

    pub fn check(&self, checked: bool) {
        self.with(|field: &HtmlInputElement| field.set_checked(checked));
    }

    /// Fills an `<svg>` with a link's QR code, or with no link empties it.
    pub fn draw_qr(&self, host: &Host, link: &str) {
        self.with(|picture: &Element| host.draw_qr(picture, link));
    }

    /// Opens or closes a dialog.
    pub fn open(&self, open: bool) {
        if self.is("[open]") != open {
            self.with(
                |it: &HtmlDialogElement| if open { drop(it.show_modal()) } else { it.close() },
            );
        }
    }

    fn append(&self, child: &Node) {
        if let Some((parent, child)) = self.element.as_ref().zip(child.element.as_ref()) {
            let _ = parent.append_child(child);
        }
    }

    fn with<E: JsCast, T>(&self, action: impl FnOnce(&E) -> T) -> Option<T> {
        self.element.as_ref().map(|element| action(element.unchecked_ref()))
    }
}

/// The elements for a text. Each name is in a `<bdi>`, which is tied to any ’s or punctuation after it.
fn line(text: &str, fences: [char; 2]) -> Node {
    let line = Node::of(if text.is_empty() { None } else { create("span") });
    let mut pieces = text.split(fences);
    line.append(&holding("span", pieces.next().unwrap_or_default()));
    while let Some(name) = pieces.next() {
        let after = pieces.next().unwrap_or_default();
        let rest = after.strip_prefix("’s").unwrap_or(after);
        let rest = rest.trim_start_matches(|it| PUNCTUATION.contains(it));
        let mut name = holding("bdi", name);
        name.set("translate", "no");
        match after.strip_suffix(rest).filter(|it| !it.is_empty()) {
            Some(punctuation) => line.append(&unbroken(&name, &holding("span", punctuation))),
            None => line.append(&name),
        }
        line.append(&holding("span", rest));
    }
    line
}

fn unbroken(first: &Node, second: &Node) -> Node {
    let mut both = Node::of(create("span"));
    both.set("class", "unbroken").append(first);
    both.append(second);
    both
}

fn holding(tag: &str, text: &str) -> Node {
    let mut node = Node::of(create(tag));
    node.bare_text(text);
    node
}

/// A missing element is an error in the console, which fails every browser test.
fn expected(element: Option<Element>, name: &str) -> Node {
    if element.is_none() {
        web_sys::console::error_1(&format!("index.html has no {name}").into());
    }
    Node::of(element)
}

fn create(tag: &str) -> Option<Element> {
    document()?.create_element(tag).ok()
}
