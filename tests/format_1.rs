//! The cases in `format_1`, which commit c8981a1 wrote for these faults, open whole and can be given records.

#![cfg(all(feature = "pipeline", unix))]

mod program;

use std::fs;

use program::Folder;

const FAULTS: [&str; 5] = [
    r"accept;error alignment at \w+\.load",
    "reject;valid;op TableGrow",
    "panic=7;op F32Ceil",
    "sleep;op I64Rotl",
    r"reject;valid;count data (\d+)>=1000",
];
const GATE: &str = "fuzz --oracles mine --generators checklist";

#[test]
fn they_replay_and_an_update_only_adds_their_records() {
    let folder = Folder::new().with_faults(&FAULTS);
    fs::create_dir(folder.path("corpus")).unwrap();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format_1")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path("corpus").join(entry.file_name())).unwrap();
    }
    let before = folder.files("corpus");
    let summary = folder.json(GATE, 1);
    assert!(summary["new_findings"] == 0 && summary["unrecorded"][0].is_object(), "{:#}", summary["findings"]);

    let replay = folder.json("replay --oracles mine --update", 0);
    assert!(replay["files"].as_array().unwrap().iter().all(|file| file["known"][0] == "mine"), "{replay:#}");
    assert_eq!(before.len(), FAULTS.len());
    for ((_, old), (_, new)) in before.iter().zip(folder.files("corpus")) {
        let (old, new) = (String::from_utf8_lossy(old), String::from_utf8_lossy(&new));
        assert!(new.contains(";;! covers.patterns") && old.lines().all(|line| new.contains(line)), "{new}");
    }
    folder.run(GATE, 0);
}
