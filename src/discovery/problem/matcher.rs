//! Tries each rule for finding a file's problem, from the most reliable to the least.

use super::other_judges::{CopiedProblems, judge_in};
use super::parsed_path::{ParsedFolder, ParsedPath};
use super::saved::SavedProblems;
use super::statistics::TreeStatistics;
use super::text_ids::{TextIds, is_boj_number};
use super::titles::{Titles, possible_titles};
use super::{conflict, skips, text_ids};
use crate::course::Library;
use crate::discovery::path_words::parsed_name::{
    Ambiguity, IdNumber, NamedJudge, ParsedName, is_year,
};
use crate::discovery::path_words::vocabulary::WordClass;
use crate::discovery::scan::candidate::{MatchRule, ProblemMatch};
use crate::discovery::scan::content::SourceClues;
use crate::error::skip::{Skip, SkipCode};
use crate::source;
use crate::text::names;

/// An id of up to this many bytes is so short that names hold it by chance.
const MAX_SHORT_ID_LENGTH: usize = 2;

/// An English title with fewer letters than this fits some catalogue's problem by chance.
const MIN_DISTINCTIVE_TITLE_LENGTH: usize = 5;

/// A file's problem, or the reason to skip the file. A rule that returns `None` in place of a
/// decision leaves the file to the next rule.
type Decision = Result<ProblemMatch, Skip>;

/// A folder above the file whose name has a problem's number.
#[derive(Clone, Copy)]
struct NumberedFolder<'p> {
    name: &'p ParsedName,
    number: &'p IdNumber,
}

/// A title in a path, and the problems that have it.
struct TitleInPath<'p, 'a> {
    name: &'p ParsedName,
    key: String,
    ids: Vec<&'a str>,
    is_in_folder: bool,
}

impl TitleInPath<'_, '_> {
    fn matched_with(&self, id: &str) -> ProblemMatch {
        ProblemMatch {
            is_by_folder_title: self.is_in_folder,
            ..ProblemMatch::new(id, MatchRule::Title)
        }
    }
}

pub struct ProblemMatcher<'a> {
    library: &'a Library,
    statistics: TreeStatistics<'a>,
    copies: CopiedProblems<'a>,
    saved: SavedProblems<'a>,
    text_ids: TextIds,
    titles: Titles<'a>,
}

