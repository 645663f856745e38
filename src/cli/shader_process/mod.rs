//! Tries users' shaders in a second process of this program.
//!
//! Any thread can then ask, though some systems give OpenGL only to a main thread. And a shader
//! that hangs or crashes the driver takes only that process with it.

mod wire;

use std::io::{self, BufReader, BufWriter, Write};
use std::process::{self, Child, ChildStdin, ChildStdout, Command, ExitCode, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::render::run_trial;
use crate::shader::trial::{Failure, Outcome, Trial};

/// The only argument of the second process.
pub const ARGUMENT: &str = "--serve-shaders";
const TIME_LIMIT: Duration = Duration::from_secs(10);

struct Server {
    child: Child,
    requests: BufWriter<ChildStdin>,
    replies: BufReader<ChildStdout>,
    /// The last trial's buffers, which it still has.
    known: Trial,
}

static SERVER: Mutex<Option<Server>> = Mutex::new(None);

impl Server {
    fn start() -> io::Result<Self> {
        // On Linux this path still leads here after an upgrade has replaced the file.
        let is_linux = cfg!(target_os = "linux");
        let program = if is_linux { "/proc/self/exe".into() } else { std::env::current_exe()? };
        let mut command = Command::new(program);
        command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (requests, replies) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let (requests, replies) = (BufWriter::new(requests), BufReader::new(replies));
        Ok(Self { child, requests, replies, known: Trial::default() })
    }

    fn ask(&mut self, trial: &Trial) -> io::Result<Result<Outcome, Failure>> {
        wire::write_trial(&mut self.requests, trial, &mut self.known)?;
        self.requests.flush()?;
        wire::read_reply(&mut self.replies)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub fn run(trial: &Trial) -> Result<Outcome, Failure> {
    let mut kept = SERVER.lock().unwrap_or_else(PoisonError::into_inner);
    let unstarted =
        |error| Failure::Other(format!("no process could be started to run it: {error}"));
    let mut server = kept.take().map_or_else(Server::start, Ok).map_err(unstarted)?;
    let crashed = || Failure::Other("it crashed the graphics driver".to_owned());
    let reply = server.ask(trial).unwrap_or_else(|_| Err(crashed()));
    *kept = Some(server).filter(|_| !matches!(reply, Err(Failure::Other(_))));
    reply
}

/// Answers until the first process has gone.
pub fn serve() -> ExitCode {
    let (progress, news) = mpsc::channel();
    thread::spawn(move || {
        while news.recv().is_ok() {
            if news.recv_timeout(TIME_LIMIT) == Err(RecvTimeoutError::Timeout) {
                give_up();
            }
        }
    });
    let (mut requests, mut trial) = (io::stdin().lock(), Trial::default());
    while wire::read_trial(&mut requests, &mut trial).is_ok() {
        progress.send(()).ok();
        let reply = run_trial(&trial);
        progress.send(()).ok();
        if answer(&reply).is_err() {
            break;
        }
    }
    ExitCode::SUCCESS
}

fn answer(reply: &Result<Outcome, Failure>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    wire::write_reply(&mut out, reply)?;
    out.flush()
}

fn give_up() -> ! {
    let seconds = TIME_LIMIT.as_secs();
    let cause = format!("it is past the limit of {seconds} seconds to compile and run");
    answer(&Err(Failure::Other(cause))).ok();
    // The first process now ends this one, unless it has gone. `exit` would wait for the driver.
    thread::sleep(TIME_LIMIT);
    process::abort()
}
