//! The command `handout`.
//!
//! Nothing is copied and then cleaned. [`given`] builds each problem anew from the parts that students
//! may have, and only those are written.

mod contents;
mod destination;
mod files;
mod given;
mod pages;
mod secrets;

use std::path::Path;

use contents::{FileMap, HandedProblem};

use super::console;
use super::exit::Exit;
use super::workspace::Workspace;
use crate::course::handout_list::{HANDOUT_LIST, HandoutList};
use crate::course::layout::{COURSE_SETTINGS, PROBLEMS};
use crate::course::{Assignment, Course, ScoringRule, toml_file};
use crate::error::Result;
use crate::message::counted;
use crate::report::feedback::distinct_file_names;
use crate::report::translate::tr;
use crate::text::{names, one_line};

pub fn handout(workspace: &Workspace, name: &str, place: &Path) -> Result<Exit> {
    let course = &workspace.course;
    let assignment = Assignment::named(
        name,
        &course.settings.assignments,
        &course.root,
        &course.library,
    )?;
    destination::check(place, course)?;

    let ids = assignment.ids();
    let folders = distinct_file_names(ids.iter().map(String::as_str).collect(), "");
    let mut all_files = FileMap::new();
    let mut handed = Vec::new();
    workspace.with_session(&[], |session| {
        for id in &ids {
            let original = workspace.load(id)?;
            let problem = given::problem(session, &original)?;
            let own = files::of_problem(&problem, course)?;
            secrets::check(&original, &own.copied, &course.languages)?;

            let (_, name) = folders
                .iter()
                .find(|(other, _)| other == id)
                .expect("each id has one");
            let folder = format!("{PROBLEMS}/{name}");
            for (path, content) in own.made.into_iter().chain(own.copied) {
                all_files.insert(format!("{folder}/{path}"), content);
            }
            handed.push(HandedProblem {
                problem,
                folder,
                necessities: own.necessities,
                has_statement: !original.statement.is_empty(),
            });
        }
        Ok(())
    })?;

    let languages = language_settings(course);
    let settings = format!(
        "{}{}",
        assignment_settings(&assignment),
        languages.as_deref().unwrap_or_default()
    );
    all_files.insert(COURSE_SETTINGS.to_owned(), settings.into());
    all_files.extend(pages::instructions(&assignment, &handed));
    let list = HandoutList::written(&all_files)?;
    all_files.insert(HANDOUT_LIST.to_owned(), list.into());
    destination::write(place, &all_files)?;

    console::print(&summary(place, &handed, languages.is_some()))?;
    Ok(Exit::Passed)
}

/// The deadline is left out, since a student's copy could not tell when they hand their work in.
fn assignment_settings(assignment: &Assignment) -> String {
    let quoted = |text: &str| toml::Value::from(text);
    let mut weights = Vec::new();
    for weighted in &assignment.problems {
        weights.push(format!(
            "{} = {}",
            quoted(&weighted.problem),
            weighted.weight
        ));
    }
    let mut text = format!(
        "[[assignments]]\nname = {}\nproblems = {{ {} }}\n",
        quoted(&assignment.name),
        weights.join(", ")
    );
    if assignment.scoring == ScoringRule::AllOrNothing {
        text += "scoring = \"all-or-nothing\"\n";
    }
    text
}

/// Returns the course's changes to the languages, which a program must be built with there too.
fn language_settings(course: &Course) -> Option<String> {
    let mut settings = toml_file::values(&course.root.join(COURSE_SETTINGS).into())?;
    settings.retain(|key, _| key == "languages");
    (!settings.is_empty()).then(|| format!("\n{settings}"))
}

fn summary(place: &Path, handed: &[HandedProblem], has_language_settings: bool) -> String {
    let place = names::of_path(place);
    let mut lines = vec![tr!(
        "Wrote {place}, which students may have:",
        "학생에게 줄 배포본을 {place}에 만들었습니다:"
    )];
    for HandedProblem {
        problem,
        necessities,
        has_statement,
        ..
    } in handed
    {
        let id = &problem.id;
        let (sample_count, starter_count) = (problem.tests.len(), problem.starters.len());
        let samples = counted(sample_count, "sample");
        let starters = counted(starter_count, "starter file");
        lines.push(tr!(
            "  {id}: {samples}, {starters}",
            "  {id}: 예제 {sample_count}개, 시작 파일 {starter_count}개"
        ));
        if !has_statement {
            lines.push(tr!(
                "    It has no statement. Write one in its statement.md.",
                "    지문이 없습니다. 문제 폴더의 statement.md에 적으세요."
            ));
        }
        if !necessities.is_empty() {
            let paths = necessities.join(", ");
            lines.push(tr!(
                "    It had to include {paths}, without which the samples cannot be judged.",
                "    예제 채점에 필요해서 함께 넣은 파일: {paths}"
            ));
        }
    }
    if has_language_settings {
        lines.push(tr!(
            "  It also has the [languages] of banrye.toml.",
            "  banrye.toml의 [languages]도 넣었습니다."
        ));
    }
    lines.iter().map(|line| one_line(line) + "\n").collect()
}
