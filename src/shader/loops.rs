//! Makes every loop count its turns, so that an endless one stops and can be named.

use super::tokens::{Token, find_outside_brackets};
use super::{Mistake, Stage};
use crate::words::grouped;

/// Of all loops together, for one vertex or one pixel.
pub const MOST_TURNS: usize = 20_000;

/// `cm_endless_line` is that of the loop which took one turn too many, or else 0.
pub fn counter() -> String {
    format!(
        "int cm_turns = 0;
float cm_endless_line = 0.0;
bool cm_turn(float line) {{
    cm_turns++;
    cm_endless_line = cm_turns == {MOST_TURNS} + 1 ? line : cm_endless_line;
    return cm_turns <= {MOST_TURNS};
}}
"
    )
}

pub fn count_turns(tokens: &mut [Token]) {
    let mut conditions = Vec::new();
    for (place, pair) in tokens.windows(2).enumerate().filter(|(_, pair)| pair[1].text == "(") {
        let after = |sign: usize, next: &str| find_outside_brackets(tokens, sign + 1, &[next]);
        let around = match pair[0].text.as_str() {
            "while" => Some(place + 1).zip(after(place + 1, ")")),
            "for" => after(place + 1, ";").and_then(|first| Some((first, after(first, ";")?))),
            _ => None,
        };
        conditions.extend(around.map(|around| (pair[0].line, around)));
    }
    for (line, (before, after)) in conditions {
        let turn = format!("cm_turn({line}.0)");
        if after == before + 1 {
            tokens[after].gap += &turn;
        } else {
            tokens[before + 1].gap.push('(');
            tokens[after].gap += &format!(") && {turn}");
        }
    }
}

pub fn endless(stage: Stage, line: u32) -> Mistake {
    let each = if stage == Stage::Vertex { "vertex" } else { "pixel" };
    let most = grouped(MOST_TURNS);
    stage.at(
        line,
        format!("this loop is past the limit of {most} turns for one {each}; does it end?"),
    )
}

impl Mistake {
    /// Unlike the others, such a mistake may go away when a slider moves.
    pub fn is_an_endless_loop(&self) -> bool {
        self.line.is_some_and(|line| *self == endless(self.stage, line))
    }
}
