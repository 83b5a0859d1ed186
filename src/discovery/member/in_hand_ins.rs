//! Places the files of hand-ins: by the people whom their paths mention, or else by their entries.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::mentions::{Mentioned, PeopleSearch, without};
use super::named_entries::{NamedEntries, person_in};
use super::numbered;
use super::ownership::{FileKind, FileToPlace, MemberRule, Ownership};
use crate::class::{Class, MemberId, Person};
use crate::discovery::path_words::known_names::{KnownNames, word_spans};
use crate::discovery::path_words::vocabulary::is_korean_name;
use crate::discovery::scan::file::{FileLocation, names_in, without_txt};
use crate::text::names;

/// Each file's ownership, by its path.
pub type Placed = Vec<(String, Ownership)>;

/// Makes a hand-in of each folder under `submissions/` that holds several students' programs, as
/// `submissions/hw1/` may.
pub fn open_folders_of_classes(files: &mut [FileToPlace], class: &Class, known: &KnownNames) {
    let mut programs_by_folder: BTreeMap<&str, Vec<Vec<&str>>> = BTreeMap::new();
    for file in files.iter().filter(|file| file.kind >= FileKind::Module) {
        if let Some(path) = file.location.below_submissions()
            && let Some((folder, rest)) = path.split_once('/')
        {
            programs_by_folder
                .entry(folder)
                .or_default()
                .push(names_in(rest));
        }
    }
    let classes: HashSet<String> = programs_by_folder
        .into_iter()
        .filter(|(folder, programs)| holds_class(folder, programs, class, known))
        .map(|(folder, _)| folder.to_owned())
        .collect();

    for file in files {
        if file
            .location
            .member_folder()
            .is_some_and(|folder| classes.contains(folder))
        {
            file.location.take_out_of_member_folder();
        }
    }
}

fn holds_class(folder: &str, programs: &[Vec<&str>], class: &Class, known: &KnownNames) -> bool {
    let search = PeopleSearch::new(class, known);
    if search.in_name(folder).ownership.names_anybody() || Person::written(folder).number.is_some()
    {
        return false;
    }
    let is_no_name = person_in(folder, known).is_none();
    if class.has_roster() || (class.has_list() && is_no_name) {
        let owners: HashSet<_> = programs
            .iter()
            .flat_map(|path| search.in_repository(path).owners)
            .collect();
        return owners.len() > 1 || (is_no_name && !owners.is_empty());
    }
    let paths: Vec<&[&str]> = programs.iter().map(Vec::as_slice).collect();
    let people = numbered::people_in(&paths, known).people;
    let with_korean_names = people.iter().filter(|person| is_korean_name(&person.name));
    with_korean_names.count() > 1 || (is_no_name && people.len() > 1)
}

/// Places files by the people whom their paths mention. It places none if there is no list, and most
/// programs have no student number either.
pub fn by_mentions(
    files: &mut [FileToPlace],
    class: &mut Class,
    known: &KnownNames,
) -> Option<Placed> {
    let programs: Vec<Vec<&str>> = files
        .iter()
        .filter(|file| file.kind > FileKind::Document)
        .map(|file| file.location.names_in_hand_in())
        .collect();
    let paths: Vec<&[&str]> = programs.iter().map(Vec::as_slice).collect();
    let mut numbered = numbered::people_in(&paths, known);
    numbered
        .people
        .extend(people_in_documents(files, &numbered.people, known));
    if class.has_list() {
        numbered
            .people
            .retain(|person| completes_listed_person(person, class));
    } else if numbered.people.is_empty() || numbered.program_count * 2 < paths.len() {
        return None;
    }
    class.admit(numbered.people);

    let mut search = PeopleSearch::new(class, known);
    search.disputed_numbers = numbered.disputed;
    let mut placed = Vec::new();
    for file in files {
        let names = file.location.names_in_hand_in();
        let mentioned: Vec<Mentioned> = names.iter().map(|name| search.in_name(name)).collect();
        let ownership = PeopleSearch::in_hand_in(&mentioned);
        let spans: Vec<_> = mentioned.into_iter().map(|name| name.spans).collect();
        placed.push(hand_over(file.location, ownership, &spans));
    }
    Some(placed)
}

/// Returns the further people who handed in only documents, under a name and a number like those of
/// the `others`.
fn people_in_documents(
    files: &[FileToPlace],
    others: &[Person],
    known: &KnownNames,
) -> Vec<Person> {
    let documents: Vec<Vec<&str>> = files
        .iter()
        .filter(|file| file.kind == FileKind::Document)
        .map(|file| file.location.names_in_hand_in())
        .collect();
    let paths: Vec<&[&str]> = documents.iter().map(Vec::as_slice).collect();
    let numbers: HashSet<&String> = others.iter().flat_map(|other| &other.number).collect();
    let length = numbers.iter().next().map(|number| number.len());

    let mut people = numbered::people_in(&paths, known).people;
    people.retain(|person| {
        let is_new = |number: &String| Some(number.len()) == length && !numbers.contains(number);
        !person.name.is_empty() && person.number.as_ref().is_some_and(is_new)
    });
    people
}

