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
        Some(problem) => (NonSuccessKind::Error, problem.lines().map(printable).chain(file.failure_lines()).collect()),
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
    let gone: Vec<&str> = file.gone.keys().map(String::as_str).collect();
    let mut remarks = Vec::from_iter((!gone.is_empty()).then(|| format!("no longer diverges: {}", gone.join(", "))));
    remarks.extend(file.outdated.iter().map(|reason| format!("outdated: {reason}")));
    remarks.extend(file.skipped_proposals.iter().map(|(proposal, count)| format!("skipped, {proposal}: {count}")));
    if !remarks.is_empty() {
        case.set_system_out(printable(&remarks.join("; ")));
    }
    case
}
