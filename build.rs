//! Cargo does not see the folders that `include_dir!` reads.

fn main() {
    println!("cargo::rerun-if-changed=games");
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=web/dist");
}
