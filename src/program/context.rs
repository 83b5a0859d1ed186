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
        let find = || Tool::find(name, self.course, &self.sandbox.places().hidden);
        // Commands are text, so a tool under a folder whose name is not cannot be used.
        self.tools.get(name.to_owned(), || {
            find().filter(|tool| serde_json::to_vec(tool).is_ok())
        })
    }

    /// Returns the tools that a language names, or the name of the first that is missing.
    pub fn toolchain(&self, language: &Language) -> Result<Toolchain, String> {
        let tools = tool_names(language).map(|name| self.tool(name).ok_or_else(|| name.clone()));
        tools.collect::<Result<_, _>>().map(Toolchain)
    }
}

/// Returns the first of a language's tools that is not installed.
pub fn missing_tool(language: &Language, course: &Course) -> Option<String> {
    tool_names(language)
        .find(|name| Tool::find(name, course, &[]).is_none())
        .cloned()
}

fn tool_names(language: &Language) -> impl Iterator<Item = &String> {
    let named = language
        .build
        .first()
        .into_iter()
        .chain(language.run.first())
        .chain(&language.needs);
    named.filter(|name| !name.contains('{'))
}
