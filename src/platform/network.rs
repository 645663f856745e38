//! Tells a path on another computer by its text alone. Windows signs in to a computer as soon as
//! such a path is looked at, so a stranger's file must not lead to one.

use std::path::Path;

/// In lower case. A device's path, which may lead anywhere, has the host `?`.
pub fn host_of(path: &Path) -> Option<String> {
    let text = path.to_string_lossy().trim().replace('\\', "/").to_lowercase();
    let names = Vec::from_iter(text.split('/').filter(|name| !name.is_empty()));
    let is_drive = |name: &str| matches!(name.as_bytes(), [b'a'..=b'z', b':']);
    let host = match names[..] {
        _ if !text.starts_with("//") && !text.starts_with("/??/") => return None,
        // In a device's path, `..` can climb above the drive or the share.
        ["?" | "." | "??", ..] if text.contains("/..") => "?",
        ["?" | "." | "??", drive, ..] if is_drive(drive) => return None,
        ["?" | "." | "??", "unc", host, ..] => host,
        ["?" | "." | "??", ..] | [] => "?",
        [host, ..] => host,
    };
    Some(host.to_owned())
}

/// Whether a file at `own` would reach another computer by naming `path`.
pub fn is_on_another_host(path: &Path, own: &Path) -> bool {
    host_of(path).is_some_and(|host| host == "?" || Some(host) != host_of(own))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_files_own_host_may_be_named() {
        let leaves = |path: &str, own: &str| is_on_another_host(path.as_ref(), own.as_ref());
        let on_the_share = [r"\\Lab\work\scene.toml", r"\\?\UNC\lab\work\scene.toml"];
        for local in ["a.obj", "../b//a.obj", "/home/a.obj", r"C:\a.obj", r"\\?\C:\a.obj", "é"] {
            assert!(!leaves(local, "scene.toml") && !leaves(local, on_the_share[0]), "{local}");
        }
        for same in ["//lab/other/a.obj", r"\\LAB\work\a.obj", r"/\lab/a/b", "//?/UNC/lab/a/b"] {
            assert!(leaves(same, r"C:\scene.toml"), "{same}");
            assert!(on_the_share.iter().all(|own| !leaves(same, own)), "{same}");
        }
        for other in [
            "//lab2/work/a.obj",
            " //lab@80/work/a.obj",
            r"\\.\UNC\other\a\b",
            r"\??\UNC\other\a\b",
            r"\\.\UNC\lab\..\other\a\b",
            r"\\.\C:\..\UNC\other\a\b",
            r"\\?\GLOBALROOT\Device\Mup\other\a\b",
        ] {
            assert!(on_the_share.iter().all(|own| leaves(other, own)), "{other}");
        }
    }
}
