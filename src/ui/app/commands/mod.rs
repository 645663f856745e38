//! One table of commands, from which the menus, the keys and the list of keys are all made.

mod help;

use egui::{Key, KeyboardShortcut, Modifiers};
use strum::{EnumIter, IntoEnumIterator};

use crate::document::Session;
use crate::platform::IS_BROWSER;
use crate::ui::code;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Command {
    Search,
    TypeSurface,
    TakeLesson,
    CheckMesh,
    CheckClass,
    SaveReport,
    SaveMarks,
    Open,
    OpenTexture,
    OpenReference,
    AddMesh,
    SwapMesh,
    Gallery,
    FaultGallery,
    ToggleSplit,
    EditShader,
    EditAsCode,
    ShowCode,
    Save,
    SaveAs,
    SaveCode,
    Export,
    Print,
    Share,
    ShowQrCode,
    SavePage,
    SavePicture,
    SaveTab,
    CopyPicture,
    Quit,
    // Before `Undo`, whose shortcut would match this one's too.
    Redo,
    Undo,
    Reset,
    CycleEdges,
    ToggleCulling,
    ToggleSeeThrough,
    Play,
    StepBack,
    StepForward,
    Frame,
    ViewFront,
    ViewRight,
    ViewTop,
    ToggleProjection,
    LightTheme,
    DarkTheme,
    SystemTheme,
    LargerType,
    SmallerType,
    UsualType,
    Present,
    NextStep,
    PreviousStep,
    NewLesson,
    AddStep,
    HandIn,
    SaveHandIn,
    ToggleNote,
    Keys,
    Functions,
    PrintBuffers,
}

/// More keys while presenting, since clickers differ in what they send.
const CLICKER: [(Key, Command); 5] = [
    (Key::ArrowRight, Command::NextStep),
    (Key::ArrowDown, Command::NextStep),
    (Key::ArrowLeft, Command::PreviousStep),
    (Key::ArrowUp, Command::PreviousStep),
    (Key::Escape, Command::Present),
];

impl Command {
    fn entry(self) -> (&'static str, Option<(Modifiers, Key)>) {
        let plain = |key| Some((Modifiers::NONE, key));
        let command = |key| Some((Modifiers::COMMAND, key));
        let shifted = |key| Some((Modifiers::COMMAND | Modifiers::SHIFT, key));
        match self {
            Self::Search => ("Search", command(Key::K)),
            Self::TypeSurface => ("Type a surface", None),
            Self::TakeLesson => ("Take a lesson…", None),
            Self::CheckMesh => ("Check my mesh…", None),
            Self::CheckClass => ("Check a class…", None),
            Self::SaveReport => ("Save the report…", None),
            Self::SaveMarks => ("Save the marks…", None),
            Self::Open => ("Open…", command(Key::O)),
            Self::OpenTexture => ("Open a texture…", None),
            Self::OpenReference => ("Compare with a reference…", None),
            Self::AddMesh => ("Add a mesh file to the scene…", None),
            Self::SwapMesh => ("Swap in a mesh file…", None),
            Self::Gallery => ("Gallery…", plain(Key::G)),
            Self::FaultGallery => ("What does my bug look like?", None),
            Self::ToggleSplit => ("Side by side", None),
            Self::EditShader => ("Edit the shader", None),
            Self::EditAsCode => ("Edit as code", None),
            Self::ShowCode => ("Show the code", plain(Key::E)),
            Self::PrintBuffers => ("Paste your program's buffers", None),
            Self::Save => ("Save", command(Key::S)),
            Self::SaveAs => ("Save as…", None),
            Self::SaveCode => ("Save the code…", None),
            Self::Export => ("Export the mesh…", command(Key::E)),
            Self::Print => ("3D print…", None),
            Self::Share => ("Share…", None),
            Self::ShowQrCode => ("Show the QR code large", plain(Key::Q)),
            Self::SavePage => ("Save as a web page…", None),
            Self::SavePicture => ("Save a picture or a GIF…", command(Key::P)),
            Self::SaveTab => ("Save the open tab as a picture…", None),
            Self::CopyPicture => ("Copy the picture", None),
            Self::NextStep => ("Next step", plain(Key::PageDown)),
            Self::PreviousStep => ("Previous step", plain(Key::PageUp)),
            Self::NewLesson => ("New lesson", None),
            Self::ToggleNote => ("Speaker's note, while presenting", plain(Key::N)),
            Self::AddStep => ("Add this view as a step", None),
            Self::HandIn => ("Hand in…", None),
            Self::SaveHandIn => ("Save my answers as a file…", None),
            Self::Quit => ("Quit", command(Key::Q)),
            Self::Undo => ("Undo", command(Key::Z)),
            Self::Redo => ("Redo", shifted(Key::Z)),
            Self::Reset => ("Reset everything", None),
            Self::CycleEdges => ("Faces, wireframe, or both", plain(Key::Z)),
            Self::ToggleCulling => ("Cull back faces", plain(Key::C)),
            Self::ToggleSeeThrough => ("See through", plain(Key::X)),
            Self::Play => ("Play or pause", plain(Key::Space)),
            Self::StepBack => ("Step back", plain(Key::Comma)),
            Self::StepForward => ("Step forward", plain(Key::Period)),
            Self::Frame => ("Frame the object", plain(Key::F)),
            Self::ViewFront => ("From the front (+Z)", plain(Key::Num1)),
            Self::ViewRight => ("From the right (+X)", plain(Key::Num2)),
            Self::ViewTop => ("From the top (+Y)", plain(Key::Num3)),
            Self::ToggleProjection => ("Orthographic or perspective", plain(Key::O)),
            Self::LightTheme => ("Light theme", None),
            Self::DarkTheme => ("Dark theme", None),
            Self::SystemTheme => ("The system's theme", None),
            Self::LargerType => ("Larger type", command(Key::Plus)),
            Self::SmallerType => ("Smaller type", command(Key::Minus)),
            Self::UsualType => ("Usual type", command(Key::Num0)),
            Self::Present => ("Presenter mode", plain(Key::F5)),
            Self::Keys => ("Keys and mouse", plain(Key::Questionmark)),
            Self::Functions => ("Functions for formulas", None),
        }
    }

