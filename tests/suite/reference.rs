//! Keeps the reference page true to the code.

use std::fmt::Write;
use std::path::Path;

use chalkmesh::keys::{Group, Parameter, Patch, Setting, Value};
use chalkmesh::scene::settings::SHAPE;
use chalkmesh::scene::{Object, Scene};
use chalkmesh::shape::parametric::SPACING;

use crate::commands::Shell;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

const INTRODUCTION: &str = "\
# Commands and settings

This page is generated from the declarations: see [Contributing](../CONTRIBUTING.md).

A SOURCE is a built-in name (`chalkmesh list`), a mesh file, a scene or lesson file, or a
[link or a saved web page](sharing.md). Results go to standard output, and warnings to standard error.
The exit status is 0 when done, 1 when `check` finds an error, and 2 when the command cannot be
carried out. A file is written whole or not at all.
";

const SETTINGS: &str = "
## Settings

Give them as `--set KEY=VALUE`, in any order, or in a [scene file](scenes.md). A bare key is for the
scene or its first object; `object.NAME.KEY` is for another object, and `split.KEY` for the right side
of a split view. A number may be a formula such as `2pi`. A built-in shape has defaults of its own.

| Key | Value |
| --- | --- |
| `formula.x`, `.y`, `.z` | The position, as [formulas](formulas.md) of the two variables and `t` |
| `formula.f` | The profile of `revolution`, or the height of `graph` |
| `formula.u_min`, `.u_max`, … | The bounds of each variable, by its name: `v`, `x`, `theta`, `phi` |
| `term.NAME` | A named helper that formulas can use. `none` removes it. |
| `term.NAME(a, b)` | A function, called as `NAME(u, 2v)`. `none` removes it. |
| `param.NAME` | A number that formulas can use, with a slider. `none` removes it. |
| `expect.CODE` | Why a [finding](checks.md) belongs to this shape |
";

fn table(
    page: &mut String,
    title: &str,
    rows: impl Iterator<Item = (String, Setting<'static>, Option<Value>)>,
) {
    writeln!(
        page,
        "\n### {title}\n\n| Key | Default | Value | Meaning |\n| --- | --- | --- | --- |"
    )
    .unwrap();
    for (key, setting, default) in rows {
        let default = default.map(|value| value.to_string()).filter(|text| !text.is_empty());
        let default = default.map(|text| format!("`{text}`")).unwrap_or_default();
        let wanted = setting.wanted();
        writeln!(page, "| `{key}` | {default} | {wanted} | {} |", setting.help).unwrap();
    }
}

fn reference() -> String {
    let (shell, mut page) = (Shell::new(), INTRODUCTION.to_owned());
    for command in ["", "list", "stats", "check", "export", "link", "render", "bench"] {
        let help = shell.run(&format!("{command} -h"), &[]);
        writeln!(page, "\n## {}\n\n```\n{help}```", format!("chalkmesh {command}").trim()).unwrap();
    }
    page += SETTINGS;
    let declared = |entries: Patch| {
        entries
            .into_iter()
            .map(|(key, value)| (key.to_string(), *key.slot.setting().unwrap(), Some(value)))
    };
    table(&mut page, "Of the scene", declared(Scene::default().own_entries()));
    let apart =
        [SHAPE, SPACING].into_iter().map(|setting| (setting.key.to_owned(), *setting, None));
    table(&mut page, "Of an object", apart.chain(declared(Object::default().entries())));
    let slider = Parameter::default();
    let parts = slider.settings()[1..]
        .iter()
        .map(|setting| (format!("slider.NAME.{}", setting.key), **setting, slider.get(setting)));
    table(&mut page, "Of a parameter", parts);
    page
}

#[test]
fn the_reference_page_is_current() {
    let (path, page) = (Path::new(ROOT).join("docs/reference.md"), reference());
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == page, "run `UPDATE_REFERENCE=1 cargo test reference`");
}
