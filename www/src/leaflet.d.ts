/** The namespace is only handed to Rust, which has its own bindings. */
declare module "leaflet" {}
