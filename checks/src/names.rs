//! The names that one module defines, brings in and mentions.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Item, ItemMod, ItemUse, Macro, UseTree, Visibility};

/// The parts of a path, such as `crate`, `board` and `Board`.
pub type Segments = Vec<String>;

#[derive(Default)]
pub struct Names {
    pub defined: BTreeSet<String>,
    /// What each name in a `use` stands for.
    pub aliases: BTreeMap<String, Segments>,
    /// The paths before `::*`.
    pub globs: Vec<Segments>,
    /// Every path in the code and in private `use` lines.
    pub mentioned: BTreeSet<Segments>,
}

impl Names {
    pub fn of(items: &[Item]) -> Names {
        let mut names = Names::default();
        for item in items {
            names.defined.extend(name_of(item).map(ToString::to_string));
            names.visit_item(item);
        }
        names
    }

    fn add_use(&mut self, mut path: Segments, tree: &UseTree, is_private: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree, is_private);
            }
            UseTree::Group(group) => {
                let add = |tree| self.add_use(path.clone(), tree, is_private);
                return group.items.iter().for_each(add);
            }
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if name != "self" {
            path.push(name.to_string());
        }
        if is_private {
            self.mentioned.insert(path.clone());
        }
        if let Some(alias) = alias.or(path.last().cloned()) {
            self.aliases.insert(alias, path);
        }
    }

    /// A macro's input has no grammar, so anything that looks like a path counts as one.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let mut path = Segments::new();
        let mut punctuation = String::new();
        for token in tokens {
            match token {
                TokenTree::Punct(mark) => {
                    punctuation.push(mark.as_char());
                    continue;
                }
                TokenTree::Ident(name) if punctuation != "." => {
                    if punctuation != "::" {
                        path.clear();
                    }
                    path.push(name.to_string());
                    self.mentioned.insert(path.clone());
                }
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                TokenTree::Ident(_) | TokenTree::Literal(_) => {}
            }
            punctuation.clear();
        }
    }
}

impl Visit<'_> for Names {
    /// What is inside belongs to that module.
    fn visit_item_mod(&mut self, _: &ItemMod) {}

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(Segments::new(), &item.tree, matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentioned.insert(path.segments.iter().map(|part| part.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.add_tokens(call.tokens.clone());
        visit::visit_macro(self, call);
    }
}

fn name_of(item: &Item) -> Option<&syn::Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Macro(item) => item.ident.as_ref(),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        _ => None,
    }
}
