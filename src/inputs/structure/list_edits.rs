//! Removes items from lists: those that are marked, or those that repeat.

/// Removes each item whose entry in `marks` is true. The items begin at index `start`, and each
/// takes up `width` elements of the list.
pub fn remove_marked<T>(list: &mut Vec<T>, start: usize, width: usize, marks: &[bool]) {
    let mut index = 0;
    list.retain(|_| {
        let is_marked = index >= start && marks.get((index - start) / width) == Some(&true);
        index += 1;
        !is_marked
    });
}

pub fn count_marked(marks: &[bool]) -> usize {
    marks.iter().filter(|&&is_marked| is_marked).count()
}

/// Returns the items without repeats, in the same order.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
