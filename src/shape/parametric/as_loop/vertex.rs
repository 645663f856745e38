//! The statements that make one vertex: its variables, its position, its normal and its UV.

use super::formulas::{Depth, Formulas};
use super::listed;
use super::loops::Vertex;
use super::normal::Normal;
use super::survey::Survey;
use crate::formula::{Code, Infix, JavaScript};
use crate::shape::parametric::{Layout, RowsRun, SurfaceSpec};

/// For the rows and for the columns: the counter, and its last value.
const COUNTERS: [(&str, &str); 2] = [("i", "rows - 1"), ("j", "columns - 1")];

pub struct VertexWriter<'a> {
    pub spec: &'a SurfaceSpec,
    pub survey: &'a Survey,
    pub layout: Layout,
    pub ranges: &'a [[Code; 2]; 2],
}

impl VertexWriter<'_> {
    /// With the formulas in the loop itself.
    pub fn with_exact(&self, normal: Normal, formulas: &mut Formulas) -> Vertex {
        let position = self.spec.position.each_ref().map(|field| formulas.field(field));
        let all = [&position[..], &normal.coordinates].concat();
        let [mut of_row, mut rest] = self.variables(formulas);
        of_row += &formulas.declarations(&all, &[Depth::Row]);
        rest += &formulas.declarations(&all, &[Depth::Vertex]);
        let mut texts: Vec<_> = all.into_iter().map(|it| it.code.text).collect();
        let normals = texts.split_off(3);
        rest += &match self.survey.has_holes || self.snaps() {
            true => listed("const p = [", texts, "];") + &self.push_of_p(),
            false => listed("positions.push(", texts, ");"),
        };
        rest += &match normal.is_unit {
            true => listed("normals.push(", normals, ");"),
            false => listed("normals.push(...normalize([", normals, "]));"),
        };
        Vertex { of_row, rest: rest + &self.uv() }
    }

    /// With calls of the function `point`.
    pub fn with_differences(&self, formulas: &mut Formulas) -> Vertex {
        let ([u, v], [of_row, mut rest]) = (formulas.variables(), self.variables(formulas));
        rest += &format!("const p = point({u}, {v});\n{}", self.push_of_p());
        rest += "// The normal is the cross product of the diagonals of a tiny cell around the point.\n";
        let [[u0, u1], [v0, v1]] = [(0, u), (1, v)].map(|(axis, name)| {
            let (counter, last) = COUNTERS[axis];
            let step = format!("1e{}", self.survey.spans[axis].log10().floor().max(-290.0) - 6.0);
            let mut has_room = [format!("{counter} > 0"), format!("{counter} < {last}")];
            has_room.rotate_left(self.survey.reversed[axis].into());
            let [below, above] = has_room;
            let [low, high] = [0, 1].map(|end| format!("{}{end}", JavaScript::plain(&name)));
            rest += &format!("const {low} = {below} ? {name} - {step} : {name}, ");
            rest += &format!("{high} = {above} ? {name} + {step} : {name};\n");
            [low, high]
        });
        let mut ends = [format!("point({u0}, {v1})"), format!("point({u1}, {v0})")];
        ends.rotate_left((self.spec.rows_run == RowsRun::Up).into());
        rest += &format!(
            "const diagonal = subtract(point({u1}, {v1}), point({u0}, {v0}));\n\
             const other = subtract({});\n\
             normals.push(...normalize(cross(diagonal, other)));\n",
            ends.join(", ")
        );
        Vertex { of_row, rest: rest + &self.uv() }
    }

    fn push_of_p(&self) -> String {
        let test = match (self.survey.has_holes, self.layout) {
            (false, _) => "",
            (true, Layout::Strips) => "if (!p.every(Number.isFinite)) return undefined;\n",
            (true, Layout::Grid) => {
                "if (!p.every(Number.isFinite)) continue;\nvertexAt[i * columns + j] = positions.length / 3;\n"
            }
        };
        let numbers = if self.snaps() { "p.map(snap)" } else { "p" };
        format!("{test}positions.push(...{numbers});\n")
    }

    /// A strip has triangles across its seam, which have no area only if its two sides are equal.
    fn snaps(&self) -> bool {
        self.layout == Layout::Strips && self.survey.is_closed && self.survey.size > 1e-5
    }

    fn variables(&self, formulas: &mut Formulas) -> [String; 2] {
        let names = formulas.variables();
        [0, 1].map(|axis| {
            let ([start, end], (counter, last)) = (self.ranges[axis].clone(), COUNTERS[axis]);
            let span = match [&start, &end].map(|it| it.text.parse::<f64>()) {
                [Ok(0.0), _] => end,
                // A difference of decimals may have no short spelling.
                [Ok(a), Ok(b)] if (b - a).to_string().len() < 8 => Code::number(b - a),
                _ if start.text.strip_prefix('-') == Some(&end.text)
                    && !end.text.contains(['+', '-', '?']) =>
                {
                    Code::number(2.0).with(Infix::Multiply, end)
                }
                _ => end.with(Infix::Subtract, start.clone()),
            };
            let counter = Code::atom(counter.to_owned());
            let steps =
                if span.text == "1" { counter } else { span.with(Infix::Multiply, counter) };
            let way = steps.with(Infix::Divide, Code::atom(format!("({last})")));
            let value = if start.text == "0" { way } else { start.with(Infix::Add, way) };
            format!("const {} = {};\n", names[axis], value.text)
        })
    }

    fn uv(&self) -> String {
        let [rows, columns] = self.survey.reversed;
        let backward = [rows ^ (self.spec.rows_run == RowsRun::Down), columns];
        let mut shares = [0, 1].map(|axis| {
            let (counter, last) = COUNTERS[axis];
            format!("{}{counter} / ({last})", if backward[axis] { "1 - " } else { "" })
        });
        if self.spec.rows_run != RowsRun::Right {
            shares.reverse();
        }
        format!("uvs.push({});\n", shares.join(", "))
    }
}
