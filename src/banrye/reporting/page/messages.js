/** The viewer's messages. Puzzle-specific text is part of the data. */

/** @import { Locale, LocalizedText, Translate } from "./types.js" */

export const MESSAGES = {
  otherLanguage: { en: "한국어", ko: "English" },
  theme: { en: "Light or dark", ko: "밝게 또는 어둡게" },
  first: { en: "First step", ko: "처음으로" },
  previous: { en: "Previous step", ko: "이전 단계" },
  play: { en: "Play", ko: "재생" },
  pause: { en: "Pause", ko: "일시 정지" },
  next: { en: "Next step", ko: "다음 단계" },
  last: { en: "Last step", ko: "끝으로" },
  step: { en: "Step", ko: "단계" },
  speed: { en: "Speed", ko: "재생 속도" },
  zoom: { en: "Larger cells", ko: "칸 크게 보기" },
  copyLink: { en: "Copy a link to this step", ko: "이 단계의 링크 복사" },
  copyInput: { en: "Copy the input", ko: "입력 복사" },
  turns: { en: "Turns", ko: "턴 목록" },
  turn: { en: "Turn {turn}", ko: "{turn}턴" },
  keyStep: { en: "step", ko: "단계" },
  keyTurn: { en: "turn", ko: "턴" },
  keyPlay: { en: "play", ko: "재생" },
  cell: { en: "Row {row}, column {column}: {value}", ko: "{row}행 {column}열: {value}" },
  differs: { en: "differs", ko: "서로 다름" },
  firstDifference: { en: "First difference", ko: "처음 달라지는 곳" },
  noSuchStep: { en: "This game has no such step.", ko: "이쪽에는 이 단계가 없습니다." },
  unknownBoard: {
    en: "Your program's board was recorded at the first difference only.",
    ko: "내 풀이의 격자는 처음 달라지는 곳에서만 기록했습니다.",
  },
  divergesAtPhase: {
    en: "It first goes wrong in turn {turn}, at “{phase}”",
    ko: "{turn}턴 ‘{phase}’ 단계에서 처음 달라집니다",
  },
  divergesInTurn: { en: "It first goes wrong in turn {turn}", ko: "{turn}턴에서 처음 달라집니다" },
  onlyOutputDiffers: { en: "Every board is right; only the ending differs", ko: "격자는 끝까지 맞고 결과만 다릅니다" },
  noDifference: { en: "The mistake doesn't show on this input", ko: "이 입력에서는 실수가 드러나지 않습니다" },
  counterexampleFound: { en: "Here is an input that your program fails on", ko: "반례를 찾았습니다" },
  noCounterexample: {
    en: "No counterexample in {count} inputs",
    ko: "입력 {count}개를 돌려 봤지만 반례를 찾지 못했습니다",
  },
  timeLimitExceeded: {
    en: "It doesn't finish in time on this input",
    ko: "이 입력에서 제한 시간 안에 끝나지 않습니다",
  },
  noProof: { en: "That is a good sign, but no proof.", ko: "그래도 정답이라는 보장은 없습니다." },
  notSubmittable: {
    en: "The answers are right, but a judge will reject this file",
    ko: "답은 맞지만 이대로 제출하면 통과하지 못합니다",
  },
  compileError: { en: "Your program doesn't compile", ko: "컴파일되지 않습니다" },
  showCause: { en: "Show the cause", ko: "원인 보기" },
  showRepair: { en: "Show a tested repair", ko: "수정안 보기" },
  applyRepair: { en: "Apply it to my code", ko: "내 코드에 적용" },
  prints: { en: "Your prints", ko: "내가 찍은 출력" },
  compilerOutput: { en: "The compiler's words", ko: "컴파일러 메시지" },
  input: { en: "Input", ko: "입력" },
  answer: { en: "Right answer", ko: "정답" },
  output: { en: "Your program's output", ko: "내 풀이의 출력" },
  stderr: { en: "Error output (stderr)", ko: "에러 출력(stderr)" },
  nothing: { en: "(nothing)", ko: "(없음)" },
  empty: { en: "(empty)", ko: "(비어 있음)" },
  warning: { en: "Warning", ko: "경고" },
};

export const GROUP_HEADINGS = [
  { en: "File", ko: "파일" },
  { en: "Puzzle", ko: "문제" },
  { en: "Verdict", ko: "결과" },
  { en: "Passed", ko: "통과" },
  { en: "Cause", ko: "원인" },
  { en: "Look at", ko: "살펴볼 곳" },
];

/** @type {Record<string, LocalizedText>} */
export const VERDICTS = {
  passed: { en: "Passed", ko: "통과" },
  wrong_answer: { en: "Wrong answer", ko: "틀렸습니다" },
  presentation_error: { en: "Wrong layout", ko: "출력 형식 오류" },
  runtime_error: { en: "Runtime error", ko: "런타임 에러" },
  time_limit: { en: "Time limit", ko: "시간 초과" },
  memory_limit: { en: "Memory limit", ko: "메모리 초과" },
  output_limit: { en: "Output limit", ko: "출력 초과" },
  not_submittable: { en: "Not submittable", ko: "제출 불가" },
  compile_error: { en: "Compile error", ko: "컴파일 에러" },
};

/**
 * @param {Locale} language
 * @returns {Translate}
 */
export function createTranslator(language) {
  return (message, fields) =>
    fields ? message[language].replace(/\{(\w+)\}/g, (_, name) => String(fields[name])) : message[language];
}
