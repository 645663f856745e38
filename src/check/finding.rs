//! What a check can find.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use strum::{Display, EnumIter, EnumString, VariantNames};

/// The most triangles, or vertices, that one finding lights up.
const MOST_LIT: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Serialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Note,
}

/// In the order of a report: errors first, and a cause before what it may lead to.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumIter,
    EnumString,
    VariantNames,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    ZeroBasedIndices,
    IndexOutOfRange,
    NotFinite,
    DuplicateTriangles,
    InsideOut,
    FlippedWinding,
    NonManifoldEdge,
    IntersectingTriangles,
    NormalsOpposeWinding,
    NormalsNotUnit,
    UvSeam,
    UnmetRequirement,
    DiffersFromReference,
    NormalsDiffer,
    ColorsDiffer,
    UvsDiffer,
    Repaired,
    UvsTurned,
    RoundedSeam,
    UndefinedVertices,
    OpenBoundary,
    NearTJunction,
    NonOrientable,
    NonManifoldVertex,
    DegenerateTriangles,
    Slivers,
    UnusedVertices,
    MissingNormals,
    MissingUvs,
}

impl Code {
    pub fn severity(self) -> Severity {
        if self <= Self::UvsDiffer { Severity::Error } else { Severity::Note }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::ZeroBasedIndices => "Indices count from 0",
            Self::IndexOutOfRange => "An index is out of range",
            Self::NotFinite => "A number is NaN or infinite",
            Self::DuplicateTriangles => "Triangles are listed twice",
            Self::InsideOut => "Triangles are listed clockwise",
            Self::FlippedWinding => "Some triangles face the wrong way",
            Self::NonManifoldEdge => "More than two faces share an edge",
            Self::IntersectingTriangles => "Triangles cross, overlap or make a T",
            Self::NormalsOpposeWinding => "Normals point out of the back",
            Self::NormalsNotUnit => "Normals are not of length 1",
            Self::UvSeam => "The texture runs backward at its seam",
            Self::DiffersFromReference => "The shape differs from the reference",
            Self::NormalsDiffer => "Normals differ from the reference",
            Self::ColorsDiffer => "Colours differ from the solution's",
            Self::UvsDiffer => "UVs differ from the reference",
            Self::UnmetRequirement => "Something that is required is missing",
            Self::UvsTurned => "The texture is turned from the reference's",
            Self::Repaired => "Repair is on",
            Self::RoundedSeam => "A seam or a pole is off by rounding",
            Self::UndefinedVertices => "The formula has no value in places",
            Self::OpenBoundary => "The surface is open",
            Self::NearTJunction => "A corner almost lies on an edge",
            Self::NonOrientable => "The surface has only one side",
            Self::NonManifoldVertex => "Faces touch at a single point",
            Self::DegenerateTriangles => "Some triangles have no area",
            Self::Slivers => "Some triangles are long and thin",
            Self::UnusedVertices => "Some vertices are not used",
            Self::MissingNormals => "Normals are missing",
            Self::MissingUvs => "UVs are missing",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub code: Code,
    pub count: usize,
    /// What is wrong, where, the likely cause and the fix.
    pub message: String,
    /// To light up, as places in the analysis's triangles.
    pub triangles: Vec<u32>,
    pub vertices: Vec<u32>,
    /// The evidence shows the cause that the message gives, which is then more than a likely one.
    pub names_cause: bool,
    pub source: Option<SourceLine>,
}

/// The line of a loop that a finding is about.
#[derive(Clone, Debug, PartialEq)]
pub struct SourceLine {
    /// Whose loop it is, where the mesh is made of several objects.
    pub object: Option<String>,
    pub line: u32,
}

impl Finding {
    pub fn new(code: Code, count: usize, message: String) -> Self {
        Self {
            code,
            count,
            message,
            triangles: Vec::new(),
            vertices: Vec::new(),
            names_cause: false,
            source: None,
        }
    }

    /// One that counts these triangles, and lights them up.
    pub fn of_triangles(code: Code, triangles: Vec<u32>, message: String) -> Self {
        Self::new(code, triangles.len(), message).with_triangles(triangles)
    }

    pub fn with_triangles(mut self, triangles: impl IntoIterator<Item = u32>) -> Self {
        self.triangles = triangles.into_iter().take(MOST_LIT).collect();
        self
    }

    pub fn with_vertices(mut self, vertices: impl IntoIterator<Item = u32>) -> Self {
        self.vertices = vertices.into_iter().take(MOST_LIT).collect();
        self
    }

    pub fn severity(&self) -> Severity {
        self.code.severity()
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Finding", 4)?;
        fields.serialize_field("code", &self.code)?;
        fields.serialize_field("severity", &self.severity())?;
        fields.serialize_field("count", &self.count)?;
        fields.serialize_field("message", &self.message)?;
        fields.end()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub valid_triangulation: bool,
    pub bad_pairs: usize,
    /// In the order of their codes.
    pub findings: Vec<Finding>,
}

impl Report {
    pub fn has(&self, code: Code) -> bool {
        self.findings.iter().any(|finding| finding.code == code)
    }

    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity() == Severity::Error)
    }
}
