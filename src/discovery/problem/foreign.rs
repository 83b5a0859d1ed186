//! Finds the course's own copies of other judges' problems, such as `swea/1284` or a function from Programmers.

use super::route::Route;
use crate::course::Library;
use crate::discovery::path_words::label::{Judge, Label};
use crate::discovery::path_words::vocabulary::site_of;

const PROGRAMMERS: &str = "programmers";

/// One of the course's problems that is another judge's.
struct ForeignCopy<'a> {
    id: &'a str,
    site: String,
    /// Its number there.
    number: Option<String>,
}

pub struct Foreign<'a>(Vec<ForeignCopy<'a>>);

impl<'a> Foreign<'a> {
    /// A problem's judge is told by its id, by the folders that it lies in, or by its being a function.
    pub fn new(library: &'a Library) -> Self {
        let copy = |(id, place): (&'a str, String)| {
            let named = [id]
                .into_iter()
                .chain(place.split('/'))
                .find_map(|name| site(&Label::of(name)));
            let site = named.or_else(|| library.call_of(id).map(|_| PROGRAMMERS.to_owned()))?;
            let number = Label::of(id)
                .words
                .into_iter()
                .rfind(|word| word.is_number())
                .map(|word| word.text);
            Some(ForeignCopy { id, site, number })
        };
        Self(library.own_places().filter_map(copy).collect())
    }

    pub fn has(&self, id: &str) -> bool {
        self.0.iter().any(|copy| copy.id == id)
    }

    /// Returns whether a problem is a copy that a file on this route may be for.
    pub fn fits(&self, id: &str, route: &Route) -> bool {
        let site = route.labels().find_map(site);
        route.judge() != Some(Judge::Boj)
            && self
                .0
                .iter()
                .any(|copy| copy.id == id && site.as_ref().is_none_or(|site| *site == copy.site))
    }

    /// Returns the copy whose number the route has, and whether that is in the file's own name. Where the route names no
    /// judge, the file has to look like another judge's, or the number must be no other problem's.
    pub fn find(
        &self,
        route: &Route,
        looks_foreign: bool,
        library: &Library,
    ) -> Option<(&'a str, bool)> {
        let names_judge = route.labels().any(|label| site(label).is_some());
        for (distance, label) in route.labels().enumerate() {
            let has_number = |number: &String| {
                let is_free = || {
                    number.len() >= 4 && (looks_foreign || !library.has(number) || self.has(number))
                };
                label.words.iter().any(|word| word.text == *number)
                    && (number.len() >= 4 || distance == 0)
                    && (names_judge || is_free())
            };
            if let Some(copy) = self.0.iter().find(|copy| {
                copy.number.as_ref().is_some_and(has_number) && self.fits(copy.id, route)
            }) {
                return Some((copy.id, distance == 0));
            }
            if !label.numbers.is_empty() {
                break;
            }
        }
        None
    }
}

fn site(label: &Label) -> Option<String> {
    label
        .words
        .iter()
        .filter(|_| label.judge == Some(Judge::Other))
        .find_map(|word| site_of(&word.text))
        .map(str::to_owned)
}
