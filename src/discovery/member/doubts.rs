//! Lists the files that may be the work of somebody who does not get the credit for them.

use super::owners::Owners;
use super::ownership::{MemberRule, Ownership};
use crate::class::doubt::OwnerDoubt;
use crate::class::{MemberId, Person};
use crate::message::{self, Message};
use crate::text::names;

pub struct DoubtFinder<'a> {
    owners: &'a Owners<'a>,
    /// The class's people, under the names that reports show.
    people: &'a [Person],
    /// The listed members who have no file at all.
    absent: Vec<&'a str>,
}

impl<'a> DoubtFinder<'a> {
    pub fn new(owners: &'a Owners, people: &'a [Person]) -> Self {
        let class = &owners.class;
        let with_files = owners.with_files();
        let absent = class
            .ids()
            .filter(|id| class.is_listed(*id) && !with_files.contains(id))
            .map(|id| people[id.0].member.as_str())
            .collect();
        Self {
            owners,
            people,
            absent,
        }
    }

    /// Returns the doubt about a file that may be somebody's work, if there is one. A repository's file
    /// that names nobody is in doubt only if it `counts` towards a grade.
    pub fn about(
        &self,
        path: &str,
        problem: Option<&str>,
        is_document: bool,
        counts: bool,
    ) -> Option<OwnerDoubt> {
        let ownership = self.owners.by_path.get(path)?;
        let mut doubt = OwnerDoubt {
            path: path.to_owned(),
            problem: problem.map(str::to_owned),
            is_document,
            candidates: self.names_of(&ownership.candidates),
            may_be_anyones: ownership.may_be_anyones || (counts && !ownership.names_anybody()),
            why: self.why(ownership),
        };
        if let Some(stranger) = self.stranger_in(ownership) {
            let name = &self.people[stranger.0].member;
            let (namesakes, may_be_anyones) = self.owners.class.may_really_be(stranger);
            doubt.candidates.extend(self.names_of(&namesakes));
            doubt
                .candidates
                .extend(self.misspelled(stranger).map(str::to_owned));
            doubt.may_be_anyones |= may_be_anyones;
            doubt.why = message::owner_is_not_listed(name);
        }
        (doubt.may_be_anyones || !doubt.candidates.is_empty()).then_some(doubt)
    }

    /// Returns the absent member whose name is nearly that of somebody who is not listed.
    pub fn misspelled(&self, id: MemberId) -> Option<&'a str> {
        let class = &self.owners.class;
        let person = &self.people[id.0];
        if class.is_listed(id) || class.has_roster() || person.number.is_some() {
            return None;
        }
        names::near_miss(&person.member, self.absent.iter().copied())
    }

    fn stranger_in(&self, ownership: &Ownership) -> Option<MemberId> {
        let class = &self.owners.class;
        let is_open = class.has_list() && ownership.rule != Some(MemberRule::Exception);
        ownership
            .owners
            .iter()
            .copied()
            .find(|&id| is_open && !class.is_listed(id))
    }

    fn names_of(&self, ids: &[MemberId]) -> Vec<String> {
        ids.iter()
            .map(|id| self.people[id.0].member.clone())
            .collect()
    }

    fn why(&self, ownership: &Ownership) -> Message {
        let candidates = self.names_of(&ownership.candidates).join(", ");
        if !ownership.owners.is_empty() {
            message::may_be_shared(self.names_of(&ownership.owners).join(", "))
        } else if candidates.is_empty() {
            message::names_nobody()
        } else {
            message::owner_is_unclear(candidates)
        }
    }
}
