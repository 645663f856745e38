//! The function `point`, which gives the position for two values of the variables.

use super::formulas::{Depth, Formulas};
use super::{indented, listed};
use crate::formula::Code;
use crate::shape::parametric::{Construction, SurfaceSpec};
use crate::shape::spline::{Basis, Coordinate, ParsedNet};
use crate::shape::tube::{TubeFrame, TubeSpec};

const VARYING: &[Depth] = &[Depth::Row, Depth::Vertex];

pub struct Point {
    /// Declarations, of which the function is the last.
    pub text: String,
    /// Several patches have these first, and then the rest once for each `net` among `nets`.
    pub nets: Option<String>,
    /// About how many plain operations a call takes, beyond those of the user's formulas.
    pub cost: usize,
}

impl Point {
    /// `range` is that of the row variable.
    pub fn new(
        spec: &SurfaceSpec,
        net: Option<&ParsedNet>,
        range: &[Code; 2],
        formulas: &mut Formulas,
    ) -> Self {
        match (net, &spec.construction) {
            (Some(net), _) => spline(net, formulas),
            (_, Construction::Tube(tube)) => self::tube(spec, tube, range, formulas),
            _ => {
                let [u, v] = formulas.variables();
                let text = coordinates(spec, &format!("point({u}, {v})"), formulas);
                Self { text, nets: None, cost: 0 }
            }
        }
    }
}

fn function(head: &str, body: &str) -> String {
    format!("function {head} {{\n{}}}\n", indented(body))
}

fn coordinates(spec: &SurfaceSpec, head: &str, formulas: &mut Formulas) -> String {
    let position = spec.position.each_ref().map(|field| formulas.field(field));
    let terms = formulas.declarations(&position, VARYING);
    let result = listed("return [", position.map(|it| it.code.text).to_vec(), "];");
    function(head, &(terms + &result))
}

fn tube(spec: &SurfaceSpec, tube: &TubeSpec, range: &[Code; 2], formulas: &mut Formulas) -> Point {
    let [u, v] = formulas.variables();
    let curve = coordinates(spec, &format!("curve({u})"), formulas);
    let radius = [formulas.field(&tube.radius)];
    let terms = formulas.declarations(&radius, VARYING);
    let ([radius], [start, end]) =
        (radius.map(|it| it.code.text), range.each_ref().map(|it| &it.text));
    let frames = if tube.frame == TubeFrame::Frenet { "frenetFrames" } else { "carriedFrames" };
    let body = format!(
        "{terms}const radius = {radius};\n\
         return blend(frameAt({u}), [1, radius * Math.cos({v}), radius * Math.sin({v})]);\n"
    );
    let text = format!(
        "{curve}\n// Each ring lies in the plane of a frame: a centre, and two directions across the curve.\n\
         const frameAt = {frames}(curve, {start}, {end});\n\n{}",
        function(&format!("point({u}, {v})"), &body)
    );
    Point { text, nets: None, cost: 80 }
}

fn spline(net: &ParsedNet, formulas: &mut Formulas) -> Point {
    let mut point = |coordinates: &Vec<Coordinate>| {
        let written = coordinates.iter().map(|coordinate| match coordinate {
            Coordinate::Number(number) => Code::number(*number).text,
            Coordinate::Formula(field, _) => formulas.field(field).code.text,
        });
        format!("[{}]", Vec::from_iter(written).join(", "))
    };
    let points: Vec<_> = net.points.iter().map(&mut point).collect();
    let ([u, v], spec, patches) = (formulas.variables(), net.spec, net.patches());
    let curve = match spec.basis {
        Basis::Bezier => "bezier",
        Basis::BSpline => "bSpline",
        Basis::CatmullRom => "catmullRom",
    };
    let cost = |count: usize| if spec.basis == Basis::Bezier { 50 * count } else { 220 };
    let head = format!("point({u}, {v})");
    if spec.is_lathe {
        let blended = if spec.basis == Basis::Bezier { "profile" } else { "throughEnds(profile)" };
        let text = format!(
            "// The profile's control points, each as [radius, height].\n{}\
             const profileAt = remembered(s => {curve}({blended}, s));\n\n\
             // A profile that is listed from the top is turned the other way, so that it faces outward.\n\
             let area = 0;\n\
             profile.slice(1).forEach((to, k) => area += (profile[k][0] + to[0]) * (to[1] - profile[k][1]));\n\n{}",
            listed("const profile = [", points, "];"),
            function(
                &head,
                &format!(
                    "const [radius, height] = profileAt({u}), angle = area < 0 ? Math.PI - {v} : {v};\n\
                 return [radius * Math.sin(angle), height, radius * Math.cos(angle)];\n"
                )
            )
        );
        return Point { text, nets: None, cost: 40 };
    }
    let blending = format!(
        "// Each column of the net is a curve, and their points at one {u} make the curve across.\n\
         const acrossAt = remembered(s => net[0].map((_, k) => {curve}(net.map(row => row[k]), s)));\n\n{}",
        function(&head, &format!("return {curve}(acrossAt({u}), {v});\n"))
    );
    let in_rows = |patch: &[usize], item: &dyn Fn(usize) -> String| -> Vec<String> {
        let row = |row: &[usize]| Vec::from_iter(row.iter().map(|&it| item(it))).join(", ");
        patch.chunks(spec.columns).map(|it| format!("[{}]", row(it))).collect()
    };
    if let [only] = patches {
        let net = listed("const net = [", in_rows(only, &|it| points[it].clone()), "];");
        let text = format!("// The control points, row by row.\n{net}\n{blending}");
        return Point { text, nets: None, cost: cost(spec.columns) };
    }
    let numbers = patches
        .iter()
        .map(|patch| format!("[{}]", in_rows(patch, &|it| it.to_string()).join(", ")));
    let nets = format!(
        "{}\n// Each patch's control points by number, row by row.\n{}\
         const nets = patches.map(patch => patch.map(row => row.map(k => controls[k])));\n",
        listed("const controls = [", points.chunks(4).map(|it| it.join(", ")).collect(), "];"),
        listed("const patches = [", numbers.collect(), "];"),
    );
    Point { text: blending, nets: Some(nets), cost: cost(spec.columns) }
}
