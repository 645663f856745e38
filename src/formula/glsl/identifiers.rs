//! Users' names as GLSL identifiers: unchanged where that is legal.

use std::collections::HashSet;

use crate::words::GREEK;

/// Keywords, reserved words and built-in functions, apart from those that [`FAMILIES`] covers.
const RESERVED: &str = "\
    abs acos acosh active all any asin asinh asm atan atanh attribute barrier bool break buffer \
    case cast ceil centroid clamp class coherent common const continue cos cosh cross default \
    defined degrees determinant discard distance do dot double else enum equal exp exp2 extern \
    external faceforward false filter fixed flat float floor fma for fract frexp ftransform fwidth \
    goto half highp if in inline inout input int interface invariant inverse inversesqrt isinf \
    isnan layout ldexp length linux log log2 long lowp main max mediump min mix mod modf namespace \
    noinline noperspective normalize not out output packed partition patch pow precise precision \
    public radians readonly reflect refract resource restrict return round row_major sample shared \
    short sign sin sinh sizeof smooth smoothstep sqrt static step struct subroutine superp switch \
    tan tanh template this transpose true trunc typedef uint uniform union unix unsigned using \
    varying void volatile while writeonly";

/// Starts of whole families of types, functions and macros. `cm_` is the renderer's.
const FAMILIES: &str = "\
    gl_ GL_ cm_ vec ivec uvec bvec dvec hvec fvec mat2 mat3 mat4 dmat matrixComp sampler isampler \
    usampler image iimage uimage texture texel shadow1 shadow2 atomic noise1 noise2 noise3 noise4 \
    dFd lessThan greaterThan notEqual outerProduct roundEven floatBits intBits uintBits Emit End";

const LONGEST: usize = 40;

/// Hands out identifiers that are legal and all different.
pub struct Identifiers {
    taken: HashSet<String>,
    families: &'static str,
    temporaries: usize,
}

impl Identifiers {
    /// `own` are those that the surrounding code declares.
    pub fn new<'a>(own: impl IntoIterator<Item = &'a str>) -> Self {
        Self { families: FAMILIES, ..Self::apart_from(own.into_iter().chain(RESERVED.split(' '))) }
    }

    /// For another language, in which only these are taken.
    pub fn apart_from<'a>(taken: impl Iterator<Item = &'a str>) -> Self {
        Self { taken: taken.map(str::to_owned).collect(), families: "", temporaries: 0 }
    }

    pub fn claim(&mut self, name: &str) -> String {
        let spelled: String = name.chars().take(LONGEST).map(ascii).collect();
        // Two underscores in a row are reserved.
        let words: Vec<&str> = spelled.split('_').filter(|word| !word.is_empty()).collect();
        let mut stem = words.join("_");
        let clashes =
            self.families.split_whitespace().any(|family| format!("{stem}_").starts_with(family));
        if clashes || !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            stem = [&["my"], &words[..]].concat().join("_");
        }
        let mut identifier = stem.clone();
        for number in 2.. {
            if self.taken.insert(identifier.clone()) {
                break;
            }
            identifier = format!("{stem}_{number}");
        }
        identifier
    }

    pub fn temporary(&mut self) -> String {
        self.temporaries += 1;
        self.claim(&format!("s{}", self.temporaries))
    }
}

fn ascii(c: char) -> String {
    let greek = |first: char| GREEK.split(' ').nth(c as usize - first as usize).unwrap_or_default();
    match c {
        '₀'..='₉' => (c as u32 - '₀' as u32).to_string(),
        'α'..='ω' => greek('α').to_owned(),
        'Α'..='Ω' => greek('Α').to_uppercase(),
        _ if c.is_ascii_alphanumeric() || c == '_' => c.to_string(),
        _ => format!("u{:x}", c as u32),
    }
}
