//! Tests across the adapters. Those of real engines are ignored unless asked for: `cargo test real_ -- --ignored`.

mod backends;
mod conformance;
mod crashes;
mod faults;
mod incidents;
mod lifetime;
mod linked;
mod registry;

use std::path::Path;

use anyhow::Result;
use tempfile::TempDir;

use crate::config::Config;
use crate::format::Dialect;
use crate::oracle::{Engine, Input, Verdict};
use crate::wasm::Features;

/// Reads one module after another, and answers as the probe expects. `ON_MODULE` sees any other module as `$text`.
const WORKER: &str = r#"
while read -r length; do
    text=$(dd bs=1 count=$((length + 1)) 2>/dev/null | tr -cd 'A-Za-z0-9 ')
    case $text in
        asmA) echo accept ;;
        asmB) echo 'reject probe' ;;
        ON_MODULE
        *) echo "reject $text" ;;
    esac
done
"#;

/// A folder that holds a shell script, configured as the oracle `mock`.
struct Mock {
    folder: TempDir,
    config: Config,
}

impl Mock {
    fn new(script: &str, table: &str) -> Mock {
        let folder = tempfile::Builder::new().prefix("with space $x").tempdir().unwrap();
        std::fs::write(folder.path().join("mock.sh"), format!("export LC_ALL=C\nulimit -c 0\n{script}")).unwrap();
        let config = Config::parse(&format!("[oracle.mock]\n{table}"), folder.path()).unwrap();
        Mock { folder, config }
    }

    /// `arms` are arms of a shell `case` on the module's text.
    fn worker(arms: &str, timeout: &str) -> Mock {
        Mock::new(&WORKER.replace("ON_MODULE", arms), &format!("worker = ['sh', 'mock.sh']\ntimeout = '{timeout}'"))
    }

    /// As [`Mock::worker`], for a command.
    fn command(arms: &str, timeout: &str) -> Mock {
        let script = format!(
            "case $(tr -cd A-Za-z < \"$1\") in\nasmA) ;;\n{arms}\n*) echo \"$1: bad\"; echo module; exit 1 ;;\nesac"
        );
        Mock::new(&script, &format!("command = ['sh', 'mock.sh', '{{}}']\ntimeout = '{timeout}'"))
    }

    fn engine(&self) -> Result<Engine> {
        Ok(crate::engines::Registry { config: self.config.clone(), linked: Vec::new() }
            .resolve(&["mock".to_owned()])?
            .remove(0))
    }

    fn judge(&self, modules: &[&str]) -> Vec<Verdict> {
        judge(&self.engine().unwrap(), modules, Features::BROWSER)
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn input(bytes: &[u8], features: Features) -> Input<'_> {
    Input { bytes, dialect: Dialect::Wasm(features) }
}

fn judge(engine: &Engine, modules: &[impl AsRef<[u8]>], features: Features) -> Vec<Verdict> {
    let inputs: Vec<_> = modules.iter().map(|module| input(module.as_ref(), features)).collect();
    let verdicts = (engine.start)().unwrap().judge_batch(&inputs);
    assert_eq!(verdicts.len(), modules.len());
    verdicts
}

fn built_in(name: &str) -> Engine {
    crate::engines::Registry { config: Config::default(), linked: Vec::new() }
        .resolve(&[name.to_owned()])
        .unwrap()
        .remove(0)
}

fn reject(message: &str) -> Verdict {
    Verdict::Reject(message.to_owned())
}
