//! The loops: one over the vertices and one over the cells, or else those of two strips.

use super::indented;
use super::survey::Survey;

/// The statements that make the vertex in row `i` and column `j`.
pub struct Vertex {
    /// Those that need only the row.
    pub of_row: String,
    pub rest: String,
}

pub struct Loops<'a> {
    pub survey: &'a Survey,
    /// Whether the front is the side of next row × next column.
    pub is_turned: bool,
    /// The mesh has other vertices before these.
    pub is_one_of_several: bool,
}

const OVER_CELLS: &str =
    "for (let i = 0; i < rows - 1; i++) {\n  for (let j = 0; j < columns - 1; j++) {\n";

impl Loops<'_> {
    pub fn grid(&self, vertex: &Vertex) -> String {
        let mut text = String::new();
        if self.survey.has_holes {
            text += "// The number of each point's vertex. A point with no value has none.\nconst vertexAt = [];\n";
        } else if self.is_one_of_several {
            text += "const first = positions.length / 3;\n";
        }
        let inner = format!("for (let j = 0; j < columns; j++) {{\n{}}}\n", indented(&vertex.rest));
        let outer = indented(&format!("{}{inner}", vertex.of_row));
        text += &format!(
            "// One vertex for each row and column.\nfor (let i = 0; i < rows; i++) {{\n{outer}}}\n\n"
        );
        text += "// Two triangles for each cell, counter-clockwise from the front.\n";
        text + OVER_CELLS + &indented(&indented(&self.cell())) + "  }\n}\n"
    }

    fn cell(&self) -> String {
        let first = if self.is_one_of_several && !self.survey.has_holes { "first + " } else { "" };
        let mut text = format!("const here = {first}i * columns + j, next = here + columns;\n");
        let triangles = match self.is_turned {
            true => [["here", "next + 1", "here + 1"], ["here", "next", "next + 1"]],
            false => [["here", "here + 1", "next + 1"], ["here", "next + 1", "next"]],
        };
        let Some([top, bottom, left, right]) = self.survey.poles else {
            let vertex = |it: &str| {
                if self.survey.has_holes { format!("vertexAt[{it}]") } else { it.into() }
            };
            return text
                + &triangles
                    .map(|it| format!("addTriangle({});\n", it.map(vertex).join(", ")))
                    .concat();
        };
        if top || bottom || left || right {
            text += "// At a pole, one of the two would have no area.\n";
        }
        let tests = [
            [(top, "i > 0"), (right, "j < columns - 2")],
            [(bottom, "i < rows - 2"), (left, "j > 0")],
        ];
        for (corners, tests) in triangles.iter().zip(tests) {
            let tests: Vec<_> = tests.iter().filter(|it| it.0).map(|it| it.1).collect();
            if !tests.is_empty() {
                text += &format!("if ({}) ", tests.join(" && "));
            }
            text += &format!("indices.push({});\n", corners.join(", "));
        }
        text
    }

    /// The functions that [`Self::grid`] calls, and that depend on the surface.
    pub fn functions_of_grid(&self) -> String {
        if self.survey.poles.is_some() {
            return String::new();
        }
        let lacks_a_corner = match self.survey.has_holes {
            true => "  if ([a, b, c].includes(undefined)) return;\n",
            false => "",
        };
        let least = self.least_distance();
        format!(
            "\n// A triangle with two corners at one point, as at a pole, has no area and is left out.\n\
             function addTriangle(a, b, c) {{\n{lacks_a_corner}  \
             const pa = positionOf(a), pb = positionOf(b), pc = positionOf(c);\n  \
             if (Math.min(distance(pa, pb), distance(pb, pc), distance(pc, pa)) > {least}) indices.push(a, b, c);\n}}\n"
        )
    }

    fn least_distance(&self) -> String {
        format!("1e{}", self.survey.size.max(1e-30).log10().floor() - 9.0)
    }

    pub fn strips(&self, vertex: &Vertex) -> String {
        let body = indented(&format!(
            "{}{}return positions.length / 3 - 1;\n",
            vertex.of_row, vertex.rest
        ));
        let mut tests = String::new();
        if self.survey.has_holes {
            tests += "    if ([a, b, c].includes(undefined)) continue;\n";
        }
        if !self.survey.is_closed {
            tests += &format!(
                "    // The strip passes on to its next band only where a row ends at its start.\n    \
                 const intoBand = (k + 2) % (4 * (columns - 1));\n    \
                 if (intoBand < 2 && distance(positionOf(b), positionOf(intoBand ? a : c)) > {}) continue;\n",
                self.least_distance()
            );
        }
        let (first, second) = (!self.is_turned, self.is_turned);
        format!(
            "// Adds the vertex in row i and column j, and gives its number.
function addVertex(i, j) {{
{body}}}

// One strip, with four vertices of its own for each cell, from one row to another.
function addStrip(from, to, isTurned) {{
  const way = Math.sign(to - from), strip = [];
  for (let i = from; i !== to; i += way) {{
    for (let j = 0; j < columns - 1; j++) {{
      strip.push(addVertex(i, j), addVertex(i + way, j), addVertex(i, j + 1), addVertex(i + way, j + 1));
    }}
  }}
  for (let k = 0; k + 2 < strip.length; k++) {{
    const [a, b, c] = strip.slice(k, k + 3);
{tests}    // Every other triangle swaps two corners, so that all are wound alike.
    if ((k % 2 === 1) === isTurned) indices.push(a, b, c);
    else indices.push(b, a, c);
  }}
}}

// The second half is the mirror image of the first, so it is wound the other way.
const middle = Math.floor(rows / 2);
addStrip(0, middle, {first});
addStrip(rows - 1, middle, {second});
"
        )
    }
}
