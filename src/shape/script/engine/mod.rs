//! Runs a loop on QuickJS. This folder and `job.rs` use nothing else of the crate, so that a
//! browser can fetch them apart.

mod failure;
mod instrument;
mod lists;
mod origins;
mod slips;
mod tokens;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rquickjs::context::{EvalOptions, intrinsic};
use rquickjs::{Array, Context, Ctx, Exception, Function, Object, Runtime, Value};

use super::job::{Cause, Failure, Filled, Job, LISTS, Outcome};
use instrument::{Instrumented, PREFIX, instrument};
use tokens::Tokens;

/// What stack traces call the user's code.
const FILE: &str = "<loop>";

/// There is no `Date` and no `performance`. A `Proxy` could lie to the prelude's guards.
type Intrinsics = (
    intrinsic::Eval,
    intrinsic::RegExp,
    intrinsic::Json,
    intrinsic::MapSet,
    intrinsic::TypedArrays,
    intrinsic::Promise,
);

/// What the running code can ask and change. It outlasts an engine that ran out of memory.
struct Host {
    clock: RefCell<Box<dyn FnMut() -> bool>>,
    was_overdue: Cell<bool>,
    was_read: Vec<Cell<bool>>,
    prints: Cell<u32>,
    printed: RefCell<Vec<(u32, String)>>,
}

impl Host {
    fn is_overdue(&self) -> bool {
        self.was_overdue.set(self.was_overdue.get() || self.clock.borrow_mut()());
        self.was_overdue.get()
    }
}

/// Why a run ended early.
enum Stop {
    Engine(rquickjs::Error),
    Found(Failure),
}

impl From<rquickjs::Error> for Stop {
    fn from(error: rquickjs::Error) -> Self {
        Self::Engine(error)
    }
}

impl Cause {
    fn at(self, line: impl Into<Option<u32>>) -> Failure {
        Failure { line: line.into(), cause: self }
    }
}

/// `is_overdue` is asked every few microseconds, and the code is stopped once it says so.
pub fn run(job: &Job, is_overdue: impl FnMut() -> bool + 'static) -> Outcome {
    let host = Rc::new(Host {
        clock: RefCell::new(Box::new(is_overdue)),
        was_overdue: Cell::new(false),
        was_read: vec![Cell::new(false); job.inputs.len()],
        prints: Cell::new(0),
        printed: RefCell::default(),
    });
    Outcome {
        result: in_new_engine(job, &host),
        was_read: host.was_read.iter().map(Cell::get).collect(),
        printed: host.printed.take(),
        unprinted: host.prints.get().saturating_sub(job.limits.prints),
    }
}

fn in_new_engine(job: &Job, host: &Rc<Host>) -> Result<Filled, Failure> {
    let tokens = Tokens::of(&job.code);
    failure::refused_unseen(&tokens).map_or(Ok(()), Err)?;
    let runtime = Runtime::new().map_err(|_| Cause::Memory.at(None))?;
    let context = Context::custom::<Intrinsics>(&runtime).map_err(|_| Cause::Memory.at(None))?;
    runtime.set_memory_limit(job.limits.memory_bytes as usize);
    // The arrays only grow, so early collections would find nothing.
    runtime.set_gc_threshold(job.limits.memory_bytes as usize / 8);
    runtime.set_max_stack_size(job.limits.stack_bytes as usize);
    let watcher = host.clone();
    runtime.set_interrupt_handler(Some(Box::new(move || watcher.is_overdue())));
    let filled = context.with(|ctx| {
        let mut program = instrument(&tokens);
        fill(&ctx, job, host, &tokens, &mut program).map_err(|stop| match stop {
            Stop::Found(failure) => failure,
            Stop::Engine(error) => failure::of_error(&ctx, error, &Tokens::of(&program.code)),
        })
    });
    // Whatever was made of an error on the way, the cause was the time.
    let filled = filled
        .map_err(|it| if host.was_overdue.get() { Cause::Overdue.at(it.line) } else { it })?;
    if runtime.is_job_pending() {
        let waits = tokens.all.iter().find(|it| matches!(it.text, "await" | "then" | "import"));
        return Err(Cause::Waits.at(waits.map(|token| token.line)));
    }
    Ok(filled)
}

/// `program` is left as the code that an error is about.
fn fill<'js>(
    ctx: &Ctx<'js>,
    job: &Job,
    host: &Rc<Host>,
    tokens: &Tokens,
    program: &mut Instrumented,
) -> Result<Filled, Stop> {
    let describe: Function = ctx.eval(include_str!("describe.js"))?;
    let log = prepare(ctx, job, host, describe.clone())?;
    run_instrumented(ctx, tokens, program)?;
    // What the code declares with `const` or `let` is seen by later code, but is no property.
    let mut filled = Filled { mode_line: origins::assignment(tokens, "mode"), ..Filled::default() };
    let mode: Value = ctx.eval("mode")?;
    filled.mode = match mode.as_string() {
        Some(text) => text.to_string()?,
        None => describe.call((mode,))?,
    };
    let reader = lists::Reader { host, describe, longest: job.limits.length as usize };
    let arrays = LISTS.iter().map(|&name| ctx.eval(name)).collect::<Result<Vec<Value>, _>>()?;
    let history = origins::History::read(&log, &program.sites, tokens, host)?;
    for ((list, name), array) in filled.lists.iter_mut().zip(LISTS).zip(&arrays) {
        *list = history.list(name, array, &arrays, &reader)?;
    }
    filled.slips = slips::find(ctx, tokens);
    Ok(filled)
}

