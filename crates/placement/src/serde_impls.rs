//! `serde` for results. A count is a string of digits, since few formats hold integers of any size.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::{Attackers, Count, Formula, Method, Plan, Rule};

menace_base::serialize_as_text!(Attackers, Count, Method, Rule);
menace_base::deserialize_as_text!(Attackers, Count, Method, Rule);

impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Plan", 3)?;
        fields.serialize_field("method", &self.method())?;
        fields.serialize_field("seconds", &self.time().as_secs_f64())?;
        fields.serialize_field("bytes", &self.memory())?;
        fields.end()
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Formula", 5)?;
        fields.serialize_field("numerator", &self.numerator())?;
        fields.serialize_field("denominator", &self.denominator())?;
        fields.serialize_field("proved", &self.is_proved())?;
        fields.serialize_field("from", &self.holds_from())?;
        fields.serialize_field("closed_form", &self.closed_form())?;
        fields.end()
    }
}
