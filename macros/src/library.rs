//! Reads `#[menace(crate = name)]`, which a user who renames the dependency writes.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::{DeriveInput, Error, Ident, LitInt, Result};

/// The name under which the user's crate knows `menace`.
pub(crate) struct Library {
    name: String,
    /// For how many ancestors a piece gets an impl. The compiler compares every two, so the
    /// catalogue asks for few, with `slots = 12`, and a user's first build is seconds shorter.
    pub(crate) slots: usize,
}

/// The length of a `Lineage` in `menace`.
const SLOTS: usize = 64;

impl Default for Library {
    fn default() -> Self {
        Self {
            name: "menace".to_owned(),
            slots: SLOTS,
        }
    }
}

impl Library {
    pub(crate) fn of(input: &DeriveInput) -> Result<Self> {
        let mut library = Self::default();
        let attributes = input.attrs.iter();
        for attribute in attributes.filter(|attribute| attribute.path().is_ident("menace")) {
            attribute.parse_nested_meta(|option| {
                if option.path.is_ident("slots") {
                    library.slots = option.value()?.parse::<LitInt>()?.base10_parse()?;
                    return Ok(());
                } else if !option.path.is_ident("crate") {
                    return Err(option.error("expected `crate = name`"));
                }
                let name = option.value()?.parse::<Ident>();
                let bare = "write the bare name of the dependency, as in `crate = name`";
                library.name = name.map_err(|it| Error::new(it.span(), bare))?.to_string();
                Ok(())
            })?;
        }
        Ok(library)
    }

    /// The span decides which of the user's tokens an error inside the path is shown on.
    pub(crate) fn path(&self, span: Span) -> TokenStream {
        let name = Ident::new(&self.name, span);
        quote_spanned!(span=> ::#name)
    }
}
