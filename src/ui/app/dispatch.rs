//! What each command does.

use glam::DVec3;

use super::App;
use super::commands::Command;
use super::focus::Sheet;
use super::focus::Sought;
use super::preferences::Theme;
use crate::document::{Action, Clock, catalogue};
use crate::keys::{AUTO, Setting, Slot, Stored, Value, patch};
use crate::scene::settings::{Camera, Look, Projection, ViewSettings};
use crate::shape::parametric::PROFILE;
use crate::shape::script::Script;
use crate::ui::files::task::FileTask;
use crate::ui::lesson;
use crate::ui::panels::controls::TYPED_SHAPES;
use crate::ui::panels::gallery::Collection;
use crate::ui::panels::notices::Tone;

impl App {
    pub(super) fn dispatch(&mut self, ctx: &egui::Context, command: Command) {
        let (scene, clock) = (self.session.scene().clone(), self.session.clock());
        let look = &scene.objects[0].look;
        match command {
            Command::Search => self.search.open(),
            Command::TypeSurface => self.type_a_surface(),
            Command::TakeLesson => self.gallery.open(Collection::Lessons),
            Command::CheckMesh => self.focus.asks_for_a_mesh = true,
            Command::CheckClass => self.start_dialog(FileTask::Class),
            Command::SaveReport => self.ask_where_to_save_class(FileTask::Report),
            Command::SaveMarks => self.ask_where_to_save_class(FileTask::Marks),
            Command::Open => self.start_dialog(FileTask::Open),
            Command::OpenTexture => self.start_dialog(FileTask::Texture),
            Command::OpenReference => self.start_dialog(FileTask::Reference),
            Command::AddMesh => self.start_dialog(FileTask::Mesh { is_new: true }),
            Command::SwapMesh => self.start_dialog(FileTask::Mesh { is_new: false }),
            Command::Gallery => self.gallery.open(Collection::Shapes),
            Command::FaultGallery => self.gallery.open(Collection::Faults),
            Command::ToggleSplit => {
                self.apply(Action::Set(patch(ViewSettings::SPLIT, !scene.view.split)))
            }
            Command::EditShader => self.edit_shader(),
            Command::ShowCode => {
                self.focus.open_code();
                self.focus.code.wants_keyboard = !ctx.input(|input| input.has_touch_screen());
            }
            Command::PrintBuffers => self.help.print_buffers ^= true,
            Command::HandIn => self.start_handing_in(),
            Command::SaveHandIn => self.start_dialog(FileTask::HandIn),
            // What a student means to save is the answer, which must not become the lesson's start.
            Command::Save
                if self.session.is_at_an_exercise() && !self.session.has_unsaved_work() =>
            {
                self.start_handing_in()
            }
            Command::Save | Command::SaveAs => self.save(command),
            Command::EditAsCode => self.edit_as_code(),
            Command::SaveCode => self.ask_where_to_save_code(),
            Command::Export => self.start_dialog(FileTask::Export),
            Command::Print => self.start_dialog(FileTask::Print),
            Command::Quit => self.quit(ctx),
            Command::Undo => self.apply(Action::Undo),
            Command::Redo => self.apply(Action::Redo),
            Command::Reset => self.apply(Action::Reset),
            Command::CycleEdges => {
                let (fill, wireframe) =
                    if look.fill { (!look.wireframe, true) } else { (true, false) };
                let values = [(Look::FILL, fill.into()), (Look::WIREFRAME, wireframe.into())];
                self.set_everywhere(&values);
            }
            Command::ToggleCulling => self.set_everywhere(&[(Look::CULL, (!look.cull).into())]),
            Command::ToggleSeeThrough => {
                self.set_everywhere(&[(Look::OPACITY, look.other_opacity().into())])
            }
            Command::Play => self.apply(Action::Play(!clock.playing)),
            Command::StepBack => self.pause_at(clock.time - Clock::STEP),
            Command::StepForward => self.pause_at(clock.time + Clock::STEP),
            Command::Frame => self.set_everywhere(&[
                (Camera::FRAME, AUTO.into()),
                (Camera::ZOOM, 1.0.into()),
                (Camera::PAN, DVec3::ZERO.to_value()),
            ]),
            Command::ViewFront => self.look_from(0.0, 0.0),
            Command::ViewRight => self.look_from(90.0, 0.0),
            Command::ViewTop => self.look_from(0.0, 90.0),
            Command::ToggleProjection => {
                let other = match scene.camera.projection {
                    Projection::Perspective => Projection::Orthographic,
                    Projection::Orthographic => Projection::Perspective,
                };
                self.set_everywhere(&[(Camera::PROJECTION, other.to_value())]);
            }
            Command::LightTheme => self.preferences.theme = Theme::Light,
            Command::DarkTheme => self.preferences.theme = Theme::Dark,
            Command::SystemTheme => self.preferences.theme = Theme::System,
            Command::LargerType => egui::gui_zoom::zoom_in(ctx),
            Command::SmallerType => egui::gui_zoom::zoom_out(ctx),
            Command::UsualType => ctx.set_zoom_factor(1.0),
            Command::Present => {
                // Changes made while presenting must not alter the lesson.
                self.apply(Action::EditLesson(false));
                self.focus.shows_note = false;
                self.presenter.toggle(ctx);
            }
            Command::NextStep => match self.session.lesson() {
                Some(lesson) if self.session.is_lesson_waiting() => {
                    self.apply(Action::GoToStep(lesson.place))
                }
                Some(lesson) if self.focus.hides_answer_of(lesson.step()) => {
                    self.focus.shows_answer = true
                }
                Some(lesson) if lesson.place + 1 < lesson.steps.len() => {
                    self.apply(Action::GoToStep(lesson.place + 1))
                }
                _ => {}
            },
            Command::PreviousStep => {
                let earlier = self.session.lesson().and_then(|lesson| lesson.place.checked_sub(1));
                earlier.into_iter().for_each(|place| self.apply(Action::GoToStep(place)));
            }
            Command::NewLesson => {
                // It is a new document, so that saving it cannot overwrite the file that is open.
                if self.session.lesson().is_some() || self.session.path().is_some() {
                    self.apply(Action::EditLesson(false));
                    self.apply(Action::SetLesson(None));
                }
                self.dispatch(ctx, Command::AddStep);
            }
            Command::ToggleNote => self.focus.shows_note ^= self.presenter.is_on(),
            Command::AddStep => {
                let lesson = lesson::with_view_added(&self.session, &self.focus);
                self.apply(Action::SetLesson(Some(lesson)));
                self.apply(Action::EditLesson(true));
                (self.focus.scrolls_to_lesson, self.focus.sheet) = (true, Sheet::Lesson);
            }
            Command::Share => self.start_sharing(ctx, self.presenter.is_on()),
            Command::ShowQrCode => self.start_sharing(ctx, true),
            Command::SavePage => self.start_dialog(FileTask::Page),
            Command::SavePicture => self.start_dialog(FileTask::Picture),
            Command::SaveTab => {
                self.focus.are_tabs_folded = false;
                self.start_dialog(FileTask::Tab);
            }
            Command::CopyPicture => {
                self.copy_picture(ctx).unwrap_or_else(|error| self.notices.push(Tone::Error, error))
            }
            Command::Keys => self.help.keys ^= true,
            Command::Functions => self.help.functions ^= true,
        }
    }

