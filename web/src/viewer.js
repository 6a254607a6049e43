/** Re-exports the parts of the package's replay viewer that the site uses. */

export { renderInlineCode } from "../../src/banrye/reporting/page/code.js";
export {
  createButton,
  createElement,
  createIcon,
  createIconButton,
  saveOpenDetails,
  revealElement,
} from "../../src/banrye/reporting/page/dom.js";
export { mountViewer } from "../../src/banrye/reporting/page/viewer.js";
export { MESSAGES as VIEWER_MESSAGES, createTranslator } from "../../src/banrye/reporting/page/messages.js";
