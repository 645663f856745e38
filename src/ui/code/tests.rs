use super::draft::{Draft, cleaned, end_of_change};

/// `|` is the cursor, and `^` the other end of a selection.
fn draft(marked: &str) -> Draft {
    let cursor = marked.replace('^', "").find('|').unwrap();
    let anchor = marked.replace('|', "").find('^').unwrap_or(cursor);
    Draft { text: marked.replace(['|', '^'], ""), anchor, cursor }
}

#[track_caller]
fn check(edit: impl Fn(&mut Draft), cases: &[(&str, &str)]) {
    for (before, after) in cases {
        let mut edited = draft(before);
        edit(&mut edited);
        assert_eq!(edited, draft(after), "from {before:?}");
    }
}

#[test]
fn enter_keeps_the_indentation_and_deepens_it_after_a_bracket() {
    check(
        Draft::break_line,
        &[
            ("  a;|", "  a;\n  |"),
            ("if (a) { // why|", "if (a) { // why\n  |"),
            ("a; // {|", "a; // {\n|"),
            ("a = '{'|", "a = '{'\n|"),
            ("\tf({|})", "\tf({\n\t\t|\n\t})"),
            ("{\n    a = [|", "{\n    a = [\n        |"),
            ("{\n  |", "{\n\n  |"),
            ("|  a", "\n|  a"),
            ("  f(a, | b)", "  f(a,\n  |b)"),
            ("  é^ = 1|;", "  é\n  |;"),
        ],
    );
}

#[test]
fn a_closing_bracket_goes_under_the_line_that_opened_it() {
    check(
        |draft| draft.type_text("}"),
        &[
            ("  for (;;) {\n    f('}');\n    |", "  for (;;) {\n    f('}');\n  }|"),
            ("{\n  a = {|", "{\n  a = {}|"),
            ("  |", "  }|"),
        ],
    );
}

#[test]
fn tab_and_shift_tab_move_whole_lines() {
    check(Draft::indent, &[("a|", "a |"), ("a^a\n\nb\n|c", "  a^a\n\n  b\n|c")]);
    check(Draft::dedent, &[("  a^\n b\n\tc\nd|", "a^\nb\nc\nd|"), ("  a\n |   b", "  a\n|  b")]);
    check(Draft::backspace, &[("  a\n    |b", "  a\n  |b"), ("φ|", "|"), ("|a", "|a")]);
}

#[test]
fn comments_come_and_go() {
    let (code, comments) = ("  a^\n\n    // b\n  c|", "  // a^\n\n  //   // b\n  // c|");
    check(Draft::toggle_comments, &[(code, comments), (comments, code), ("//a|", "a|")]);
}

#[test]
fn a_wide_space_is_no_indentation() {
    check(Draft::toggle_comments, &[("\u{3000}//a|", "// \u{3000}//a|")]);
}

#[test]
fn copied_code_is_made_plain() {
    assert_eq!(cleaned("\u{feff}a\r\n\u{a0}\u{a0}b\u{200b}\r\tφ\0"), "a\n  b\n\tφ");
}

#[test]
fn random_edits_keep_the_cursor_between_letters() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut draft = Draft::default();
    for _ in 0..20_000 {
        let old = draft.text.clone();
        let place = old.floor_char_boundary(random.usize(..=old.len()));
        let pieces = ["{", "}", "φ", "θ", " ", "\t", "\u{2003}", "//", "`", "${", "'", "\\", "\r"];
        match random.u32(..12) {
            0 => draft.break_line(),
            1 => draft.backspace(),
            2 => draft.indent(),
            3 => draft.dedent(),
            4 => draft.toggle_comments(),
            5 => draft.home(random.bool()),
            6 => draft.anchor = place,
            7 => draft.move_to_line(random.u32(..9)),
            // An input method and a middle click put in text that has not been cleaned.
            8 => draft.text.push_str("\n\u{3000}//"),
            _ => draft.type_text(pieces[random.usize(..pieces.len())]),
        }
        let places = [draft.anchor, draft.cursor, end_of_change(&old, &draft.text)];
        assert!(places.iter().all(|&place| draft.text.is_char_boundary(place)), "{draft:?}");
    }
}
