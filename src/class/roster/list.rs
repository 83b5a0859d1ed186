//! Reads a plain class list, such as a registrar's: a student number, a name, or both.

use super::entry::{GradeColumn, RosterEntry, add_login, is_rounded, student_number};
use crate::class::person::Person;
use crate::files::sheet::{Row, Sheet};
use crate::message::{self, Message};
use crate::text::names::letters_of;

/// The usual headings, by their letters, with the surest first. `번호` and `No` only count the rows.
pub const NUMBER_HEADINGS: &str = "학번 학생번호 수험번호 studentnumber studentid studentno idnumber \
    sisuserid matriculationnumber rollnumber rollno sid id 아이디";
const NAME_HEADINGS: &str = "성명 이름 학생명 학생이름 학생성명 성함 한글성명 fullname studentname name student 학생 member 멤버";
const FIRST_NAME_HEADINGS: &str = "firstname givenname";
const LAST_NAME_HEADINGS: &str = "lastname surname familyname";
const LOGIN_HEADINGS: [&str; 3] = [
    "email emailaddress 이메일 이메일주소 메일",
    "login username loginid 아이디",
    "영문성명 영문이름 영문명 englishname",
];
const GROUP_HEADINGS: &str = "group team 조 팀 모둠 그룹";

/// A row that starts with one of these words sums the list up.
const TOTAL_WORDS: [&str; 8] = [
    "total", "count", "합계", "소계", "총계", "총원", "총", "인원",
];

/// The columns that say who a student is.
struct Columns {
    number: Option<usize>,
    /// The whole name, or its parts in the order in which they are said.
    name_parts: Vec<usize>,
}

impl Columns {
    fn of(headings: &Row) -> Self {
        let column = |wanted| headings.column_headed(wanted);
        let in_parts = match (column("성"), column("이름")) {
            (Some(family), Some(given)) => Some([family, given]),
            _ => column(FIRST_NAME_HEADINGS)
                .zip(column(LAST_NAME_HEADINGS))
                .map(Into::into),
        };
        let name_parts = match in_parts {
            Some(parts) => parts.to_vec(),
            None => column(NAME_HEADINGS).into_iter().collect(),
        };
        Self {
            number: column(NUMBER_HEADINGS),
            name_parts,
        }
    }

    fn count(&self) -> usize {
        usize::from(self.number.is_some()) + usize::from(!self.name_parts.is_empty())
    }

    fn name_in(&self, row: &Row) -> String {
        let parts: Vec<&str> = self
            .name_parts
            .iter()
            .map(|&column| row.cell(column))
            .collect();
        let separator = if parts.concat().contains(crate::text::is_hangul) {
            ""
        } else {
            " "
        };
        let name = parts.join(separator);
        name.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// Returns whether the first row holds a list's headings. A title row such as `이름 | 자료구조` has
/// one of their words too, so a row does not count if one soon after it has more.
pub fn starts(rows: &[Row]) -> bool {
    const NEARBY_ROWS: usize = 10;
    let count = Columns::of(&rows[0]).count();
    let mut nearby = rows.iter().take(NEARBY_ROWS);
    count > 0 && nearby.all(|row| Columns::of(row).count() <= count)
}

/// Returns the students, or the line of a row that cannot be read and why.
pub fn entries(sheet: &Sheet) -> Result<Vec<RosterEntry>, (usize, Message)> {
    let headings = &sheet.headings;
    let columns = Columns::of(headings);
    check_one_table(headings, &columns)?;
    let logins: Vec<usize> = LOGIN_HEADINGS
        .iter()
        .filter_map(|wanted| headings.column_headed(wanted))
        .collect();
    let group = headings.column_headed(GROUP_HEADINGS);

    let mut entries = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate() {
        let typed_number = columns.number.map_or("", |column| row.cell(column));
        let name = columns.name_in(row);
        if is_remark(row, typed_number, &name, &columns) {
            continue;
        }
        if is_rounded(typed_number) {
            return Err((row.line, message::number_is_rounded(typed_number)));
        }

        let mut person = match student_number(typed_number) {
            Some(number) => Person::new(&name, Some(&number)),
            None => Person::written(&name),
        };
        for &column in &logins {
            add_login(&mut person, row.cell(column));
        }
        entries.push(RosterEntry {
            row: index,
            person,
            groups: group
                .map(|column| row.cell(column).to_owned())
                .into_iter()
                .collect(),
        });
    }
    Ok(entries)
}

/// Fails if the list goes on in a second table beside the first, whose students would be lost.
fn check_one_table(headings: &Row, columns: &Columns) -> Result<(), (usize, Message)> {
    let Some(&first) = columns.number.as_ref().or(columns.name_parts.first()) else {
        return Ok(());
    };
    let heading = headings.cell(first);
    if (first + 1..headings.cells.len()).any(|column| headings.cell(column) == heading) {
        return Err((headings.line, message::heading_repeated(heading)));
    }
    Ok(())
}

/// Returns whether a row is a total or a note, and no student's.
fn is_remark(row: &Row, number: &str, name: &str, columns: &Columns) -> bool {
    let first_text = (0..row.cells.len())
        .map(|column| row.cell(column))
        .find(|cell| !cell.is_empty())
        .unwrap_or_default();
    let first_word = first_text.split(|c: char| !c.is_alphabetic()).next();
    let is_total = TOTAL_WORDS.contains(&first_word.unwrap_or_default().to_lowercase().as_str());
    let is_note = first_text.starts_with(['※', '*', '#']) && !is_rounded(first_text);

    // A note may stand in the column of the numbers, and is then a sentence with no name beside it.
    let is_sentence = columns.count() == 2 && name.is_empty() && number.contains([' ', ':']);
    let names_nobody = letters_of(number).is_empty() && letters_of(name).is_empty();
    is_total || is_note || is_sentence || (names_nobody && !is_rounded(number))
}

/// Returns the column that is named as the assignment is, or else a new one after all others.
pub fn column_for(sheet: &Sheet, assignment: &str) -> GradeColumn {
    let heading = if assignment.is_empty() {
        "grade"
    } else {
        assignment
    };
    let widest = sheet.rows.iter().map(|row| row.cells.len()).max();
    let index = (0..sheet.width())
        .find(|&column| sheet.headings.cell(column).eq_ignore_ascii_case(heading))
        .unwrap_or(sheet.width().max(widest.unwrap_or(0)));
    GradeColumn {
        index,
        heading: heading.to_owned(),
        maximum: 100.0,
    }
}
