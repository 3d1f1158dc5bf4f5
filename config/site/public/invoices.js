// Posts the chosen invoice at once, shows the result below the form, and quotes the source line of each violation.
const MAX_QUOTED_LENGTH = 300;
const form = document.getElementById('converter');
const output = document.getElementById('output');
const failure = document.getElementById('failure');
const download = document.getElementById('download');
let latestRequestId = 0;

// Returns the result element of the HTML page, or a paragraph with the reason that the file was rejected.
async function fetchResult() {
  const response = await fetch(form.action, {
    method: 'POST', body: new FormData(form), headers: { Accept: 'application/problem+json' },
  });
  if (response.headers.get('Content-Type').includes('json')) {
    const problem = await response.json();
    const paragraph = Object.assign(document.createElement('p'), { id: 'result', className: 'panel violations', lang: 'en' });
    paragraph.textContent = problem.detail ?? problem.title;
    return paragraph;
  }
  return new DOMParser().parseFromString(await response.text(), 'text/html').getElementById('result');
}

function quoteSourceLines(result, source) {
  const lines = source.split(/\r\n?|\n/);
  for (const violation of result.querySelectorAll('[data-line]')) {
    const quote = document.createElement('pre');
    quote.textContent = (lines[violation.dataset.line - 1] ?? '').trim().slice(0, MAX_QUOTED_LENGTH);
    violation.firstElementChild.after(quote);
  }
}

async function showResult() {
  const requestId = ++latestRequestId;
  const [file] = form.elements.file.files;
  download.disabled = failure.hidden = true;
  output.replaceChildren();
  if (!file) return;
  try {
    const [result, source] = await Promise.all([fetchResult(), file.text()]);
    if (requestId !== latestRequestId) return;
    quoteSourceLines(result, source);
    output.replaceChildren(result);
    download.disabled = !result.classList.contains('invoice');
  } catch {
    if (requestId === latestRequestId) failure.hidden = false;
  }
}

document.getElementById('show').hidden = true;
form.elements.file.addEventListener('change', showResult);
showResult();
