//! What a file is asked for, and the kinds of file that will do.

use crate::document::CodeKind;
use crate::document::link::page;
use crate::formats::{Format, Output};
use crate::output::{ImageExport, export_extensions};

#[derive(Clone, Copy, PartialEq)]
pub enum FileTask {
    Open,
    Texture,
    Reference,
    Mesh {
        is_new: bool,
    },
    Save,
    /// With the kind that is offered first.
    Code(CodeKind),
    Export,
    Print,
    Picture,
    Tab,
    Page,
    Class,
    Report,
    Marks,
    HandIn,
}

impl FileTask {
    /// The title, and the word on the button.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Open => ["Open a mesh, a scene, code or a link", "Open"],
            Self::Mesh { is_new: true } => ["Add a mesh file to the scene", "Add"],
            Self::Mesh { .. } => ["Swap in your own mesh file", "Swap"],
            Self::Texture => ["Open a texture", "Open"],
            Self::Reference => ["Compare with a file, or a built-in such as sphere", "Compare"],
            Self::Save => ["Save the scene or the lesson", "Save"],
            Self::Code(_) => ["Save the code", "Save"],
            Self::Picture => ["Save a picture, or a GIF of one loop", "Save"],
            Self::Tab => ["Save the open tab as a picture", "Save"],
            Self::Page => ["Save as a web page", "Save"],
            Self::Class => ["Check a class", "Check"],
            Self::Report => ["Save the class's report", "Save"],
            Self::Marks => ["Save the class's marks", "Save"],
            Self::HandIn => ["Save your answers, to hand in", "Save"],
            Self::Print => ["3D print", "Save"],
            Self::Export => ["Export the whole mesh", "Export"],
        }
    }

    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::Open => {
                [Format::EXTENSIONS, &["toml", "html", "zip"], CodeKind::EXTENSIONS].concat()
            }
            Self::Reference => [Format::EXTENSIONS, &["toml", "js"]].concat(),
            Self::Page => page::EXTENSIONS.to_vec(),
            Self::Mesh { .. } => Format::EXTENSIONS.to_vec(),
            Self::Texture => crate::texture::EXTENSIONS.to_vec(),
            Self::Class | Self::Report => vec!["zip"],
            Self::Marks => vec!["csv"],
            Self::Save | Self::HandIn => vec!["toml"],
            Self::Code(_) => CodeKind::EXTENSIONS.to_vec(),
            Self::Picture => ImageExport::EXTENSIONS.to_vec(),
            Self::Tab => vec!["png"],
            Self::Export => export_extensions(),
            Self::Print => vec!["stl", "3mf"],
        }
    }

    /// Those that are proposed again after they have been used. An export starts as a mesh.
    pub fn remembered_extensions(self) -> Vec<&'static str> {
        match self {
            Self::Export => Output::EXTENSIONS.to_vec(),
            Self::Code(kind) => kind.extensions()[..1].to_vec(),
            Self::Save | Self::Report | Self::HandIn => Vec::new(),
            _ => self.extensions(),
        }
    }

    /// The one that is proposed the first time.
    pub fn first_extension(self) -> &'static str {
        self.remembered_extensions().into_iter().chain(self.extensions()).next().unwrap_or_default()
    }

    /// Those that a file chooser shows, which has room for rare ones.
    pub fn shown_extensions(self) -> Vec<&'static str> {
        let rare = CodeKind::all_extensions()
            .into_iter()
            .filter(|it| self == Self::Open && !CodeKind::EXTENSIONS.contains(it));
        self.extensions().into_iter().chain(rare).collect()
    }

    /// `a .png or .gif file`.
    pub fn kinds(self) -> String {
        let mut list = self.extensions().join(", .");
        if let Some(last_comma) = list.rfind(',') {
            list.replace_range(last_comma..=last_comma, " or");
        }
        format!("a .{list} file")
    }

    pub fn writes(self) -> bool {
        !matches!(
            self,
            Self::Open | Self::Texture | Self::Reference | Self::Mesh { .. } | Self::Class
        )
    }

    /// A folder will do, as well as a zip file. A browser has no paths of folders.
    pub fn takes_a_folder(self) -> bool {
        matches!(self, Self::Class | Self::Report) && !crate::platform::IS_BROWSER
    }
}
