//! Fills a binary search tree, and asks for three values that it holds and three that it does not.

use menace::tree::Tree;

fn main() {
    let mut tree = Tree::new();
    for value in [15, 10, 20, 5, 30, 25] {
        tree.insert(value);
    }
    for value in [15, 5, 25, 7, 11, 44] {
        println!("{}", tree.member(&value));
    }
}
