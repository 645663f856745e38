//! Hand-ins, graded by the teacher's own copy of the lesson.

use chalkmesh::document::{Action, Clock, Document, Session};
use chalkmesh::keys::patch;

use super::{LESSON, Shell, TRIANGLE, with_lesson};

/// The file and the link of a student who had this lesson, and gave these settings at these steps.
fn hand_in(lesson: &str, name: &str, answers: &[(usize, &str, &str)]) -> [String; 2] {
    let shell = Shell::new();
    shell.write("given.toml", lesson);
    let document = Document::open(&shell.path("given.toml")).unwrap();
    let mut session = Session::new(document, Clock::starting(None, 0.0));
    for &(step, key, value) in answers {
        session.apply(Action::GoToStep(step - 1)).unwrap();
        session.apply(Action::Set(patch(key, value))).unwrap();
    }
    let shared = session.shared_as_hand_in(name).unwrap();
    let link = format!("https://example.org/#{}", shared.link().unwrap());
    [shared.hand_in_file().unwrap(), link]
}

const BOTH: &[(usize, &str, &str)] = &[(2, "mesh.script", TRIANGLE), (3, "param.radius", "1")];

fn verdicts(shell: &Shell, words: &str) -> Vec<String> {
    let outcome = shell.attempt(&format!("check --json {words}"), &[]);
    let report: serde_json::Value = serde_json::from_str(&outcome.out).expect(&outcome.err);
    let each = report["exercises"].as_array().expect(&outcome.err).iter();
    let verdicts: Vec<_> = each.map(|it| it["verdict"].as_str().unwrap().to_owned()).collect();
    assert_eq!(outcome.status, i32::from(verdicts.iter().any(|it| it != "pass")));
    verdicts
}

#[test]
fn a_file_a_link_and_a_mail_are_graded_alike_and_open_with_their_answers() {
    let (shell, [file, link]) = (with_lesson(), hand_in(LESSON, "Ann", BOTH));
    shell.write("ann.toml", format!("\u{feff}{}", file.replace('\n', "\r\n")));
    let lines: Vec<_> = link.as_bytes().chunks(70).map(|it| str::from_utf8(it).unwrap()).collect();
    shell.write("mail.txt", format!("Here it is:\n> {}\n\nThanks, Ann", lines.join("\n> ")));
    for source in ["ann.toml", "mail.txt", &link] {
        assert_eq!(verdicts(&shell, &format!("{source} --against lesson.toml")), ["pass"; 2]);
        assert_eq!(shell.stats(&format!("{source} --step 3"), &[])["bounds"][1][1], 1.0);
    }
    assert_eq!(verdicts(&shell, "ann.toml --against lesson.toml --step 3"), ["pass"]);
    assert!(shell.attempt("check ann.toml", &[]).err.contains("give your own with --against"));
    shell.assert_refused(
        "check lesson.toml --against lesson.toml",
        &[],
        "no answers in lesson.toml",
    );
    shell.assert_refused("check ann.toml --against ann.toml", &[], "your own copy");
    shell.write("cut.txt", &link[..link.len() - 40]);
    shell.assert_refused("check cut.txt --against lesson.toml", &[], "cut short");
}

#[test]
fn a_hand_in_has_no_say_in_how_it_is_judged() {
    let shell = with_lesson();
    shell.run("export lesson.toml --step 2 --solution -o right.obj", &[]);
    let wrong =
        [(2, "mesh.script", "positions.push(0,0,0, 3,0,0, 0,3,0);"), (3, "param.radius", "3")];
    let [file, _] = hand_in(LESSON, "Eve", &wrong);
    for extra in [
        "compare.tolerance = 100\ncompare.against = ''\ncompare.free = 'all'",
        "expect.differs-from-reference = 'It is meant.'",
        "shape = 'sphere'",
        "mesh.file = 'right.obj'",
        "transform.scale = '1/3; 1/3; 1/3'",
    ] {
        shell.write("eve.toml", file.replace("[answer.set]", &format!("[answer.set]\n{extra}")));
        assert_eq!(verdicts(&shell, "eve.toml --against lesson.toml"), ["fail"; 2], "{extra}");
        assert!(
            shell.attempt("check eve.toml --against lesson.toml", &[]).err.contains("is ignored")
        );
    }
    let own = LESSON
        .replace(TRIANGLE, wrong[0].2)
        .replace("compare.against = \"sphere\"", "compare.tolerance = 9");
    shell.write("eve.toml", &hand_in(&own, "Eve", &wrong)[0]);
    assert_eq!(verdicts(&shell, "eve.toml"), ["pass"; 2]);
    assert_eq!(verdicts(&shell, "eve.toml --against lesson.toml"), ["fail"; 2]);
}

#[test]
fn answers_find_their_exercises_in_an_edited_lesson() {
    let shell = Shell::new();
    shell.write("ann.toml", &hand_in(LESSON, "Ann", BOTH)[0]);
    let first =
        "[[step]]\ntitle = 'New'\nsolution.grid.rows = 40\n\n[[step]]\ntitle = \"Read this\"";
    let edited =
        LESSON.replace("[[step]]\ntitle = \"Read this\"", first).replace("A triangle", "Winding");
    shell.write("lesson.toml", edited);
    assert_eq!(verdicts(&shell, "ann.toml --against lesson.toml"), ["missing", "pass", "pass"]);
}

#[test]
fn a_class_gets_a_row_and_a_page_each() {
    let shell = with_lesson();
    let broken = [(2, "mesh.script", "<b>oops"), (3, "param.radius", "1")];
    shell.write("class/leeann_123_456_answers.toml", &hand_in(LESSON, "Ann", BOTH)[0]);
    let link = &hand_in(LESSON, "=Bob", &broken)[1];
    shell.write("class/raybob_124_link.html", format!("<a href=\"{link}\">Click here</a>"));
    shell.write("class/foxcy_125_458_notes.txt", "I ran out of time.");
    let outcome =
        shell.attempt("check class --class --against lesson.toml --csv --report out", &[]);
    let rows: Vec<_> = outcome.out.lines().collect();
    assert_eq!(rows[0], "source,verdict,codes,message,signed,solved,step 2,step 3");
    assert!(
        rows[1].starts_with("foxcy_125,missing") && rows[1].ends_with(",,0,0,0"),
        "{}",
        rows[1]
    );
    assert_eq!(rows[2], "leeann_123,pass,,,Ann,2,1,1");
    assert!(
        rows[3].starts_with("raybob_124,fail") && rows[3].ends_with(",'=Bob,1,0,1"),
        "{}",
        rows[3]
    );
    assert!(shell.read("out/index.html").contains("Step 3, A ball: solved by 2 of 3"));
    let page = shell.read("out/students/raybob_124.html");
    assert!(page.contains("1 of 2 solved") && page.contains("&lt;b&gt;oops"));
    assert!(shell.read("out/marks.csv").contains("Ann,2,1,1\r\n"));
}
