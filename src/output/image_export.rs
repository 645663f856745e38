//! Makes a PNG or a GIF a little at a time, so that a window can go on meanwhile.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use image::RgbaImage;

use super::gif::{self, Palette};
use super::{FrameSequence, PictureMaker, save_png};
use crate::compose::Canvas;
use crate::pipeline::period;
use crate::platform::{Consumer, Instant, disk, rest};
use crate::scene::Scene;

const FRAMES_A_SECOND: f64 = 25.0;
const MOST_FRAMES_UNASKED: f64 = 300.0;
/// Pictures spread over the loop, from which its palette is chosen.
const SAMPLES: u32 = 6;

pub struct ImageExport {
    /// A GIF's, until its loop has been found.
    search: Option<(period::Search, Subject)>,
    drawing: Option<Drawing>,
}

struct Subject {
    picture_maker: PictureMaker,
    scene: Arc<Scene>,
    time: f64,
    dark: bool,
    path: PathBuf,
}

struct Drawing {
    sequence: FrameSequence,
    count: usize,
    sent: usize,
    /// A picture that the writer had no room for.
    held: Option<RgbaImage>,
    writer: Consumer<RgbaImage>,
    warnings: Vec<String>,
}

impl ImageExport {
    pub const EXTENSIONS: &[&str] = &["png", "gif"];

    pub fn check_path(path: &std::path::Path) -> Result<()> {
        let is_known = Self::EXTENSIONS.iter().any(|known| disk::has_extension(path, known));
        let name = path.display();
        ensure!(is_known, "{name}: this kind of picture cannot be drawn; use .png or .gif");
        Ok(())
    }

    /// How many frames a GIF of the scene has, if its loop is this long.
    pub fn frame_count(scene: &Scene, seconds: f64) -> u32 {
        let unasked = (seconds * FRAMES_A_SECOND).round().clamp(2.0, MOST_FRAMES_UNASKED);
        scene.picture.frames.unwrap_or(unasked as u32)
    }

    /// A GIF is of one loop, from `time` on.
    pub fn start(
        picture_maker: PictureMaker,
        scene: Arc<Scene>,
        time: f64,
        dark: bool,
        path: PathBuf,
    ) -> Result<Self> {
        Self::check_path(&path)?;
        let subject = Subject { picture_maker, scene, time, dark, path };
        if !disk::has_extension(&subject.path, "gif") {
            return Ok(Self { search: None, drawing: Some(Drawing::start(subject, None)) });
        }
        // A path that will not do is refused before the drawing, which may take minutes.
        disk::Replacement::prepare(&subject.path, |_| Ok(()))?;
        let search = period::Search::start(subject.scene.clone());
        Ok(Self { search: Some((search, subject)), drawing: None })
    }

    pub fn share_done(&self) -> f32 {
        self.drawing.as_ref().map_or(0.0, |drawing| drawing.sent as f32 / drawing.count as f32)
    }

    /// Works for about `budget`. False once there is no more to draw.
    pub fn advance(&mut self, budget: Duration) -> Result<bool> {
        let deadline = Instant::now() + budget;
        if let Some((search, _)) = &self.search
            && let Some(found) = search.result_by(deadline)?
        {
            self.drawing = self.search.take().map(|(_, it)| Drawing::start(it, Some(found)));
        }
        self.drawing.as_mut().map_or(Ok(true), |drawing| drawing.advance(deadline))
    }

    pub fn is_written(&self) -> bool {
        self.drawing.as_ref().is_some_and(|drawing| drawing.writer.is_finished())
    }

    /// Waits for the file, and gives the warnings.
    pub fn finish(self) -> Result<Vec<String>> {
        let mut drawing = self.drawing.context("the picture has not been drawn")?;
        drawing.writer.join()?;
        Ok([drawing.warnings, drawing.sequence.warnings].concat())
    }
}

impl Drawing {
    /// With a loop, of a GIF.
    fn start(subject: Subject, of_gif: Option<period::Loop>) -> Self {
        let Subject { picture_maker, scene, time, dark, path } = subject;
        let canvas = Canvas::for_picture(scene.picture.size(of_gif.is_some()), dark);
        let (mut times, mut warnings) = (vec![time], Vec::new());
        let writer = if let Some(period::Loop { seconds, warning }) = of_gif {
            let frames = ImageExport::frame_count(&scene, seconds);
            warnings.extend(warning);
            warnings.extend((f64::from(frames) > 50.0 * seconds).then(|| {
                "a GIF shows at most 50 frames a second, so this one will play slowly".to_owned()
            }));
            let spread = |count: u32| {
                (0..count).map(move |frame| time + seconds * f64::from(frame) / f64::from(count))
            };
            let samples = SAMPLES.min(frames);
            times = spread(samples).chain(spread(frames)).collect();
            let background = scene.picture_background(dark);
            let is_faint = |scene: &Scene| scene.objects.iter().any(|it| it.look.opacity < 1.0);
            let is_dithered = is_faint(&scene)
                || scene.right_side().is_some_and(|side| side.is_ok_and(|it| is_faint(&it)));
            let (mut first, mut writer) = (Vec::new(), None::<gif::Writer>);
            Consumer::start(move |picture| {
                let Some(open) = &mut writer else {
                    first.push(picture);
                    if first.len() == samples as usize {
                        let palette =
                            Palette::of(&std::mem::take(&mut first), background, is_dithered);
                        writer = Some(gif::Writer::new(canvas.size, palette, frames, seconds)?);
                    }
                    return Ok(());
                };
                let is_whole = open.add(&picture)?;
                if let Some(whole) = writer.take_if(|_| is_whole) {
                    let bytes = whole.finish()?;
                    disk::replace(&path, |out| out.write_all(&bytes))?;
                }
                Ok(())
            })
        } else {
            Consumer::start(move |picture| save_png(&picture, &path))
        };
        let count = times.len();
        let sequence = FrameSequence::start(picture_maker, scene, times, canvas);
        Self { sequence, count, sent: 0, held: None, writer, warnings }
    }

    fn advance(&mut self, deadline: Instant) -> Result<bool> {
        // A writer that has failed is closed, and `finish` will say why.
        while self.writer.is_open() && self.sent < self.count {
            if self.held.is_none() {
                self.held = self.sequence.next_by(deadline)?;
            }
            if let Some(picture) = self.held.take() {
                self.held = self.writer.offer(picture);
                match self.held {
                    Some(_) if rest(Duration::from_millis(1)) => {}
                    Some(_) => return Ok(true),
                    None => self.sent += 1,
                }
            }
            if Instant::now() >= deadline {
                return Ok(true);
            }
        }
        self.writer.close();
        Ok(false)
    }
}
