//! Puts `problems/` inside the binary, and hashes the sources for the cache's keys.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn files_under(folder: &Path) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

fn main() -> Result<(), Box<dyn Error>> {
    // Named one by one, so that a user's own problem in this checkout is never linked in.
    const BUILT_IN: [&str; 2] = ["1938-moving-the-log", "13460-marble-escape-2"];
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut hasher = blake3::Hasher::new();
    let (mut files, mut modules, mut programs) = (String::new(), String::new(), String::new());

    for folder in BUILT_IN {
        let root = package.join("problems").join(folder);
        for (index, path) in files_under(&root)?.iter().enumerate() {
            let name = path.strip_prefix(&root)?.to_string_lossy();
            writeln!(files, "({folder:?}, {name:?}, include_bytes!({path:?})),")?;
            if name.ends_with(".rs") {
                let text = fs::read_to_string(path)?;
                hasher.update(text.as_bytes());
                if text.contains("pub fn main()") {
                    let module = format!("p{}_{index}", folder.replace('-', "_"));
                    writeln!(modules, "#[path = {path:?}] mod {module};")?;
                    writeln!(programs, "({folder:?}, {name:?}, {module}::main),")?;
                }
            }
        }
    }
    fs::write(out.join("files.rs"), format!("&[{files}]"))?;
    fs::write(
        out.join("programs.rs"),
        format!("{modules} pub const PROGRAMS: &[super::Linked] = &[{programs}];"),
    )?;

    for path in files_under(&package.join("src"))? {
        hasher.update(&fs::read(path)?);
    }
    println!("cargo::rustc-env=BANRYE_SOURCE_HASH={}", hasher.finalize());
    Ok(())
}
