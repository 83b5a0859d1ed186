//! Holds the people of a class, and decides when two records are of one person.

use std::collections::{HashMap, HashSet};

use super::lms::Lms;
use super::person::{Person, number_key};
use super::roster::Roster;
use crate::message::{self, Message};
use crate::text::names::{self, letters_of};

/// One person in a [`Class`]. The first ones are the roster's students, in its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MemberId(pub usize);

/// How a person came to be in the class.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Roster,
    Settings,
    /// Only their files tell of them.
    Files,
}

#[derive(Default)]
pub struct Class {
    people: Vec<Person>,
    origins: Vec<Origin>,
    by_number: HashMap<String, Vec<MemberId>>,
    by_name: HashMap<String, Vec<MemberId>>,
    by_lms_id: HashMap<(Lms, String), MemberId>,
    /// The members of each of the roster's groups, by the letters of its name.
    groups: HashMap<String, Vec<MemberId>>,
    /// The people whose names only their files tell.
    listed_without_name: HashSet<MemberId>,
    number_lengths: HashSet<usize>,
    roster_lms: Option<Lms>,
}

impl Class {
    /// Returns the class as a roster and the setting `members` list it.
    pub fn listed(roster: Option<&Roster>, members: &[String]) -> Self {
        let mut class = Self::default();
        if let Some(roster) = roster {
            class.roster_lms = roster.lms();
            for entry in &roster.entries {
                let id = class.add(entry.person.clone(), Origin::Roster);
                for group in &entry.groups {
                    class.groups.entry(letters_of(group)).or_default().push(id);
                }
            }
        }
        let mut members: Vec<Person> = members.iter().map(|text| Person::written(text)).collect();
        // A name that the roster has twice stands for both, and is no third person's.
        members.retain(|member| member.number.is_some() || class.named(&member.name).len() < 2);
        class.admit_from(members, Origin::Settings);
        class
    }

    /// Returns the class of a gradebook, whose people are known to be different.
    pub fn of(people: &[Person]) -> Self {
        let mut class = Self::default();
        for person in people {
            class.add(person.clone(), Origin::Settings);
        }
        class
    }

    pub fn ids(&self) -> impl Iterator<Item = MemberId> + use<> {
        (0..self.people.len()).map(MemberId)
    }

    pub fn person(&self, id: MemberId) -> &Person {
        &self.people[id.0]
    }

    pub fn is_listed(&self, id: MemberId) -> bool {
        self.origins[id.0] != Origin::Files
    }

    pub fn is_on_roster(&self, id: MemberId) -> bool {
        self.origins[id.0] == Origin::Roster
    }

    pub fn has_list(&self) -> bool {
        !self.people.is_empty() && self.is_listed(MemberId(0))
    }

    pub fn has_roster(&self) -> bool {
        !self.people.is_empty() && self.is_on_roster(MemberId(0))
    }

    /// Returns whether a list gives this person's name. Only then is it known that nobody else has it.
    pub fn lists_name_of(&self, id: MemberId) -> bool {
        self.is_listed(id) && !self.listed_without_name.contains(&id)
    }

    pub fn has_numbers_of_length(&self, length: usize) -> bool {
        self.number_lengths.contains(&length)
    }

    pub fn with_number(&self, text: &str) -> &[MemberId] {
        self.by_number
            .get(&number_key(text))
            .map_or(&[], Vec::as_slice)
    }

    pub fn named(&self, text: &str) -> &[MemberId] {
        self.by_name
            .get(&letters_of(text))
            .map_or(&[], Vec::as_slice)
    }

    /// Returns the members of the roster's group of this name, unless a student has the name.
    pub fn group(&self, name: &str) -> Option<&[MemberId]> {
        let members = self.groups.get(&letters_of(name))?;
        self.named(name).is_empty().then_some(members)
    }

    pub fn with_lms_id(&self, lms: Lms, id: &str) -> Option<MemberId> {
        self.by_lms_id.get(&(lms, id.to_owned())).copied()
    }

    /// Returns the one person whom a teacher means by a name, a student number or an LMS's id.
    pub fn find(&self, typed: &str) -> Option<MemberId> {
        let typed = names::nfc(typed);
        let mut with_id = self.with_number(&typed).to_vec();
        with_id.extend(
            Lms::ALL
                .iter()
                .filter_map(|&lms| self.with_lms_id(lms, &typed)),
        );
        with_id.sort();
        with_id.dedup();

        let named = self.named(&typed);
        let shown_so: Vec<_> = named
            .iter()
            .copied()
            .filter(|&id| self.person(id).member == typed)
            .collect();
        only(&shown_so)
            .or_else(|| only(&with_id))
            .or_else(|| only(named))
            .or_else(|| self.by_id(&Person::written(&typed)))
    }

    /// Returns why [`Self::find`] finds nobody, with what to type instead.
    pub fn why_not_found(&self, typed: &str) -> Message {
        let people = self.with_distinct_names();
        let namesakes: Vec<&str> = self
            .named(typed)
            .iter()
            .map(|id| people[id.0].member.as_str())
            .collect();
        if namesakes.len() > 1 {
            return message::name_is_shared(typed, namesakes.join(", "));
        }
        let all = people.iter().map(|person| person.member.as_str());
        message::exception_for_nobody(typed, names::nearest(typed, all).unwrap_or_default())
    }

