//! Gives the files of an LMS's download to the students whom the LMS names.

use std::collections::HashMap;

use super::canvas_names::Surroundings;
use super::mentions::PeopleSearch;
use super::ownership::{MemberRule, Ownership};
use crate::class::download::{self, StudentFile};
use crate::class::lms::{Lms, Receipt};
use crate::class::{Class, MemberId, Person, gradescope};
use crate::course::Course;
use crate::discovery::path_words::known_names::{KnownNames, word_spans};
use crate::discovery::scan::file::{ScannedFile, by_argument, names_in};
use crate::error::skip::SkipCode;
use crate::error::{Error, Result};
use crate::files::archive::as_unpacked;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::text::names;

/// What the downloads say about each of their files, by its path.
#[derive(Default)]
pub struct Downloads {
    pub ownerships: HashMap<String, Ownership>,
    pub receipts: HashMap<String, Receipt>,
}

/// A file with the students or the group that the LMS names for it.
struct NamedFile<'f> {
    file: &'f mut ScannedFile,
    students: Vec<Person>,
    own_path: String,
    receipt: Receipt,
}

/// Adds the downloads' students to the class, and gives each file the name that it had at first.
pub fn assign(
    files: &mut [ScannedFile],
    class: &mut Class,
    course: &Course,
    known: &KnownNames,
) -> Result<Downloads> {
    let mut named = Vec::new();
    for files in by_argument(files, |file| file.argument).into_values() {
        if files.iter().any(|file| is_gradescope_metadata(file)) {
            named.extend(named_by_gradescope(files)?);
        } else {
            named.extend(named_in_paths(files, course, class, known));
        }
    }
    tell_namesakes_apart(&mut named, class);

    // A group is no person, and must not become a member.
    let is_group = |student: &Person| class.group(&student.member).is_some();
    let people = named.iter().flat_map(|file| &file.students);
    let people: Vec<Person> = people
        .filter(|student| !is_group(student))
        .cloned()
        .collect();
    let differing: Vec<bool> = people
        .iter()
        .map(|person| has_name_of_another(person, class))
        .collect();
    let groups: Vec<Option<Vec<MemberId>>> = named
        .iter()
        .map(|file| Some(class.group(&file.students.first()?.member)?.to_vec()))
        .collect();
    let mut admitted = class.admit(people).into_iter().zip(differing);

    let mut downloads = Downloads::default();
    for (named, group) in named.into_iter().zip(groups) {
        let mut ownership = Ownership::of(Vec::new(), MemberRule::LmsName(named.receipt.lms));
        if let Some(members) = group {
            ownership = Ownership::of(members, MemberRule::Group);
        } else {
            for (id, is_differing) in admitted.by_ref().take(named.students.len()) {
                ownership.owners.push(id);
                ownership.may_be_anyones |= is_differing;
            }
        }
        let own_path = as_unpacked(&named.own_path);
        add_classmates(&mut ownership, &own_path, class, known);

        let location = &mut named.file.location;
        location.hand_in = None;
        ownership.move_file(location, &own_path);
        downloads
            .receipts
            .insert(location.path.clone(), named.receipt);
        downloads
            .ownerships
            .insert(location.path.clone(), ownership);
    }
    Ok(downloads)
}

/// Returns whether Canvas has a listed student's id under another name. It does that for a group,
/// and does not say who the others in it are.
fn has_name_of_another(person: &Person, class: &Class) -> bool {
    let listed = person
        .lms_id(Lms::Canvas)
        .and_then(|id| class.with_lms_id(Lms::Canvas, id));
    listed.is_some_and(|id| !class.person(id).answers_to(&person.name))
}

