//! What can be typed after `chalkmesh`.

use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, Subcommand};
use glam::UVec2;
use strum::VariantNames;

use crate::check::{Code, Freedom, Requirement};
use crate::class::Only;
use crate::document::{Clock, catalogue, link};
use crate::frame::MAX_PICTURE_SIDE;
use crate::keys::{Key, NumberKind, Value};
use crate::output::bench::Job;
use crate::scene::settings::{MOST_FRAMES, Several};
use crate::words::{nearest, printable};

const EXAMPLES: &str = "\
Examples:
  chalkmesh                       Open the window on a bouncing Earth
  chalkmesh teapot.obj            Show a file, and reload it when it changes
  chalkmesh stats sphere --set grid.spacing=5
  chalkmesh check homework/ --against sphere --csv
  chalkmesh check submissions.zip --class --against sphere --report report/
  chalkmesh check answers.zip --class --against my-exercises.toml --csv
  chalkmesh export revolution --set 'formula.f=2 + sin x' -o vase.obj
  chalkmesh render bounce --time 0.8 --size 1920x1080 -o ball.png
  chalkmesh render bounce -o ball.gif
  chalkmesh link lesson-02-sphere --step 3 --base https://example.org/chalkmesh/
  chalkmesh lesson-03-squash      Open a lesson; F5 presents it";

/// See how meshes are made. With no command, opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
#[command(bin_name = "chalkmesh")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: Window,
}

impl Arguments {
    /// A first word that is no command is a source, so clap cannot know that `stat` was a slip.
    pub fn from_command_line() -> anyhow::Result<Self> {
        Self::try_parse().or_else(|error| {
            let words: Vec<_> =
                std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
            let first = words.get(1).cloned().unwrap_or_default();
            let command = Self::command();
            match nearest(&first, command.get_subcommands().map(clap::Command::get_name)) {
                Some(known)
                    if (1..=2).contains(&strsim::damerau_levenshtein(known, &first))
                        && error.use_stderr() =>
                {
                    anyhow::bail!("there is no command `{first}`; the nearest is `{known}`")
                }
                // Its message quotes arguments, which may be the names of strangers' files.
                _ if error.use_stderr() && words.iter().any(|word| printable(word) != *word) => {
                    anyhow::bail!("{}", error.to_string().trim_start_matches("error: ").trim_end())
                }
                _ => {
                    super::terminal::alert_if_missing(&error.to_string());
                    error.exit()
                }
            }
        })
    }

    pub fn name_a_command() -> bool {
        std::env::args_os().nth(1).is_some_and(|it| Self::command().find_subcommand(it).is_some())
    }
}

