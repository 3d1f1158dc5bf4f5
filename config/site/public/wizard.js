// Builds an assessment in the browser. The draft lives in sessionStorage and the step in the URL fragment, so
// Back and a reload lose nothing, and the only request is the one that saves.
import { formatMessage, requestConfirmation, showFieldError, validateLength } from "./forms.js";

const STEPS = ["about", "questions", "review"];
const MAX_ELEMENTS = 200;
const MAX_CHOICES = 20;
const SAVE_TIMEOUT_MS = 60_000;

const $ = (selector, root = document) => root.querySelector(selector);
const selectAll = (selector, root = document) => [...root.querySelectorAll(selector)];
const form = $("#wizard");

const draftKey = form.dataset.draft;
const earlierDraftKey = `${draftKey}:earlier`;

let draft;
let currentStep = 0;

// A removed element or choice stays in the draft, marked as removed, until the review, so that it can be restored.
const listActive = (items) => items.filter((item) => !item.removed);
const isQuestion = (element) => element.type !== "text";
const getTypeName = (element) => $(`[data-add=${element.type}]`).dataset.name;
const hasChoices = (element) => element.type === "one" || element.type === "several";
const isScored = (element) => draft.kind === "test" && hasChoices(element) && element.points > 0;
const createChoice = () => ({ label: "", correct: false });

/** Returns "3. " for the third question, and "" for a passage, as on the questionnaire and in the results. */
function formatNumber(element) {
  return isQuestion(element) ? `${listActive(draft.elements).filter(isQuestion).indexOf(element) + 1}. ` : "";
}

function showProblem(message) {
  $("#problem").textContent = message;
  $("#problem").scrollIntoView({ block: "center" });
}

function loadDraft() {
  draft = { revision: 0, ...JSON.parse(sessionStorage.getItem(draftKey) ?? form.dataset.start) };
  $("#title").value = draft.title;
  validateLength($("#title"));
  form.elements.kind.value = draft.kind;
  $("#discard").hidden = !(draftKey in sessionStorage);
  $("#earlier").hidden = !(earlierDraftKey in sessionStorage);
  $("#resumed").hidden = true;
}

function storeDraft() {
  $("#discard").hidden = false;
  try {
    sessionStorage.setItem(draftKey, JSON.stringify(draft));
    $("#storage-problem").hidden = true;
  } catch {
    $("#storage-problem").hidden = false;
  }
}

/** Moves the stored draft to `earlierDraftKey`, and replaces it with the JSON `replacement`, or with nothing if null. */
function archiveDraft(replacement) {
  const writeItem = (key, json) => (json === null ? sessionStorage.removeItem(key) : sessionStorage.setItem(key, json));
  const archived = sessionStorage.getItem(draftKey);
  sessionStorage.removeItem(draftKey);
  writeItem(earlierDraftKey, archived);
  writeItem(draftKey, replacement);
}

/** Clones a template, and binds each of its inputs to the property of `model` that it names. */
function createBoundNode(template, model) {
  const node = $(template).content.firstElementChild.cloneNode(true);
  for (const input of selectAll("[data-key]", node)) {
    const property = input.type === "checkbox" ? "checked" : "value";
    input[property] = model[input.dataset.key];
    if (input.dataset.maxLength) validateLength(input);
    input.oninput = () => (model[input.dataset.key] = input[property]);
  }
  selectAll("[data-test]", node).forEach((part) => draft.kind === "test" || part.remove());
  return node;
}

/** Applies `change` to the draft, renders it, and focuses the last match of `selector` in element `index`. */
function updateDraft(change, index, selector) {
  change();
  draft.revision++;
  storeDraft();
  renderElements();
  const element = $("#elements").children[index];
  ((element && selectAll(selector, element).at(-1)) ?? $("[data-add]")).focus();
}

/** Renders the placeholder of the removed `item`. `restore` is null if there is no capacity for it. */
function renderRemoved(item, restore) {
  const node = $("#removed").content.firstElementChild.cloneNode(true);
  $("span", node).textContent = formatMessage(form.dataset.removed, (item.prompt ?? item.label) || "…");
  Object.assign($("[data-undo]", node), { disabled: !restore, onclick: restore });
  return node;
}

function renderChoice(choice, choiceIndex, element, index) {
  const choiceCount = listActive(element.choices).length;
  const setRemoved = (removed) =>
    updateDraft(() => (choice.removed = removed), index, `.choices > :nth-child(${choiceIndex + 1}) :is([data-undo], [data-key=label])`);
  if (choice.removed) return renderRemoved(choice, choiceCount < MAX_CHOICES ? () => setRemoved(false) : null);
  const node = createBoundNode("#choice", choice);
  const correct = $("[data-key=correct]", node);
  if (correct && element.type === "one") {
    // Check boxes that exclude each other: Tab would skip all but one of a group of radio buttons.
    correct.oninput = () => {
      selectAll("[data-key=correct]", node.parentNode).forEach((box) => (box.checked &&= box === correct));
      element.choices.forEach((other) => (other.correct = other === choice && correct.checked));
    };
  }
  const remove = $("[data-remove]", node);
  remove.disabled = choiceCount <= 2;
  remove.onclick = () => setRemoved(true);
  return node;
}

