/** The code editor, with one line that can be marked. */

/** @import { DecorationSet } from "@codemirror/view" */
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  HighlightStyle,
  StreamLanguage,
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { cpp, java } from "@codemirror/legacy-modes/mode/clike";
import { Compartment, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { bindTranslation } from "./language.js";
import { detectLanguage } from "./source.js";
import { createElement } from "./viewer.js";
import { MESSAGES } from "./messages.js";

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.typeName, tags.meta], class: "keyword" },
  { tag: [tags.number, tags.bool, tags.null], class: "constant" },
  { tag: tags.string, class: "string" },
  { tag: tags.comment, class: "comment" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], class: "definition" },
]);
const GRAMMARS = { python: pythonLanguage, cpp: StreamLanguage.define(cpp), java: StreamLanguage.define(java) };
const MARK_DECORATION = Decoration.line({ class: "marked" });

/** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
const setMark = StateEffect.define();

/** The mark moves with its line as the code is edited. */
const markField = StateField.define({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(setMark))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Selects syntax highlighting and indentation by the detected language, and updates them on each edit.
 * @param {string} code
 */
function createGrammarExtension(code) {
  const grammar = new Compartment();
  const grammarUpdater = EditorState.transactionExtender.of(({ docChanged, newDoc, startState }) => {
    const detectedGrammar = docChanged && GRAMMARS[detectLanguage(newDoc.toString())];
    return detectedGrammar && detectedGrammar !== grammar.get(startState)
      ? { effects: grammar.reconfigure(detectedGrammar) }
      : null;
  });
  return [grammar.of(GRAMMARS[detectLanguage(code)]), grammarUpdater];
}

/**
 * Only the lines near the screen are in the DOM. When the browser itself replaces a selection that reaches past them,
 * CodeMirror can keep some of the old lines, and the hunt would then test code that the user never wrote.
 * @param {InputEvent} event
 * @param {EditorView} view
 */
function replaceLongSelection({ inputType, data }, view) {
  const range = inputType === "insertText" && data !== null && getSelection()?.getRangeAt(0);
  if (!range) return false;
  const from = view.posAtDOM(range.startContainer, range.startOffset);
  const to = view.posAtDOM(range.endContainer, range.endOffset);
  if (from >= view.viewport.from && to <= view.viewport.to) return false;
  const insert = view.state.toText(data);
  view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, scrollIntoView: true });
  return true;
}

export class Editor {
  #view;
  #history = new Compartment();

  /**
   * @param {string} code
   * @param {{ onChange(code: string): void, onSubmit(): void }} handlers
   */
  constructor(code, { onChange, onSubmit }) {
    const translatedLabels = new Compartment();
    const submit = { key: "Mod-Enter", run: () => (onSubmit(), true) };
    this.element = createElement("div", { class: "editor" });
    this.#view = new EditorView({
      parent: this.element,
      root: document,
      doc: code,
      extensions: [
        createGrammarExtension(code),
        syntaxHighlighting(COLOURS),
        lineNumbers(),
        this.#history.of(history()),
        bracketMatching(),
        indentOnInput(),
        indentUnit.of("    "),
        keymap.of([submit, ...defaultKeymap, ...historyKeymap, indentWithTab]),
        markField,
        translatedLabels.of([]),
        EditorView.updateListener.of(({ transactions, state }) => {
          const isEdit = transactions.some((change) => change.docChanged && !change.annotation(Transaction.remote));
          if (isEdit) onChange(state.doc.toString());
        }),
        EditorView.domEventHandlers({
          beforeinput: replaceLongSelection,
          // The page handles a dropped file; the editor would decode it as UTF-8 and insert it.
          drop: (event) => Boolean(event.dataTransfer?.files.length),
        }),
      ],
    });
    bindTranslation(this.element, (translate) => {
      const name = EditorView.contentAttributes.of({ "aria-label": translate(MESSAGES.yourCode) });
      this.#view.dispatch({
        effects: translatedLabels.reconfigure([name, placeholder(translate(MESSAGES.pasteCode))]),
      });
    });
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  /** Doesn't call `onChange`, and clears the undo history so that Undo can't overwrite one draft with another. */
  set code(code) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: code };
    const effects = [setMark.of(Decoration.none), this.#history.reconfigure([])];
    this.#view.dispatch({ changes, selection: { anchor: 0 }, effects, annotations: Transaction.remote.of(true) });
    this.#view.dispatch({ effects: this.#history.reconfigure(history()) });
    this.#view.scrollDOM.scrollTop = 0;
  }

  /** @param {number | null} number */
  markLine(number) {
    const { doc } = this.#view.state;
    const from = number ? doc.line(Math.min(number, doc.lines)).from : null;
    this.#view.dispatch({ effects: setMark.of(Decoration.set(from === null ? [] : MARK_DECORATION.range(from))) });
    if (from === null) return;
    // Scroll only the editor: on a phone, the page is scrolling to the result.
    const { scrollDOM } = this.#view;
    scrollDOM.scrollTop = this.#view.lineBlockAt(from).top - scrollDOM.clientHeight / 2;
  }

  /** Puts the cursor on the marked line, if there is one. */
  focusEditor() {
    const { value, from } = this.#view.state.field(markField).iter();
    if (value)
      this.#view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.#view.focus();
  }
}
