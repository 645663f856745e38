//! How the numbers of printed buffers make vertices, and the vertices faces.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use strum::{Display, EnumString};

use super::label::Kind;
use crate::formats::read::spelling::quoted;

/// What is `None` is left to the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrangement {
    pub primitive: Option<Primitive>,
    pub layout: Option<Layout>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Primitive {
    Triangles,
    Strip,
    Fan,
    Quads,
    Points,
}

impl Primitive {
    /// A list's length is a multiple of this.
    pub fn width(self) -> usize {
        match self {
            Self::Triangles => 3,
            Self::Quads => 4,
            Self::Strip | Self::Fan | Self::Points => 1,
        }
    }

    pub(super) fn corners(self) -> usize {
        self.width().max(3)
    }

    /// The corners of every face, as places in a list of this length.
    pub(super) fn places(self, length: usize) -> Vec<usize> {
        let starts = 0..length.saturating_sub(2);
        match self {
            Self::Triangles | Self::Quads => (0..length - length % self.width()).collect(),
            Self::Strip => starts.flat_map(|at| [at + at % 2, at + 1 - at % 2, at + 2]).collect(),
            Self::Fan => starts.flat_map(|at| [0, at + 1, at + 2]).collect(),
            Self::Points => Vec::new(),
        }
    }
}

/// The name, the buffer and the width of what a vertex can hold.
type Part = (&'static str, Option<Kind>, usize);

const PARTS: [Part; 8] = [
    ("position", Some(Kind::Positions), 3),
    ("normal", Some(Kind::Normals), 3),
    ("uv", Some(Kind::Uvs), 2),
    ("color", Some(Kind::Colors), 3),
    ("rgba", Some(Kind::Colors), 4),
    ("xy", Some(Kind::Positions), 2),
    ("tangent", None, 3),
    ("skip", None, 1),
];

/// What each vertex of an interleaved buffer holds, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout(Vec<Part>);

impl Layout {
    pub(super) fn positions_only() -> Self {
        Self(vec![PARTS[0]])
    }

    pub(super) fn stride(&self) -> usize {
        self.0.iter().map(|part| part.2).sum()
    }

    /// Each buffer in it, and where its numbers are in a vertex.
    pub(super) fn columns(&self) -> impl Iterator<Item = (Kind, Range<usize>)> {
        let spans = self.0.iter().scan(0, |end, &(_, kind, width)| {
            *end += width;
            Some((kind, *end - width..*end))
        });
        spans.filter_map(|(kind, span)| Some((kind?, span)))
    }

    /// Of a heading that names several buffers, or their columns, and nothing else.
    pub(super) fn in_heading(words: &[String]) -> Option<Self> {
        const FILLERS: [&str; 9] = [
            "vertex",
            "vertices",
            "coords",
            "coordinates",
            "data",
            "interleaved",
            "layout",
            "buffer",
            "and",
        ];
        const COLUMNS: [(&str, &str); 7] = [
            (" x y z ", " position "),
            (" px py pz ", " position "),
            (" nx ny nz ", " normal "),
            (" r g b a ", " rgba "),
            (" r g b ", " color "),
            (" u v ", " uv "),
            (" s t ", " uv "),
        ];
        if words.len() < 2 {
            return None;
        }
        let words = words.iter().map(String::as_str).filter(|word| !FILLERS.contains(word));
        let text = format!(" {} ", words.collect::<Vec<_>>().join(" "));
        let text = COLUMNS.iter().fold(text, |text, (columns, name)| text.replace(columns, name));
        text.parse().ok().filter(|layout: &Self| layout.0.len() > 1)
    }
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let part = |word: &str| {
            let name = match word.strip_suffix('s').unwrap_or(word) {
                "po" | "xyz" => "position",
                "nor" | "norm" => "normal",
                "tex" | "texture" | "texcoord" => "uv",
                "colour" | "rgb" => "color",
                name => name,
            };
            PARTS.into_iter().find(|part| part.0 == name).ok_or_else(|| {
                let names = PARTS.map(|part| part.0).join(", ");
                format!("{} is no part of a vertex; use {names}", quoted(word.as_bytes()))
            })
        };
        let text = text.to_lowercase();
        let words = text.split([' ', ',', '+']).filter(|word| !word.is_empty());
        let layout = Self(words.map(part).collect::<Result<_, _>>()?);
        let count = |kind| layout.columns().filter(|column| column.0 == kind).count();
        if count(Kind::Positions) == 0 || layout.columns().any(|column| count(column.0) > 1) {
            return Err("name the position, and each part once, as in `position normal uv`".into());
        }
        Ok(layout)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.iter().map(|part| part.0).collect::<Vec<_>>().join(" "))
    }
}
