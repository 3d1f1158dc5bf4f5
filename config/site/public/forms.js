// Shared by the survey application's scripts. A page that imports it must contain <form-support/>.

const dialog = document.querySelector("#confirmation");
let errorCount = 0;

/** Replaces {0}, {1}… in a translated `template`. */
export const formatMessage = (template, ...values) => template.replace(/\{(\d)}/g, (match, index) => values[index]);

/** Shows `message` in a modal dialog, and resolves to whether the user pressed the button named `label`. */
export function requestConfirmation(message, label) {
  dialog.querySelector("p").textContent = message;
  dialog.querySelector("[value=confirm]").textContent = label;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "confirm")));
}

/** Requires a confirmation before `form` is submitted, whenever `createMessage(submitter)` returns a message. */
export function confirmSubmission(form, createMessage) {
  let confirmed = false;
  form.addEventListener("submit", async (event) => {
    const message = !confirmed && createMessage(event.submitter);
    if (!message) return;
    event.preventDefault();
    confirmed = await requestConfirmation(message, event.submitter.textContent);
    if (confirmed) form.requestSubmit(event.submitter);
    confirmed = false;
  });
}

/** Shows `message` below `input`, or removes its error if `message` is empty. */
export function showFieldError(input, message) {
  const anchor = input.closest("label") ?? input;
  if (anchor.nextElementSibling?.matches(".error")) anchor.nextElementSibling.remove();
  input.ariaInvalid = message ? "true" : null;
  input.removeAttribute("aria-describedby");
  if (message) {
    const id = `error-${++errorCount}`;
    anchor.after(Object.assign(document.createElement("p"), { id, className: "error", textContent: message }));
    input.setAttribute("aria-describedby", id);
  }
}

/** Reports text beyond `data-max-length`. The maxlength attribute would cut a paste without notice. */
export function validateLength(input) {
  const length = [...input.value.trim().normalize()].length;
  const maxLength = Number(input.dataset.maxLength);
  const message = length > maxLength ? formatMessage(dialog.dataset.tooLong, length, maxLength) : "";
  if (message || input.validity.customError) showFieldError(input, message);
  input.setCustomValidity(message);
}

addEventListener("input", ({ target }) => target.dataset.maxLength && validateLength(target));

// The first click of a double click can change the page, so that the second would press a different button.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });
