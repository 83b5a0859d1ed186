//! Guesses who handed each file in, where there is neither a list nor a student number.
//!
//! Each student then has a folder, an archive or a file that is named after them. A file that fits
//! no such entry gets no owner.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::class::Person;
use crate::discovery::path_words::known_names::{KnownNames, word_spans};
use crate::discovery::path_words::vocabulary::{self, WordClass, is_korean_name};

/// A number of up to this many digits counts attempts or questions, unless it is part of a name.
const MAX_COUNT_DIGITS: usize = 2;

/// The person whose entry a file lies in.
pub struct NamedEntry {
    pub person: Person,
    /// Which of the names in the path is theirs, and which part of it.
    pub depth: usize,
    pub span: Range<usize>,
}

/// The students' entries under one folder or archive that the user named.
pub struct NamedEntries<'a> {
    known: &'a KnownNames,
    /// The entries lie at least this deep. It is `None` if no student can be told.
    depth: Option<usize>,
    /// The entries that seem to hold several people's work.
    crowded: HashSet<String>,
}

impl<'a> NamedEntries<'a> {
    /// `programs` are paths as lists of names, from the named folder's own to the file's stem.
    pub fn of(
        programs: &[&[&str]],
        problem_count: usize,
        is_alone: bool,
        known: &'a KnownNames,
    ) -> Self {
        let mut entries = Self {
            known,
            depth: Some(0),
            crowded: HashSet::new(),
        };
        let mut depth = 0;
        while entries.is_wrapper(programs, depth, is_alone) {
            depth += 1;
        }
        entries.depth = Some(depth);
        if entries.is_one_folder(programs) && !entries.may_be_one_students(programs, problem_count)
        {
            entries.depth = None;
        }
        entries.find_crowded(programs);
        entries
    }

    pub fn entry_of(&self, path: &[&str]) -> Option<NamedEntry> {
        let (depth, span) = self.first_name(path, self.depth?)?;
        let name = &path[depth][span.clone()];
        if self.crowded.contains(name) {
            return None;
        }
        let section = path[..depth].iter().rev().find(|name| is_section(name));
        let person = Person {
            section: section.map(|&name| name.to_owned()),
            ..Person::new(name, None)
        };
        Some(NamedEntry {
            person,
            depth,
            span,
        })
    }

    fn first_name(&self, path: &[&str], from: usize) -> Option<(usize, Range<usize>)> {
        (from..path.len()).find_map(|depth| Some((depth, person_in(path[depth], self.known)?)))
    }

    /// Returns whether one folder at `depth` holds all the programs, and is no student's.
    fn is_wrapper(&self, programs: &[&[&str]], depth: usize, is_alone: bool) -> bool {
        let Some(&folder) = programs.first().and_then(|path| path.get(depth)) else {
            return false;
        };
        if !programs
            .iter()
            .all(|path| path.len() > depth + 1 && path[depth] == folder)
        {
            return false;
        }
        if person_in(folder, self.known).is_none() {
            return true;
        }

        let mut names = Vec::new();
        let mut are_folders = true;
        for path in programs {
            if let Some((below, span)) = self.first_name(path, depth + 1) {
                names.push(&path[below][span]);
                are_folders &= below + 1 < path.len();
            }
        }
        let has_several = names.iter().any(|name| *name != names[0]);
        let is_class_of_one = depth == 0 && is_alone && are_folders;
        names.len() * 2 > programs.len() && (has_several || is_class_of_one)
    }

    /// Returns whether one folder is the entry of all the programs.
    fn is_one_folder(&self, programs: &[&[&str]]) -> bool {
        let mut people = HashSet::new();
        for path in programs {
            match self.entry_of(path) {
                Some(entry) if entry.depth + 1 < path.len() => people.insert(entry.person),
                _ => return false,
            };
        }
        people.len() == 1
    }

