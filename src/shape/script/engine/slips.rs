//! Finds valid code that is probably not what was meant.

use rquickjs::{Ctx, Object};

use super::tokens::{Kind, Tokens};

/// The first of each kind.
pub fn find(ctx: &Ctx, tokens: &Tokens) -> Vec<(u32, String)> {
    let math = ctx.globals().get::<_, Object>("Math").ok();
    let lacks = |name: &str| math.as_ref().is_some_and(|it| !it.contains_key(name).unwrap_or(true));
    let is_power = |place: &usize| {
        let exponent = tokens.text(place + 1);
        tokens.text(*place) == "^" && matches!(exponent, "2" | "3" | "4" | "2.0" | "0.5")
    };
    let is_unknown = |place: &usize| {
        tokens.all[*place].kind == Kind::Name
            && [tokens.before(place - 1), tokens.before(*place)] == ["Math", "."]
            && lacks(tokens.text(*place))
    };
    let (places, line) = (1..tokens.all.len(), |place: usize| tokens.all[place].line);
    let power = places.clone().find(is_power).map(|it| (line(it), "^".to_owned()));
    let unknown =
        places.clone().find(is_unknown).map(|it| (line(it), tokens.joined(it - 2..it + 1)));
    power.into_iter().chain(unknown).collect()
}
