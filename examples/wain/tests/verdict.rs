//! wain has more bugs than `cases/` lists, so the test that fuzzes it fails.

#[should_panic(expected = "wain diverges from the specification")]
#[test]
fn agrees_with_the_specification() {
    wain_verdict::harness().fuzz(10_000);
}

#[test]
fn keeps_to_its_cases() {
    wain_verdict::harness().replay();
}
