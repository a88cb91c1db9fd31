//! Runs the `console` examples of the README and the manual.

#[test]
fn examples_print_what_the_manual_shows() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