function renderElement(element, index, elements) {
  const setRemoved = (removed) => updateDraft(() => (element.removed = removed), index, removed ? "[data-undo]" : "textarea");
  if (element.removed) return renderRemoved(element, listActive(elements).length < MAX_ELEMENTS ? () => setRemoved(false) : null);
  const node = createBoundNode("#element", element);
  $("b", node).textContent = formatNumber(element) + getTypeName(element);
  selectAll("[data-types]", node).forEach((part) => part.dataset.types.split(" ").includes(element.type) || part.remove());
  $("[data-remove]", node).onclick = () => setRemoved(true);
  for (const button of selectAll("[data-move]", node)) {
    const active = listActive(elements);
    const to = elements.indexOf(active[active.indexOf(element) + Number(button.dataset.move)]);
    button.disabled = to < 0;
    button.onclick = () => updateDraft(() => elements.splice(to, 0, ...elements.splice(index, 1)), to, "textarea");
  }
  if (hasChoices(element)) {
    $(".choices", node).append(...element.choices.map((choice, choiceIndex) => renderChoice(choice, choiceIndex, element, index)));
    const add = $("[data-add-choice]", node);
    add.disabled = listActive(element.choices).length >= MAX_CHOICES;
    add.onclick = () => updateDraft(() => element.choices.push(createChoice()), index, "[data-key=label]");
  }
  return node;
}

function renderElements() {
  $("#elements").replaceChildren(...draft.elements.map(renderElement));
  selectAll("[data-add]").forEach((button) => (button.disabled = listActive(draft.elements).length >= MAX_ELEMENTS));
}

function renderReview() {
  const createTextElement = (name, content, className = "") => Object.assign(document.createElement(name), { textContent: content, className });
  const totalPoints = draft.elements.filter(isScored).reduce((sum, element) => sum + Number(element.points), 0);
  $("#review-title").textContent = draft.title;
  Object.assign($("#review-total"), {
    hidden: draft.kind !== "test",
    className: totalPoints > 0 ? "" : "error",
    textContent: formatMessage(totalPoints > 0 ? form.dataset.reviewTotal : form.dataset.reviewNoPoints, totalPoints),
  });
  $("#review").replaceChildren(...draft.elements.map((element) => {
    const choices = createTextElement("ul", "");
    choices.append(...element.choices.map(({ label, correct }) => createTextElement("li", correct && isScored(element) ? `${label} ✓` : label)));
    const properties = [
      getTypeName(element),
      element.type === "scale" && formatMessage(form.dataset.reviewSteps, element.steps),
      element.mandatory && form.dataset.mandatory,
      draft.kind === "test" && hasChoices(element) && formatMessage(form.dataset.reviewPoints, element.points),
    ];
    const item = createTextElement("li", "");
    item.append(
      createTextElement("span", formatNumber(element) + element.prompt, "prompt"),
      createTextElement("small", properties.filter(Boolean).join(" · ")),
      choices,
    );
    return item;
  }));
}

function showStep() {
  // The fragment always names a step, also after the skip link, and the language switch preserves it.
  const step = (currentStep = STEPS.includes(location.hash.slice(1)) ? STEPS.indexOf(location.hash.slice(1)) : currentStep);
  history.replaceState(null, "", `#${STEPS[step]}`);
  selectAll(".languages a").forEach((link) => (link.hash = location.hash));
  if (STEPS[step] === "review") {
    draft.elements = listActive(draft.elements).map((element) => ({ ...element, choices: listActive(element.choices) }));
    renderReview();
  }
  renderElements();
  selectAll("section[data-step]").forEach((section, index) => (section.hidden = index !== step));
  selectAll("li[data-step]").forEach((item, index) => (item.ariaCurrent = index === step ? "step" : null));
  $("#back").hidden = step === 0;
  $("#next").textContent = $("#next").dataset[step === STEPS.length - 1 ? "save" : "next"];
  $("#problem").textContent = "";
}

function goToStep(step) {
  if (step !== currentStep) history.pushState(null, "", `#${STEPS[step]}`);
  showStep();
  $("section:not([hidden])", form).focus();
}

/** Returns whether `step` is valid, and reports its first error. */
function validateStep(step) {
  if (STEPS[step] === "questions") {
    if (!listActive(draft.elements).some(isQuestion)) {
      showProblem(form.dataset.empty);
      return false;
    }
    draft.elements.forEach((element, index) => {
      const unmarked = isScored(element) && !listActive(element.choices).some((choice) => choice.correct);
      $("[data-key=correct]", $("#elements").children[index])?.setCustomValidity(unmarked ? form.dataset.needsCorrect : "");
    });
  }
  return selectAll(`section[data-step=${STEPS[step]}] :is(input, textarea)`).every((input) => input.reportValidity());
}

