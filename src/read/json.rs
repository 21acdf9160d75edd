//! Bounded JSON helpers, which requests are read with too.
//!
//! Values stay as slices of the input until they are needed, so that a huge or deeply nested one
//! costs neither memory nor stack.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// The JSON array or string that `text` consists of, if it is one.
pub(crate) fn embedded(text: &str) -> Option<&str> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let value = text.starts_with(['[', '"']).then(|| serde_json::from_str::<&RawValue>(text));
    Some(value?.ok()?.get())
}

pub(crate) fn embedded_array(text: &str) -> Option<&str> {
    embedded(text).filter(|value| value.starts_with('['))
}

/// The contents of `value`, if it is a string.
pub(crate) fn string(value: &str) -> Option<Cow<'_, str>> {
    let inside = value.strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains('\\') {
        serde_json::from_str(value).map(Cow::Owned).ok()
    } else {
        Some(inside.into())
    }
}

/// `value` as a whole number, however it is spelled: `30`, `30.0` or `3e1`.
pub(crate) fn whole_number(value: &str) -> Option<i64> {
    const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    value.parse().ok().or_else(|| {
        let number: f64 = value.parse().ok()?;
        (number.fract() == 0.0 && number.abs() < EXACT_BELOW).then_some(number as i64)
    })
}

/// Hands each element of the well-formed `array` to `visit`, until it fails.
pub(crate) fn for_each_element<'a, E>(
    array: &'a str,
    visit: impl FnMut(&'a str) -> Result<(), E>,
) -> Result<(), E> {
    struct Elements<'r, F, E>(F, &'r mut Result<(), E>);

    impl<'a, F: FnMut(&'a str) -> Result<(), E>, E> Visitor<'a> for Elements<'_, F, E> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an array")
        }

        fn visit_seq<A: SeqAccess<'a>>(mut self, mut array: A) -> Result<(), A::Error> {
            while let Some(element) = array.next_element::<&RawValue>()? {
                *self.1 = (self.0)(element.get());
                if self.1.is_err() {
                    return Err(A::Error::custom("stopped"));
                }
            }
            Ok(())
        }
    }

    let mut outcome = Ok(());
    let parsed =
        serde_json::Deserializer::from_str(array).deserialize_seq(Elements(visit, &mut outcome));
    debug_assert!(parsed.is_ok() || outcome.is_err(), "not a well-formed array");
    outcome
}

/// The elements of the well-formed `array`, or `None` if there are more than `limit`.
pub(crate) fn elements(array: &str, limit: usize) -> Option<Vec<&str>> {
    let mut elements = Vec::with_capacity(16);
    let within_limit = for_each_element(array, |element| {
        elements.push(element);
        if elements.len() <= limit { Ok(()) } else { Err(()) }
    });
    within_limit.ok().map(|()| elements)
}
