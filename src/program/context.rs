//! What every way of building needs: the tools, the sandbox and the store.

use super::store::Store;
use super::toolchain::{Tool, Toolchain};
use crate::cache::Cache;
use crate::course::Course;
use crate::course::language::Language;
use crate::sandbox::Sandbox;
use crate::threads::memo::Memo;

pub struct BuildContext<'a> {
    pub course: &'a Course,
    pub sandbox: &'a Sandbox,
    pub cache: &'a Cache,
    pub store: Store<'a>,
    tools: Memo<String, Option<Tool>>,
}

impl<'a> BuildContext<'a> {
    pub fn new(course: &'a Course, sandbox: &'a Sandbox, cache: &'a Cache) -> Self {
        Self {
            course,
            sandbox,
            cache,
            store: Store::new(cache),
            tools: Memo::default(),
        }
    }

    pub fn tool(&self, name: &str) -> Option<Tool> {
        self.tools.get(name.to_owned(), || {
            let tool = Tool::find(name, self.course, &self.sandbox.places().hidden)?;
            // Commands are text, so a tool cannot be used if any of its paths is not UTF-8.
            let is_text = serde_json::to_vec(&tool).is_ok();
            is_text.then_some(tool)
        })
    }

    /// Returns the tools that a language names, or the name of the first that is missing.
    pub fn toolchain(&self, language: &Language) -> Result<Toolchain, String> {
        let mut tools = Vec::new();
        for name in tool_names(language) {
            tools.push(self.tool(name).ok_or_else(|| name.clone())?);
        }
        Ok(Toolchain(tools))
    }
}

/// Returns the first of a language's tools that is not installed.
pub fn missing_tool(language: &Language, course: &Course) -> Option<String> {
    let mut names: Vec<_> = tool_names(language).collect();
    // An interpreter both builds and runs, and asking its shim takes long.
    names.dedup();
    let missing = names
        .into_iter()
        .find(|name| Tool::find(name, course, &[]).is_none());
    missing.cloned()
}

fn tool_names(language: &Language) -> impl Iterator<Item = &String> {
    let compiler = language.build.first();
    let runner = language.run.first();
    [compiler, runner]
        .into_iter()
        .flatten()
        .chain(&language.needs)
        // A name with a placeholder is the built program, and no tool.
        .filter(|name| !name.contains('{'))
}
