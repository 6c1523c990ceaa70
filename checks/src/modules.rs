//! Reads every module of a crate, starting from its root file.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use syn::{Expr, ExprLit, Item, ItemMod, Lit, Meta};

use crate::names::{Names, Segments};

/// Each module under its full path, which starts with `crate`.
pub type Modules = BTreeMap<Segments, Names>;

pub fn read(root: &Path) -> Result<Modules> {
    let mut modules = Modules::new();
    add_file(&mut modules, &["crate".to_owned()], root, folder_of(root))?;
    Ok(modules)
}

/// The files of the module's children are in `folder`.
fn add_file(modules: &mut Modules, module: &[String], file: &Path, folder: &Path) -> Result<()> {
    let unreadable = || format!("cannot read {}", file.display());
    let source = fs::read_to_string(file).with_context(unreadable)?;
    let items = syn::parse_file(&source).with_context(unreadable)?.items;
    add_items(modules, module, &items, file, folder)
}

fn add_items(
    modules: &mut Modules,
    module: &[String],
    items: &[Item],
    file: &Path,
    folder: &Path,
) -> Result<()> {
    modules.insert(module.to_vec(), Names::of(items));
    for item in items {
        let Item::Mod(child) = item else { continue };
        if is_for_tests(child) {
            continue;
        }
        let name = child.ident.to_string();
        let (folder, module) = (folder.join(&name), [module, &[name]].concat());
        if let Some((_, items)) = &child.content {
            add_items(modules, &module, items, file, &folder)?;
        } else if let Some(given) = given_path(child) {
            let file = folder_of(file).join(given);
            add_file(modules, &module, &file, folder_of(&file))?;
        } else {
            let beside = folder.with_extension("rs");
            let file = if beside.exists() { beside } else { folder.join("mod.rs") };
            add_file(modules, &module, &file, &folder)?;
        }
    }
    Ok(())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn is_for_tests(module: &ItemMod) -> bool {
    module.attrs.iter().any(|attribute| {
        attribute.path().is_ident("cfg")
            && attribute.parse_args::<syn::Ident>().is_ok_and(|condition| condition == "test")
    })
}

/// The value of `#[path = "…"]`.
fn given_path(module: &ItemMod) -> Option<String> {
    module.attrs.iter().find_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("path") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
            _ => None,
        },
        _ => None,
    })
}