    pub fn label(self) -> &'static str {
        self.entry().0
    }

    /// A page cannot close its tab.
    pub fn is_offered(self) -> bool {
        !IS_BROWSER || self != Self::Quit
    }

    pub fn is_possible(self, session: &Session) -> bool {
        match self {
            Self::Undo => session.can_undo(),
            Self::Redo => session.can_redo(),
            Self::NextStep | Self::PreviousStep => session.lesson().is_some(),
            Self::HandIn | Self::SaveHandIn => {
                session.lesson().is_some_and(|lesson| lesson.exercises().next().is_some())
            }
            _ => self.is_offered(),
        }
    }

    /// It needs no panel and no dialog, so it works in a frame of another page.
    pub fn is_of_the_view(self) -> bool {
        use Command::*;
        let looks = [CycleEdges, ToggleCulling, ToggleSeeThrough];
        let camera = [Frame, ViewFront, ViewRight, ViewTop, ToggleProjection];
        [&looks[..], &camera, &[Play, StepBack, StepForward, Undo, Redo]].concat().contains(&self)
    }

    fn shortcut(self) -> Option<KeyboardShortcut> {
        // A browser has these keys for its own zoom, which the window follows.
        let is_zoom = matches!(self, Self::LargerType | Self::SmallerType | Self::UsualType);
        let keys = self.entry().1.filter(|_| self.is_offered() && !(IS_BROWSER && is_zoom));
        keys.map(|(modifiers, key)| KeyboardShortcut::new(modifiers, key))
    }

    pub fn shortcut_in_words(self, ctx: &egui::Context) -> Option<String> {
        let words = ctx.format_shortcut(&self.shortcut()?);
        Some(words.replace("Questionmark", "?").replace("Comma", ",").replace("Period", "."))
    }

    /// The commands whose keys were pressed in this frame.
    pub fn pressed(ctx: &egui::Context, is_presenting: bool) -> Vec<Self> {
        let typing = ctx.text_edit_focused();
        let in_dialog = ctx.memory(|memory| memory.top_modal_layer().is_some());
        let has_focus = ctx.memory(|memory| memory.focused().is_some());
        let is_free = |command: &Self| match command {
            Self::Quit => true,
            _ if in_dialog => false,
            // In code they turn its pages, unless they may be from a clicker.
            Self::NextStep | Self::PreviousStep if code::has_keyboard(ctx) => is_presenting,
            Self::Search
            | Self::Open
            | Self::Save
            | Self::Export
            | Self::SavePicture
            | Self::Present
            | Self::NextStep
            | Self::PreviousStep => true,
            // Space presses the widget that the keyboard is on.
            Self::Play => !has_focus,
            _ => !typing,
        };
        let consume = |keys| ctx.input_mut(|input| input.consume_shortcut(&keys));
        let was_pressed = |command: &Self| command.shortcut().is_some_and(consume);
        let is_clicker = is_presenting && !typing && !in_dialog && !ctx.any_popup_open();
        let clicked = CLICKER.into_iter().filter(|&(key, _)| {
            is_clicker && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key))
        });
        let shortcuts = Self::iter().filter(is_free).filter(was_pressed);
        let pressed: Vec<_> = clicked.map(|(_, command)| command).chain(shortcuts).collect();
        if is_clicker && !pressed.is_empty() {
            // Otherwise the arrows would also walk the focus through the controls.
            ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
        pressed
    }
}
