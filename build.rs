//! Has Cargo build again when a file is added to a folder that is embedded in the program.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=scenarios");
}