    /// Returns whether the programs that name no problem are few enough to be one student's.
    fn may_be_one_students(&self, programs: &[&[&str]], problem_count: usize) -> bool {
        let names_problem = |path: &&[&str]| {
            path.iter()
                .any(|name| !self.known.problems_in(name).is_empty())
        };
        let unnamed = programs.iter().filter(|path| !names_problem(path)).count();
        unnamed <= problem_count.max(1)
    }

    /// Finds the entries with several Korean names below them, or several named folders that hold
    /// a file of the same name.
    fn find_crowded(&mut self, programs: &[&[&str]]) {
        let mut first_inner: HashMap<(&str, &str), &str> = HashMap::new();
        for path in programs {
            let Some(NamedEntry { depth, span, .. }) = self.entry_of(path) else {
                continue;
            };
            let Some((below, inner_span)) = self.first_name(path, depth + 1) else {
                continue;
            };
            let entry = &path[depth][span];
            let inner = &path[below][inner_span];
            let kind = match path.last() {
                _ if is_korean_name(inner) => "",
                Some(file) if below + 1 < path.len() => file,
                _ => continue,
            };
            if *first_inner.entry((entry, kind)).or_insert(inner) != inner {
                self.crowded.insert(entry.to_owned());
            }
        }
    }
}

/// Returns the part of a name that may be a person's: its first words that are neither a problem
/// nor a usual word such as `hw1`, `main` or `수정`.
pub fn person_in(name: &str, known: &KnownNames) -> Option<Range<usize>> {
    if is_section(name) {
        return None;
    }
    let problems = known.problems_in(name);
    let words = word_spans(name);

    let mut run: Option<Range<usize>> = None;
    let mut has_real_word = false;
    let mut follows_usual_word = false;
    for (index, word) in words.iter().enumerate() {
        let text = &name[word.clone()];
        let is_count =
            text.len() <= MAX_COUNT_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
        let next = words
            .get(index + 1)
            .filter(|next| next.start == word.end)
            .map(|next| &name[next.clone()]);
        let is_in_problem = problems.iter().any(|(span, _)| span.contains(&word.start));
        // The number in `hw1`, `1번` or `(1)` is no part of a person's name.
        let is_beside_usual_word = follows_usual_word || next.is_some_and(is_usual_word);
        let is_in_brackets = name[..word.start].ends_with('(');
        let is_usual_count = is_count && (is_beside_usual_word || is_in_brackets);
        let is_usual =
            is_in_problem || is_usual_count || is_usual_word(text) || is_question(text, next);
        follows_usual_word = is_usual;

        if !is_usual {
            run = Some(run.map_or(word.start, |run| run.start)..word.end);
            let is_code = text.len() == 1 && next.is_some();
            has_real_word |= (text.len() > 1 && !is_count) || is_code;
        } else if has_real_word {
            break;
        } else {
            run = None;
        }
    }
    run.filter(|_| has_real_word)
}

fn is_usual_word(word: &str) -> bool {
    let word = word.to_lowercase();
    match vocabulary::class_of(&word) {
        // Each of these is some people's name or initials.
        None | Some(WordClass::Month | WordClass::Tier | WordClass::JudgeAbbreviation) => false,
        Some(WordClass::Filler) => !["go", "no", "ruby"].contains(&word.as_str()),
        Some(_) => true,
    }
}

/// Returns whether a word and the one joined to it are like `p1` or `q2`.
fn is_question(word: &str, joined: Option<&str>) -> bool {
    let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    ["p", "q", "lab"].contains(&word.to_lowercase().as_str()) && joined.is_some_and(is_number)
}

/// Returns whether a name is that of a class's section, such as `section2` or `1분반`.
pub fn is_section(name: &str) -> bool {
    static SECTION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^(?:(?:\d\d?|[a-z]) ?분?반|(?:분반|section)[ _-]?(?:\d\d?|[a-z]))$")
            .expect("valid")
    });
    SECTION.is_match(name)
}
