//! The body of a request, which can wait on disk and be sent any number of times.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use bstr::ByteSlice;
use pith_reducer::case::{Case, Role};
use pith_reducer::{Options, Reduction};
use serde::{Deserialize, Serialize};
use ureq::unversioned::multipart::{Form, Part};

use super::bundles::Tools;
use super::parcel::row;
use super::{Access, Parcel, Receipt, Service, TOKEN, ci_job, digest_of};
use crate::bundle::file_header;
use crate::secret::Secret;

/// A shorter token could be in any text by chance.
const SHORTEST_TOKEN: usize = 12;

#[derive(Serialize, Deserialize)]
pub struct Upload {
    route: String,
    /// The same for each try, so the service takes only one.
    occasion: String,
    fields: Vec<(String, String)>,
    archives: Vec<(String, Vec<u8>)>,
    tools: Tools,
    listing: String,
}

impl Upload {
    pub fn of_parcel(parcel: Parcel, access: &Access) -> Result<Self> {
        let listing = parcel.listing();
        let Parcel { case, options, variables, priority, tools, .. } = parcel;
        let Options { time_limit, match_regex, valid_with, self_contained, crash, hang, test, reference, .. } = options;
        let seconds = |time: Duration| time.as_secs_f64().to_string();
        let optional = [
            ("command", Some(case.command.clone())),
            ("workdir", case.workdir.to_str().filter(|path| !path.is_empty()).map(String::from)),
            ("priority", priority.map(|it| it.to_string())),
            ("time_limit", time_limit.map(seconds)),
            ("match", match_regex),
            ("valid_with", valid_with),
            ("reference", reference),
            ("self_contained", self_contained.then(|| "true".into())),
            ("crash", crash.map(|it| it.to_string())),
            ("hang", hang.map(seconds)),
            ("test", test.then(|| "true".into())),
        ];
        let mut fields: Vec<_> = optional.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        fields.extend(variables.iter().map(|(name, value)| ("env", format!("{name}={value}"))));
        fields.extend(case.reducible().map(|file| ("reduce", file.path.display().to_string())));
        Ok(Self { tools, listing, ..Self::new("reductions", fields, &[("archive", &case)], access)? })
    }

    /// Of the original, only the files that the command `opened` or that the repro has.
    pub fn of_result(reduction: &Reduction, opened: &[PathBuf], access: &Access) -> Result<Self> {
        let mut report = serde_json::to_value(&reduction.report)?;
        report["opened"] = opened.iter().map(|path| path.to_string_lossy()).collect();
        let fields = vec![("report", report.to_string()), ("output", reduction.output.clone())];
        let needed: HashSet<_> = opened.iter().chain(reduction.reduced.files.iter().map(|file| &file.path)).collect();
        let mut original = reduction.original.clone();
        original.files.retain(|file| needed.contains(&file.path));
        Self::new("reductions/published", fields, &[("archive", &original), ("result", &reduction.reduced)], access)
    }

    fn new(route: &str, fields: Vec<(&str, String)>, cases: &[(&str, &Case)], access: &Access) -> Result<Self> {
        let token = access.token.reveal();
        let files =
            cases.iter().flat_map(|(_, case)| &case.files).map(|it| (it.path.display().to_string(), &*it.bytes));
        for (place, bytes) in fields.iter().map(|(name, text)| (format!("The {name}"), text.as_bytes())).chain(files) {
            let is_clean = token.len() < SHORTEST_TOKEN || !bytes.contains_str(token);
            ensure!(is_clean, "{place} holds the value of {TOKEN}, so nothing was sent.\nTake it out.");
        }
        Ok(Self {
            route: route.into(),
            // A CI step that runs again in the same job is a retry too.
            occasion: ci_job().unwrap_or_else(|| Secret::generate().reveal().into()),
            fields: fields.into_iter().map(|(name, value)| (name.into(), value)).collect(),
            archives: cases.iter().map(|(name, case)| Ok((name.to_string(), archive(case)?))).collect::<Result<_>>()?,
            tools: Tools::default(),
            listing: String::new(),
        })
    }

    /// All that would be sent.
    pub fn listing(&self) -> Result<String> {
        let mut text = self.listing.clone();
        if !self.tools.is_empty() {
            let contents = self.tools.contents()?;
            let (files, bytes) = contents.size();
            text += &row("Bundle", format!("{files} files, {}, from:", indicatif::HumanBytes(bytes)));
            text.extend(contents.origins.iter().map(|path| row("", path.display())));
        }
        Ok(text)
    }

    pub fn send(&self, service: &Service) -> Result<Receipt> {
        let bundle = (!self.tools.is_empty()).then(|| self.tools.upload(service)).transpose()?;
        let texts = self.fields.iter().map(|(name, value)| (&**name, &**value));
        let texts: Vec<_> = texts.chain(bundle.as_deref().map(|digest| ("bundle", digest))).collect();
        let mut content = vec![self.occasion.as_bytes()];
        content.extend(texts.iter().flat_map(|(name, value)| [name.as_bytes(), value.as_bytes()]));
        content.extend(self.archives.iter().map(|(_, bytes)| &**bytes));
        service.post(&self.route, &digest_of(&content), &|| {
            let form = texts.iter().fold(Form::new(), |form, (name, value)| form.text(name, value));
            let part = |bytes| Part::bytes(bytes).file_name("files.tar.zst");
            self.archives.iter().fold(form, |form, (name, bytes)| form.part(name, part(bytes)))
        })
    }
}

fn archive(case: &Case) -> Result<Vec<u8>> {
    let mut archive = tar::Builder::new(zstd::Encoder::new(Vec::new(), zstd::DEFAULT_COMPRESSION_LEVEL)?);
    for file in &case.files {
        let mut header = file_header(file.bytes.len() as u64, file.role == Role::Support { executable: true });
        archive.append_data(&mut header, &file.path, &file.bytes[..])?;
    }
    Ok(archive.into_inner()?.finish()?)
}
