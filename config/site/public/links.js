// Shows the respondents' links in full, and copies the unused ones.
import { confirmSubmission, formatMessage } from "./forms.js";

// A row of links.csv: the name, which the server has escaped for spreadsheets, and the URL.
const CSV_ROW = /^"(.*)"[,;]"([^"]+)"$/s;

const copy = document.querySelector("#copy-links");
const status = document.querySelector("#links-status");

/** Fetches every unused link, on all pages of the list, as lines of tab-separated text. */
async function fetchLinks() {
  const response = await fetch(document.querySelector("#download-links").href);
  if (!response.ok) throw new Error(`${response.url} responded with ${response.status}`);
  const rows = (await response.text()).trimEnd().split("\r\n").slice(1).map((line) => line.match(CSV_ROW));
  // In tab-separated text, a leading quote would start a quoted cell.
  return rows.map(([, name, url]) => `${name.replaceAll('""', '"').replaceAll("\t", " ").replace(/^"/, "'$&")}\t${url}`);
}

async function copyLinks() {
  const links = fetchLinks();
  const text = links.then((lines) => new Blob([lines.join("\n")], { type: "text/plain" }));
  // Safari allows a write only during the click, so the item takes a promise.
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  status.textContent = formatMessage(status.dataset.copied, (await links).length);
}

document.querySelectorAll("#respondents a.link").forEach((link) => (link.textContent = link.href));
confirmSubmission(document.querySelector("#withdraw"), (submitter) => submitter.dataset.confirmation);
if (copy) {
  copy.onclick = () => {
    status.textContent = "";
    copyLinks().catch(() => (status.textContent = status.dataset.failed));
  };
  // The clipboard is available only on HTTPS and localhost.
  copy.hidden = !navigator.clipboard;
}
