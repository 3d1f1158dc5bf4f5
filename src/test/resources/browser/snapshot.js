// Evaluates to {failure, lines} for the current page, or to null while it loads. The first word of a line is its kind.
// docs/browser-comparison.md lists what is normalized.
(() => {
  const XHTML = 'http://www.w3.org/1999/xhtml';
  const XMLNS_ATTRIBUTE = /^xmlns(:|$)/;
  const lines = [];

  const isXsltInstruction = (node) =>
    node instanceof ProcessingInstruction && node.target === 'xml-stylesheet' && /xsl|\/xml/i.test(node.data);

  const isCharsetMeta = (node) =>
    node instanceof HTMLMetaElement && (node.hasAttribute('charset') || /^content-type$/i.test(node.httpEquiv));

  function findFailure() {
    const status = performance.getEntriesByType('navigation')[0]?.responseStatus;
    if (status >= 400) return `status ${status}`;
    if (location.protocol !== 'http:') return 'navigation to another origin';
    if (!document.documentElement || [...document.childNodes].some(isXsltInstruction)) return 'not transformed';
    if (document.getElementById('webkit-xml-viewer-source-xml')) return 'XML tree view';
    if (document.querySelector('parsererror')) return 'XML parse error';
    return '';
  }

  function addText(text, parent, indent) {
    const normalized = parent.closest('pre, textarea') ? text : text.replace(/[ \t\r\n]+/g, ' ').replace(/^ | $/g, '');
    if (normalized) lines.push(`${indent}text ${JSON.stringify(normalized)}`);
  }

  function addElement(element, indent) {
    const namespace = element.namespaceURI === XHTML ? '' : `{${element.namespaceURI ?? ''}}`;
    lines.push(`${indent}element ${namespace}${element.localName}`);
    const attributes = [...element.attributes].filter(({ name }) => !XMLNS_ATTRIBUTE.test(name));
    lines.push(...attributes.map(({ name, value }) => `${indent} attribute ${name}=${JSON.stringify(value)}`).sort());
    let text = '';
    for (const child of (element instanceof HTMLTemplateElement ? element.content : element).childNodes) {
      if (child instanceof Text) {
        text += child.data;
      } else if (child instanceof Element && !isCharsetMeta(child)) {
        addText(text, element, `${indent} `);
        text = '';
        addElement(child, `${indent} `);
      }
    }
    addText(text, element, `${indent} `);
  }

  if (document.readyState !== 'complete') return null;
  const failure = findFailure();
  if (failure) return { failure, lines };
  const isHtml = document.createElement('a').tagName === 'A';
  lines.push(`mode ${isHtml ? 'HTML' : 'XML'} ${document.compatMode}`);
  // The public identifier selects limited-quirks mode, which compatMode does not report.
  if (isHtml && document.doctype?.publicId) lines.push(`doctype ${document.doctype.publicId}`);
  addElement(document.documentElement, '');
  // innerText has exactly the whitespace that the layout shows.
  const renderedLines = (document.documentElement.innerText ?? '').split('\n');
  lines.push(...renderedLines.map((line) => `rendered ${JSON.stringify(line)}`));
  return { failure, lines };
})();