    /// Returns the person of the class whom a record is of, if that is clear.
    pub fn identify(&self, record: &Person) -> Option<MemberId> {
        self.by_id(record).or_else(|| self.by_unique_name(record))
    }

    /// Returns who each of these records is of. Whoever is not in the class yet is added to it.
    pub fn admit(&mut self, records: Vec<Person>) -> Vec<MemberId> {
        self.admit_from(records, Origin::Files)
    }

    /// Returns who each of some people is, who are known to be different. A student number settles it.
    /// Whoever is not clearly in the class yet, or is one of the `others`, is added to it.
    pub fn admit_distinct(
        &mut self,
        people: &[&Person],
        others: &HashSet<MemberId>,
    ) -> Vec<MemberId> {
        let mut claims = Vec::new();
        let mut claim_counts: HashMap<MemberId, usize> = HashMap::new();
        for person in people {
            let by_number = person
                .number
                .as_ref()
                .and_then(|number| only(self.with_number(number)));
            // Moodle numbers the participants of each assignment anew.
            let mut record = Person::clone(person);
            record.lms_ids.remove(&Lms::Moodle);
            let claim = by_number.or_else(|| self.identify(&record));
            if let Some(id) = claim {
                *claim_counts.entry(id).or_default() += 1;
            }
            claims.push((record, claim));
        }

        let mut ids = Vec::new();
        for (record, claim) in claims {
            ids.push(match claim {
                Some(id) if claim_counts[&id] == 1 && !others.contains(&id) => {
                    self.update(id, record)
                }
                _ => self.add(record, Origin::Settings),
            });
        }
        ids
    }

    fn admit_from(&mut self, records: Vec<Person>, origin: Origin) -> Vec<MemberId> {
        // Names are looked up before anybody is added, so that the order does not matter.
        let claims: Vec<_> = records
            .iter()
            .map(|record| self.by_unique_name(record))
            .collect();
        let contested = contested(&records, &claims);

        let mut admitted: HashMap<Person, MemberId> = HashMap::new();
        let mut ids = Vec::new();
        for (record, claim) in records.into_iter().zip(claims) {
            let known = admitted
                .get(&record)
                .copied()
                .or_else(|| self.by_id(&record));
            let id = match (known, claim) {
                (Some(id), _) => self.update(id, record.clone()),
                (None, Some(id)) if !contested.contains(&id) => self.update(id, record.clone()),
                (None, Some(id)) => self.admit_namesake(record.clone(), id, origin),
                (None, None) => self.add(record.clone(), origin),
            };
            admitted.insert(record, id);
            ids.push(id);
        }
        ids
    }

    /// Admits one of several people who have the name that `id` has. A name in `members` stands for
    /// them all. A row of the roster is only one's, and nothing tells whose.
    fn admit_namesake(&mut self, record: Person, id: MemberId, origin: Origin) -> MemberId {
        if self.is_on_roster(id) {
            self.add(record, origin)
        } else if self.person(id).differs_from(&record) {
            self.add(record, self.origins[id.0])
        } else {
            self.update(id, record)
        }
    }

    fn by_id(&self, record: &Person) -> Option<MemberId> {
        for &lms in record.lms_ids.keys() {
            let known = record.lms_id(lms).and_then(|id| self.with_lms_id(lms, id));
            // Moodle numbers its groups too, so its id counts only with a name that fits.
            if let Some(id) = known
                && (lms != Lms::Moodle || self.fits_in_moodle(id, record))
            {
                return Some(id);
            }
        }

        // Blackboard's user name, and a folder's name, may be nothing but a student number.
        let number = record.number.as_deref().unwrap_or(&record.name);
        let name = if record.number.is_some() {
            &record.name
        } else {
            ""
        };
        self.with_number(number)
            .iter()
            .copied()
            .find(|&id| !self.person(id).is_contradicted_by(name))
    }

    fn fits_in_moodle(&self, id: MemberId, record: &Person) -> bool {
        let person = self.person(id);
        let has_same_number = record.number.is_some() && record.number == person.number;
        has_same_number || person.answers_to(&record.name) || person.member == record.member
    }

    fn by_unique_name(&self, record: &Person) -> Option<MemberId> {
        let mut fitting = Vec::new();
        for name in [&record.name, &record.member]
            .into_iter()
            .chain(&record.other_names)
        {
            for &id in self.named(name) {
                let person = self.person(id);
                // With no list, a name that is spelled another way is another member's.
                let may_be = self.lists_name_of(id) || person.member == record.member;
                if may_be && !person.differs_from(record) && !fitting.contains(&id) {
                    fitting.push(id);
                }
            }
        }
        only(&fitting)
    }

    fn add(&mut self, person: Person, origin: Origin) -> MemberId {
        let id = MemberId(self.people.len());
        if person.name.is_empty() {
            self.listed_without_name.insert(id);
        }
        self.people.push(person);
        self.origins.push(origin);
        self.index(id);
        id
    }

