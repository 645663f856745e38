//! A scene or a lesson in the part of an address after `#`. `docs/sharing.md` has the forms.

mod address;
mod error;
mod files;
mod hand_in;
mod make;
mod open;
mod pack;
pub mod page;
#[cfg(test)]
mod tests;

pub use address::{fragment_of, is_built_in, is_embedded, is_link, site_of};
pub use error::Error;
pub use hand_in::answers_in;
pub use make::Shared;
pub use open::{Opened, open};

/// The most characters in a link that is made. A web page has no such limit.
pub const LONGEST: usize = 64_000;

/// At the end of a link, it shows only the view and the step's controls.
pub const EMBED: &str = "embed";
const STEP: &str = "step";
const TIME: &str = "time";
const SOLUTION: &str = "solution";
/// A link that has the first of these and lacks the second has been cut short.
const BEGIN: &str = "begin";
const END: &str = "end";

/// A pack has a scene file, or else the name of a built-in lesson.
const SCENE: &str = "scene.toml";
const BUILT_IN: &str = "built-in";
/// The entry that makes it a hand-in.
const ANSWERS: &str = "step-answers.toml";

/// The entry of a pack that takes the place of a step's own scene. Steps count from 1.
fn view_of_step(step: usize) -> String {
    format!("step-{step}.toml")
}