/// Code never runs without the calls that look at the clock.
fn run_instrumented(ctx: &Ctx, tokens: &Tokens, program: &mut Instrumented) -> Result<(), Stop> {
    let own_name = tokens.all.iter().find(|token| token.text.starts_with(PREFIX));
    let line = match (&tokens.unmatched, own_name) {
        (Some(bracket), _) => bracket.line,
        (_, Some(name)) => Some(name.line),
        _ => {
            let Err(error) = evaluate(ctx, &program.code) else { return Ok(()) };
            let thrown = ctx.catch();
            if !failure::is_from_compiling(&thrown) {
                ctx.throw(thrown);
                return Err(error.into());
            }
            thrown.as_exception().and_then(failure::place_of).map(|(line, _)| line)
        }
    };
    // A mistake is best named in the user's own text. The `throw` keeps that text from running.
    let is_strict = matches!(tokens.text(0), "'use strict'" | "\"use strict\"");
    let directive = if is_strict { "'use strict';" } else { "" };
    let code = tokens.code.strip_prefix("#!").map_or(tokens.code.into(), |it| format!("//{it}"));
    let outcome = evaluate(ctx, &format!("{directive}throw 0;{code}"));
    let thrown = ctx.catch();
    if thrown.is_number() {
        return Err(Stop::Found(Cause::Unsupported.at(line)));
    }
    program.code = code;
    ctx.throw(thrown);
    Ok(outcome?)
}

fn evaluate(ctx: &Ctx, code: &str) -> rquickjs::Result<()> {
    let mut options = EvalOptions::default();
    (options.strict, options.filename) = (false, Some(FILE.to_owned()));
    ctx.eval_with_options(code, options)
}

/// Runs the prelude, and gives the log of writes.
fn prepare<'js>(
    ctx: &Ctx<'js>,
    job: &Job,
    host: &Rc<Host>,
    describe: Function<'js>,
) -> rquickjs::Result<Array<'js>> {
    let (names, values): (Vec<_>, Vec<_>) = job.inputs.iter().cloned().unzip();
    let (most_prints, seed) = (job.limits.prints, Cell::new(0));
    let [reading, timing, counting, printing] = [(); 4].map(|()| host.clone());
    let read = move |place: usize| {
        reading.was_read.get(place)?.set(true);
        Some(values[place])
    };
    let may_print =
        move || counting.prints.replace(counting.prints.get().saturating_add(1)) < most_prints;
    let print = move |ctx: Ctx, text: String| {
        let here = Exception::from_message(ctx, "").ok().and_then(|it| failure::place_of(&it));
        printing.printed.borrow_mut().push((here.map_or(1, |(line, _)| line), text));
    };
    let calls = Object::new(ctx.clone())?;
    calls.set("longest", job.limits.length)?;
    calls.set("tooLong", failure::TOO_LONG)?;
    calls.set("read", Function::new(ctx.clone(), read)?)?;
    calls.set("random", Function::new(ctx.clone(), move || next_random(&seed))?)?;
    calls.set("isOverdue", Function::new(ctx.clone(), move || timing.is_overdue())?)?;
    calls.set("mayPrint", Function::new(ctx.clone(), may_print)?)?;
    calls.set("print", Function::new(ctx.clone(), print)?)?;
    let prelude: Function = ctx.eval(include_str!("prelude.js"))?;
    let hooks: Object = prelude.call((calls, names, describe))?;
    let declare: Function = ctx.eval(format!(
        "let {PREFIX}Fuel = 1, {PREFIX}Look, {PREFIX}Pushed, {PREFIX}Assigned;\
         it => ({{ look: {PREFIX}Look, pushed: {PREFIX}Pushed, assigned: {PREFIX}Assigned }} = it)"
    ))?;
    declare.call::<_, ()>((hooks.clone(),))?;
    hooks.get("log")
}

/// SplitMix64, from 0 up to 1.
fn next_random(state: &Cell<u64>) -> f64 {
    state.set(state.get().wrapping_add(0x9e37_79b9_7f4a_7c15));
    let mix = |bits: u64, shift: u32, factor: u64| (bits ^ bits >> shift).wrapping_mul(factor);
    let bits = mix(mix(state.get(), 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb);
    (mix(bits, 31, 1) >> 11) as f64 / (1u64 << 53) as f64
}
