// Stores a respondent's unsent answers, so that a reload or the language switch loses nothing, and asks before an
// incomplete questionnaire is sent. The computer may be shared, so a draft outlasts its tab only on request.
import { confirmSubmission, formatMessage, validateLength } from "./forms.js";

const KEY_PREFIX = "answers:";
const DRAFT_LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

const form = document.querySelector("#answers");
const keepDraft = document.querySelector("#keep-draft");
const draftKey = KEY_PREFIX + document.querySelector("[data-draft]").dataset.draft;
const selectAll = (selector, root = form) => [...root.querySelectorAll(selector)];

/** Runs `action`, whose storage a browser can refuse. The notice about the draft is shown only while it works. */
function accessStorage(action) {
  const notice = document.querySelector("#draft-notice") ?? {};
  try {
    action();
    notice.hidden = false;
  } catch {
    notice.hidden = true;
  }
}

function removeDrafts(storage, predicate) {
  Object.keys(storage)
    .filter((key) => key.startsWith(KEY_PREFIX) && predicate(JSON.parse(storage.getItem(key))))
    .forEach((key) => storage.removeItem(key));
}

function removeOwnDraft() {
  [sessionStorage, localStorage].forEach((storage) => storage.removeItem(draftKey));
}

function storeDraft() {
  const entries = [...new FormData(form)].filter(([name]) => name.startsWith("answers["));
  const [storage, otherStorage] = keepDraft.checked ? [localStorage, sessionStorage] : [sessionStorage, localStorage];
  storage.setItem(draftKey, JSON.stringify({ respondent: form.dataset.respondent, expiry: Date.now() + DRAFT_LIFETIME_MS, entries }));
  otherStorage.removeItem(draftKey);
}

function restoreDraft() {
  // Otherwise Back would show the answers of this tab's previous user.
  removeDrafts(sessionStorage, (draft) => draft.respondent !== form.dataset.respondent);
  keepDraft.checked = draftKey in localStorage;
  const draft = JSON.parse(localStorage.getItem(draftKey) ?? sessionStorage.getItem(draftKey));
  if (!draft) return;
  const values = new URLSearchParams(draft.entries);
  selectAll("fieldset input").forEach((input) => (input.checked = values.getAll(input.name).includes(input.value)));
  selectAll("textarea").forEach((input) => (input.value = values.get(input.name) ?? ""));
}

const isAnswered = (question) => selectAll(":checked, textarea", question).some((input) => input.value.trim());

/** HTML's required attribute cannot demand one of several check boxes. */
function validateRequiredChoices() {
  for (const question of selectAll("fieldset[data-required]")) {
    question.querySelector("input").setCustomValidity(isAnswered(question) ? "" : question.dataset.required);
  }
}

function showDraft() {
  accessStorage(restoreDraft);
  selectAll("textarea").forEach(validateLength);
  validateRequiredChoices();
}

accessStorage(() => removeDrafts(localStorage, (draft) => draft.expiry < Date.now()));
if (form) {
  // The browser's own restoration would replace the draft with older answers after Back.
  form.autocomplete = "off";
  showDraft();
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    // The back/forward cache preserves answers that have since been sent or removed.
    form.reset();
    showDraft();
  });
  addEventListener("storage", (event) => event.key === draftKey && event.newValue && showDraft());
  form.oninput = () => {
    accessStorage(storeDraft);
    validateRequiredChoices();
  };
  confirmSubmission(form, (submitter) => {
    const numbers = selectAll("fieldset").filter((question) => !isAnswered(question)).map((question) => question.dataset.number);
    return submitter?.id === "send" && numbers.length > 0 && formatMessage(form.dataset.incomplete, numbers.join(", "));
  });
} else {
  accessStorage(removeOwnDraft);
}
