//! What the engine is given and what it gives back, as plain data.

#[derive(Clone, Debug)]
#[cfg_attr(target_arch = "wasm32", derive(serde::Serialize, serde::Deserialize))]
pub struct Job {
    /// Its lines end in `\n`.
    pub code: String,
    /// The numbers that the code sees, by name.
    pub inputs: Vec<(String, f64)>,
    pub limits: Limits,
}

/// Time is not among them, since the engine has no clock.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(target_arch = "wasm32", derive(serde::Serialize, serde::Deserialize))]
pub struct Limits {
    pub memory_bytes: u32,
    pub stack_bytes: u32,
    /// Of any array.
    pub length: u32,
    /// Calls of `console.log` that are kept.
    pub prints: u32,
}

/// The arrays that the code fills, in the order of [`Filled::lists`].
pub const LISTS: [&str; 5] = ["positions", "normals", "uvs", "colors", "indices"];

#[derive(Clone, Debug)]
#[cfg_attr(target_arch = "wasm32", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    pub result: Result<Filled, Failure>,
    /// For each input, whether the code read it. The outcome depends on no other.
    pub was_read: Vec<bool>,
    /// Each call of `console.log`, with its line.
    pub printed: Vec<(u32, String)>,
    /// The calls past the limit.
    pub unprinted: u32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(target_arch = "wasm32", derive(serde::Serialize, serde::Deserialize))]
pub struct Filled {
    pub lists: [List; 5],
    pub mode: String,
    pub mode_line: Option<u32>,
    /// Valid code that is likely a slip, with its line: `^`, or a name that `Math` lacks.
    pub slips: Vec<(u32, String)>,
}

/// One array, with what was nested in it laid flat.
#[derive(Clone, Debug, Default)]
#[cfg_attr(target_arch = "wasm32", derive(serde::Serialize, serde::Deserialize))]
pub struct List {
    /// NaN stands for `undefined` too.
    pub numbers: Vec<f64>,
    /// For each number, the line that put it there, counted from 1.
    pub lines: Vec<u32>,
    /// For each number, when it was put there. All arrays share one count.
    pub turns: Vec<u32>,
    /// The start and the length in `numbers` of each innermost array or object.
    pub groups: Vec<[u32; 2]>,
    /// Where it is empty: the name and a line of an array that may have been filled in its place.
    pub stand_in: Option<(u32, String)>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_arch = "wasm32", derive(serde::Serialize, serde::Deserialize))]
pub struct Failure {
    pub line: Option<u32>,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_arch = "wasm32", derive(serde::Serialize, serde::Deserialize))]
pub enum Cause {
    /// In the engine's own words.
    Syntax(String),
    Unclosed(char),
    Unopened(char),
    /// What was called, where that can be told.
    NotAFunction(Option<String>),
    /// Any other error, in the words of the engine or of the code.
    Thrown(String),
    /// `what` is in that array, or is the array itself.
    NotNumbers {
        list: String,
        what: String,
        is_whole: bool,
    },
    /// Valid code that the calls which look at the clock cannot be added to.
    Unsupported,
    BigInt,
    /// It left work for later, as a promise does.
    Waits,
    Overdue,
    Memory,
    Recursion,
    Length,
}