#[derive(Args)]
pub struct Window {
    /// A built-in name, a mesh file, a loop or a shader, a scene or lesson file, a link, a saved web page, or a class's folder or zip file
    #[arg(default_value = catalogue::DEFAULT)]
    pub source: PathBuf,
    #[command(flatten)]
    pub tuning: Tuning,
    /// Save the window, with its panels, as a PNG file, and quit
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the built-in shapes, scenes and lessons
    List {
        /// Print one JSON array
        #[arg(long)]
        json: bool,
    },
    /// Count and measure a mesh
    Stats {
        #[command(flatten)]
        source: Source,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Say what is wrong with meshes; exits with 1 if any has an error
    Check(Check),
    /// Write a mesh file, a loop, a shader, a scene file or a web page
    Export {
        #[command(flatten)]
        source: Source,
        /// Ending in .obj, .stl, .ply, .glb, .3mf, .js, .vert, .frag, .toml or .html
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Read the vertex shader's results back, in place of the CPU's
        #[arg(long)]
        from_gpu: bool,
    },
    /// Print a link that opens it in a browser
    Link {
        #[command(flatten)]
        source: Source,
        /// The address of the site that has Chalkmesh [default: the one that Share was told]
        #[arg(long, value_name = "URL", value_parser = link::site_of)]
        base: Option<String>,
    },
    /// Draw a picture, with no need for a display
    Render {
        #[command(flatten)]
        source: Source,
        /// Ending in .png, or in .gif for one loop of the motion
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// In pixels [default: 1280x720 for a PNG, 640x360 for a GIF]
        #[arg(long, value_name = "WxH", value_parser = size)]
        size: Option<UVec2>,
        /// Pictures in a GIF [default: 25 a second, up to 300]
        #[arg(long, value_name = "N", value_parser = frames, allow_hyphen_values = true)]
        frames: Option<u32>,
    },
    /// Time the jobs that the window does
    Bench {
        #[command(flatten)]
        source: Source,
        /// Time only this one
        #[arg(long)]
        job: Option<Job>,
        /// Print one line of JSON for each job
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args)]
pub struct Check {
    /// Built-in names, mesh files, loops, shaders, scene files, links, or folders and zip files of meshes and loops
    #[arg(required = true, value_name = "SOURCE")]
    pub sources: Vec<PathBuf>,
    #[command(flatten)]
    pub tuning: Tuning,
    /// Also compare each with this one; a lesson with exercises grades what is handed in for it
    #[arg(long, value_name = "SOURCE")]
    pub against: Option<PathBuf>,
    /// The share of the reference's diagonal that a vertex may stray [default: 0.01, plus what coarseness explains]
    #[arg(long, value_name = "FRACTION", value_parser = fraction, allow_hyphen_values = true)]
    pub tolerance: Option<f64>,
    /// What may differ from the reference: any of size,place,axis,proportions,caps,uvs, or all
    #[arg(long, value_name = "LIST")]
    pub free: Option<Several<Freedom>>,
    /// What a mesh fails without: any of closed,normals,uvs
    #[arg(long, value_name = "LIST")]
    pub require: Option<Several<Requirement>>,
    /// Fail a mesh with fewer triangles
    #[arg(long, value_name = "N")]
    pub min_triangles: Option<u32>,
    /// Drop a finding, such as inside-out; may be repeated
    #[arg(long, value_name = "CODE", value_parser = code)]
    pub ignore: Vec<Code>,
    /// Give one row to each student: each folder, zip file or Canvas-style name in SOURCE
    #[arg(long, conflicts_with_all = ["solution", "code"])]
    pub class: bool,
    /// Which files of a folder count, such as '*ball*.obj'; may be repeated
    #[arg(long, value_name = "GLOB")]
    pub only: Vec<Only>,
    /// Write index.html, marks.csv and a page for each student; a name in .zip holds them all
    #[arg(long, value_name = "FOLDER")]
    pub report: Option<PathBuf>,
    /// Print one line of JSON for each source
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    /// Print the columns source, verdict, codes and message
    #[arg(long)]
    pub csv: bool,
    /// Draw labelled thumbnails of them all
    #[arg(long, value_name = "FILE.png")]
    pub sheet: Option<PathBuf>,
}

#[derive(Args)]
pub struct Source {
    /// A built-in name, a mesh file, a loop or a shader, a scene or lesson file, a link or a saved web page
    pub source: PathBuf,
    #[command(flatten)]
    pub tuning: Tuning,
}

#[derive(Args)]
pub struct Tuning {
    /// Change a setting; may be repeated, in any order
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = setting)]
    pub patch: Vec<(Key, Value)>,
    /// Give it a loop (.js) or a shader (.vert, .frag); may be repeated
    #[arg(long, value_name = "FILE")]
    pub code: Vec<PathBuf>,
    /// The time that formulas see as t [default: 0, or where a lesson's step holds it]
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = seconds)]
    pub time: Option<f64>,
    /// A lesson's step, counted from 1
    #[arg(long, value_name = "N")]
    pub step: Option<usize>,
    /// Apply the solution of that step's exercise
    #[arg(long)]
    pub solution: bool,
}

fn setting(text: &str) -> Result<(Key, Value), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE, such as grid.rows=50")?;
    Ok((key.trim().into(), value.into()))
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    Clock::read(text).ok_or("use a number of seconds, such as 0.8")
}

fn size(text: &str) -> Result<UVec2, String> {
    let side =
        |word: &str| word.trim().parse().ok().filter(|side| (1..=MAX_PICTURE_SIDE).contains(side));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides
        .map(UVec2::from)
        .ok_or(format!("write it as 1280x720, with sides from 1 to {MAX_PICTURE_SIDE}"))
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    NumberKind::read(text)
        .filter(|&share| share >= 0.0)
        .ok_or("use a number from 0 up, such as 0.02")
}

fn code(text: &str) -> Result<Code, String> {
    let known = || nearest(text, Code::VARIANTS).copied().unwrap_or_default();
    text.parse().map_err(|_| format!("there is no such finding; the nearest is `{}`", known()))
}

fn frames(text: &str) -> Result<u32, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=MOST_FRAMES).contains(count));
    count.ok_or(format!("use a whole number from 1 to {MOST_FRAMES}"))
}
