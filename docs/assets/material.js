// Mends what Material's own script leaves undone.

// The language switch keeps the reader's place: the heading, and the calculator's state.
const languageSwitch = document.querySelector("a.language-switch");
if (languageSwitch instanceof HTMLAnchorElement) {
  for (const event of ["pointerenter", "pointerdown", "focus", "click"]) {
    languageSwitch.addEventListener(event, () => {
      languageSwitch.search = location.search;
      languageSwitch.hash = location.hash;
    });
  }
}
