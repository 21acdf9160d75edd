mod examples;
mod random;
mod refusals;

/// Shows every wrong result at once.
#[track_caller]
fn assert_none(wrong: impl Iterator<Item = String>) {
    let wrong: Vec<_> = wrong.take(40).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
