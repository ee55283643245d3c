//! A walk through an XML document, for the readers of .osm, KML and GPX files.

use std::borrow::Cow;

use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};

const DEEPEST: usize = 100;

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("the XML is broken on line {line}: {cause}")]
pub struct XmlError {
    line: usize,
    cause: String,
}

/// Names come without their namespace.
pub enum Step<'a> {
    Open(&'a str, Attributes<'a>),
    /// With the trimmed text since the last tag.
    Close(&'a str, &'a str),
}

#[derive(Clone, Copy)]
pub struct Attributes<'a>(&'a BytesStart<'a>);

impl<'a> Attributes<'a> {
    pub fn get(self, name: &str) -> Option<Cow<'a, str>> {
        let attribute = self.0.try_get_attribute(name).ok()??;
        attribute.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    pub fn parsed<T: std::str::FromStr>(self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }
}

/// The name of the outermost element, if the text begins as XML does.
pub fn root(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text.trim_start().starts_with('<').then_some(text)?);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                return Some(tag.local_name().as_ref().to_ascii_lowercase());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

pub fn walk(document: &str, mut visit: impl FnMut(Step)) -> Result<(), XmlError> {
    let mut reader = Reader::from_str(document);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let (mut text, mut depth) = (String::new(), 0);
    let cause = loop {
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == DEEPEST => {
                break format!("elements are nested more than {DEEPEST} deep");
            }
            Ok(Event::Start(tag)) => {
                depth += 1;
                text.clear();
                visit(Step::Open(tag.local_name().as_ref(), Attributes(&tag)));
            }
            Ok(Event::End(tag)) => {
                depth -= 1;
                visit(Step::Close(tag.local_name().as_ref(), text.trim()));
                text.clear();
            }
            Ok(Event::Text(part)) => text.push_str(&part.xml10_content()),
            Ok(Event::CData(part)) => text.push_str(&part.xml10_content()),
            Ok(Event::GeneralRef(name)) => {
                let written = format!("&{};", name.xml10_content());
                text.push_str(&unescape(&written).unwrap_or(Cow::Borrowed(&written)));
            }
            Ok(Event::Eof) if depth == 0 => return Ok(()),
            Ok(Event::Eof) => break "the file is cut off".to_owned(),
            Ok(_) => {}
            Err(error) => break error.to_string(),
        }
    };
    let read = document.bytes().take(reader.buffer_position() as usize);
    Err(XmlError { line: 1 + read.filter(|&byte| byte == b'\n').count(), cause })
}
