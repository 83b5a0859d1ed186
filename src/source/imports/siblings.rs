//! Finds the files of a program whose language does not import by path.

use super::search::{Gathering, project_top};
use crate::course::language::Family;
use crate::source::syntax::shape::SourceKind;
use crate::text::names;

/// Takes a project's other sources that are no programs themselves, as its own build would.
pub fn of_one_build(gathering: &mut Gathering) {
    let (request, pool, home) = (gathering.request, gathering.pool, gathering.home());
    if !request.is_project {
        return;
    }
    let ending = names::split_ending(request.name).1;
    // Go builds one folder at a time.
    let is_near = |name: &str| request.family != Family::Go || names::folder(name) == home;
    let is_test = |name: &str| name.ends_with("_test.go") || name.contains("src/test/");
    let top = project_top(
        home.rfind("src/")
            .map_or(home, |at| home[..at].trim_end_matches('/')),
    );
    for name in pool
        .folder
        .under(top)
        .filter(|name| names::split_ending(name).1 == ending && is_near(name) && !is_test(name))
    {
        let is_part = || {
            matches!(
                pool.shape(name, request.family).kind,
                SourceKind::Definitions | SourceKind::Headless
            )
        };
        if gathering.can_use(name) && is_part() && gathering.keep(name) {
            gathering.parts.compiled.insert(name.to_owned());
        }
    }
}

/// Takes the neighbours that a `#!` script names, with the classes beside it if it starts `java`.
pub fn of_script(gathering: &mut Gathering) {
    let (text, home) = (gathering.request.text, gathering.home());
    if !text.starts_with("#!") {
        return;
    }
    let words: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || "/\"'`;()<>|&=:".contains(c))
        .collect();
    let classes = gathering
        .pool
        .folder
        .inside(home)
        .filter(|name| name.ends_with(".class"));
    let classes = words
        .contains(&"java")
        .then_some(classes)
        .into_iter()
        .flatten()
        .map(str::to_owned);
    for name in words
        .iter()
        .filter_map(|word| names::join(home, word))
        .chain(classes)
    {
        if gathering.can_use(&name) {
            gathering.keep(&name);
        }
    }
}
