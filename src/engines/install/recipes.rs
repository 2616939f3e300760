//! Where each engine comes from, and its pinned version.

/// How to get one program. Its commands run in the engines' folder, and every path is relative to that folder.
pub(super) struct Recipe {
    /// The names that select it, of which the first is the engine's.
    pub names: &'static [&'static str],
    /// The name by which the engine's adapter looks for the program.
    pub program: &'static str,
    /// Where the commands leave the program, or `None` for a package of the system.
    pub path: Option<&'static str>,
    /// One on each line, with no quoting. [`expand`] replaces the words in braces.
    pub commands: &'static str,
}

// Each package from conda-forge has an environment of its own, so that their libraries cannot conflict.
pub(super) const RECIPES: &[Recipe] = &[
    Recipe {
        names: &["v8", "node"],
        program: "node",
        path: Some("v8/bin/node"),
        commands: "rm -rf v8\n{conda} ./v8 nodejs=26.10.0",
    },
    Recipe {
        names: &["spidermonkey", "firefox-esr"],
        program: "firefox-esr",
        path: None,
        commands: "{sudo}apt-get update\n{sudo}apt-get install --yes --no-install-recommends firefox-esr",
    },
    Recipe {
        names: &["jsc", "bun"],
        program: "bun",
        path: Some("jsc/node_modules/{bun}/bin/bun"),
        commands: "{npm} jsc {bun}@1.5.0",
    },
    Recipe {
        names: &["wabt"],
        program: "wasm-validate",
        path: Some("wabt/bin/wasm-validate"),
        commands: "rm -rf wabt\n{conda} ./wabt wabt=1.0.40",
    },
    Recipe {
        names: &["binaryen"],
        program: "wasm-opt",
        path: Some("binaryen/node_modules/binaryen/bin/wasm-opt"),
        commands: "{npm} binaryen binaryen@132.0.0",
    },
    Recipe {
        names: &["spirv-val"],
        program: "spirv-val",
        path: Some("spirv-val/bin/spirv-val"),
        commands: "rm -rf spirv-val\n{conda} ./spirv-val spirv-tools=2026.2 spirv-headers glslang",
    },
    Recipe {
        names: &["wasmi"],
        program: "wasmi-worker",
        path: Some("wasmi/bin/wasmi-worker"),
        commands: "{cargo} wasmi --root wasmi",
    },
    Recipe {
        names: &["tinywasm"],
        program: "tinywasm-worker",
        path: Some("tinywasm/bin/tinywasm-worker"),
        commands: "{cargo} tinywasm --root tinywasm",
    },
    Recipe {
        names: &["cranelift", "winch", "pulley"],
        program: "wasmtime-python",
        path: Some("workers/python.sh"),
        commands: "python3 -m venv --clear wasmtime\nwasmtime/bin/pip install --only-binary :all: wasmtime=={wasmtime}\n\
            chmod +x workers/python.sh",
    },
];

/// The files that the commands need. Most are links into `workers/`, which Cargo leaves out of a package because it has a
/// manifest of its own.
pub(super) const FILES: &[(&str, &str)] = &[
    ("workers/Cargo.toml", include_str!("Cargo.toml.link")),
    ("workers/Cargo.lock", include_str!("Cargo.lock.link")),
    ("workers/src/lib.rs", include_str!("lib.rs.link")),
    ("workers/src/bin/wasmi.rs", include_str!("wasmi.rs.link")),
    ("workers/src/bin/tinywasm.rs", include_str!("tinywasm.rs.link")),
    ("workers/python.sh", include_str!("python.sh")),
];

/// The tools that the commands need, and how to get each.
pub(super) const TOOLS: &[(&str, &str)] = &[
    ("micromamba", "see \"Micromamba Installation\" at https://mamba.readthedocs.io"),
    ("npm", "install Node.js, or run `wasm-verdict install v8`"),
    ("cargo", "see https://rustup.rs"),
    ("python3", "install Python 3 with its venv module"),
    ("apt-get", "install Firefox with this system's package manager instead"),
    ("sudo", "run this as root"),
];

pub(super) fn expand(text: &str) -> String {
    let (os, arch) = (std::env::consts::OS.replace("macos", "darwin"), std::env::consts::ARCH.replace("x86_64", "x64"));
    text.replace("{conda}", "micromamba create --yes --override-channels --channel conda-forge --prefix")
        .replace("{npm}", "npm install --ignore-scripts --no-audit --no-fund --prefix")
        .replace("{cargo}", "cargo install --locked --debug --force --path workers --features")
        .replace("{sudo}", if rustix::process::geteuid().is_root() { "" } else { "sudo " })
        .replace("{bun}", &format!("@oven/bun-{os}-{arch}"))
        .replace("{wasmtime}", std::env::var("WASMTIME_VERSION").as_deref().unwrap_or("51.0.0"))
}
