//! Reaches the user of a program that was started with no terminal, as by a double-click.

use std::path::PathBuf;

cfg_select! {
    windows => {
        use std::io;

        use winapi_util::file::typ;

        /// A program that opens no console is not given its shell's either.
        pub fn attach() {
            // Attaching would put the console in place of a file or a pipe.
            if !typ(io::stdout()).is_ok_and(|output| output.is_disk() || output.is_pipe()) {
                winsafe::AttachConsole(winsafe::PidParent::Parent).ok();
            }
        }

        fn is_missing() -> bool {
            typ(io::stdout()).is_err() && typ(io::stderr()).is_err()
        }
    }
    _ => {
        pub fn attach() {}

        /// Finder and the Dock have launchd, the first process, start a program.
        fn is_missing() -> bool {
            cfg!(target_os = "macos") && std::os::unix::process::parent_id() == 1
        }
    }
}

/// Shows in a dialog what nobody could read on standard error. A command never does, since nobody
/// may be there to close it.
pub fn alert_if_missing(message: &str) {
    if is_missing() && !super::Arguments::name_a_command() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Chalkmesh")
            .set_description(message)
            .show();
    }
}

/// A double-click starts it in a folder of the system's or its own, which is no place to save in.
pub fn enter_users_folder_if_missing() {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let folder = match &arguments[..] {
        _ if !is_missing() => None,
        // macOS would ask for leave to use Documents.
        [] if cfg!(windows) => dirs::document_dir(),
        [] => dirs::home_dir(),
        [file] if file.is_absolute() => file.parent().map(PathBuf::from),
        _ => None,
    };
    if let Some(folder) = folder {
        std::env::set_current_dir(folder).ok();
    }
}
