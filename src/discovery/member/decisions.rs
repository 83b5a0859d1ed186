//! Applies the exceptions that say whose work a file is, and who shares whose work.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::owners::Owners;
use super::ownership::{MemberRule, Ownership};
use crate::class::{Class, MemberId, Person};
use crate::course::{Assignment, Exception, comparable_path};
use crate::error::{Diagnostics, Result};
use crate::message;

/// What the teacher has decided, beyond each file's owner.
#[derive(Default)]
pub struct Decisions {
    /// The problem that an exception gives to a file, by the file's path.
    pub problems: HashMap<String, String>,
    /// The paths of the files that are nobody's work.
    pub set_aside: HashSet<String>,
    /// The members from whom a file was taken.
    pub former_owners: HashSet<MemberId>,
    /// Who shares each member's work, on one problem or on all.
    partners: HashMap<MemberId, Vec<(MemberId, Option<String>)>>,
    pub warnings: Diagnostics,
}

impl Decisions {
    /// Applies an assignment's exceptions to the `owners`.
    pub fn apply(assignment: &Assignment, owners: &mut Owners) -> Result<Self> {
        let mut decisions = Self::default();
        decisions.place_files(assignment, owners)?;

        for exception in &assignment.exceptions {
            let Some(partner) = &exception.partner else {
                continue;
            };
            let member = find(&exception.member, exception, assignment, &mut owners.class)?;
            let partner = find(partner, exception, assignment, &mut owners.class)?;
            decisions.share(member, partner, exception);
            decisions.share(partner, member, exception);
        }
        Ok(decisions)
    }

    fn share(&mut self, giver: MemberId, taker: MemberId, exception: &Exception) {
        let partners = self.partners.entry(giver).or_default();
        partners.push((taker, exception.problem.clone()));
    }

    fn place_files(&mut self, assignment: &Assignment, owners: &mut Owners) -> Result<()> {
        let mut exceptions: Vec<(String, &Exception)> = Vec::new();
        for exception in &assignment.exceptions {
            if let Some(file) = &exception.file {
                exceptions.push((comparable_path(file), exception));
            }
        }
        if exceptions.is_empty() {
            return Ok(());
        }
        // An exception about one file overrules one about its folder.
        exceptions.sort_by_key(|(file, _)| file.len());
        let paths: BTreeMap<String, String> = owners
            .by_path
            .keys()
            .map(|path| (comparable_path(path), path.clone()))
            .collect();

        let mut decided: HashMap<&String, &String> = HashMap::new();
        for (file, exception) in &exceptions {
            let mut inside = paths
                .range(file.clone()..)
                .take_while(|(path, _)| path.starts_with(file))
                .peekable();
            if inside.peek().is_none() {
                let typed = exception.file.as_deref().unwrap_or_default();
                self.warnings
                    .push(exception.diagnostic(message::exception_for_no_file(typed)));
                continue;
            }
            let mut owner = None;
            if !exception.member.is_empty() {
                owner = Some(find(
                    &exception.member,
                    exception,
                    assignment,
                    &mut owners.class,
                )?);
            }
            for (_, path) in inside {
                let ownership = owners
                    .by_path
                    .get_mut(path)
                    .expect("the paths are its keys");
                // Two exceptions about one file give it to a pair.
                let is_second = decided.insert(path, file) == Some(file);
                if is_second && owner.is_none() != self.set_aside.contains(path) {
                    return Err(exception
                        .mistake(&assignment.name, message::exceptions_conflict(path, "file")));
                }
                self.place_file(path, ownership, owner, is_second);
                if let Some(problem) = &exception.problem {
                    self.problems.insert(path.clone(), problem.clone());
                }
            }
        }
        Ok(())
    }

    fn place_file(
        &mut self,
        path: &str,
        ownership: &mut Ownership,
        owner: Option<MemberId>,
        keeps_owners: bool,
    ) {
        // A pair's file stays the pair's if the exception names one of them.
        let is_known = owner.is_some_and(|id| ownership.owners.contains(&id));
        if !is_known {
            if !keeps_owners {
                self.former_owners.extend(ownership.owners.drain(..));
            }
            ownership.owners.extend(owner);
        }
        ownership.candidates.clear();
        ownership.may_be_anyones = false;
        ownership.is_handed_in = true;
        ownership.rule = Some(MemberRule::Exception);

        if owner.is_none() {
            self.set_aside.insert(path.to_owned());
        } else {
            self.set_aside.remove(path);
        }
    }

    /// Returns all whose work a file for `problem` is: its `owners`, then their partners, and so on.
    pub fn with_partners(&self, owners: &[MemberId], problem: Option<&str>) -> Vec<MemberId> {
        let mut all = owners.to_vec();
        let mut next = 0;
        while let Some(member) = all.get(next) {
            next += 1;
            for (partner, only_on) in self.partners.get(member).into_iter().flatten() {
                let applies =
                    only_on.is_none() || problem.is_none() || only_on.as_deref() == problem;
                if applies && !all.contains(partner) {
                    all.push(*partner);
                }
            }
        }
        all
    }
}

/// Returns the member whom an exception names. With no list, that may be somebody new.
fn find(
    typed: &str,
    exception: &Exception,
    assignment: &Assignment,
    class: &mut Class,
) -> Result<MemberId> {
    if let Some(id) = class.find(typed) {
        return Ok(id);
    }
    let is_new = class.named(typed).is_empty() && typed.contains(char::is_alphanumeric);
    if is_new && !class.has_list() {
        return Ok(class.admit(vec![Person::written(typed)])[0]);
    }
    Err(exception.mistake(&assignment.name, class.why_not_found(typed)))
}