impl<'a> ProblemMatcher<'a> {
    /// `tree` holds every program's path, whether it is to be graded or not.
    pub fn new(library: &'a Library, tree: &[ParsedPath<'a>]) -> Self {
        Self {
            library,
            statistics: TreeStatistics::of(tree),
            copies: CopiedProblems::new(library),
            saved: SavedProblems::new(library),
            text_ids: TextIds::new(library),
            titles: Titles::new(library),
        }
    }

    /// Finds a file's problem. The course's own come before the saved ones, and those before the rest.
    pub fn find(&self, path: &ParsedPath, clues: &SourceClues) -> Decision {
        if self.is_unit_test(path) {
            return Err(skips::unit_test());
        }
        let decision = self.find_unsaved(path, clues);
        let is_own = decision
            .as_ref()
            .is_ok_and(|matched| self.library.is_own(&matched.id));
        if !is_own && let Some(matched) = self.saved.find(path, clues) {
            return self.unless_folder_differs(matched, path);
        }

        let is_for_swea = || {
            path.names()
                .find_map(judge_in)
                .is_some_and(|judge| judge == "swea")
        };
        match decision {
            Err(skip) if skip.code == SkipCode::OtherJudge && is_for_swea() => Err(skips::swea()),
            _ => decision,
        }
    }

    /// Refuses a match by the number in a file's name, if its folder's number makes that a likely typo.
    fn unless_folder_differs(&self, matched: ProblemMatch, path: &ParsedPath) -> Decision {
        if matched.rule == MatchRule::Name
            && let Some(number) = path.number()
            && let Some(folder) = self.nearest_numbered_folder(path)
            && folder.number.id != number.id
            && self.is_contradicted_by(number, folder)
        {
            return Err(skips::fits_several(&[&number.id, &folder.number.id]));
        }
        Ok(matched)
    }

    /// Goes by a file's name, then by its folders, then by its title, and then by a link in its source.
    fn find_unsaved(&self, path: &ParsedPath, clues: &SourceClues) -> Decision {
        if let Some(matched) = self.by_convention(path) {
            return Ok(matched);
        }
        if let Some(matched) = self.by_id_with_slashes(path) {
            return Ok(matched);
        }
        if let Some(matched) = self.copies.find(path, clues.is_for_other_judge) {
            return self.unless_folder_differs(matched, path);
        }
        if let Some(decision) = self.by_file_name(path, clues) {
            return self.correct_chance_built_in(decision, path, clues);
        }
        if let Some(decision) = self.by_folders(path, clues) {
            return decision;
        }
        if let Some(decision) = self.by_title(path, clues) {
            return decision;
        }
        if let Some(matched) = self.by_short_id(path) {
            return Ok(matched);
        }
        if let Some(id) = &clues.linked_problem {
            return self.by_link(id);
        }

        if is_for_other_judge(path, clues) {
            Err(skips::other_judge())
        } else {
            Err(skips::names_no_problem())
        }
    }

    /// Returns whether a file is named like `sum_test.go`.
    fn is_unit_test(&self, path: &ParsedPath) -> bool {
        let ends_in_test = path
            .name
            .words
            .last()
            .is_some_and(|word| word.text == "test" && word.separator == "_");
        ends_in_test && !path.is_under_submissions && !self.library.has(path.stem)
    }

    /// Matches `<id>.py`, `<id>_2.py` or `<id>/Main.java` directly in a member's folder under
    /// `submissions/`.
    fn by_convention(&self, path: &ParsedPath) -> Option<ProblemMatch> {
        if !path.is_under_submissions {
            return None;
        }
        let id = match &path.folders[..] {
            [] if self.library.has(path.stem) => path.stem,
            [] => without_attempt_number(path.stem)?,
            [folder] if path.stem.eq_ignore_ascii_case("main") => folder.raw_name(),
            _ => return None,
        };
        self.library
            .has(id)
            .then(|| ProblemMatch::new(id, MatchRule::Convention))
    }

    fn by_id_with_slashes(&self, path: &ParsedPath) -> Option<ProblemMatch> {
        let id = text_ids::find_id_with_slashes(path, self.library)?;
        let rule = if path.stem.contains(names::file_name(&id)) {
            MatchRule::Name
        } else {
            MatchRule::Folder
        };
        Some(ProblemMatch::new(&id, rule))
    }

    /// Overrules a match with a built-in problem if the file seems to be for one of the course's.
    fn correct_chance_built_in(
        &self,
        decision: Decision,
        path: &ParsedPath,
        clues: &SourceClues,
    ) -> Decision {
        let matched = decision?;
        if !self.library.is_built_in(&matched.id) || self.library.own_ids().is_empty() {
            return Ok(matched);
        }
        if let Some(Ok(by_folder)) = self.by_folders(path, clues)
            && self.library.is_own(&by_folder.id)
        {
            return Ok(by_folder);
        }

        // In `id_1938.py`, the number is as likely to be the student's.
        if path.is_under_submissions
            && let Some(number) = path.number()
            && number.ambiguity != Ambiguity::Marked
            && path.name.prefix(number).is_some()
            && !self.titles.confirms(&path.name, number)
        {
            return Err(skips::names_no_problem());
        }
        Ok(matched)
    }

    fn by_file_name(&self, path: &ParsedPath, clues: &SourceClues) -> Option<Decision> {
        if self.is_text_id(path.stem) && !is_short(path.stem) {
            return Some(Ok(ProblemMatch::new(path.stem, MatchRule::Name)));
        }

        let mention = self.text_ids.find_in(&path.name);
        if let Some(mention) = mention
            && mention.is_whole_name
        {
            return self.by_whole_name(mention.id, path, clues).map(Ok);
        }
        if let Some(decision) = self.by_number_in_name(path, clues) {
            return Some(decision);
        }

        // The id is only a part of the name, so a title that fits is the better evidence.
        let id = mention?.id;
        if is_short(id) || path.judge().is_some() {
            return None;
        }
        if let Some(Ok(by_title)) = self.by_title(path, clues) {
            return Some(Ok(by_title));
        }
        Some(Ok(ProblemMatch::new(id, MatchRule::Name)))
    }

    /// Matches a file whose name says nothing but `id`.
    fn by_whole_name(
        &self,
        id: &str,
        path: &ParsedPath,
        clues: &SourceClues,
    ) -> Option<ProblemMatch> {
        if is_short(id) {
            // In `13460/a.cpp` or `sum/2.py`, the name only tells attempts apart.
            if let Some(Ok(by_folder)) = self.by_folders(path, clues)
                && (!is_short(&by_folder.id) || id != path.stem)
            {
                return Some(by_folder);
            }
            if path.names_other_judge() || path.is_exercise() {
                return None;
            }
        }
        Some(ProblemMatch::new(id, MatchRule::Name))
    }

    fn by_number_in_name(&self, path: &ParsedPath, clues: &SourceClues) -> Option<Decision> {
        let name = &path.name;
        let number = self.titles.best_number(name)?;
        let matched = ProblemMatch::new(&number.id, MatchRule::Name);
        if self.titles.confirms(name, number) {
            return Some(Ok(matched));
        }

        let folder = self.nearest_numbered_folder(path);
        match folder {
            Some(folder) if folder.number.id == number.id => {
                if self.titles.confirms(folder.name, folder.number) {
                    return Some(Ok(matched));
                }
            }
            Some(folder) => {
                if self.yields_to_folder(number, folder) {
                    return None;
                }
                if !path.names_other_judge() && self.is_contradicted_by(number, folder) {
                    return Some(Err(skips::fits_several(&[&number.id, &folder.number.id])));
                }
            }
            None => {
                let is_username = number.ambiguity == Ambiguity::MaybeUsername
                    && !self.is_outside_catalogues(&number.id)
                    && !self.statistics.has_common_prefix(name, number);
                if is_username {
                    return None;
                }
            }
        }

        if self.is_part_of_title(name, number) {
            return match folder {
                Some(_) => None,
                None => self.by_title(path, clues),
            };
        }
        if let Some(rival) = self.rival_number(name, number) {
            return Some(Err(skips::fits_several(&[&number.id, &rival.id])));
        }
        Some(
            self.check_number(path, name, number, clues)
                .map(|()| matched),
        )
    }

    /// Returns whether a doubtful number in a file's name gives way to a different one in a folder's.
    fn yields_to_folder(&self, number: &IdNumber, folder: NumberedFolder) -> bool {
        match number.ambiguity {
            Ambiguity::Marked | Ambiguity::Plain => false,
            Ambiguity::MaybeDate => {
                folder.number.ambiguity == Ambiguity::Marked
                    || self.titles.confirms(folder.name, folder.number)
            }
            Ambiguity::MaybeUsername => true,
        }
    }

    /// Returns whether a folder's different number is so sure that the file's may be a mistake.
    fn is_contradicted_by(&self, number: &IdNumber, folder: NumberedFolder) -> bool {
        let is_typo = strsim::damerau_levenshtein(&number.id, &folder.number.id) == 1;
        self.titles.confirms(folder.name, folder.number)
            || (folder.number.ambiguity == Ambiguity::Marked && is_typo)
    }

    /// Returns whether a number belongs to a problem's title, as in `2048 (Easy)`.
    fn is_part_of_title(&self, name: &ParsedName, number: &IdNumber) -> bool {
        if number.ambiguity == Ambiguity::Marked {
            return false;
        }
        possible_titles(name, None).iter().any(|title| {
            title.contains(&number.id) && !self.titles.problems_titled(title).is_empty()
        })
    }

    /// Returns another number in the name that is just as good an id of a known problem.
    fn rival_number<'p>(&self, name: &'p ParsedName, number: &IdNumber) -> Option<&'p IdNumber> {
        name.numbers.iter().find(|other| {
            other.ambiguity == number.ambiguity
                && other.id != number.id
                && self.library.has(&other.id)
                && self.library.has(&number.id)
        })
    }

    /// Matches the nearest folder that names a problem.
    fn by_folders(&self, path: &ParsedPath, clues: &SourceClues) -> Option<Decision> {
        for (distance, folder) in path.folders.iter().enumerate() {
            if let Some(id) = self.folder_text_id(folder) {
                let trusts_short_id = if path.is_under_submissions {
                    distance == 0 || source::has_main_name(path.stem)
                } else {
                    distance == 0 && path.name.is_generic()
                };
                if !is_short(id) || trusts_short_id {
                    return Some(Ok(ProblemMatch::new(id, MatchRule::Folder)));
                }
            }

            if let Some(number) = self.folder_number(path, folder) {
                if !self.titles.confirms(&folder.name, number)
                    && let Err(skip) = self.check_number(path, &folder.name, number, clues)
                {
                    return Some(Err(skip));
                }
                return Some(Ok(ProblemMatch::new(&number.id, MatchRule::Folder)));
            }
        }
        None
    }

    /// Returns the id, other than a BOJ number, that makes up a folder's whole name.
    fn folder_text_id<'p>(&'p self, folder: &'p ParsedFolder) -> Option<&'p str> {
        if self.is_text_id(folder.raw_name()) {
            return Some(folder.raw_name());
        }
        let mention = self.text_ids.find_in(&folder.name)?;
        mention.is_whole_name.then_some(mention.id)
    }

    fn nearest_numbered_folder<'p>(&self, path: &'p ParsedPath) -> Option<NumberedFolder<'p>> {
        path.folders.iter().find_map(|folder| {
            let number = self.folder_number(path, folder)?;
            Some(NumberedFolder {
                name: &folder.name,
                number,
            })
        })
    }

    /// Returns the number in a folder's name, unless it is a date, a range or part of a user name.
    fn folder_number<'p>(
        &self,
        path: &ParsedPath,
        folder: &'p ParsedFolder,
    ) -> Option<&'p IdNumber> {
        let number = self.titles.best_number(&folder.name)?;
        if self.titles.confirms(&folder.name, number) {
            return Some(number);
        }
        if self
            .statistics
            .holds_other_problems(folder.path, &number.id)
        {
            return None;
        }

        // `BOJ_2023` may hold a year's work, and `1000` a thousand problems.
        let is_id = match number.ambiguity {
            Ambiguity::Marked if !is_year(&number.id) => true,
            Ambiguity::Plain if !number.id.ends_with("000") => true,
            Ambiguity::MaybeUsername => self.statistics.has_common_prefix(&folder.name, number),
            _ => self.is_doubtful_number_an_id(path, folder, number),
        };
        is_id.then_some(number)
    }

    /// Decides about a folder's number that may also be a date or the start of a range.
    fn is_doubtful_number_an_id(
        &self,
        path: &ParsedPath,
        folder: &ParsedFolder,
        number: &IdNumber,
    ) -> bool {
        if self.titles.is_title_of(&path.name, &number.id) {
            return true;
        }
        // A member names a project's folder after its problem, however deep its `main` lies.
        if path.is_under_submissions
            && folder.raw_name() == number.id
            && self.is_outside_catalogues(&number.id)
        {
            return true;
        }
        if self.statistics.is_among_dates(folder.path) {
            return false;
        }

        let is_nearest = path
            .folders
            .first()
            .is_some_and(|nearest| nearest.path == folder.path);
        let is_whole_name = folder.name.words.len() == 1 || number.ambiguity == Ambiguity::Marked;
        let is_project = path.is_under_submissions
            && source::has_main_name(path.stem)
            && self.library.has(&number.id);
        if !(is_nearest || is_project) || !is_whole_name {
            return false;
        }

        let may_be_year = is_year(&number.id);
        let is_among_ids = self.statistics.is_among_ids(folder.path);
        let looks_like_date = may_be_year || is_below_year(path, folder);
        if looks_like_date && !is_among_ids && !path.is_under_submissions {
            return false;
        }
        path.name.is_generic()
            || (!may_be_year && (is_among_ids || self.is_outside_catalogues(&number.id)))
    }

    /// Fails if anything speaks against `number`, which is in `name`, being the file's problem.
    fn check_number(
        &self,
        path: &ParsedPath,
        name: &ParsedName,
        number: &IdNumber,
        clues: &SourceClues,
    ) -> Result<(), Skip> {
        let id = &number.id;
        let is_other_judges_number = match path.judge() {
            Some(judge) => judge == NamedJudge::Other,
            None if clues.linked_problem.as_ref() == Some(id) => false,
            None => {
                self.statistics
                    .prefix_means_other_judge(name, number, path.member)
                    || (clues.is_for_other_judge && !self.is_outside_catalogues(id))
            }
        };
        let is_copy_from_wrong_judge = self.copies.has(id) && !self.copies.fits(id, path);
        if is_other_judges_number || is_copy_from_wrong_judge {
            return Err(skips::other_judge());
        }
        if !self.library.has(id) {
            return Err(skips::unknown_problem(id, self.library));
        }

        conflict::check_title(&self.statistics, &self.titles, path, name, Some(number), id)?;
        if path.number().is_none() {
            conflict::check_title(&self.statistics, &self.titles, path, &path.name, None, id)?;
        }
        Ok(())
    }

    /// Matches the title in a file's name, or in its folder's if the file has a generic name.
    fn by_title(&self, path: &ParsedPath, clues: &SourceClues) -> Option<Decision> {
        let title = self.title_in_path(path)?;
        let ids = &title.ids;

        let copies: Vec<_> = ids.iter().filter(|id| self.copies.fits(id, path)).collect();
        if let [id] = copies[..] {
            return Some(Ok(title.matched_with(id)));
        }
        if is_for_other_judge(path, clues) {
            return Some(Err(skips::other_judge()));
        }
        if let Some(linked) = clues.linked_problem.as_deref()
            && (ids.len() > 1 || ids.contains(&linked) || !self.library.has(linked))
        {
            return Some(self.by_link(linked));
        }

        let is_in_catalogue = self.library.is_third_party(ids[0]);
        if is_in_catalogue && (path.is_exercise() || may_match_by_chance(&title, path)) {
            return None;
        }
        let [id] = ids[..] else {
            return Some(Err(skips::fits_several(ids)));
        };
        if is_in_catalogue
            && self
                .statistics
                .is_title_of_unknown_problem(&title.key, id, self.library)
        {
            return Some(Err(skips::shared_title(id)));
        }
        Some(Ok(title.matched_with(id)))
    }

    fn title_in_path<'p>(&self, path: &'p ParsedPath) -> Option<TitleInPath<'p, 'a>> {
        let has_generic_name = path.name.is_generic();
        if (!has_generic_name || path.name.has(WordClass::Topic))
            && let Some(title) = self.title_in(&path.name)
        {
            return Some(title);
        }

        // A folder called `스택` is a topic, though a problem has that title.
        let folder = path.folders.first()?;
        if !has_generic_name || folder.name.is_generic() {
            return None;
        }
        let mut title = self.title_in(&folder.name)?;
        title.is_in_folder = true;
        Some(title)
    }

    fn title_in<'p>(&self, name: &'p ParsedName) -> Option<TitleInPath<'p, 'a>> {
        for key in possible_titles(name, None) {
            let ids = self.titles.problems_titled(&key);
            if !ids.is_empty() {
                return Some(TitleInPath {
                    name,
                    key,
                    ids,
                    is_in_folder: false,
                });
            }
        }
        None
    }

    /// Matches a file such as `A_greedy.py`, when nothing else tells its problem.
    fn by_short_id(&self, path: &ParsedPath) -> Option<ProblemMatch> {
        if !path.is_under_submissions || path.judge().is_some() {
            return None;
        }
        let id = self.text_ids.find_in(&path.name)?.id;
        let rest = path.stem.strip_prefix(id)?;
        rest.starts_with(['_', '-', '.', ' '])
            .then(|| ProblemMatch::new(id, MatchRule::Name))
    }

    fn by_link(&self, id: &str) -> Decision {
        if self.library.has(id) {
            Ok(ProblemMatch::new(id, MatchRule::Link))
        } else {
            Err(skips::unknown_problem(id, self.library))
        }
    }

    /// Returns whether a text is exactly the id of a problem, and not a BOJ number.
    fn is_text_id(&self, text: &str) -> bool {
        !is_boj_number(text) && self.library.has(text)
    }

    /// Returns whether a problem is the course's own or built in.
    fn is_outside_catalogues(&self, id: &str) -> bool {
        self.library.has(id) && !self.library.is_third_party(id)
    }
}

