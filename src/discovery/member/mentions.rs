//! Looks for the people of a class in a path, by their student numbers and their names.

use std::collections::HashSet;
use std::ops::Range;

use super::named_entries::is_section;
use super::ownership::{MemberRule, Ownership};
use crate::class::{Class, MemberId};
use crate::discovery::path_words::known_names::{KnownNames, find_runs, word_spans};
use crate::discovery::path_words::vocabulary;

/// A shorter student number, or a name of one letter, has to be the whole of a file's name.
const MIN_NUMBER_LENGTH: usize = 4;
const MIN_NAME_LENGTH: usize = 2;

/// A name needs this many syllables to be found in a word that goes on, as `홍길동과제` does.
const MIN_JOINED_SYLLABLES: usize = 3;

pub struct PeopleSearch<'a> {
    class: &'a Class,
    known: &'a KnownNames,
    /// The numbers that the files give under different names.
    pub disputed_numbers: HashSet<String>,
}

/// Whom one name in a path is about.
pub struct Mentioned {
    pub ownership: Ownership,
    /// Where it mentions them.
    pub spans: Vec<Range<usize>>,
}

struct Mention<'a> {
    span: Range<usize>,
    people: &'a [MemberId],
    is_number: bool,
}

impl<'a> PeopleSearch<'a> {
    pub fn new(class: &'a Class, known: &'a KnownNames) -> Self {
        Self {
            class,
            known,
            disputed_numbers: HashSet::new(),
        }
    }

    /// Returns whose a file of a repository is, from the names of its folders and then its own.
    ///
    /// The outermost folder that is called just as somebody is decides. Failing that, the file's
    /// name does, and then each folder's from the nearest up.
    pub fn in_repository(&self, names: &[&str]) -> Ownership {
        let folders = &names[..names.len() - 1];
        let own_folder = folders
            .iter()
            .find(|name| !self.class.named(name).is_empty());
        for name in own_folder.into_iter().chain(names.iter().rev()) {
            let Mentioned {
                mut ownership,
                spans,
            } = self.in_name(name);
            if let Some(span) = spans.first() {
                ownership.written = Some(name[span.clone()].to_owned());
                return ownership;
            }
        }
        Ownership::default()
    }

    /// Returns whose a handed-in file is, given whom each name in its path is about. All of them
    /// have to agree.
    pub fn in_hand_in(mentioned: &[Mentioned]) -> Ownership {
        let all: Vec<&Ownership> = mentioned
            .iter()
            .map(|name| &name.ownership)
            .filter(|ownership| ownership.names_anybody())
            .collect();
        let Some(&fullest) = all.iter().max_by_key(|ownership| ownership.owners.len()) else {
            return Ownership::unknown(Vec::new());
        };

        let is_owner = |id: &MemberId| fullest.owners.contains(id);
        let agrees = |other: &&Ownership| {
            let points_to_owner = !other.owners.is_empty() || other.candidates.iter().any(is_owner);
            other.owners.iter().all(is_owner) && points_to_owner
        };
        if all.len() == 1 || all.iter().all(agrees) {
            return fullest.clone();
        }
        let everybody = all
            .iter()
            .flat_map(|other| other.owners.iter().chain(&other.candidates));
        Ownership::unknown(distinct(everybody))
    }

    pub fn in_name(&self, name: &str) -> Mentioned {
        let mut mentions = self.mentions(name);
        // In `홍길동_수정.py`, the second word is a remark even if a student is called 수정.
        let is_remark = |mention: &Mention| {
            !mention.is_number
                && vocabulary::look_up(&name[mention.span.clone()].to_lowercase()).is_some()
        };
        if !mentions.iter().all(is_remark) {
            mentions.retain(|mention| !is_remark(mention));
        }
        Mentioned {
            ownership: self.weigh(name, &mentions),
            spans: mentions.into_iter().map(|mention| mention.span).collect(),
        }
    }

    fn mentions(&self, name: &str) -> Vec<Mention<'a>> {
        let class = self.class;
        let found = find_runs(name, |run| {
            if self.known.problem_called(run).is_some() {
                return None;
            }
            let with_number = class.with_number(run);
            if !with_number.is_empty() {
                return (run.len() >= MIN_NUMBER_LENGTH || run == name)
                    .then_some((with_number, true));
            }
            let named = class.named(run);
            let is_distinctive = run.len() >= MIN_NAME_LENGTH || run == name;
            (!named.is_empty() && is_distinctive).then_some((named, false))
        });

