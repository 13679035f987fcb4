//! Card code that is too deep, too large or endless to print in a case.

use crate::support::Folder;

#[track_caller]
fn assert_refused(code: &str, words: &[&str]) {
    let outcome = Folder::with("cards/a.lisp", code).run("check cards", "");
    outcome.assert_fails(1, &[&["a.lisp:"], words].concat());
    assert!(outcome.out.len() + outcome.err.len() < 2_000, "the message must be short");
}

#[test]
fn endless_recursion_is_a_fault_with_a_position() {
    assert_refused("(defn deeper [n] (+ 1 (deeper n))) (deeper 0)", &[]);
    assert_refused("(defn again [n] (again (+ n 1))) (again 0)", &[]);
    assert_refused("(defn grow [list] (grow (concat [list list]))) (grow [1])", &[]);
}

#[test]
fn deep_nesting_is_refused() {
    for (open, close) in [("(", ")"), ("[", "]"), ("@", ""), ("(+ 1 ", ")"), ("(fn [x] ", ")")] {
        assert_refused(&format!("{}1{}", open.repeat(100_000), close.repeat(100_000)), &[]);
    }
}

#[test]
fn wide_forms_do_not_overflow_the_stack() {
    let names: String = (0..20_000).map(|number| format!("x{number} ")).collect();
    let bindings = names.replace(' ', " 1 ");
    let forms = [
        format!("(. {})", "id ".repeat(20_000)),
        format!("(combine {})", "noop ".repeat(20_000)),
        format!("(fn [{names}] 1)"),
        format!("(let [{bindings}] 1)"),
        format!("({} 1)", "id ".repeat(20_000)),
    ];
    for form in forms {
        let status = Folder::with("cards/a.lisp", form).run("check cards", "").status;
        assert!(status == 0 || status == 1);
    }
}

#[test]
fn types_that_double_in_size_are_refused() {
    let doubled = |step: &str| {
        (1..40)
            .map(|n| step.replace("NEXT", &format!("f{n}")).replace("LAST", &format!("f{}", n - 1)))
            .collect::<String>()
    };
    assert_refused(&format!("(defn f0 [x] (tuple x x))\n{}", doubled("(defn NEXT [x] (LAST (LAST x)))\n")), &["type"]);
    assert_refused(&format!("(def f0 1)\n{}", doubled("(def NEXT (tuple LAST LAST))\n")), &["type"]);
}
