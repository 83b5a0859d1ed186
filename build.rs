//! Puts `problems/` inside the binary, and hashes the sources for the cache's keys.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// These are named one by one, so that a user's own problem in this checkout is never linked in.
const BUILT_IN_PROBLEMS: [&str; 2] = ["1938-moving-the-log", "13460-marble-escape-2"];

fn main() -> Result<(), Box<dyn Error>> {
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut hasher = blake3::Hasher::new();

    // Generated code: a row for each file, and a module and a row for each Rust program.
    let mut files = String::new();
    let mut modules = String::new();
    let mut programs = String::new();

    for folder in BUILT_IN_PROBLEMS {
        let root = package.join("problems").join(folder);
        for (index, path) in files_under(&root)?.iter().enumerate() {
            let name = path.strip_prefix(&root)?.to_string_lossy();
            writeln!(files, "({folder:?}, {name:?}, include_bytes!({path:?})),")?;
            if !name.ends_with(".rs") {
                continue;
            }

            let text = fs::read_to_string(path)?;
            hasher.update(text.as_bytes());
            if text.contains("pub fn main()") {
                let module = format!("p{}_{index}", folder.replace('-', "_"));
                writeln!(modules, "#[path = {path:?}] mod {module};")?;
                let fields = format!("folder: {folder:?}, file: {name:?}, main: {module}::main");
                writeln!(programs, "super::LinkedProgram {{ {fields} }},")?;
            }
        }
    }
    fs::write(out.join("files.rs"), format!("&[{files}]"))?;
    fs::write(
        out.join("programs.rs"),
        format!("{modules} pub const PROGRAMS: &[super::LinkedProgram] = &[{programs}];"),
    )?;

    for path in files_under(&package.join("src"))? {
        hasher.update(&fs::read(path)?);
    }
    println!("cargo::rustc-env=BANRYE_SOURCE_HASH={}", hasher.finalize());
    Ok(())
}

/// Lists the files under `folder`, except dot files, and asks cargo to watch the folder.
fn files_under(folder: &Path) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={}", folder.display());

    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if entry.file_type().is_file() && !is_hidden {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
