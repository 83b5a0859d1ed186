//! The command `doctor`, which finds what works on this machine by trying it.

mod view;

use std::sync::Arc;

use rayon::prelude::*;
use view::Health;

use super::console;
use super::exit::Exit;
use super::workspace::Workspace;
use crate::course::language::Language;
use crate::error::Result;
use crate::judge::Session;

pub fn doctor(workspace: &Workspace) -> Result<Exit> {
    workspace.with_session(&[], |session| {
        let languages = workspace.course.languages.all();
        session.progress.expect(languages.len());
        let results = languages
            .par_iter()
            .with_max_len(1)
            .map(|language| Ok((language.name.as_str(), health_of(session, language)?)))
            .collect::<Result<Vec<_>>>()?;

        workspace.progress.clear();
        console::print(&view::machine(
            session.sandbox,
            &workspace.course.root,
            session.cache.root(),
            &results,
        ))?;
        // A language that is not installed is no failure, but one that is installed and broken is.
        let has_broken = results
            .iter()
            .any(|(_, health)| matches!(health, Health::Broken(_)));
        Ok(Exit::failed_if(has_broken))
    })
}

fn health_of(session: &Session, language: &Arc<Language>) -> Result<Health> {
    session.progress.working_on(&language.title);
    let health = match session.builder.toolchain(language) {
        Err(tool) => Health::Missing(tool),
        Ok(_) if language.self_test.is_none() => Health::Untested,
        Ok(tools) => match session.self_tests.find_fault(language)? {
            Some(why) => Health::Broken(why),
            None => Health::Works(tools.0.into_iter().map(|tool| tool.path).collect()),
        },
    };
    session.progress.advance(1.0);
    Ok(health)
}