    /// Opens the graph of a function, with the keyboard in its formula.
    fn type_a_surface(&mut self) {
        if let Some(entry) = catalogue::entry(TYPED_SHAPES[0].0) {
            self.apply(Action::Open(Box::new(entry.document)));
        }
        self.focus.show_controls();
        self.focus.sought = Some(Sought::new(Slot::formula(PROFILE)));
    }

    fn edit_as_code(&mut self) {
        let mut outcome = Ok(Vec::new());
        self.apply(Action::EndGesture);
        let edited = self.edit(|editor| {
            if editor.object().source().script().is_none() {
                outcome = editor.object().as_code(editor.session.clock().time).map(|written| {
                    editor.set_all(written.changes);
                    written.warnings
                });
            }
            if outcome.is_ok() {
                editor.show_code(Script::CODE, None);
            }
        });
        match edited.and(outcome) {
            Ok(warnings) => warnings.iter().for_each(|it| self.notices.push(Tone::Warning, it)),
            Err(error) => {
                self.notices.push(Tone::Error, error.context(Command::EditAsCode.label()))
            }
        }
    }

    /// Sets keys on the scene, or on each of its objects.
    fn set_everywhere(&mut self, values: &[(&'static Setting, Value)]) {
        let scene = self.session.scene();
        let of_object = |object| {
            values.iter().map(move |(key, value)| (scene.key_of(object, *key), value.clone()))
        };
        self.apply(Action::Set((0..scene.objects.len()).flat_map(of_object).collect()));
    }

    fn look_from(&mut self, yaw: f64, pitch: f64) {
        self.set_everywhere(&[(Camera::YAW, yaw.into()), (Camera::PITCH, pitch.into())]);
    }

    fn pause_at(&mut self, time: f64) {
        self.apply(Action::Play(false));
        self.apply(Action::Seek(time));
    }
}