    fn update(&mut self, id: MemberId, record: Person) -> MemberId {
        self.people[id.0].learn_from(record);
        self.index(id);
        id
    }

    fn index(&mut self, id: MemberId) {
        let person = &self.people[id.0];
        let enter = |ids: &mut Vec<MemberId>| {
            if !ids.contains(&id) {
                ids.push(id);
            }
        };
        if let Some(number) = &person.number {
            self.number_lengths.insert(number.len());
            enter(self.by_number.entry(number_key(number)).or_default());
        }
        for key in person
            .name_keys()
            .into_iter()
            .chain([letters_of(&person.member)])
        {
            enter(self.by_name.entry(key).or_default());
        }
        for &lms in person.lms_ids.keys() {
            if let Some(lms_id) = person.lms_id(lms) {
                self.by_lms_id.entry((lms, lms_id.to_owned())).or_insert(id);
            }
        }
    }

    /// Returns everybody, each under a `member` that nobody else has.
    pub fn with_distinct_names(&self) -> Vec<Person> {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for person in &self.people {
            *counts.entry(&person.member).or_default() += 1;
        }

        let mut taken: HashSet<String> = counts.keys().map(|&name| name.to_owned()).collect();
        let mut people = self.people.clone();
        for person in &mut people {
            if counts[person.member.as_str()] == 1 {
                continue;
            }
            let lms_id = Lms::ALL.iter().find_map(|&lms| person.lms_id(lms));
            let marks = [person.number.as_deref(), lms_id, person.section.as_deref()];
            let marks = marks.into_iter().flatten().map(str::to_owned);
            let name = marks
                .chain((1_u32..).map(|count| count.to_string()))
                .map(|mark| format!("{} ({mark})", person.member))
                .find(|name| taken.insert(name.clone()));
            person.member = name.unwrap_or_default();
        }
        people
    }

    /// Returns the listed people whom somebody who is not listed may really be, and whether they
    /// may be anybody. An id in the roster's own LMS shows that they are nobody else but a namesake.
    pub fn may_really_be(&self, id: MemberId) -> (Vec<MemberId>, bool) {
        let person = self.person(id);
        let mut namesakes = self.named(&person.name).to_vec();
        namesakes.retain(|&other| self.is_listed(other));

        let own_id = self
            .roster_lms
            .and_then(|lms| Some((lms, person.lms_id(lms)?)));
        let has_unknown_id =
            own_id.is_some_and(|(lms, lms_id)| self.with_lms_id(lms, lms_id) == Some(id));
        (namesakes, self.has_roster() && !has_unknown_id)
    }
}

fn only(ids: &[MemberId]) -> Option<MemberId> {
    match ids {
        [id] => Some(*id),
        _ => None,
    }
}

/// Returns the people whose name is claimed by two records that are of different people.
fn contested(records: &[Person], claims: &[Option<MemberId>]) -> HashSet<MemberId> {
    let mut combined: HashMap<MemberId, Person> = HashMap::new();
    let mut contested = HashSet::new();
    for (record, claim) in records.iter().zip(claims) {
        let Some(id) = *claim else { continue };
        let so_far = combined.entry(id).or_insert_with(|| record.clone());
        if so_far.differs_from(record) {
            contested.insert(id);
        }
        so_far.learn_from(record.clone());
    }
    contested
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(members: &[&str]) -> Class {
        let members: Vec<String> = members.iter().map(|&text| text.to_owned()).collect();
        Class::listed(None, &members)
    }

    fn shown(class: &Class) -> Vec<String> {
        let people = class.with_distinct_names();
        people.into_iter().map(|person| person.member).collect()
    }

    #[test]
    fn one_listed_name_with_two_numbers_is_two_people_in_any_order() {
        for numbers in [["20240002", "20240003"], ["20240003", "20240002"]] {
            let mut class = listed(&["김민수"]);
            let ids = class.admit(
                numbers
                    .map(|number| Person::new("김민수", Some(number)))
                    .into(),
            );
            assert_ne!(ids[0], ids[1]);
            assert_eq!(
                shown(&class),
                numbers.map(|number| format!("김민수 ({number})"))
            );
            assert_eq!(class.find("김민수"), None);
            assert_eq!(class.find(numbers[1]), Some(ids[1]));
        }
    }

    #[test]
    fn a_person_is_found_however_their_name_or_number_is_written() {
        let class = listed(&["Kim, Ara", "0020240001_홍길동", "bee"]);
        for (typed, index) in [
            ("Ara Kim", 0),
            ("kimara", 0),
            ("20240001", 1),
            ("홍길동(20240001)", 1),
            ("BEE", 2),
        ] {
            assert_eq!(class.find(typed), Some(MemberId(index)), "{typed}");
        }
        assert_eq!(class.find("Kim"), None);
    }

    #[test]
    fn a_number_under_another_name_is_not_that_person() {
        let mut class = listed(&["20240001_홍길동"]);
        let ids = class.admit(vec![
            Person::written("20240001_김민수"),
            Person::written("20240001"),
        ]);
        assert_eq!(ids, [MemberId(1), MemberId(0)]);
    }
}
