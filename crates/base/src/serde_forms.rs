//! Impls of `serde`'s traits, for crates that depend on it.

/// Writes types as their `Display` does.
#[macro_export]
macro_rules! serialize_as_text {
    ($($type:ty),*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

/// Reads types as their `FromStr` does.
#[macro_export]
macro_rules! deserialize_as_text {
    ($($type:ty),*) => {$(
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

/// Reads a struct by these fields, and refuses it if its method `fault` gives a reason.
#[macro_export]
macro_rules! deserialize_checked {
    ($name:ident $(<$generic:ident>)? { $($(#[$option:meta])* $field:ident: $type:ty,)* }) => {
        impl<'de $(, $generic: serde::Deserialize<'de>)?> serde::Deserialize<'de> for $name$(<$generic>)? {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // Some formats store the name, so the unchecked twin has the same one.
                #[derive(serde::Deserialize)]
                #[serde(deny_unknown_fields)]
                struct $name$(<$generic>)? { $($(#[$option])* $field: $type,)* }

                let $name { $($field,)* } = serde::Deserialize::deserialize(deserializer)?;
                let read = Self { $($field,)* };
                read.fault().map_or(Ok(read), |fault| Err(serde::de::Error::custom(fault)))
            }
        }
    };
}
