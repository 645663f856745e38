//! Keeps the source to the rules in `docs/architecture.md`.

use std::path::Path;

use chalkmesh::keys::{Key, Slot};

/// Each may use those before it.
const LAYERS: &str = "words order platform fonts texture formula typeset mesh formats check keys shader shape frame \
    scene document pipeline compose gl render output class ui cli web";

/// The renderer is given frames, and knows nothing of how they were made.
const HIDDEN_FROM_RENDERER: [&str; 4] = ["scene", "document", "pipeline", "compose"];

/// The first name of every path from `crate::`, with those in a group: `crate::{a::X, b::{Y, Z}}`.
fn modules_named(code: &str) -> Vec<&str> {
    let mut modules = Vec::new();
    for (start, prefix) in code.match_indices("crate::") {
        first_names(&code[start + prefix.len()..], &mut modules);
    }
    modules
}

fn first_names<'a>(tree: &'a str, names: &mut Vec<&'a str>) {
    let tree = tree.trim_start();
    let Some(group) = tree.strip_prefix('{') else {
        let name = tree.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        names.extend(name.filter(|name| !name.is_empty()));
        return;
    };
    first_names(group, names);
    let mut depth = 0;
    for (at, character) in group.char_indices() {
        match character {
            '{' => depth += 1,
            '}' if depth == 0 => break,
            '}' => depth -= 1,
            ',' if depth == 0 => first_names(&group[at + 1..], names),
            _ => {}
        }
    }
}

/// A file's text less its comment lines and its inline module of tests, which may use any layer.
fn product_code(text: &str) -> String {
    let mut in_tests = false;
    let kept = text.lines().filter(|&line| {
        in_tests = line == "mod tests {" || (in_tests && line != "}");
        !in_tests && !line.trim_start().starts_with("//")
    });
    kept.collect::<Vec<_>>().join("\n")
}

#[test]
fn grouped_imports_are_seen() {
    let text = "use crate::{\n    a::{X, y::{Z, W}},\n    // Why, and how\n    {b, c::Y},\n};\n\
        mod tests {\n    use crate::e;\n}\nfn f() { crate::d::g(1, h) }";
    assert_eq!(modules_named(&product_code(text)), ["a", "b", "c", "d"]);
}

/// What `find` objects to in the product's code, given each file's top module and its text.
fn assert_nowhere(find: impl Fn(&str, &str) -> Vec<String>) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut wrong = Vec::new();
    for entry in walkdir::WalkDir::new(&source).into_iter().flatten() {
        let file = entry.path().strip_prefix(&source).unwrap();
        let parts: Vec<_> =
            file.iter().map(|part| part.to_str().unwrap().trim_end_matches(".rs")).collect();
        if file.extension().is_some_and(|extension| extension == "rs")
            && !parts.contains(&"tests")
            && !["lib", "main"].contains(&parts[0])
        {
            let code = product_code(&std::fs::read_to_string(entry.path()).unwrap());
            wrong
                .extend(find(parts[0], &code).iter().map(|it| format!("{}: {it}", file.display())));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn imports_run_one_way() {
    let place = |module: &str| LAYERS.split(' ').position(|layer| layer == module);
    assert_nowhere(|module, code| {
        assert!(place(module).is_some(), "give {module} its place in LAYERS");
        let is_wrong = |other: &&str| {
            ["gl", "render"].contains(&module) && HIDDEN_FROM_RENDERER.contains(other)
                || place(other) > place(module)
        };
        modules_named(code).into_iter().filter(is_wrong).map(String::from).collect()
    });
}

#[test]
fn only_the_platform_reaches_threads_clocks_and_files() {
    let names = [
        "fs::",
        "thread::",
        "time::Instant",
        "Duration, Instant",
        "rfd::",
        "dirs::",
        ".exists()",
        "path::absolute",
        "metadata()",
        "Reader::open",
        "ThreadPool",
    ];
    assert_nowhere(|module, code| {
        let is_wrong = |name: &&str| !["platform", "cli"].contains(&module) && code.contains(name);
        names.into_iter().filter(is_wrong).map(String::from).collect()
    });
}

#[test]
fn no_key_is_spelled_out_above_the_scene() {
    assert_nowhere(|module, code| {
        let is_key = |text: &&str| {
            text.contains('.')
                && !text.contains(' ')
                && !matches!(Key::from(*text).slot, Slot::Unknown(_))
        };
        let texts = code.split('"').filter(|_| !["keys", "scene", "shape"].contains(&module));
        texts.filter(is_key).map(String::from).collect()
    });
}
