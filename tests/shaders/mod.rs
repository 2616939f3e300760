//! Compiles the shaders in this folder, for the test and the benchmark.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const SHADERS: [&str; 5] = ["skinning.vert", "terrain.tese", "cube_faces.geom", "decal.frag", "histogram.comp"];

/// One of the programs that `wasm-verdict install spirv-val` installs, or else the one on `PATH`.
pub fn tool(name: &str) -> Command {
    let data = env::var_os("XDG_DATA_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".local/share")));
    let engines =
        env::var_os("WASM_VERDICT_ENGINES").map(PathBuf::from).or(data.map(|d| d.join("wasm-verdict/engines")));
    let installed = engines.map(|folder| folder.join("spirv-val/bin").join(name)).filter(|path| path.exists());
    Command::new(installed.unwrap_or_else(|| name.into()))
}

/// Each shader for each of SPIR-V 1.0 to 1.6, with a name for it.
pub fn compile() -> Vec<(String, Vec<u8>)> {
    let folder = tempfile::tempdir().unwrap();
    let mut modules = Vec::new();
    for shader in SHADERS {
        for minor in 0..=6 {
            let name = format!("{shader}.1.{minor}.spv");
            let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/shaders").join(shader);
            let binary = folder.path().join(&name);
            let mut glslang = tool("glslang");
            glslang.args(["-V", "--target-env", &format!("spirv1.{minor}"), "-o"]).args([&binary, &source]);
            let output = glslang.output().expect("glslang is missing: run `wasm-verdict install spirv-val`");
            assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stdout));
            modules.push((name, fs::read(binary).unwrap()));
        }
    }
    modules
}