/// Goes by the judge that the path names, or else by the source.
fn is_for_other_judge(path: &ParsedPath, clues: &SourceClues) -> bool {
    match path.judge() {
        Some(judge) => judge == NamedJudge::Other,
        None => clues.is_for_other_judge,
    }
}

fn is_short(id: &str) -> bool {
    id.len() <= MAX_SHORT_ID_LENGTH
}

/// Returns `sum` for `sum_2`.
fn without_attempt_number(stem: &str) -> Option<&str> {
    let (id, attempt) = stem.rsplit_once('_')?;
    attempt.parse::<u8>().is_ok().then_some(id)
}

/// Returns whether a folder above `folder` has a year in its name.
fn is_below_year(path: &ParsedPath, folder: &ParsedFolder) -> bool {
    path.folders
        .iter()
        .filter(|ancestor| ancestor.path.len() < folder.path.len())
        .flat_map(|ancestor| &ancestor.name.words)
        .any(|word| is_year(&word.text))
}

/// Among a catalogue's thousands of titles, one fits nearly any English word or topic.
fn may_match_by_chance(title: &TitleInPath, path: &ParsedPath) -> bool {
    if title.key.is_ascii() {
        let has_several_words = title
            .name
            .words
            .iter()
            .skip(1)
            .any(|word| !word.is_joined() && !word.is_number());
        return title.name.is_generic()
            || !has_several_words
            || title.key.len() < MIN_DISTINCTIVE_TITLE_LENGTH;
    }
    let is_surely_a_problem = path.is_under_submissions || path.judge() == Some(NamedJudge::Boj);
    title.name.is_generic() && !is_surely_a_problem
}
