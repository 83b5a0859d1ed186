//! What `merge` prints for a term.

use super::style::{BOLD, Cell, Columns, DIM, PLAIN, dim_line, heading_row, paint};
use crate::gradebook::CourseTerm;
use crate::report::term;
use crate::text::one_line;

pub fn table(course_term: &CourseTerm) -> String {
    let mut rows = vec![heading_row(term::headings(course_term))];
    for grade in &course_term.grades {
        let cells = term::cells(course_term, grade);
        let mut row: Vec<_> = cells.iter().map(|text| Cell::new(PLAIN, text)).collect();
        row.push(Cell::new(DIM, term::remark(course_term, grade)));
        rows.push(row);
    }

    let mut text = Columns::new(rows).draw() + "\n";
    for note in term::notes(course_term) {
        text += &dim_line(&one_line(&note));
    }
    text + &paint(BOLD, &term::headline(course_term)) + ".\n"
}
