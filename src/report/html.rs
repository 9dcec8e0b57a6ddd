//! `report.html`: one file that needs no network and runs no script.

use minijinja::value::Serde;
use minijinja::{Environment, context};

use super::Page;

/// The template's name decides how values are escaped.
pub(super) fn fill(name: &str, template: &str, values: minijinja::Value) -> String {
    Environment::new().render_named_str(name, template, values).expect("the template is well formed") + "\n"
}

/// `command` is what makes the page again.
pub fn render(page: &Page, command: &str) -> String {
    let values = context! { page => Serde(page), command => crate::text::printable(command), version => env!("CARGO_PKG_VERSION") };
    fill("report.html", include_str!("report.html"), values)
}
