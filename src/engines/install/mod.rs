//! Installs the built-in engines where [`locate`] looks for them.

mod recipes;

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, io};

use anyhow::{Context, Result, bail, ensure};

use self::recipes::{FILES, RECIPES, Recipe, TOOLS, expand};
use super::locate;
use crate::text::note;

/// Installs the named engines, or all if there are no names. One that fails does not keep the others from being tried.
pub(crate) fn install(names: &[String]) -> Result<()> {
    let mut recipes = Vec::from_iter(RECIPES);
    let is_named = |recipe: &Recipe, name: &String| recipe.names.contains(&&*name.to_ascii_lowercase());
    if let Some(name) = names.iter().find(|name| !recipes.iter().any(|recipe| is_named(recipe, name))) {
        let known: Vec<&str> = recipes.iter().map(|recipe| recipe.names[0]).collect();
        bail!("unknown engine {name:?}; the names are {}", known.join(", "));
    }
    recipes.retain(|recipe| names.is_empty() || names.iter().any(|name| is_named(recipe, name)));
    let folder = locate::engines_folder().context("there is no home folder: set WASM_VERDICT_ENGINES")?;
    let (folder, mut failed) = (std::path::absolute(folder)?, Vec::new());
    for (number, recipe) in (1..).zip(&recipes) {
        note(&format!("[{number}/{}] {}", recipes.len(), recipe.names[0]));
        if let Err(error) = recipe.install(&folder) {
            note(&format!("error: {error:#}"));
            failed.push(recipe.names[0]);
        }
    }
    ensure!(failed.is_empty(), "could not install {}", failed.join(", "));
    note(&format!("the engines are in {}", folder.display()));
    Ok(())
}

impl Recipe {
    fn install(&self, folder: &Path) -> Result<()> {
        // The node of the engine `v8` comes with npm, and runs Binaryen.
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([folder.join("v8/bin")].into_iter().chain(env::split_paths(&inherited)))?;
        let command = |program: &Path| {
            let mut command = Command::new(program);
            command.current_dir(folder).env("PATH", &path).env("DO_NOT_TRACK", "1").stdin(Stdio::null());
            command
        };
        let link = if self.path.is_some() { folder.join("bin").join(self.program) } else { self.program.into() };
        let works = || command(&link).arg("--version").output().is_ok_and(|output| output.status.success());
        if works() {
            note("  is installed already");
            return Ok(());
        }
        let commands = expand(self.commands);
        for (tool, advice) in TOOLS.iter().filter(|(tool, _)| commands.split_whitespace().any(|word| word == *tool)) {
            which::which_in(tool, Some(&path), ".").ok().with_context(|| format!("it needs {tool}: {advice}"))?;
        }
        for part in ["bin", "workers/src/bin"] {
            fs::create_dir_all(folder.join(part)).with_context(|| format!("cannot create {}", folder.display()))?;
        }
        for (file, contents) in FILES {
            fs::write(folder.join(file), contents)?;
        }
        for line in commands.lines() {
            note(&format!("  {line}"));
            let words: Vec<&str> = line.split(' ').collect();
            let status = command(words[0].as_ref()).args(&words[1..]).stdout(io::stderr()).status()?;
            ensure!(status.success(), "`{line}` failed with {status}");
        }
        if let Some(program) = self.path {
            let _ = fs::remove_file(&link);
            std::os::unix::fs::symlink(folder.join(expand(program)), &link)?;
        }
        ensure!(works(), "{} does not start", link.display());
        Ok(())
    }
}