/** Returns the input for a field name such as elements[2].choices[0].label, or undefined. */
function findInput(field) {
  if (field === "title") return $("#title");
  const [, index, choiceIndex, key] = field.match(/^elements\[(\d+)](?:\.choices\[(\d+)])?\.(\w+)$/) ?? [];
  const element = $("#elements").children[index];
  return element && ($(`[data-key=${key}]`, choiceIndex ? $(".choices", element).children[choiceIndex] : element) ?? $("textarea", element));
}

/** Shows each error at its input and focuses the first, or else shows `detail`. */
function showRejection({ detail, errors = [] }) {
  const fieldErrors = errors.filter(({ field }) => findInput(field ?? ""));
  if (fieldErrors.length === 0) return showProblem(detail);
  goToStep(fieldErrors[0].field === "title" ? 0 : 1);
  fieldErrors.forEach(({ field, message }) => showFieldError(findInput(field), message));
  const input = findInput(fieldErrors[0].field);
  input.focus();
  input.scrollIntoView({ block: "center" });
}

/** 32 random hexadecimal digits. crypto.randomUUID is unavailable over plain HTTP. */
function generateKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The draft has a key only while a save of it may have committed. The server replaces what it stored under that key, so
// a retry never stores a second assessment, and the drafts of duplicated tabs do not replace each other.
async function saveDraft() {
  const elements = draft.elements.map((element) => ({ ...element, points: isScored(element) ? element.points : 0 }));
  const previousKey = draft.key;
  draft.key ??= generateKey();
  storeDraft();
  // An edit made while the request is in flight would be lost.
  form.inert = true;
  let showFailure = () => showProblem(form.dataset.failed);
  try {
    const response = await fetch(form.action, {
      method: "POST",
      // The token binds the post to the session that rendered this page.
      headers: { "Content-Type": "application/json", "Idempotency-Key": draft.key, "X-CSRF-Token": form.elements._csrf.value },
      body: JSON.stringify({ title: draft.title, kind: draft.kind, draft_key: draft.key, revision: draft.revision, elements }),
      signal: AbortSignal.timeout(SAVE_TIMEOUT_MS),
    });
    const result = await response.json();
    if (response.ok) {
      sessionStorage.removeItem(draftKey);
      return location.replace(result.location);
    }
    if (response.status < 500) {
      draft.key = response.status === 409 ? undefined : previousKey;
      storeDraft();
      const sessionEnded = response.status === 401 || response.status === 403;
      showFailure = () => showRejection(sessionEnded ? { detail: form.dataset.sessionEnded } : result);
    }
  } catch {
    // The outcome is unknown, as after a status of 500 or more.
  }
  form.inert = false;
  $("#next").focus();
  showFailure();
}

async function discardDraft(key, button) {
  if (!(await requestConfirmation(form.dataset.discardConfirmation, button.textContent))) return;
  sessionStorage.removeItem(key);
  loadDraft();
  goToStep(0);
}

form.oninput = ({ target }) => {
  if (target.ariaInvalid && target.validity.valid) showFieldError(target, "");
  Object.assign(draft, { title: $("#title").value, kind: form.elements.kind.value, revision: draft.revision + 1 });
  storeDraft();
};
form.onsubmit = (event) => {
  event.preventDefault();
  if (form.inert) return;
  if (currentStep === STEPS.length - 1) saveDraft();
  else if (validateStep(currentStep)) goToStep(currentStep + 1);
};
for (const button of selectAll("[data-add]")) {
  button.onclick = () => {
    const element = { type: button.dataset.add, prompt: "", mandatory: false, points: "1", steps: "5", choices: [] };
    if (hasChoices(element)) element.choices.push(createChoice(), createChoice());
    updateDraft(() => draft.elements.push(element), draft.elements.length, "textarea");
  };
}
$("#back").onclick = () => goToStep(currentStep - 1);
$("#discard").onclick = ({ target }) => discardDraft(draftKey, target);
$("#discard-earlier").onclick = ({ target }) => discardDraft(earlierDraftKey, target);
$("#restore-earlier").onclick = () => {
  archiveDraft(sessionStorage.getItem(earlierDraftKey));
  loadDraft();
  goToStep(0);
};
addEventListener("popstate", showStep);
// Back from the saved assessment must not bring back a draft that is already stored.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Only a link into the wizard has no fragment. "Make a copy" then starts from the original, and "New" resumes its draft.
const hasAbandonedDraft = !location.hash && draftKey in sessionStorage;
if (hasAbandonedDraft && form.dataset.copy === "true") archiveDraft(null);
loadDraft();
$("#resumed").hidden = !(hasAbandonedDraft && draftKey in sessionStorage);
showStep();
