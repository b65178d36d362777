//! Gives the engine the deep stack that the core needs, and a bound on its memory.

fn main() {
    println!("cargo::rustc-link-arg=-zstack-size={}", 16 << 20);
    println!("cargo::rustc-link-arg=--max-memory={}", 2_u64 << 30);
}
