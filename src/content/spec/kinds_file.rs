use super::{GearSpec, KindSpec, TableSpec, form};

form! {
    /// A file of kinds that scenarios and campaigns share, by including it.
    #[serde(rename = "Kinds")]
    KindsFile {
        ;
        include: Vec<String>,
        unit_kinds: Vec<KindSpec>,
        creature_kinds: Vec<KindSpec>,
        gear_kinds: Vec<GearSpec>,
        reaction_tables: Vec<TableSpec>,
    }
}
