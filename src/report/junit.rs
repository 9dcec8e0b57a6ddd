//! `check --junit`: a test case for each scenario.

use minijinja::context;
use minijinja::value::Serde;

use super::pages::check::Summary;
use crate::analysis::check::Verdict;

const TEMPLATE: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="alienist check" tests="{{ cases|length }}" failures="{{ failures }}" errors="{{ errors }}">
    {%- for case in cases %}
    <testcase classname="alienist" name="{{ case.file }}">
      {%- if case.verdict != "passed" %}
      {%- set tag = "failure" if case.verdict == "failed" else "error" %}
      <{{ tag }} message="{{ case.headline }}">
        {%- for line in case.details %}
{{ line }}
        {%- endfor %}
{{ case.advice }}
      </{{ tag }}>
      {%- endif %}
    </testcase>
    {%- endfor %}
  </testsuite>
</testsuites>"#;

/// A check that could not decide is an error, not a failure.
pub fn render(cases: &[Summary]) -> String {
    let count = |verdict| cases.iter().filter(|case| case.verdict == verdict).count();
    let values =
        context! { cases => Serde(cases), failures => count(Verdict::Failed), errors => count(Verdict::Undecided) };
    super::html::fill("junit.xml", TEMPLATE, values)
}
