//! Reaches the user of a program that was started with no terminal, as by a double-click.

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
