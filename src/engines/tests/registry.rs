//! Finding engines by name.

use std::path::Path;

use anyhow::Result;

use super::Mock;
use crate::config::Config;
use crate::oracle::Support;
use crate::wasm::Features;

fn names(list: &str, config: &str) -> Result<Vec<String>> {
    let list: Vec<String> = list.split(',').map(str::to_owned).collect();
    let engines = crate::engines::Registry { config: Config::parse(config, Path::new("/"))?, linked: Vec::new() }
        .resolve(&list)?;
    Ok(engines.into_iter().map(|engine| engine.name).collect())
}

#[test]
fn names_keep_their_order_and_lose_case_and_duplicates() {
    assert_eq!(names("Wasmtime, wasmparser,WASMTIME,", "").unwrap(), ["wasmtime", "wasmparser"]);
}

#[test]
fn an_oracle_that_cannot_be_used_says_why() {
    for (list, config, expected) in [
        ("v9", "", "unknown oracle \"v9\"; the names are all, backends, wasmparser"),
        ("v8", "[oracle.v8]\npath = 'no/node'", "/no/node is not an executable file"),
        ("wabt", "[oracle.wabt]\npath = 'false'", "false failed: exit status: 1"),
        ("wasmparser", "[oracle.v9]\npath = 'node'", "needs a `worker` or a `command`"),
        ("wasmparser", "[oracle.v8]\nworker = ['node']", "another name"),
        ("wasmparser", "[oracle.wasmparser]\npath = 'x'", "takes no `path`"),
        #[cfg(not(feature = "wasmtime-compile"))]
        ("wasmtime-compile", "", "--features wasmtime-compile"),
    ] {
        let error = format!("{:#}", names(list, config).unwrap_err());
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_users_engine_is_as_declared() {
    let table = "command = ['sh', 'mock.sh']\nfeatures = 'wasm2'\nversion = '1.2'\nfamily = 'wasmparser'";
    let engine = Mock::new("grep -q A", table).engine().unwrap();
    assert_eq!((&*engine.version, &*engine.family), ("1.2", "wasmparser"));
    assert_eq!(engine.support, Support::Declared(Features::WASM2));
}

#[test]
#[ignore = "needs node 26"]
fn real_v8_is_among_all_that_the_inventory_can_start() {
    let mock = Mock::worker("", "20s");
    let all: Vec<_> = crate::engines::Registry { config: mock.config.clone(), linked: Vec::new() }
        .resolve(&["all".to_owned()])
        .unwrap()
        .into_iter()
        .map(|e| e.name)
        .collect();
    let usable = crate::engines::Registry { config: mock.config.clone(), linked: Vec::new() }
        .inventory()
        .into_iter()
        .filter(|(_, engine)| engine.is_ok());
    assert_eq!(all, usable.map(|(name, _)| name).collect::<Vec<_>>());
    assert!(["wasmparser", "v8", "mock"].iter().all(|name| all.contains(&(*name).to_owned())), "{all:?}");
}
