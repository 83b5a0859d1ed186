//! Tells which problem a file is for. A wrong match is worse than none.

mod census;
pub mod claims;
mod conflict;
mod doubt;
mod foreign;
mod route;
mod spelled;
mod titles;

use census::Census;
use foreign::Foreign;
pub use route::Route;
use route::Step;
use spelled::Spelled;
use titles::Titles;

use super::path_words::label;
use super::path_words::label::{Judge, Label, Number, Plainness};
use super::path_words::vocabulary::Class;
use super::path_words::words::Word;
use super::scan::content::Clues;
use super::scan::found::{Match, Rule};
use crate::course::Library;
use crate::error::skip::Skip;
use crate::text::names;

type Outcome = Result<Match, Skip>;

pub struct Identifier<'a> {
    library: &'a Library,
    census: Census<'a>,
    foreign: Foreign<'a>,
    spelled: Spelled,
    titles: Titles<'a>,
}

impl<'a> Identifier<'a> {
    /// Prepares to identify files. `tree` holds every program's path, whether it is to be graded or not.
    pub fn new(library: &'a Library, tree: &[Route<'a>]) -> Self {
        Self {
            library,
            census: Census::of(tree),
            foreign: Foreign::new(library),
            spelled: Spelled::new(library),
            titles: Titles::new(library),
        }
    }

    /// Returns a file's problem by its name, then its folders, then its title, and then a link in its source.
    pub fn identify(&self, route: &Route<'a>, clues: &Clues) -> Outcome {
        let is_test = |word: &Word| word.text == "test" && word.gap == "_";
        if !route.handed_in
            && route.name.words.last().is_some_and(is_test)
            && !self.library.has(route.stem)
        {
            return Err(doubt::unit_test());
        }
        let foreign = || self.foreign.find(route, clues.is_foreign, self.library);
        let rule = |is_in_name| if is_in_name { Rule::Name } else { Rule::Folder };
        let found = self
            .by_convention(route)
            .map(|id| Rule::Convention.gives(id));
        found
            .or_else(|| {
                spelled::across(route, self.library)
                    .map(|id| rule(route.stem.contains(names::file_name(&id))).gives(&id))
            })
            .or_else(|| foreign().map(|(id, is_in_name)| rule(is_in_name).gives(id)))
            .map(Ok)
            .or_else(|| {
                self.by_name(route, clues)
                    .map(|found| self.unless_by_chance(found, route, clues))
            })
            .or_else(|| self.by_folders(route, clues))
            .or_else(|| self.by_title(route, clues))
            .or_else(|| self.by_short_id(route))
            .or_else(|| clues.link.as_deref().map(|id| self.known(id, Rule::Link)))
            .unwrap_or_else(|| {
                Err(if is_foreign(route, clues) {
                    doubt::other_judge()
                } else {
                    doubt::nameless()
                })
            })
    }

    /// Returns the problem of `<id>.py`, `<id>_2.py` or `<id>/Main.java` directly in a member's folder under
    /// `submissions/`.
    fn by_convention(&self, route: &Route<'a>) -> Option<&'a str> {
        let attempt = route
            .stem
            .rsplit_once('_')
            .filter(|(_, count)| count.parse::<u8>().is_ok())
            .map(|(id, _)| id);
        let ids = match &route.folders[..] {
            _ if !route.handed_in => return None,
            [] => [Some(route.stem), attempt],
            [only] if route.stem.eq_ignore_ascii_case("main") => {
                [Some(names::file_name(only.path)), None]
            }
            _ => return None,
        };
        ids.into_iter().flatten().find(|id| self.library.has(id))
    }

    /// Returns what a file's name tells, unless that is a built-in problem and the file seems to be for one of the course's.
    fn unless_by_chance(&self, found: Outcome, route: &Route<'a>, clues: &Clues) -> Outcome {
        if !found
            .as_ref()
            .is_ok_and(|found| self.library.is_built_in(&found.id))
            || self.library.own_ids().is_empty()
        {
            return found;
        }
        let above = self
            .by_folders(route, clues)
            .filter(|above| above.as_ref().is_ok_and(|it| self.library.is_own(&it.id)));
        // In `id_1938.py`, the number is as likely the student's.
        let follows_a_word = route.number().is_some_and(|number| {
            number.plainness != Plainness::Marked
                && route.name.prefix(number).is_some()
                && !self.titles.is_confirmed(&route.name, number)
        });
        above.unwrap_or(if route.handed_in && follows_a_word {
            Err(doubt::nameless())
        } else {
            found
        })
    }

    fn by_name(&self, route: &Route<'a>, clues: &Clues) -> Option<Outcome> {
        if !spelled::is_judge_number(route.stem)
            && self.library.has(route.stem)
            && !is_slight(route.stem)
        {
            return Some(Ok(Rule::Name.gives(route.stem)));
        }
        let spelled = self.spelled.in_label(&route.name);
        if let Some(found) = spelled.as_ref().filter(|found| found.is_whole) {
            // In `13460/a.cpp` or `sum/2.py`, the name only tells attempts apart.
            let above = is_slight(found.id)
                .then(|| self.by_folders(route, clues))
                .flatten();
            let above = above.filter(|above| {
                above
                    .as_ref()
                    .is_ok_and(|it| !is_slight(&it.id) || found.id != route.stem)
            });
            let is_ours = !is_slight(found.id)
                || (route.judge() != Some(Judge::Other) && !route.is_exercise());
            return above.or_else(|| is_ours.then(|| Ok(Rule::Name.gives(found.id))));
        }
        self.by_number_in_name(route, clues).or_else(|| {
            let found = spelled.filter(|found| !is_slight(found.id) && route.judge().is_none())?;
            self.by_title(route, clues)
                .filter(Result::is_ok)
                .or_else(|| Some(Ok(Rule::Name.gives(found.id))))
        })
    }

    fn by_number_in_name(&self, route: &Route<'a>, clues: &Clues) -> Option<Outcome> {
        let name = &route.name;
        let number = self.titles.best_number(name)?;
        if self.titles.is_confirmed(name, number) {
            return Some(Ok(Rule::Name.gives(&number.id)));
        }
        let above = route
            .folders
            .iter()
            .find_map(|step| Some((&step.label, self.folder_number(route, step)?)));
        match (number.plainness, above) {
            (_, Some((label, same)))
                if same.id == number.id && self.titles.is_confirmed(label, same) =>
            {
                return Some(Ok(Rule::Name.gives(&number.id)));
            }
            (_, Some((_, same))) if same.id == number.id => {}
            (Plainness::MaybeDate | Plainness::MaybeHandle, Some((label, other)))
                if other.plainness == Plainness::Marked
                    || self.titles.is_confirmed(label, other) =>
            {
                return None;
            }
            (Plainness::MaybeHandle, Some(_)) => return None,
            (Plainness::MaybeHandle, None) => {
                let is_own =
                    self.library.has(&number.id) && !self.library.is_third_party(&number.id);
                if !is_own && !self.census.is_prefix(name, number) {
                    return None;
                }
            }
            (_, Some((label, other))) => {
                let is_typo = strsim::damerau_levenshtein(&number.id, &other.id) == 1;
                if route.judge() != Some(Judge::Other)
                    && (self.titles.is_confirmed(label, other)
                        || (other.plainness == Plainness::Marked && is_typo))
                {
                    return Some(Err(doubt::either(&[&number.id, &other.id])));
                }
            }
            (_, None) => {}
        }
        // The number may be part of a title, as in `2048 (Easy)`.
        let is_title =
            |title: &String| title.contains(&number.id) && !self.titles.holders(title).is_empty();
        if number.plainness != Plainness::Marked
            && titles::readings(name, None).iter().any(is_title)
        {
            return self.by_title(route, clues).filter(|_| above.is_none());
        }
        let rivals = name
            .numbers
            .iter()
            .filter(|other| other.plainness == number.plainness && other.id != number.id);
        if let Some(rival) = rivals
            .filter(|other| self.library.has(&other.id))
            .find(|_| self.library.has(&number.id))
        {
            return Some(Err(doubt::either(&[&number.id, &rival.id])));
        }
        Some(self.judged(route, name, number, clues))
    }

    fn by_folders(&self, route: &Route<'a>, clues: &Clues) -> Option<Outcome> {
        let found = route
            .folders
            .iter()
            .enumerate()
            .find_map(|(distance, step)| {
                let name = names::file_name(step.path);
                let exact =
                    (!spelled::is_judge_number(name) && self.library.has(name)).then_some(name);
                let spelled = || {
                    self.spelled
                        .in_label(&step.label)
                        .filter(|found| found.is_whole)
                        .map(|found| found.id)
                };
                let is_meant = |id: &&str| {
                    !is_slight(id)
                        || (distance == 0 && (route.handed_in || route.name.is_generic()))
                };
                if let Some(id) = exact.or_else(spelled).filter(is_meant) {
                    return Some(Ok(Rule::Name.gives(id)));
                }
                let number = self.folder_number(route, step)?;
                if self.titles.is_confirmed(&step.label, number) {
                    return Some(Ok(Rule::Name.gives(&number.id)));
                }
                Some(self.judged(route, &step.label, number, clues))
            });
        Some(found?.map(|found| Rule::Folder.gives(&found.id)))
    }

    /// Returns the number in a folder's name, unless it is a date or part of a handle.
    fn folder_number<'b>(&self, route: &Route<'a>, step: &'b Step) -> Option<&'b Number> {
        let number = self.titles.best_number(&step.label)?;
        if self.titles.is_confirmed(&step.label, number) {
            return Some(number);
        }
        let is_year = label::is_year(&number.id);
        let is_id = match number.plainness {
            // `BOJ_2023` may hold a year's work, and `1000` a thousand problems.
            _ if self.census.holds_others(step.path, &number.id) => false,
            Plainness::Marked if !is_year => true,
            Plainness::Plain if !number.id.ends_with("000") => true,
            Plainness::MaybeHandle => self.census.is_prefix(&step.label, number),
            _ if self.titles.names_title_of(&route.name, None, &number.id) => true,
            _ if self.census.is_among_dates(step.path) => false,
            _ => {
                let is_nearest = route
                    .folders
                    .first()
                    .is_some_and(|nearest| nearest.path == step.path);
                let is_alone = step.label.words.len() == 1 || number.plainness == Plainness::Marked;
                let is_own =
                    self.library.has(&number.id) && !self.library.is_third_party(&number.id);
                let in_calendar = route.folders.iter().any(|above| {
                    above.path.len() < step.path.len()
                        && above
                            .label
                            .words
                            .iter()
                            .any(|word| label::is_year(&word.text))
                });
                let is_among_ids = self.census.is_among_ids(step.path);
                let is_likely = route.handed_in || is_among_ids || !(is_year || in_calendar);
                is_nearest
                    && is_alone
                    && is_likely
                    && (route.name.is_generic()
                        || (is_own && !is_year)
                        || (is_among_ids && !is_year))
            }
        };
        is_id.then_some(number)
    }

    /// Returns the problem with a label's number, unless something speaks against it.
    fn judged(&self, route: &Route<'a>, label: &Label, number: &Number, clues: &Clues) -> Outcome {
        let id = &number.id;
        let is_third_party = !self.library.has(id) || self.library.is_third_party(id);
        let is_abroad = match route.judge() {
            Some(judge) => judge == Judge::Other,
            None if clues.link.as_ref() == Some(id) => false,
            None => {
                self.census.is_foreign(label, number, route.member)
                    || (is_third_party && clues.is_foreign)
            }
        };
        if is_abroad || (self.foreign.has(id) && !self.foreign.fits(id, route)) {
            return Err(doubt::other_judge());
        }
        let found = self.known(id, Rule::Name)?;
        conflict::check_title(&self.census, &self.titles, route, label, Some(number), id)?;
        if route.number().is_none() {
            conflict::check_title(&self.census, &self.titles, route, &route.name, None, id)?;
        }
        Ok(found)
    }

    /// Returns a file's problem by the title in its name, or in its folder's where the name is one that any file may
    /// have.
    fn by_title(&self, route: &Route<'a>, clues: &Clues) -> Option<Outcome> {
        let folder = route
            .folders
            .first()
            .map(|step| &step.label)
            .filter(|_| route.name.is_generic());
        // A folder called `스택` is a topic, though a problem has that title.
        let mut labels = [&route.name]
            .into_iter()
            .chain(folder.filter(|label| !label.is_generic()));
        let (label, title, ids) = labels.find_map(|label| {
            let is_worded =
                !label.is_generic() || label.words.iter().any(|word| word.is(Class::Topic));
            let mut readings = titles::readings(label, None)
                .into_iter()
                .filter(|_| is_worded);
            readings.find_map(|title| {
                let ids = self.titles.holders(&title);
                (!ids.is_empty()).then_some((label, title, ids))
            })
        })?;
        if let [id] = ids
            .iter()
            .filter(|id| self.foreign.fits(id, route))
            .collect::<Vec<_>>()[..]
        {
            return Some(Ok(Rule::Title.gives(id)));
        }
        if is_foreign(route, clues) {
            return Some(Err(doubt::other_judge()));
        }
        match clues.link.as_deref() {
            Some(linked) if ids.len() > 1 || ids.contains(&linked) || !self.library.has(linked) => {
                return Some(self.known(linked, Rule::Link));
            }
            _ => {}
        }
        let is_third_party = self.library.is_third_party(ids[0]);
        let is_vouched = route.handed_in || route.judge() == Some(Judge::Boj);
        // Among thousands of titles, one fits nearly any English word or topic.
        let is_spaced = label
            .words
            .iter()
            .skip(1)
            .any(|word| !word.gap.is_empty() && !word.is_number());
        let is_commonplace =
            label.is_generic() || (title.is_ascii() && (!is_spaced || title.len() < 5));
        let is_doubtful = is_commonplace && (title.is_ascii() || !is_vouched);
        if is_third_party && (route.is_exercise() || is_doubtful) {
            return None;
        }
        Some(match ids[..] {
            [id] if is_third_party && self.census.has_namesake(&title, id, self.library) => {
                Err(doubt::shared_title(id))
            }
            [id] => Ok(Rule::Title.gives(id)),
            _ => Err(doubt::either(&ids)),
        })
    }

    /// Returns the problem of a file such as `A_greedy.py`, where nothing else tells it.
    fn by_short_id(&self, route: &Route) -> Option<Outcome> {
        let found = self
            .spelled
            .in_label(&route.name)
            .filter(|_| route.handed_in && route.judge().is_none())?;
        let rest = route.stem.strip_prefix(found.id)?;
        rest.starts_with(['_', '-', '.', ' '])
            .then(|| Ok(Rule::Name.gives(found.id)))
    }

    fn known(&self, id: &str, rule: Rule) -> Outcome {
        if self.library.has(id) {
            Ok(rule.gives(id))
        } else {
            Err(doubt::unknown(id))
        }
    }
}

fn is_foreign(route: &Route, clues: &Clues) -> bool {
    route
        .judge()
        .map_or(clues.is_foreign, |judge| judge == Judge::Other)
}

/// Returns whether an id is so short that names hold it by chance.
fn is_slight(id: &str) -> bool {
    id.len() <= 2
}