/// Returns whether a number with a name tells the half that the list lacks for somebody.
fn completes_listed_person(person: &Person, class: &Class) -> bool {
    match class.with_number(person.number.as_deref().unwrap_or_default()) {
        [] => {
            let named = class.named(&person.name);
            !named.is_empty() && named.iter().all(|&id| class.person(id).number.is_none())
        }
        numbered => numbered.iter().all(|&id| class.person(id).name.is_empty()),
    }
}

/// Places the files of each hand-in by the entries that they lie in.
pub fn by_entries(
    hand_ins: Vec<Vec<FileToPlace>>,
    problem_count: usize,
    class: &mut Class,
    known: &KnownNames,
) -> Placed {
    let is_alone = hand_ins.len() == 1;
    let mut found = Vec::new();
    for files in hand_ins {
        // The likeliest programs tell the shape of the whole.
        let best_kind = files.iter().map(|file| file.kind).max();
        let programs: Vec<_> = files
            .iter()
            .filter(|file| Some(file.kind) == best_kind)
            .map(|file| file.location.names_in_hand_in())
            .collect();
        let paths: Vec<&[&str]> = programs.iter().map(Vec::as_slice).collect();
        let entries = NamedEntries::of(&paths, problem_count, is_alone, known);
        for file in files {
            let entry = entries.entry_of(&file.location.names_in_hand_in());
            found.push((file, entry));
        }
    }

    // A loose document, such as a notice, makes nobody a student.
    let mut students = Vec::new();
    for (file, entry) in &found {
        let Some(entry) = entry else { continue };
        let is_in_folder = entry.depth + 1 < file.location.names_in_hand_in().len();
        if file.kind > FileKind::Document || (file.kind == FileKind::Document && is_in_folder) {
            students.push(entry.person.clone());
        }
    }
    let ids = class.admit(with_one_spelling(&students));
    let ids: HashMap<Person, MemberId> = students.into_iter().zip(ids).collect();
    let mut namesakes: HashMap<_, BTreeSet<MemberId>> = HashMap::new();
    for (student, &id) in &ids {
        namesakes
            .entry(korean_name_of(student))
            .or_default()
            .insert(id);
    }
    namesakes.remove(&None);

    let mut placed = Vec::new();
    for (file, entry) in found {
        let mut spans = vec![Vec::new(); file.location.names_in_hand_in().len()];
        let mut ownership = Ownership::unknown(Vec::new());
        if let Some(entry) = entry
            && let Some(&id) = ids.get(&entry.person)
        {
            spans[entry.depth].push(entry.span);
            ownership = Ownership::of(vec![id], MemberRule::OwnEntry);
            // Entries with one name and different remarks may be one student's or two.
            let others = namesakes.get(&korean_name_of(&entry.person));
            let others = others.into_iter().flatten().filter(|other| **other != id);
            ownership.candidates.extend(others);
        }
        placed.push(hand_over(file.location, ownership, &spans));
    }
    placed
}

/// Returns the same students, with one spelling for those that differ only in their punctuation,
/// as `1102_NAME` and `1102 NAME` do. User names such as `a_b` and `ab` stay apart.
fn with_one_spelling(students: &[Person]) -> Vec<Person> {
    let key = |student: &Person| (names::letters_of(&student.name), student.section.clone());
    let mut spellings: HashMap<_, &Person> = HashMap::new();
    for student in students.iter().filter(|student| !student.name.is_ascii()) {
        let known = spellings.entry(key(student)).or_insert(student);
        if student.name < known.name {
            *known = student;
        }
    }
    let spelled = |student| spellings.get(&key(student)).copied().unwrap_or(student);
    students.iter().map(spelled).cloned().collect()
}

/// Returns the Korean name among the words of a student's entry, with their section.
fn korean_name_of(student: &Person) -> Option<(&str, &Option<String>)> {
    let spans = word_spans(&student.name).into_iter();
    let name = spans
        .map(|span| &student.name[span])
        .find(|word| is_korean_name(word))?;
    Some((name, &student.section))
}

/// Puts a file under its owner. The `spans` of each name in its path are left out, since they stand
/// for people and say nothing about its problem.
fn hand_over(
    file: &mut FileLocation,
    mut ownership: Ownership,
    spans: &[Vec<Range<usize>>],
) -> (String, Ownership) {
    let names = file.names_in_hand_in();
    let mut rest: Vec<String> = names
        .iter()
        .zip(spans)
        .map(|(name, spans)| without(name, spans))
        .collect();
    let stem = rest.pop().unwrap_or_default();
    rest.retain(|name| !name.is_empty() && name != ".");
    let (_, extension) = names::split_ending(without_txt(names::file_name(&file.path)));
    rest.push(format!("{stem}.{extension}"));

    ownership.move_file(file, &rest.join("/"));
    (file.path.clone(), ownership)
}
