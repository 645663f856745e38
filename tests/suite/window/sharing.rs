//! Share, links that come into the window, and the embedded layout.

use chalkmesh::document::link;
use egui::{Event, Key, OutputCommand, vec2};

use super::Window;

const SITE: &str = "https://example.org/class/";

impl Window {
    /// What a click puts on the clipboard.
    pub fn copied_by(&mut self, name: &str) -> Option<String> {
        self.widget(name).click_accesskit();
        let mut copied = None;
        for _ in 0..3 {
            self.harness.step();
            for command in &self.harness.output().platform_output.commands {
                if let OutputCommand::CopyText(text) = command {
                    copied = Some(text.clone());
                }
            }
        }
        self.settle();
        copied
    }

    pub fn open_link(&mut self, address: &str) -> Result<(), String> {
        let outcome = self.harness.state_mut().open_link(address);
        self.settle();
        outcome
    }
}

#[test]
fn share_asks_for_the_site_once_and_then_copies_at_once() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open_in(home.path(), "cube");
    assert_eq!(window.copied_by("Share"), None);
    window.enter("Site's address", "class");
    assert!(window.shows("not a site's address"));
    window.type_into("Site's address", "example.org/class/");
    assert_eq!(window.copied_by("Make the link").unwrap(), format!("{SITE}#cube&time=0.3"));

    let mut window = Window::open_in(home.path(), "sphere&grid.rows=9&title=\"><b>x");
    let address = window.copied_by("Share").unwrap();
    assert_eq!(&link::open(&address).unwrap().document.scene, window.scene());
    assert!(window.shows("QR code") && window.shows("Save as a web page"));
    let frame = window.copied_by("Copy for embedding").unwrap();
    assert!(
        frame.starts_with(&format!("<iframe src=\"{address}&embed\"")) && !frame.contains("<b>")
    );
    window.click("Change the site…");
    window.type_into("Site's address", "https://a.org/");
    assert!(window.copied_by("Make the link").unwrap().starts_with("https://a.org/#sphere"));
}

#[test]
fn a_presenter_shows_the_code_as_large_as_the_screen() {
    let mut window = Window::open_at("lesson-02-sphere", &[], vec2(1280.0, 720.0));
    window.press(Key::F5);
    window.click("Share");
    window.enter("Site's address", SITE);
    let (code, screen) = (window.widget("QR code").rect(), window.harness.ctx.content_rect());
    assert!(code.height() > 0.9 * screen.height(), "{code} in {screen}");
    assert!(window.shows("example.org/class/\n#lesson-02-sphere"));
    for key in [Key::Escape, Key::Q, Key::PageDown] {
        window.press(key);
        assert!(!window.shows("QR code") && window.shows("1 of"));
        window.press(Key::Q);
    }
}

#[test]
fn a_link_that_is_too_long_says_what_to_do() {
    let mut window = Window::open("tests/stored/version-1.toml", &[]);
    window.press(Key::Q);
    window.enter("Site's address", SITE);
    assert!(window.shows("too long to scan from the back row"));
    window.click("Share this view without its lesson");
    assert!(window.shows("QR code") && !window.shows("too long"));

    let mut random = fastrand::Rng::with_seed(1);
    let points: String = (0..9000).map(|_| format!("v {} 0 0\n", random.f64())).collect();
    let mut window = Window::open("cube", &[&format!("mesh.text={points}")]);
    assert_eq!(window.copied_by("Share"), None);
    assert!(window.shows("too much for a link"));
    window.click("Save as a web page…");
    assert!(window.widget("Path").value().unwrap().ends_with("cube.html"));
}

#[test]
fn a_link_opens_when_it_is_pasted_or_typed() {
    let mut window = Window::open("lesson-01-grid", &[]);
    window.harness.event(Event::Paste(format!("{SITE}#bounce&grid.rows=5&time=2.5\n")));
    window.settle();
    assert_eq!((window.value("grid.rows"), window.time()), (5.0.into(), 2.5));
    assert!(window.harness.state().session().lesson().is_none());
    window.harness.event(Event::Paste(format!("{SITE}#v1.eJw")));
    window.settle();
    assert!(window.shows("cut short"));
    window.choose("File", "Open…");
    window.enter("Path", &format!("{SITE}#lesson-02-sphere&step=3"));
    assert_eq!(window.statistics().vertices, 9 * 17);
}

#[test]
fn an_embedded_view_has_only_its_controls() {
    for size in [vec2(640.0, 360.0), vec2(800.0, 450.0), vec2(360.0, 500.0)] {
        let mut window = Window::open_at("cube", &[], size);
        for address in ["bounce&embed", "lesson-02-sphere&step=3&embed"] {
            window.open_link(address).unwrap();
            [Key::G, Key::F5, Key::Q, Key::PageDown].into_iter().for_each(|key| window.press(key));
            for absent in ["Menu", "Search", "Type a surface", "Present", "Share", "Leave"] {
                assert!(!window.shows(absent), "{absent}");
            }
            let view = window.widget("3D view").rect();
            assert!(view.area() > 0.4 * size.x * size.y, "{view} in {size}");
            assert_eq!(window.shows("Time"), address.starts_with("bounce"));
        }
        assert_eq!(window.statistics().vertices, 9 * 17);
        window.open_link("sphere&formula.x=sqtr(u)&embed").unwrap();
        assert!(window.shows("sqrt") && !window.shows("Go to"));
        assert!(window.open_link("shpere&embed").is_err() && !window.shows("Menu"));
        window.open_link("cube").unwrap();
        assert!(window.shows("Menu"));
    }
}
