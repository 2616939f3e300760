//! A replay as JUnit XML, with a test for each file.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{FileOutcome, Replay};
use crate::text::printable;

impl Replay {
    pub fn to_junit(&self) -> Result<String> {
        let mut suite = TestSuite::new("replay");
        suite.add_test_cases(self.files.iter().map(test_case));
        let mut report = Report::new("wasm-verdict");
        report.add_test_suite(suite);
        Ok(report.to_string()?)
    }
}

fn test_case(file: &FileOutcome) -> TestCase {
    let (kind, lines): (_, Vec<String>) = match &file.problem {
        Some(problem) => {
            (NonSuccessKind::Error, [printable(problem)].into_iter().chain(file.failure_lines()).collect())
        }
        None => (NonSuccessKind::Failure, file.failure_lines().collect()),
    };
    let status = match lines.first() {
        Some(first) => {
            let mut status = TestCaseStatus::non_success(kind);
            status.set_message(first.as_str()).set_description(lines.join("\n"));
            status
        }
        None if file.modules == 0 => TestCaseStatus::skipped(),
        None => TestCaseStatus::success(),
    };
    let mut case = TestCase::new(printable(&file.file), status);
    case.set_classname("replay");
    if !file.gone.is_empty() {
        let oracles: Vec<&str> = file.gone.keys().map(String::as_str).collect();
        case.set_system_out(printable(&format!("no longer diverges: {}", oracles.join(", "))));
    }
    case
}
