/** The page of `banrye judge`: a table of results, and a viewer for the selected member. */

/** @import { Group, Locale, Viewer } from "./types.js" */
import { renderInlineCode } from "./code.js";
import { createButton, createElement } from "./dom.js";
import { mountViewer } from "./viewer.js";
import { GROUP_HEADINGS, createTranslator } from "./messages.js";

/**
 * @param {HTMLElement} element
 * @param {Group} group
 * @returns {Pick<Viewer, "setLanguage">}
 */
export function mountGroup(element, { language, members }) {
  const [table, details] = [createElement("table"), createElement("div")];
  let selectedMember = members.find(({ passed }) => !passed) ?? members[0];
  /** @type {Viewer | null} */
  let viewer = null;

  function renderGroup() {
    const translate = createTranslator(language);
    const headings = GROUP_HEADINGS.map((heading) => createElement("th", { scope: "col" }, translate(heading)));
    table.replaceChildren(createElement("tr", {}, ...headings), ...members.map(renderMemberRow));
    viewer?.destroyViewer();
    details.replaceChildren(
      ...selectedMember.notes.map((note) => createElement("pre", { class: "note" }, translate(note))),
    );
    viewer = selectedMember.page && mountViewer(details, selectedMember.page, { language, keyboard: "page" });
  }

  /** @param {Group["members"][number]} member */
  function renderMemberRow(member) {
    const selectMember = () => {
      selectedMember = member;
      renderGroup();
      table.querySelector("[aria-current=true]")?.querySelector("button")?.focus();
      details.scrollIntoView({ block: "nearest" });
    };
    return createElement(
      "tr",
      { class: member.passed ? "passed" : "failed", "aria-current": String(member === selectedMember) },
      createElement("th", { scope: "row" }, createButton({}, selectMember, member.name)),
      ...member.cells.map((cell) => createElement("td", {}, ...renderInlineCode(cell?.[language] ?? ""))),
    );
  }

  element.replaceChildren(createElement("div", { class: "group" }, table), details);
  renderGroup();
  return {
    setLanguage(/** @type {Locale} */ newLanguage) {
      language = newLanguage;
      renderGroup();
    },
  };
}
