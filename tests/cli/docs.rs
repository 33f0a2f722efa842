//! Every `console` example in the manual prints what the manual shows.

#[test]
fn examples_in_the_docs() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
