//! Connected groups of cells.

/// For each of so many cells, the first that these pairs connect it to.
pub fn connect(cells: usize, pairs: impl IntoIterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut parents: Vec<usize> = (0..cells).collect();
    for pair in pairs {
        let [one, other] = [pair.0, pair.1].map(|mut cell| {
            while parents[cell] != cell {
                parents[cell] = parents[parents[cell]];
                cell = parents[cell];
            }
            cell
        });
        parents[one.max(other)] = one.min(other);
    }
    // A parent comes before its children.
    (0..cells).for_each(|cell| parents[cell] = parents[parents[cell]]);
    parents
}

/// The cells of each group, the largest group first.
pub fn members(group_of: &[usize]) -> Vec<Vec<usize>> {
    let mut cells: Vec<usize> = (0..group_of.len()).collect();
    cells.sort_by_key(|&cell| group_of[cell]);
    let groups = cells.chunk_by(|&a, &b| group_of[a] == group_of[b]);
    let mut groups: Vec<Vec<usize>> = groups.map(Vec::from).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}
