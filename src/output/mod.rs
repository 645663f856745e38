//! Files made from a scene. The window and the command line both come here for them.

pub mod bench;
mod code;
mod companions;
mod contact_sheet;
mod export;
mod frame_sequence;
mod gif;
mod image_export;
mod inputs;
mod losses;
mod picture;
mod read_back;
mod slide;

pub use code::export_code;
pub use contact_sheet::ContactSheet;
pub use export::{export, export_at, export_extensions};
pub use frame_sequence::FrameSequence;
pub use image_export::ImageExport;
pub use inputs::Inputs;
pub use picture::{PictureMaker, save_png};
pub use read_back::{largest_difference, read_back};
