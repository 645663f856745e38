//! The command line: it reads the arguments, and calls the same code as the window does.

mod arguments;
mod bench;
mod check;
mod export;
mod link;
mod list;
mod render;
mod shader_process;
mod source;
mod stats;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;

use crate::document::link::is_embedded;
use crate::document::{Clock, catalogue};
use crate::output::Inputs;
use crate::pipeline::Pipeline;
use crate::platform::folders;
use crate::shape::Purpose;
use crate::ui;
use crate::words::printable;
use arguments::{Arguments, Command};

/// The exit status when a command could not be carried out.
const REFUSED: u8 = 2;

pub fn main() -> ExitCode {
    if std::env::args_os().skip(1).eq([shader_process::ARGUMENT]) {
        return shader_process::serve();
    }
    terminal::attach();
    terminal::enter_users_folder_if_missing();
    crate::shader::trial::run_with(shader_process::run);
    let arguments = Arguments::from_command_line();
    match arguments.and_then(|arguments| run(arguments, &mut io::stdout().lock())) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            report("error", &error);
            terminal::alert_if_missing(&shown(error));
            ExitCode::from(REFUSED)
        }
    }
}

fn run(arguments: Arguments, out: &mut dyn Write) -> Result<ExitCode> {
    match arguments.command {
        None => {
            let window = arguments.window;
            let class =
                Some(window.source.clone()).filter(|it| check::is_folder(it) && it.exists());
            let source =
                if class.is_some() { catalogue::DEFAULT.as_ref() } else { &*window.source };
            let document = window.tuning.open(source)?;
            if !window.tuning.patch.is_empty() || window.screenshot.is_some() {
                source::refuse_mistaken_formulas(&document)?;
            }
            if let Some(path) = window.screenshot.as_ref().filter(|path| path.exists()) {
                let (scene, purpose) = (Arc::new(document.scene.clone()), Purpose::Measure);
                Inputs::of(&Pipeline::default().snapshot(&scene, 0.0, purpose)).protect(path)?;
            }
            let clock = Clock {
                time: window.tuning.time(&document),
                playing: document.held_time().is_none() && window.screenshot.is_none(),
            };
            let is_embedded = document.is_linked && is_embedded(&window.source.to_string_lossy());
            ui::run(ui::Launch {
                document,
                clock,
                is_embedded,
                screenshot: window.screenshot,
                class,
            })?;
        }
        Some(Command::List { json }) => list::run(json, out)?,
        Some(Command::Check(mut order)) => {
            // The shells of Windows leave wildcards to the program.
            if cfg!(windows) {
                order.sources = order.sources.into_iter().flat_map(check::matching).collect();
            }
            return check::run(&order, out);
        }
        Some(Command::Stats { source, json }) => stats::run(&source, json, out)?,
        Some(Command::Export { source, output, from_gpu }) => {
            export::run(&source, &output, from_gpu)?
        }
        Some(Command::Link { source, base }) => link::run(&source, base, out)?,
        Some(Command::Render { source, output, size, frames }) => {
            render::run(&source, &output, size, frames)?
        }
        Some(Command::Bench { source, job, json }) => bench::run(&source, job, json, out)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.downcast_ref::<io::Error>().is_some_and(|error| {
        error.kind() == io::ErrorKind::BrokenPipe
            || cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED)
    })
}

fn warn(message: impl std::fmt::Display) {
    report("warning", message);
}

fn report(severity: &str, message: impl std::fmt::Display) {
    // With standard error closed there is nobody left to tell.
    writeln!(io::stderr(), "{severity}: {}", shown(message)).ok();
}

fn shown(message: impl std::fmt::Display) -> String {
    printable(&folders::as_shown(&format!("{message:#}")))
}