        let mut mentions = Vec::new();
        for (span, (people, is_number)) in found {
            mentions.push(Mention {
                span,
                people,
                is_number,
            });
        }
        for word in word_spans(name) {
            if !mentions
                .iter()
                .any(|mention| mention.span.contains(&word.start))
            {
                mentions.extend(self.joined_name(name, word));
            }
        }
        mentions
    }

    /// Finds a Korean name in a word whose rest is a usual word or a problem.
    fn joined_name(&self, name: &str, word: Range<usize>) -> Option<Mention<'a>> {
        const MAX_WORD_LENGTH: usize = 60;
        if name[word.clone()].is_ascii() || word.len() > MAX_WORD_LENGTH {
            return None;
        }
        for (offset, _) in name[word.clone()].char_indices().skip(1) {
            let start = word.start..word.start + offset;
            let end = start.end..word.end;
            for (span, rest) in [(start.clone(), &name[end.clone()]), (end, &name[start])] {
                let people = self.class.named(&name[span.clone()]);
                let is_usual = vocabulary::class_of(rest).is_some()
                    || self.known.problem_called(rest).is_some();
                if !people.is_empty()
                    && is_usual
                    && name[span.clone()].chars().count() >= MIN_JOINED_SYLLABLES
                {
                    return Some(Mention {
                        span,
                        people,
                        is_number: false,
                    });
                }
            }
        }
        None
    }

    /// Decides whose a name is, from all that it mentions.
    fn weigh(&self, name: &str, mentions: &[Mention]) -> Ownership {
        if mentions.is_empty() {
            return Ownership::default();
        }
        let everybody = distinct(mentions.iter().flat_map(|mention| mention.people));
        let (numbers, names): (Vec<&Mention>, Vec<&Mention>) =
            mentions.iter().partition(|mention| mention.is_number);
        let numbered = distinct(numbers.iter().flat_map(|mention| mention.people));
        let (confirming, further): (Vec<&Mention>, Vec<&Mention>) = names
            .into_iter()
            .partition(|mention| mention.people.iter().any(|id| numbered.contains(id)));

        // One student's number with another's name is a slip, whereas a pair gives both in full.
        let has_other_name = further
            .iter()
            .any(|mention| self.is_real_name(name, mention));
        let is_slip = has_other_name && confirming.len() < numbers.len();
        let has_strange_number = self.has_strange_number(name, mentions);
        let is_disputed = numbers
            .iter()
            .any(|mention| self.is_disputed(name, mention));
        if is_slip || is_disputed || (has_strange_number && numbers.is_empty()) {
            return Ownership::unknown(everybody);
        }

        let rule = if numbers.is_empty() {
            MemberRule::Name
        } else {
            MemberRule::StudentNumber
        };
        let mut ownership = Ownership::of(numbered, rule);
        // The other number may be a partner's, mistyped.
        ownership.may_be_anyones = has_strange_number;
        for mention in further {
            // A login may be any word, such as `max`, so it makes nobody a partner.
            let is_clear = everybody.len() == 1 || self.is_real_name(name, mention);
            match self.only_person(&name[mention.span.clone()], mention.people) {
                Some(id) if is_clear && !has_strange_number => ownership.owners.push(id),
                _ => {
                    ownership.candidates.extend(mention.people);
                    ownership.may_be_anyones |= !mention
                        .people
                        .iter()
                        .all(|&id| self.class.lists_name_of(id));
                }
            }
        }
        ownership.owners = distinct(&ownership.owners);
        ownership
            .candidates
            .extend(self.teammates(name, &ownership.owners));
        ownership
    }

    /// Returns the others in the owners' group, if a name such as `1조_NAME` mentions that group.
    fn teammates(&self, name: &str, owners: &[MemberId]) -> Vec<MemberId> {
        let groups = find_runs(name, |run| {
            let members = self.class.group(run)?;
            let is_own = members.iter().any(|id| owners.contains(id));
            let is_distinctive = run.len() >= MIN_NAME_LENGTH && run.contains(char::is_alphabetic);
            (is_own && is_distinctive && !is_section(run)).then_some(members)
        });
        let mut teammates = distinct(groups.into_iter().flat_map(|(_, members)| members));
        teammates.retain(|id| !owners.contains(id));
        teammates
    }

    /// Returns whether a mention is of somebody's own name, and not just of their login.
    fn is_real_name(&self, name: &str, mention: &Mention) -> bool {
        let written = &name[mention.span.clone()];
        let mut people = mention.people.iter().map(|&id| self.class.person(id));
        people.any(|person| person.is_called(written))
    }

    /// Returns the one person who has a name, if the list shows that there is just one.
    fn only_person(&self, written: &str, people: &[MemberId]) -> Option<MemberId> {
        let mut fitting = people.to_vec();
        // Of the user names `a_b` and `ab`, the one that is spelled alike is meant.
        let is_spelled_alike =
            |id: &MemberId| self.class.person(*id).member.eq_ignore_ascii_case(written);
        if fitting
            .iter()
            .all(|&id| self.class.person(id).number.is_none())
            && fitting.iter().any(is_spelled_alike)
        {
            fitting.retain(is_spelled_alike);
        }
        match fitting[..] {
            [id] if self.class.lists_name_of(id) => Some(id),
            _ => None,
        }
    }

    fn is_disputed(&self, name: &str, number: &Mention) -> bool {
        match number.people {
            [id] => {
                !self.class.lists_name_of(*id)
                    && self.disputed_numbers.contains(&name[number.span.clone()])
            }
            _ => true,
        }
    }

    /// Returns whether a name has a number like the class's that is nobody's.
    fn has_strange_number(&self, name: &str, mentions: &[Mention]) -> bool {
        word_spans(name).into_iter().any(|word| {
            self.class.has_numbers_of_length(word.len())
                && self.known.may_be_student_number(&name[word.clone()])
                && !mentions
                    .iter()
                    .any(|mention| mention.span.contains(&word.start))
        })
    }
}

/// Returns the ids in their order, each once.
fn distinct<'i>(ids: impl IntoIterator<Item = &'i MemberId>) -> Vec<MemberId> {
    let mut seen = HashSet::new();
    ids.into_iter()
        .copied()
        .filter(|id| seen.insert(*id))
        .collect()
}

/// Returns a name without some parts of it, and without the punctuation that is then at its ends.
pub fn without(name: &str, spans: &[Range<usize>]) -> String {
    if spans.is_empty() {
        return name.to_owned();
    }
    let is_kept = |offset: &usize| !spans.iter().any(|span| span.contains(offset));
    let kept: String = name
        .char_indices()
        .filter(|(offset, _)| is_kept(offset))
        .map(|(_, c)| c)
        .collect();
    kept.trim_matches(|c: char| !c.is_alphanumeric()).to_owned()
}
