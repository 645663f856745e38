//! What is dropped, pasted or chosen, and what becomes of it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::App;
use crate::document::{Action, CodeFile, CodeKind, Document, link};
use crate::formats::{Arrangement, Format, read_text};
use crate::keys::Value;
use crate::platform::{IS_BROWSER, disk, site};
use crate::scene::{Object, Scene};
use crate::ui::files::task::FileTask;
use crate::ui::panels::notices::Tone;
use crate::ui::panels::readings;

/// A mesh file reads these when it names them.
const COMPANIONS: [&str; 2] = ["mtl", "bin"];

impl App {
    pub fn opens_by_itself(path: &Path) -> bool {
        is_scene(path) || Format::of_path(path).is_some()
    }

    /// Pasted text is a link or a mesh.
    pub(super) fn take_dropped_and_pasted(&mut self, ctx: &egui::Context) {
        let (dropped, pasted) = ctx.input(|input| {
            let pasted = input.events.iter().find_map(|event| match event {
                egui::Event::Paste(text) => Some(text.clone()),
                _ => None,
            });
            (input.raw.dropped_files.iter().map(|it| it.path().to_owned()).collect(), pasted)
        });
        self.receive_files(ctx, dropped, false);
        let Some(text) = pasted.filter(|_| !ctx.text_edit_focused()) else { return };
        let opened = match link::is_link(&text) {
            true if site::follow(&text) => Ok(()),
            true => self.open(Path::new(&text), false),
            false => match read_text("the pasted text", &text) {
                Err(error) if readings::choices(&Arrangement::default(), &text).is_empty() => {
                    Err(error.into())
                }
                _ => {
                    self.apply(Action::Open(Box::new(Document::of_pasted(&text))));
                    Ok(())
                }
            },
        };
        opened.unwrap_or_else(|error| self.notices.push(Tone::Error, error));
    }

    /// Files that `were_chosen` are for the task that asked for them. A loop opens if no scene or
    /// mesh comes with it, and shaders go to whatever is then open.
    pub fn receive_files(&mut self, ctx: &egui::Context, paths: Vec<PathBuf>, were_chosen: bool) {
        if self.is_a_class(&paths, were_chosen) {
            return self.open_class(ctx, paths);
        }
        let asked = self.files.awaited.filter(|_| were_chosen);
        let is_code =
            |it: &PathBuf| matches!(asked, None | Some(FileTask::Open)) && CodeFile::is_one(it);
        let (code, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(is_code);
        let is_loop = |path: &PathBuf| CodeKind::of_path(path) == Some(CodeKind::Loop);
        let (mut loops, shaders): (Vec<_>, Vec<_>) = code.into_iter().partition(is_loop);
        loops.retain(|_| !others.iter().any(|other| Self::opens_by_itself(other)));
        for group in [loops, others].into_iter().chain(shaders.into_iter().map(|it| vec![it])) {
            self.take_one_of(ctx, &group, were_chosen);
        }
    }

    /// A scene opens, or else a mesh; the rest are there for it to name. A picture by itself is a
    /// texture.
    fn take_one_of(&mut self, ctx: &egui::Context, paths: &[PathBuf], were_chosen: bool) {
        let asked = self.files.awaited.filter(|_| were_chosen);
        let rank = |path: &&PathBuf| match asked {
            Some(FileTask::Texture) => (!is_picture(path), true, true),
            _ => (!is_scene(path), !Self::opens_by_itself(path), !is_picture(path)),
        };
        let Some(main) = paths.iter().min_by_key(rank) else { return };
        // In a browser it has joined the mesh that came before it, which is now read again.
        if IS_BROWSER
            && paths.iter().any(|it| has_any(it, &COMPANIONS))
            && !Self::opens_by_itself(main)
        {
            let is_beside = |file: &Path| disk::resolved(file).parent() == main.parent();
            let mut files = self.session.scene().objects.iter().filter_map(|it| it.source().file());
            if !files.any(is_beside) {
                let advice = "Give a mesh's other files together with the mesh itself.";
                self.notices.push(Tone::Warning, advice);
            }
            return;
        }
        let task = match asked {
            None | Some(FileTask::Open) if is_picture(main) => FileTask::Texture,
            asked => asked.unwrap_or(FileTask::Open),
        };
        self.files.dialog.take_if(|_| were_chosen);
        if let Err(error) = self.run_file_task(ctx, task, main.clone()) {
            return self.notices.push(Tone::Error, error);
        }
        if let Some([first, second]) = IS_BROWSER.then(|| confused(self.session.scene())).flatten()
        {
            let (first, second) = (first.display(), second.display());
            let cause = "a browser gives files without their folders; rename one, in the scene too";
            self.notices.push(
                Tone::Error,
                format!("{first} and {second} are one file here, since {cause}"),
            );
        }
        if paths.iter().filter(|other| rank(other) == rank(&main)).count() > 1 {
            let name = main.file_name().unwrap_or_default().display();
            self.notices.push(Tone::Warning, format!("Of those files, only {name} was opened."));
        }
    }
}

/// Two paths of a scene that lead to one file.
fn confused(scene: &Scene) -> Option<[PathBuf; 2]> {
    let mut entries = scene.objects.iter().flat_map(Object::entries).chain(scene.own_entries());
    let mut named = HashMap::new();
    entries.find_map(|(_, value)| {
        let Value::Path(path) = value else { return None };
        let other = named.insert(disk::canonicalize(&path).ok()?, path.clone())?;
        (disk::absolute(&other).ok() != disk::absolute(&path).ok()).then_some([other, path])
    })
}

fn is_scene(path: &Path) -> bool {
    disk::has_extension(path, "toml") || link::page::is_page(path)
}

fn is_picture(path: &Path) -> bool {
    has_any(path, crate::texture::EXTENSIONS)
}

fn has_any(path: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| disk::has_extension(path, extension))
}