fn named_in_paths<'f>(
    files: Vec<&'f mut ScannedFile>,
    course: &Course,
    class: &Class,
    known: &KnownNames,
) -> Vec<NamedFile<'f>> {
    // A hidden file is no evidence of what kind of download this is.
    let is_hidden = |file: &ScannedFile| {
        file.skip
            .as_ref()
            .is_some_and(|skip| skip.code == SkipCode::Hidden)
    };
    let leaves_archive = |file: &ScannedFile| {
        file.location.path.contains("/../") || file.location.path.contains("//")
    };
    let files: Vec<_> = files
        .into_iter()
        .filter(|file| !is_hidden(file) && !leaves_archive(file))
        .collect();

    let paths: Vec<&str> = files
        .iter()
        .map(|file| file.location.path.as_str())
        .collect();
    let is_hand_in = files.iter().any(|file| {
        file.argument.is_some()
            && (file.location.hand_in.is_some() || !matches!(file.content, Blob::Path(_)))
    });
    let surroundings = Surroundings {
        file_count: paths.len(),
        is_hand_in,
        class,
        known,
    };
    let matches = download::match_students(
        &paths,
        |names| surroundings.are_from_canvas(names),
        |name| course.library.has(name),
    );

    let mut named = Vec::new();
    for (file, matched) in files.into_iter().zip(matches.unwrap_or_default()) {
        if let Some(StudentFile {
            student,
            path,
            own_path,
            receipt,
        }) = matched
        {
            file.location.path = path;
            named.push(NamedFile {
                file,
                students: vec![student],
                own_path,
                receipt,
            });
        }
    }
    named
}

/// Adds the classmates whom a student names in a file's path. Beside the student's own name they are
/// partners, and without it the file may be theirs.
fn add_classmates(ownership: &mut Ownership, own_path: &str, class: &Class, known: &KnownNames) {
    let search = PeopleSearch::new(class, known);
    for name in names_in(own_path) {
        let mentioned = search.in_name(name);
        let has_number = mentioned.ownership.rule == Some(MemberRule::StudentNumber);
        // A login such as `max` says too little against the LMS's word.
        let is_named = |id: &MemberId| {
            let mut written = mentioned.spans.iter().map(|span| &name[span.clone()]);
            has_number || written.any(|text| class.person(*id).is_called(text))
        };
        let (own, mut classmates): (Vec<MemberId>, Vec<MemberId>) = mentioned
            .ownership
            .owners
            .iter()
            .partition(|id| ownership.owners.contains(id));
        classmates.retain(is_named);

        if own.is_empty() {
            ownership.candidates.extend(classmates);
        } else {
            ownership.owners.extend(classmates);
        }
    }
}

fn is_gradescope_metadata(file: &ScannedFile) -> bool {
    names::file_name(&file.location.path) == gradescope::METADATA && file.skip.is_none()
}

fn named_by_gradescope(files: Vec<&mut ScannedFile>) -> Result<Vec<NamedFile<'_>>> {
    let (metadata, files): (Vec<_>, Vec<_>) = files
        .into_iter()
        .partition(|file| is_gradescope_metadata(file));
    let mut folders = HashMap::new();
    for file in metadata {
        let path = &file.location.path;
        let text = text_file::read(&file.content)?;
        for (name, folder) in gradescope::folders(&text).map_err(|why| Error::file(path, why))? {
            folders.insert(path.replace(gradescope::METADATA, &name), folder);
        }
        file.skip = Some(SkipCode::SetAside.because(message::file_of_the_lms()));
    }

    let mut named = Vec::new();
    for file in files {
        let path = &file.location.path;
        let Some((top, folder)) =
            names::folders_of(path).find_map(|top| Some((top, folders.get(top)?)))
        else {
            continue;
        };
        named.push(NamedFile {
            own_path: path[top.len() + 1..].to_owned(),
            file,
            students: folder.submitters.clone(),
            receipt: Receipt {
                lms: Lms::Gradescope,
                is_late: false,
                local_time: None,
                time: folder.time,
            },
        });
    }
    Ok(named)
}

/// Where the list has a student's name twice and knows no LMS's ids, takes their number from their
/// own files' names.
fn tell_namesakes_apart(named: &mut [NamedFile], class: &Class) {
    let mut numbers: HashMap<Person, Option<String>> = HashMap::new();
    for file in named.iter() {
        let [student] = &file.students[..] else {
            continue;
        };
        let namesakes = class.named(&student.name);
        if student.number.is_some() || namesakes.len() < 2 {
            continue;
        }
        for name in names_in(&file.own_path) {
            for word in word_spans(name).into_iter().map(|span| &name[span]) {
                if class
                    .with_number(word)
                    .iter()
                    .any(|id| namesakes.contains(id))
                {
                    let known = numbers
                        .entry(student.clone())
                        .or_insert(Some(word.to_owned()));
                    known.take_if(|known| known != word);
                }
            }
        }
    }
    for student in named.iter_mut().flat_map(|file| &mut file.students) {
        if let Some(Some(number)) = numbers.get(student) {
            student.number = Some(number.clone());
        }
    }
}
