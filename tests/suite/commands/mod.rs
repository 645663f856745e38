//! Runs the real program, with no display, in a folder of its own.

mod as_code;
mod checking;
mod classes;
mod code_files;
mod curvature;
pub mod exercises;
mod exports;
mod faults;
mod filters;
mod functions;
mod gallery;
mod graphs;
mod implicit;
mod lessons;
mod lighting;
mod links;
mod looks;
mod loops;
mod pictures;
mod refusals;
mod repairs;
mod saving;
mod shaders;
mod shapes;
mod slides;
mod splines;
mod stored;
mod strangers;
mod subdivision;
mod tubes;
mod verdicts;

use std::path::{Path, PathBuf};
use std::process::Command;

use chalkmesh::formats;
use chalkmesh::mesh::Mesh;
use image::RgbaImage;

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// A folder, and what the program finds in its environment there.
pub struct Shell(tempfile::TempDir, &'static [(&'static str, &'static str)]);

impl Shell {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap(), &[])
    }

    /// Mesa gives the name of a graphics card, so the program takes its paths for hardware.
    pub fn as_on_hardware() -> Self {
        Self(tempfile::tempdir().unwrap(), &[("force_gl_renderer", "GeForce")])
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `words` are split at spaces; each of `settings` is one `--set`.
    pub fn attempt(&self, words: &str, settings: &[&str]) -> Outcome {
        self.attempt_with(env!("CARGO_BIN_EXE_chalkmesh").as_ref(), words, settings)
    }

    pub fn attempt_with(&self, program: &Path, words: &str, settings: &[&str]) -> Outcome {
        let output = Command::new(program)
            .args(words.split_whitespace())
            .args(settings.iter().flat_map(|setting| ["--set", setting]))
            .current_dir(self.0.path())
            .envs(self.1.iter().copied())
            .env("XDG_DATA_HOME", self.path(".data"))
            .env("XDG_CONFIG_HOME", self.path(".config"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn run(&self, words: &str, settings: &[&str]) -> String {
        let outcome = self.attempt(words, settings);
        assert_eq!(outcome.status, 0, "{words} {settings:?}: {}", outcome.err);
        outcome.out
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &str, settings: &[&str], naming: &str) {
        let outcome = self.attempt(words, settings);
        assert_eq!(outcome.status, 2, "{words} {settings:?}: {}", outcome.err);
        assert!(outcome.err.contains(naming), "`{naming}` is not in: {}", outcome.err);
    }

    pub fn stats(&self, source: &str, settings: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("stats --json {source}"), settings)).unwrap()
    }

    /// The codes that `check` finds: its errors, and then its notes.
    pub fn codes(&self, source: &str, settings: &[&str]) -> [Vec<String>; 2] {
        let outcome = self.attempt(&format!("check --json {source}"), settings);
        let report: serde_json::Value = serde_json::from_str(&outcome.out).expect(&outcome.err);
        let findings = report["findings"].as_array().expect(&outcome.err);
        let codes = ["error", "note"].map(|severity| {
            let of_severity = findings.iter().filter(|finding| finding["severity"] == severity);
            of_severity
                .map(|finding| finding["code"].as_str().unwrap().to_owned())
                .collect::<Vec<_>>()
        });
        assert_eq!(outcome.status, i32::from(!codes[0].is_empty()));
        codes
    }

    pub fn exported(&self, source: &str, settings: &[&str]) -> Mesh {
        self.run(&format!("export {source} -o out.obj"), settings);
        formats::read(&self.path("out.obj"), &|_| ()).unwrap().mesh
    }

    pub fn rendered(&self, source: &str, settings: &[&str]) -> RgbaImage {
        self.run(&format!("render {source} -o out.png --size 200x200"), settings);
        image::open(self.path("out.png")).unwrap().into_rgba8()
    }
}

/// The share of pixels that differ visibly.
pub fn changed(first: &RgbaImage, second: &RgbaImage) -> f64 {
    let differ = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 6)
    };
    first.pixels().zip(second.pixels()).filter(differ).count() as f64 / first.pixels().len() as f64
}

#[track_caller]
pub fn assert_near(found: &serde_json::Value, wanted: f64, share: f64) {
    let found = found.as_f64().unwrap();
    assert!((found / wanted - 1.0).abs() <= share, "{found} is not {wanted}");
}

/// Each frame of a GIF as it shows, with its hundredths of a second.
pub fn gif_frames(path: &Path) -> Vec<(RgbaImage, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(std::fs::File::open(path).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let mut shown = RgbaImage::new(decoder.width().into(), decoder.height().into());
    let show = |frame: Result<gif::Frame, _>| {
        let frame = frame.unwrap();
        let changes =
            RgbaImage::from_raw(shown.width(), shown.height(), frame.buffer.to_vec()).unwrap();
        image::imageops::overlay(&mut shown, &changes, 0, 0);
        (shown.clone(), frame.delay)
    };
    decoder.into_iter().map(show).collect()
}
