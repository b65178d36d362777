//! The crate's imports, read from its source: modules keep to their floors, and no files import each other in a circle.

use super::ROOT;
use std::collections::{BTreeMap, BTreeSet};
use std::{fs, path::Path};

/// Each module that has a file, as `language::parser`, and its code without comments or tests.
type Modules = BTreeMap<String, String>;
/// For each module, those whose files it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn read_modules(folder: &Path, parent: &str, modules: &mut Modules) {
    let declarations = fs::read_to_string(folder.join("mod.rs")).or_else(|_| fs::read_to_string(folder.join("lib.rs")));
    let is_for_tests = |name: &str| declarations.iter().any(|text| text.contains(&format!("(test)]\nmod {name};")));
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let name = if stem == "mod" { parent.to_owned() } else { format!("{parent}::{stem}") };
        if is_for_tests(stem) || ["tests", "lib", "main"].contains(&stem) {
            continue;
        } else if path.is_dir() {
            read_modules(&path, &name, modules);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().take_while(|line| !line.ends_with("mod tests {"));
            modules
                .insert(name, code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join(" "));
        }
    }
}

/// Adds the paths of the tree that starts the text, such as `a::{b, c::d}`, and gives the text after it.
fn expand<'a>(text: &'a str, prefix: &str, paths: &mut Vec<String>) -> &'a str {
    let text = text.trim_start();
    let (path, mut rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap());
    let path = format!("{prefix}{path}");
    if !path.ends_with("::") || !rest.starts_with('{') {
        paths.push(path);
        return rest;
    }
    while !rest.starts_with('}') {
        rest = expand(&rest[1..], &path, paths);
        rest = &rest[rest.find([',', '}']).unwrap()..];
    }
    &rest[1..]
}

/// The paths that a module names, from `crate`, `super` or its own children.
fn paths_in(module: &str, modules: &Modules) -> Vec<String> {
    let code = &modules[module];
    let mut paths = Vec::new();
    for (place, _) in code.match_indices("crate::").chain(code.match_indices("super::")) {
        if !code[..place].ends_with(':') {
            expand(&code[place..], "", &mut paths);
        }
    }
    let children = modules.keys().filter_map(|other| other.strip_prefix(&format!("{module}::")));
    let is_named =
        |child: &&str| [' ', '(', '[', '&'].iter().any(|before| code.contains(&format!("{before}{child}::")));
    paths.extend(children.filter(is_named).map(|child| format!("{module}::{child}")));
    let absolute = |path: String| {
        let mut base = module;
        let mut rest = path.as_str();
        while let Some(inner) = rest.strip_prefix("super::") {
            base = base.rsplit_once("::").map_or(base, |(parent, _)| parent);
            rest = inner;
        }
        if rest.len() < path.len() { format!("{base}::{rest}") } else { path }
    };
    paths.into_iter().map(absolute).collect()
}

fn imports() -> Imports {
    let mut modules = Modules::new();
    read_modules(&Path::new(ROOT).join("src"), "crate", &mut modules);
    let home = |path: String| modules.keys().rfind(|module| format!("{path}::").starts_with(&format!("{module}::")));
    let homes = |module: &String| {
        paths_in(module, &modules).into_iter().filter_map(home).filter(|other| *other != module).cloned().collect()
    };
    modules.keys().map(|module| (module.clone(), homes(module))).collect()
}

#[test]
fn a_module_imports_only_from_the_floors_before_its_own() {
    let front_page = fs::read_to_string(format!("{ROOT}/src/lib.rs")).unwrap();
    let floors = Vec::from_iter(front_page.lines().filter_map(|line| line.strip_prefix("//! | ")?.split('|').next()));
    let top = |module: &str| module.split("::").nth(1).unwrap().to_owned();
    let floor = |module: &str| {
        let listed = floors.iter().position(|floor| floor.contains(&format!("`{}`", top(module))));
        listed.unwrap_or_else(|| panic!("src/lib.rs does not list {module}"))
    };
    let imports = imports();
    assert!(imports["crate::checker::items"].contains("crate::sweep"));
    for (module, imported) in &imports {
        for other in imported.iter().filter(|other| top(other) != top(module)) {
            assert!(floor(other) < floor(module), "{module} imports {other}");
        }
    }
}

/// A depth-first search, which meets a circle when it comes to a module on its own path.
fn find_circles(module: &str, path: &mut Vec<String>, unvisited: &mut Imports, circles: &mut Vec<String>) {
    if let Some(start) = path.iter().position(|earlier| earlier == module) {
        circles.push(path[start..].join(" -> "));
    }
    path.push(module.to_owned());
    for other in unvisited.remove(module).unwrap_or_default() {
        find_circles(&other, path, unvisited, circles);
    }
    path.pop();
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut unvisited = imports();
    let mut circles = Vec::new();
    while let Some(module) = unvisited.keys().next().cloned() {
        find_circles(&module, &mut Vec::new(), &mut unvisited, &mut circles);
    }
    assert!(circles.is_empty(), "{circles:#?}");
}
