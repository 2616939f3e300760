//! The report as one page, which needs no script and no other file.

use anyhow::Result;
use minijinja::{Environment, Value, context, escape_formatter};

use super::Report;
use super::run::Run;
use crate::corpus::Status;
use crate::text::printable;
use crate::wasm::rule::Rule;

/// Those named `.html` escape every value.
const TEMPLATES: [(&str, &str); 4] = [
    ("page.html", include_str!("templates/page.html")),
    ("finding.html", include_str!("templates/finding.html")),
    ("run.html", include_str!("templates/run.html")),
    ("style.css", include_str!("templates/style.css")),
];

impl Report {
    /// A last run that cannot be read is added to the problems.
    pub fn render_html(&mut self) -> Result<String> {
        let run = Run::last(&self.corpus).unwrap_or_else(|error| {
            self.problems.push(format!("{error:#}"));
            None
        });
        let count = |status| self.findings.iter().filter(|finding| finding.header.status == status).count();
        Ok(environment()?.get_template("page.html")?.render(context! {
            version => env!("CARGO_PKG_VERSION"),
            corpus => self.corpus.to_string_lossy(),
            findings => self.findings,
            problems => self.problems,
            confirmed => count(Status::Confirmed),
            open => count(Status::Open),
            fixed => count(Status::Fixed),
            run,
        })?)
    }
}

fn environment() -> Result<Environment<'static>> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.add_filter("grouped", |number: u64| indicatif::HumanCount(number).to_string());
    environment.add_filter("statement", |rule: &str| Rule::named(rule).map_or("", Rule::statement));
    // Escaping for HTML leaves in the characters that hide or reorder text.
    environment.set_formatter(|out, state, value| match value.as_str().filter(|_| !value.is_safe()) {
        Some(text) => {
            escape_formatter(out, state, &Value::from(text.lines().map(printable).collect::<Vec<_>>().join("\n")))
        }
        None => escape_formatter(out, state, value),
    });
    TEMPLATES.into_iter().try_for_each(|(name, source)| environment.add_template(name, source))?;
    Ok(environment)
}
