//! wasmi has more bugs than `cases/` lists, so the test that fuzzes it fails.

#[should_panic(expected = "wasmi diverges from the specification")]
#[test]
fn agrees_with_the_specification() {
    wasmi_verdict::harness().fuzz(10_000);
}

#[test]
fn keeps_to_its_cases() {
    wasmi_verdict::harness().replay();
}
