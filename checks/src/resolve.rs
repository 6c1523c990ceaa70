//! Follows a path to the module that defines what it names.

use crate::modules::Modules;
use crate::names::Segments;

/// The module that defines the item that `path` names in `module`. There is none for a variable,
/// a module, or an item of another crate.
pub fn home(modules: &Modules, module: &[String], path: &[String]) -> Option<Segments> {
    match (Resolver { modules, following: Vec::new() }).path(module, path)? {
        Found::ItemOf(home) => Some(home),
        Found::Module(_) => None,
    }
}

enum Found {
    Module(Segments),
    ItemOf(Segments),
}

struct Resolver<'a> {
    modules: &'a Modules,
    /// The names being looked up, since `use` lines can lead back to one another.
    following: Vec<Segments>,
}

impl Resolver<'_> {
    fn path(&mut self, module: &[String], path: &[String]) -> Option<Found> {
        let Some((first, rest)) = path.split_first() else {
            return Some(Found::Module(module.to_vec()));
        };
        let child = [module, &path[..1]].concat();
        let is_child = self.modules.contains_key(&child);
        let found = match first.as_str() {
            "crate" => Found::Module(vec![first.clone()]),
            "self" => Found::Module(module.to_vec()),
            "super" => Found::Module(module.split_last()?.1.to_vec()),
            // A function may share its module's name, but nothing can follow it in a path.
            _ if is_child && !rest.is_empty() => Found::Module(child),
            _ => self.name(module, first).or(is_child.then_some(Found::Module(child)))?,
        };
        match found {
            Found::Module(next) => self.path(&next, rest),
            Found::ItemOf(_) => Some(found),
        }
    }

    fn name(&mut self, module: &[String], name: &str) -> Option<Found> {
        let names = self.modules.get(module)?;
        let full = [module, &[name.to_owned()]].concat();
        if names.defined.contains(name) {
            return Some(Found::ItemOf(module.to_vec()));
        } else if self.following.contains(&full) {
            return None;
        }
        self.following.push(full);
        let found = match names.aliases.get(name) {
            Some(path) => self.path(module, path),
            None => names.globs.iter().find_map(|glob| match self.path(module, glob)? {
                Found::Module(source) => self.path(&source, &[name.to_owned()]),
                Found::ItemOf(_) => None,
            }),
        };
        self.following.pop();
        found
    }
}
