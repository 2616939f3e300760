//! Embeds the committed cases, so that a target knows them where there is no checkout, and unhooks comparisons.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    if env::var("CARGO_CFG_TARGET_OS")? == "linux" {
        unhook_comparisons();
    }
    println!("cargo::rustc-check-cfg=cfg(has_sanitizer)");
    if env::var("CARGO_ENCODED_RUSTFLAGS")?.contains("sanitizer=") {
        println!("cargo::rustc-cfg=has_sanitizer");
    }
    embed_corpus()
}

/// libFuzzer records the operands of each comparison, to copy them into inputs, and the callee of each indirect call.
/// These targets read their input as choices, where a copied operand means nothing, and the recording would take two
/// fifths of the time. cargo-fuzz has a flag for comparisons, but no way for a target to set it.
fn unhook_comparisons() {
    let sized = ["cmp1", "cmp2", "cmp4", "cmp8", "const_cmp1", "const_cmp2", "const_cmp4", "const_cmp8"];
    let hooks = sized.iter().chain(&["switch", "pc_indir"]).map(|hook| format!("__sanitizer_cov_trace_{hook}"));
    for hook in hooks.chain(["__sanitizer_weak_hook_memcmp".to_owned()]) {
        let flags = format!("--wrap={hook},--defsym=__wrap_{hook}=__sanitizer_ignore_comparison");
        for target in ["dead_code", "laws", "mutate", "large", "run", "smith", "spirv", "tree"] {
            println!("cargo::rustc-link-arg-bin={target}=-Wl,{flags}");
        }
    }
}

fn embed_corpus() -> Result<(), Box<dyn Error>> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().ok_or("fuzz/ is in no folder")?;
    let corpus = checkout.join("corpus");
    println!("cargo::rerun-if-changed={}", corpus.display());
    let mut texts = Vec::new();
    if corpus.exists() {
        let walk = WalkDir::new(&corpus).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let path = entry?.into_path();
            if path.is_file() && path.extension().is_some_and(|extension| extension == "wast" || extension == "spvasm")
            {
                texts.push(String::from_utf8_lossy(&fs::read(&path)?).into_owned());
            }
        }
    }
    let source = format!("const CHECKOUT: &str = {checkout:?};\nconst COMMITTED: &[&str] = &{texts:?};\n");
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("corpus.rs"), source)?)
}
