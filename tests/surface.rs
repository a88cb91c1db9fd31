//! Listings of what is promised for good: the library's API and every `--help`. A change may only add to them.

mod common;

use std::collections::BTreeSet;
use std::path::Path;

use common::outwit;
use quote::ToTokens;
use syn::{Attribute, Fields, ImplItem, Item, TraitItem, Visibility};

/// The help of a command, then that of each command under it.
fn helps(command: &str) -> Vec<(String, String)> {
    let help = outwit(&format!("{command} --help")).text().to_owned();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name));
    let below: Vec<_> = names.flat_map(|name| helps(format!("{command} {name}").trim())).collect();
    std::iter::once((command.to_owned(), help)).chain(below).collect()
}

#[test]
fn every_help() {
    let helps = helps("");
    for (command, help) in helps.iter().filter(|(_, help)| !help.contains("\nCommands:")) {
        let (_, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("{command} has no example"));
        assert!(examples.contains(&format!("outwit {command}")), "{command}");
    }
    let pages: Vec<String> = helps.iter().map(|(command, help)| format!("==== outwit {command}\n{help}")).collect();
    insta::assert_snapshot!(pages.join("\n"));
}

#[test]
fn alone_it_lists_a_command_to_try_in_each_family_and_it_completes_them() {
    for family in ["market", "rps", "wonders", "puzzle"] {
        assert!(outwit("").text().contains(&format!("  outwit {family} ")));
        assert!(outwit("completions bash").text().contains(family));
    }
}

fn text(tokens: &impl ToTokens) -> String {
    let spaced = [
        (" :: ", "::"),
        (" <", "<"),
        ("< ", "<"),
        (" >", ">"),
        (" ,", ","),
        (" :", ":"),
        ("& ", "&"),
        (" (", "("),
        (",)", ")"),
    ];
    spaced.iter().fold(tokens.to_token_stream().to_string(), |text, (loose, tight)| text.replace(loose, tight))
}

/// The attributes that a caller can depend on.
fn promised(attributes: &[Attribute]) -> String {
    let kept = attributes
        .iter()
        .filter(|attribute| ["derive", "non_exhaustive", "serde"].iter().any(|name| attribute.path().is_ident(name)));
    kept.fold(String::new(), |all, attribute| all + " [" + &text(&attribute.meta) + "]")
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn fields(fields: &Fields, is_variant: bool) -> impl Iterator<Item = String> {
    let shown = fields.iter().filter(move |field| is_variant || is_public(&field.vis));
    shown.map(|field| format!("{}: {}{}", text(&field.ident), text(&field.ty), promised(&field.attrs)))
}

/// A line for each public thing in an item, with the type that it belongs to if that has yet to prove public.
fn listed(item: &Item) -> Vec<(Option<String>, String)> {
    let lines = match item {
        Item::Use(item) if is_public(&item.vis) => vec![format!("use {}", text(&item.tree))],
        Item::Mod(item) if is_public(&item.vis) => vec![format!("mod {}", item.ident)],
        Item::Fn(item) if is_public(&item.vis) => vec![text(&item.sig)],
        Item::Const(item) if is_public(&item.vis) => vec![format!("const {}: {}", item.ident, text(&item.ty))],
        Item::Type(item) if is_public(&item.vis) => vec![format!("type {} = {}", item.ident, text(&item.ty))],
        Item::Struct(item) if is_public(&item.vis) => {
            let members = fields(&item.fields, false).map(|field| format!("{} . {field}", item.ident));
            members.chain([format!("{} struct{}{}", item.ident, text(&item.generics), promised(&item.attrs))]).collect()
        }
        Item::Enum(item) if is_public(&item.vis) => {
            let variants = item.variants.iter().map(|variant| {
                format!(
                    "{} :: {}({})",
                    item.ident,
                    variant.ident,
                    fields(&variant.fields, true).collect::<Vec<_>>().join(", ")
                )
            });
            variants.chain([format!("{} enum{}{}", item.ident, text(&item.generics), promised(&item.attrs))]).collect()
        }
        Item::Trait(item) if is_public(&item.vis) => {
            let member = |member: &TraitItem| match member {
                TraitItem::Fn(method) => {
                    format!("{}{}", text(&method.sig), if method.default.is_some() { " [provided]" } else { "" })
                }
                TraitItem::Type(kind) => format!("type {}: {}", kind.ident, text(&kind.bounds)),
                other => text(other),
            };
            item.items
                .iter()
                .map(|each| format!("{} trait: {} {}", item.ident, text(&item.supertraits), member(each)))
                .collect()
        }
        Item::Impl(item) => {
            let owner = text(&item.self_ty).split('<').next().unwrap().to_owned();
            let members = item.items.iter().filter_map(|member| match member {
                ImplItem::Fn(method) if is_public(&method.vis) => Some(text(&method.sig)),
                ImplItem::Const(constant) if is_public(&constant.vis) => {
                    Some(format!("const {}: {}", constant.ident, text(&constant.ty)))
                }
                _ => None,
            });
            let implemented = item.trait_.iter().map(|(_, name, _)| format!("impl {}", text(name)));
            return members.chain(implemented).map(|line| (Some(owner.clone()), format!("{owner} {line}"))).collect();
        }
        _ => Vec::new(),
    };
    lines.into_iter().map(|line| (None, line)).collect()
}

fn items(path: &Path) -> Vec<Item> {
    if path.is_dir() {
        return std::fs::read_dir(path).unwrap().flat_map(|entry| items(&entry.unwrap().path())).collect();
    }
    let is_rust = path.extension().is_some_and(|ending| ending == "rs");
    if is_rust { syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap().items } else { Vec::new() }
}

/// The `unreachable_pub` lint ensures that whatever is marked `pub` can be reached, so the source is the listing.
#[test]
fn public_api() {
    let mut lines = BTreeSet::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        let found: Vec<_> = items(&path).iter().filter(|_| module != "bin").flat_map(listed).collect();
        let types: BTreeSet<&str> =
            found.iter().filter(|(owner, _)| owner.is_none()).filter_map(|(_, line)| line.split(' ').next()).collect();
        let public = found.iter().filter(|(owner, _)| owner.as_deref().is_none_or(|owner| types.contains(owner)));
        lines.extend(public.map(|(_, line)| format!("{module}: {line}")));
    }
    insta::assert_snapshot!(lines.into_iter().collect::<Vec<_>>().join("\n"));
}
