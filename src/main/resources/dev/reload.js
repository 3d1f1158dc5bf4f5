// Reloads the page when the site's version differs from the one that it was rendered from. Polling, unlike an open
// connection, works with any number of tabs and across a server restart.
(() => {
  const script = new URL(document.currentScript.src);
  const renderedVersion = script.searchParams.get("version");

  // Reloading the response to a POST would submit it again, so its URL is requested with a GET instead. A navigation
  // to a URL with a fragment would only scroll.
  function reloadPage() {
    if (script.searchParams.has("posted")) {
      location.replace(location.href.replace(/#.*/, ""));
    } else {
      location.reload();
    }
  }

  // As a modal dialog, the overlay takes the keyboard focus and closes on Escape.
  const overlay = document.querySelector("platen-problems")?.shadowRoot?.querySelector("dialog");
  overlay?.removeAttribute("open");
  overlay?.showModal();

  async function pollVersion() {
    try {
      const response = document.hidden ? null : await fetch(new URL("version", script), { cache: "no-store" });
      if (response?.ok && (await response.text()) !== renderedVersion) {
        reloadPage();
        return;
      }
    } catch {
      // The server is unavailable; the next poll retries.
    }
    setTimeout(pollVersion, 250);
  }

  pollVersion();
})();
