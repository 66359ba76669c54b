//! A server for trying the site.

use std::fs::{self, File};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub(super) fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot serve on port {port}: {error}; --port chooses another"))?;
    println!("serving on http://{}/ until Ctrl-C", server.server_addr());
    for request in server.incoming_requests() {
        let response = match find(site, request.url()).and_then(|path| respond_with(&path)) {
            Some(response) => response.boxed(),
            None => Response::from_string("not found").with_status_code(404).boxed(),
        };
        // The browser may have gone.
        let _ = request.respond(response);
    }
    Ok(())
}

/// Only a name that the folder lists is served, so no address leads out of it.
fn find(site: &Path, address: &str) -> Option<PathBuf> {
    let name = address.split('?').next()?.strip_prefix('/')?;
    let name = if name.is_empty() { "index.html" } else { name };
    fs::read_dir(site).ok()?.flatten().find(|file| file.file_name() == name).map(|file| file.path())
}

fn respond_with(path: &Path) -> Option<Response<File>> {
    let kind = match path.extension().and_then(|ending| ending.to_str()) {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        _ => "text/plain",
    };
    let header = Header::from_bytes("Content-Type", kind).ok()?;
    Some(Response::from_file(File::open(path).ok()?).with_header(header))
}

#[test]
fn only_the_sites_own_files_are_found() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("site");
    fs::create_dir(&site).unwrap();
    for file in [site.join("index.html"), folder.path().join("beside")] {
        fs::write(file, "").unwrap();
    }
    assert_eq!(find(&site, "/?page=1"), Some(site.join("index.html")));
    for address in ["/../beside", "//index.html", "/missing", "/..", ""] {
        assert_eq!(find(&site, address), None, "{address}");
    }
}
