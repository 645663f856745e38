//! A line on each command, for its tooltip and for the search.

use super::Command;

impl Command {
    pub fn help(self) -> &'static str {
        match self {
            Self::Search => "Find any setting, shape, lesson or command.",
            Self::TypeSurface => "Type a formula, and see its graph.",
            Self::TakeLesson => "Choose among the built-in lessons.",
            Self::CheckMesh => "Find the mistakes in a mesh of your own, and their likely causes.",
            Self::CheckClass => "Give each student in a folder or a zip file a verdict.",
            Self::SaveReport => "Write a page about the class, and one for each student.",
            Self::SaveMarks => "Write the class's verdicts for a spreadsheet.",
            Self::Open => "Open a mesh file, a scene, a lesson, code or a link.",
            Self::OpenTexture => "Put a picture of your own on the object.",
            Self::OpenReference => "Measure how far this mesh is from another.",
            Self::AddMesh => "Add an object whose mesh is from a file.",
            Self::SwapMesh => "Give the object a mesh from a file.",
            Self::Gallery => "Choose a shape or a scene by its picture.",
            Self::FaultGallery => "Pick the picture that looks like yours, and see its cause.",
            Self::ToggleSplit => "Split the view, to change one side and compare.",
            Self::EditShader => {
                "Write the vertex and the fragment shader, starting from what is on screen."
            }
            Self::EditAsCode => "Turn the shape into the JavaScript loop that makes it.",
            Self::ShowCode => "Open the editor of the loop and the shaders.",
            Self::Save => "Keep the scene or the lesson in its file.",
            Self::SaveAs => "Keep the scene or the lesson in a new file.",
            Self::SaveCode => "Write the object's loop or shader to a file, and follow that file.",
            Self::Export => "Write the mesh to a file that other programs read.",
            Self::Print => "Size the mesh in millimetres, and write a file for a 3D printer.",
            Self::Share => "Copy a link to what is on screen.",
            Self::ShowQrCode => "Let a class scan the link to this view.",
            Self::SavePage => "Write one file that opens in a browser, with no network.",
            Self::SavePicture => "Write the view as a PNG, or one loop of it as a GIF.",
            Self::SaveTab => "Write the tab under the view as a PNG.",
            Self::CopyPicture => "Put the view on the clipboard.",
            Self::HandIn => "Give your answers to a lesson's exercises as a link or a file.",
            Self::SaveHandIn => "Write your answers to a file, which opens with them.",
            Self::Quit => "Close the window.",
            Self::Redo => "Bring back what was last undone.",
            Self::Undo => "Take back the last change.",
            Self::Reset => "Go back to the scene as it was opened, or as the step has it.",
            Self::CycleEdges => "Go on to the next way of drawing the triangles.",
            Self::ToggleCulling => "Leave out the triangles that face away.",
            Self::ToggleSeeThrough => "Show the far side too.",
            Self::Play => "Start or stop the clock.",
            Self::StepBack => "Pause, and move the clock back by one frame.",
            Self::StepForward => "Pause, and move the clock on by one frame.",
            Self::Frame => "Centre the object, and fit it in the view.",
            Self::ViewFront => "Look along the Z axis.",
            Self::ViewRight => "Look along the X axis.",
            Self::ViewTop => "Look down the Y axis.",
            Self::ToggleProjection => {
                "Switch between parallel lines that stay parallel, and ones that meet."
            }
            Self::LightTheme => "Dark words on white.",
            Self::DarkTheme => "Pale words on dark grey.",
            Self::SystemTheme => "Be light or dark as the rest of the screen is.",
            Self::LargerType => "Enlarge the words and the controls.",
            Self::SmallerType => "Shrink the words and the controls.",
            Self::UsualType => "Give the words and the controls their first size.",
            Self::Present => "Full screen, with large type, for a class.",
            Self::NextStep => "Show the answer, or go on in the lesson.",
            Self::PreviousStep => "Go back in the lesson.",
            Self::NewLesson => "Start a lesson of your own, with this view as its first step.",
            Self::AddStep => "Put this view in the lesson, after the present step.",
            Self::ToggleNote => "Show or hide the step's note.",
            Self::Keys => "List what each key, button and gesture does.",
            Self::Functions => "List what a formula may use.",
            Self::PrintBuffers => "Get code that prints your program's mesh, to paste here.",
        }
    }
}
